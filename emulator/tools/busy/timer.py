"""Wiring the parts together, and deciding which waits are spare time."""

import numpy as np
from numpy.typing import NDArray

from emulator.c64 import C64
from emulator.tools.busy.handlers import Handlers
from emulator.tools.busy.spare import SpareTime
from emulator.tools.busy.stretches import Stretches
from emulator.tools.busy.tally import Busy, Tally, Where
from emulator.tools.busy.waits import Wait, WaitFinder
from emulator.tools.profile import RoutineMap

_MUCH_WAITING = 200  # cycles
_STEADY = 8  # frames running in which a wait has ended


class BusyTimer:
    """Follows the record, which must be on. A `Profiler` must call `note_frame`.

    Frames are numbered from the cycle `origin`. `play` is as for a `Tally`.
    """

    def __init__(
        self, c64: C64, origin: int, where: Where, play: NDArray[np.intp] | None = None
    ) -> None:
        self._c64, self._finder = c64, WaitFinder(c64)
        self._spare, self._handlers = SpareTime(c64, self._ended), Handlers(c64, self._interrupted)
        self._tally = Tally(c64, origin, where, play)
        self._stretches = Stretches(c64, self._spare, self._tally.add)
        self._outside_handlers: set[Wait] = set()
        self._follow_interrupts()

    def resume(self) -> None:
        """Forget the work under way, as after a snapshot has been restored."""
        self._stretches.forget()
        self._tally.forget_neighbours()
        self._handlers.forget()

    def stop(self) -> None:
        self._spare.stop()
        self._handlers.stop()

    def note_frame(self, addresses: NDArray[np.intp], cycles: NDArray[np.uint32]) -> None:
        c64, spare = self._c64, self._spare
        self._steady += 1
        spare.note_frame()
        if c64.cycles - self._stretches.last_exit > c64.cycles_per_frame:
            self._follow_interrupts()
        elif self._steady > _STEADY:  # they are many, and tell nothing more
            self._handlers.stop()
        for wait in self._finder.in_new_code(addresses):
            self._add(wait)
        busiest = int(addresses[cycles.argmax()]) if len(addresses) else None
        if busiest is not None and busiest not in spare.addresses:
            tried = self._finder.by_trial(busiest)
            if tried and not tried.addresses <= spare.addresses:
                self._add(tried)

    def result(self, routines: RoutineMap) -> Busy:
        return self._tally.result(routines, self._spare)

    def _add(self, wait: Wait) -> None:
        if wait not in self._spare:
            if sum(self._c64.record.cycles[at] for at in wait.addresses) > _MUCH_WAITING:
                self.resume()  # its time has been taken for work
            self._spare.add(wait)

    def _follow_interrupts(self) -> None:
        self._steady = 0
        self._handlers.follow()

    def _interrupted(self, address: int) -> None:
        if address in self._spare.addresses:
            self._stretches.begin_in_interrupt(address)

    def _ended(self, wait: Wait) -> None:
        """Nothing else can use the time that an interrupt's handler waits, so that is work."""
        if wait not in self._outside_handlers:
            if self._handlers.has_seen_none:
                self._follow_interrupts()  # to know next time
                if self._handlers.has_just_begun:
                    return
            if self._handlers.is_in_one:
                self._spare.count_as_work(wait)
                return
            self._outside_handlers.add(wait)
        self._stretches.begin(wait)
