"""Timing the stretches of work between waits, and gathering them into a game's frames."""

from collections.abc import Callable

from emulator.c64 import C64
from emulator.tools.busy.spare import SpareTime
from emulator.tools.busy.tally import Frame
from emulator.tools.busy.waits import Wait
from emulator.tools.counts import Counts

_SOME_WAITING = 24  # cycles
_NEARLY_A_FRAME, _HALF_A_FRAME, _JITTER = 0.875, 0.5, 0.125


class Stretches:
    """`on_frame` is given each frame as it ends. `last_exit` is when a wait last did."""

    def __init__(self, c64: C64, spare: SpareTime, on_frame: Callable[[Frame], object]) -> None:
        self._clock, self._frame_cycles = c64.board.clock, c64.cycles_per_frame
        self._c64, self._spare, self._on_frame = c64, spare, on_frame
        self.forget()

    def forget(self) -> None:
        self._frame: Frame | None = None
        self._began = self._own_before = self._waited_before = 0
        self._work = self._work_at_exit = self.last_exit = 0
        self._interrupted_at = -1

    def begin_in_interrupt(self, address: int) -> None:
        self._interrupted_at = address
        self.begin(None)

    def begin(self, wait: Wait | None) -> None:
        """At the end of that wait."""
        now, frame, length = self._clock.now, self._frame, self._frame_cycles
        own, waited, is_late = now - self._clock.stolen, self._spare.cycles, False
        if frame:
            rest = waited - self._waited_before
            was_in_it = wait and not frame.opener and self._interrupted_at in wait.addresses
            if wait and rest < _SOME_WAITING and wait != frame.opener and not was_in_it:
                return  # a test in the midst of work, which did not have to wait
            work, elapsed = max(0, own - self._own_before - rest), now - self._began
            lasted = work * elapsed // max(1, own - self._own_before)  # with its stolen cycles
            self._work += lasted
            frame.busy += work
            is_late = lasted > length or bool(wait and self._missed_line(wait))
            frame.overran |= is_late
        self._began, self._own_before, self._waited_before = now, own, waited
        if wait or is_late:
            self.last_exit, self._work_at_exit = now, self._work
        share = _HALF_A_FRAME if wait and frame and wait == frame.opener else _NEARLY_A_FRAME
        if not frame or now - frame.began >= share * length:
            if frame:
                frame.elapsed = now - frame.began
                self._on_frame(frame)
            self._frame = Frame(now, wait, Counts.of(self._c64, frame.counts if frame else None))
        elif not frame.opener:
            frame.opener = wait

    def _missed_line(self, wait: Wait) -> bool:
        """Whether the work went on past the line's first coming. An interrupt may hide it too."""
        first_came = self._clock.now - self.last_exit - self._frame_cycles
        is_late = _JITTER * self._frame_cycles < first_came < self._work - self._work_at_exit
        return wait.polls_raster and bool(self.last_exit) and is_late
