"""A machine that runs a frame at a time, and can go back over its last few seconds.

It keeps a snapshot for each second and the input of each frame, which give any frame again exactly.
"""

from collections import deque
from dataclasses import dataclass, field

from emulator import C64, EmulationError, Snapshot
from emulator.joystick import Switches
from emulator.screen.picture import Pixels, filmed, next_picture_ends
from matchbox64.lab.limits import REWIND_SECONDS
from matchbox64.lab.run.programs import machine_from
from matchbox64_common.errors import InputError


@dataclass(frozen=True)
class Recording:
    start: Snapshot
    inputs: tuple[Switches, ...]  # one for each frame


@dataclass(frozen=True)
class _Second:
    frame: int
    start: Snapshot
    picture: Pixels
    inputs: list[Switches] = field(default_factory=list)


def run_frame(c64: C64, held: Switches) -> None:
    """Up to the next raster line 0."""
    c64.set_input(*held)
    c64.run(cycles=c64.cycles_per_frame - c64.cycles % c64.cycles_per_frame)


class Playback:
    """`frame` counts those that are done. After a `fault`, the only way is back."""

    def __init__(self, start: Snapshot) -> None:
        self.c64 = machine_from(start)
        self._board = self.c64.board
        self.frame_rate = self._board.timing.cycles_per_second / self.c64.cycles_per_frame
        self.frame, self.fault = 0, ""
        self.picture = self.c64.screen.pixels()
        self._seconds = deque([_Second(0, start, self.picture)], maxlen=REWIND_SECONDS + 1)
        self._await_picture()

    @property
    def earliest(self) -> int:
        return self._seconds[0].frame

    def advance(self, held: Switches) -> None:
        if self.fault:
            return
        if len(self._seconds[-1].inputs) >= self.frame_rate:
            self._seconds.append(_Second(self.frame, self.c64.snapshot(), self.picture))
        try:
            run_frame(self.c64, held)
        except (EmulationError, InputError) as fault:
            self.fault, self.picture = str(fault), self.c64.screen.pixels()
        else:
            self._seconds[-1].inputs.append(held)
            self.frame += 1

    def go_back(self, frames: int) -> None:
        """Or as far as is kept. What came after is forgotten."""
        goal = max(self.frame - frames, self.earliest)
        while self._seconds[-1].frame > goal:
            self._seconds.pop()
        second = self._seconds[-1]
        inputs = second.inputs[: goal - second.frame]
        second.inputs.clear()
        self.c64.restore(second.start)
        self.frame, self.picture, self.fault = second.frame, second.picture, ""
        self._await_picture()
        for held in inputs:
            self.advance(held)

    def since(self, frame: int) -> Recording:
        """Up to now, from that frame or a little before it, as far as that is kept."""
        passed = sum(second.frame <= frame for second in self._seconds)
        seconds = list(self._seconds)[max(passed - 1, 0) :]
        return Recording(seconds[0].start, tuple(held for each in seconds for held in each.inputs))

    def _await_picture(self) -> None:
        self._board.chips.vic.film(True, self.c64.cycles)
        self.c64.schedule(next_picture_ends(self._board), self._take_picture)

    def _take_picture(self) -> None:
        self._await_picture()  # which also brings the beam up to date
        self.picture = filmed(self._board)
