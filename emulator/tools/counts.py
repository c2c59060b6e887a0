"""A quick copy of the record's cycles, for those who take one every frame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64


class Counts(NamedTuple):
    """The `cycles` at all the `addresses` that have run. `unrecorded` are the CPU's others."""

    addresses: NDArray[np.intp]
    cycles: NDArray[np.uint64]
    unrecorded: int

    @classmethod
    def of(cls, c64: C64, last: "Counts | None" = None) -> "Counts":
        """All of memory is searched only if the addresses of `last` leave some cycles over."""
        record = np.frombuffer(c64.record.cycles, np.uint64)

        def at(addresses: NDArray[np.intp]) -> Counts:
            cycles = record.take(addresses)
            return cls(addresses, cycles, c64.cpu_cycles - int(cycles.sum()))

        if last and (counts := at(last.addresses)).unrecorded == last.unrecorded:
            return counts
        return at(np.flatnonzero(record != 0))

    def by_address(self) -> NDArray[np.uint64]:
        cycles = np.zeros(MEMORY_SIZE, np.uint64)
        cycles[self.addresses] = self.cycles
        return cycles
