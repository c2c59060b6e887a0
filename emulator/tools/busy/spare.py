"""The waits that are known: the time that they have taken, and the moments at which they end."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from emulator.c64 import C64
from emulator.harness.hooks import Hook
from emulator.tools.busy.waits import Wait

_MOST_ENDINGS = 8  # of one wait in a frame
_JSR_CYCLES = 6


class SpareTime:
    """`addresses` are those of the waits that count. `on_end` is told of each that ends."""

    def __init__(self, c64: C64, on_end: Callable[[Wait], object]) -> None:
        self._c64, self._on_end = c64, on_end
        self._record = np.frombuffer(c64.record.cycles, np.uint64)
        self.addresses: frozenset[int] = frozenset()
        self._places = np.zeros(0, np.intp)
        self._exits: dict[Wait, list[Hook]] = {}  # none for a wait that does not count
        self._seen_at: dict[Wait, np.uint64] = {}
        self._calling: list[Wait] = []
        self._resting: list[Wait] = []  # until the next frame
        self._endings = Counter[frozenset[int]]()  # of each wait, in this frame
        self._offset = 0

    def __contains__(self, wait: Wait) -> bool:
        return wait in self._exits

    @property
    def cycles(self) -> int:
        """A clock that runs only in waits, and does not jump when one is added or dropped."""
        in_calls = sum(cycles for _, cycles in self._in_calls(self._record))
        return sum(self._record.take(self._places).tolist()) + in_calls + self._offset

    def add(self, wait: Wait) -> None:
        self._exits[wait] = []
        self._set_addresses(self.addresses | wait.addresses)
        for each in self._exits:
            if each is wait or each.exits & wait.addresses:
                self._watch_exits(each)

    def count_as_work(self, wait: Wait) -> None:
        self._ignore_exits(wait)
        self._set_addresses(self.addresses - wait.addresses)

    def note_frame(self) -> None:
        self._endings.clear()
        while self._resting:
            self._watch_exits(self._resting.pop())

    def stop(self) -> None:
        for wait in self._exits:
            self._ignore_exits(wait)

    def work_in(self, spent: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """Cycles by address, without those of waiting."""
        work = spent.copy()
        for address, cycles in self._in_calls(spent):
            work[address] -= min(cycles, int(work[address]))
        work[self._places] = 0
        return work

    def _set_addresses(self, addresses: frozenset[int]) -> None:
        before, self.addresses = self.cycles, addresses
        self._calling = [each for each in self._exits if each.calls and each.addresses <= addresses]
        self._places = np.array(sorted(addresses), np.intp)
        self._offset += before - self.cycles

    def _in_calls(self, spent: NDArray[np.uint64]) -> Iterator[tuple[int, int]]:
        """The part of `spent` that subroutines took for a wait. Its JSR counts the turns."""
        for wait in self._calling:
            turns = int(spent[wait.call]) // _JSR_CYCLES
            yield from ((address, turns * cycles) for address, cycles in wait.calls)

    def _watch_exits(self, wait: Wait) -> None:
        """But not those that lead only to more waiting."""
        self._ignore_exits(wait)
        if wait.addresses <= self.addresses:
            exits, left = wait.exits - self.addresses, partial(self._left, wait)
            self._exits[wait] = [self._c64.breakpoint(address, left) for address in exits]

    def _ignore_exits(self, wait: Wait) -> None:
        while self._exits[wait]:
            self._exits[wait].pop().remove()

    def _left(self, wait: Wait) -> None:
        self._endings[wait.exits] += 1
        if self._endings[wait.exits] > _MOST_ENDINGS:  # as in raster bars, where they cost much
            self._ignore_exits(wait)
            self._resting.append(wait)
        spent = self._record[min(wait.addresses)]
        if spent != self._seen_at.get(wait):  # or else it came here by another way
            self._seen_at[wait] = spent
            self._on_end(wait)
