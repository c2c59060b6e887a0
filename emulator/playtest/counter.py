"""What a machine has run, read and changed since the last count, and how much of that is new.

It is asked thousands of times in a playtest, so it searches the whole record only when it must.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE, READ
from emulator.c64 import C64
from emulator.playtest.novelty import Addresses, Seen, addresses_in, mask_of


class Count(NamedTuple):
    """The `addresses` that ran, how many `times`, the same as a set, and those that are `new`."""

    addresses: NDArray[np.intp]
    times: NDArray[np.uint64]
    code: Addresses
    new: Addresses
    worth: float


class Counter:
    """It clears the record, and adds to `seen`. Call `resume` after a snapshot is restored."""

    def __init__(self, c64: C64, seen: Seen) -> None:
        c64.record.clear()
        self._seen, self._cpu = seen, c64.board.cpu
        self._ram = np.frombuffer(c64.board.bus.ram, np.uint8)
        self._marks = np.frombuffer(c64.board.bus.marks, np.uint8)
        self._unread = ~mask_of(seen.read) * np.uint8(READ)
        self._executions = np.frombuffer(c64.record.executions, np.uint64)
        self._known = np.flatnonzero(mask_of(seen.code))
        self._totals = self._executions[self._known]
        self._ram_before, self._instructions = self._ram.copy(), self._cpu.instructions

    def resume(self) -> None:
        self._ram_before[:] = self._ram
        self._totals, self._instructions = self._executions[self._known], self._cpu.instructions

    def count(self) -> Count:
        seen, new = self._seen, 0
        times = self._executions[self._known] - self._totals
        if int(times.sum()) != self._cpu.instructions - self._instructions:
            new, times = self._find_new_code()
        ran = times != 0
        addresses, mask = self._known[ran], np.zeros(MEMORY_SIZE, bool)
        mask[addresses] = True
        worth = seen.note_values(self._ram, self._ram_before) + new.bit_count()
        if np.count_nonzero(read := self._marks & self._unread):
            self._unread ^= read
            worth += seen.note_reads(addresses_in(read))
        self._totals += times
        self._ram_before[:], self._instructions = self._ram, self._cpu.instructions
        return Count(addresses, times[ran], addresses_in(mask), new, worth)

    def _find_new_code(self) -> tuple[Addresses, NDArray[np.uint64]]:
        mask = self._executions != 0
        mask[self._known] = True
        known, code = np.flatnonzero(mask), addresses_in(mask)
        totals = np.zeros(len(known), np.uint64)
        totals[known.searchsorted(self._known)] = self._totals
        new = code ^ code & self._seen.code
        self._known, self._totals, self._seen.code = known, totals, self._seen.code | new
        return new, self._executions[known] - totals
