"""A machine that runs a frame at a time, and can go back over its last few seconds.

It keeps a snapshot for each second and the input of each frame, which give any frame again exactly.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from emulator import C64, EmulationError, Snapshot
from emulator.harness.steps import follow
from emulator.input.switches import Switches
from emulator.playtest.moves import NOTHING, Move, Moves, change, joined
from emulator.screen.picture import Pixels, filmed, next_picture_ends
from emulator.tools.audio import Audio
from matchbox64.lab.limits import REWIND_SECONDS
from matchbox64.lab.run.programs import Build
from matchbox64_common.errors import InputError


class Waiting(NamedTuple):
    """What is held, and the cycle at which a script's `wait` would end now."""

    held: Switches
    due: int

    def run_frame(self, c64: C64, held: Switches) -> "Waiting":
        """Just as a script does, whose every `wait` counts from the instruction that it is at."""
        due = self.due
        if held != self.held:
            follow(c64, change(self.held, held))
            due = c64.cycles
        c64.run_to(due + c64.cycles_per_frame)
        return Waiting(held, due + c64.cycles_per_frame)


@dataclass(frozen=True)
class Recording:
    frame: int  # those that were done at the start
    start: Snapshot
    waiting: Waiting
    inputs: tuple[Switches, ...]  # one for each frame


@dataclass(frozen=True)
class _Second:
    frame: int
    start: Snapshot
    waiting: Waiting
    picture: Pixels
    inputs: list[Switches] = field(default_factory=list)


class Playback:
    """`frame` counts those that are done. After a `fault`, the only way is back."""

    def __init__(self, build: Build) -> None:
        self.c64 = build.machine()
        self._board = self.c64.board
        self.frame_rate = self._board.timing.cycles_per_second / self.c64.cycles_per_frame
        self._seconds: deque[_Second] = deque(maxlen=REWIND_SECONDS + 1)
        self._changes: list[tuple[int, Switches]] = [(0, NOTHING)]  # each with its first frame
        waiting = Waiting(NOTHING, self.c64.cycles)
        self.frame, self.picture, self._waiting = 0, self.c64.screen.pixels(), waiting
        self.fault: Exception | None = None
        self._audio: Audio | None = None
        self._seconds.append(_Second(0, build.snapshot, waiting, self.picture))
        self._await_picture()

    @property
    def earliest(self) -> int:
        return self._seconds[0].frame

    @property
    def moves(self) -> Moves:
        """All the input so far, with that of a frame that came to a fault."""
        ends = [frame for frame, _ in self._changes[1:]] + [self.frame + bool(self.fault)]
        spans = zip(self._changes, ends, strict=True)
        return joined(Move(held, end - frame) for (frame, held), end in spans)

    def advance(self, held: Switches) -> None:
        if self.fault:
            return
        if len(self._seconds[-1].inputs) >= self.frame_rate:
            snapshot = self.c64.snapshot()
            self._seconds.append(_Second(self.frame, snapshot, self._waiting, self.picture))
        if held != self._changes[-1][1]:
            self._changes.append((self.frame, held))
        try:
            self._waiting = self._waiting.run_frame(self.c64, held)
        except (EmulationError, InputError) as fault:
            self.fault, self.picture = fault, self.c64.screen.pixels()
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
        while self._changes[1:] and self._changes[-1][0] >= second.frame:
            self._changes.pop()
        self.c64.restore(second.start)
        self.frame, self.picture, self._waiting = second.frame, second.picture, second.waiting
        self.fault = self._audio = None
        self._await_picture()
        for held in inputs:
            self.advance(held)

    def since(self, frame: int) -> Recording:
        """Up to now, from that frame or a little before it, as far as that is kept."""
        passed = sum(second.frame <= frame for second in self._seconds)
        seconds = list(self._seconds)[max(passed - 1, 0) :]
        inputs = tuple(held for each in seconds for held in each.inputs)
        return Recording(seconds[0].frame, seconds[0].start, seconds[0].waiting, inputs)

    def hear(self) -> bytes:
        """The sound since the last call. The first call begins the listening."""
        self._audio = self._audio or Audio(self.c64)
        return self._audio.take()

    def stop_listening(self) -> None:
        if self._audio:
            self._audio.stop()
        self._audio = None

    def _await_picture(self) -> None:
        self._board.chips.vic.film(True, self.c64.cycles)
        self.c64.schedule(next_picture_ends(self._board), self._take_picture)

    def _take_picture(self) -> None:
        self._await_picture()  # which also brings the beam up to date
        self.picture = filmed(self._board)
