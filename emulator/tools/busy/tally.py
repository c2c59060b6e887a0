"""Adding up a game's frames: which of them are play, their mean, and the worst."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from emulator.c64 import C64
from emulator.tools.busy.spare import SpareTime
from emulator.tools.busy.waits import Wait
from emulator.tools.counts import Counts
from emulator.tools.profile import Key, Routine, RoutineMap

_NEIGHBOURS = 2  # frames on each side of one in play, in which play's own code must also run

# Gives a function that makes the script for so many frames of the present line of play.
Where = Callable[[], Callable[[int], str]]


@dataclass(frozen=True)
class Busy:
    """In the CPU's own cycles, over the `frames` that were timed. With none, it never waited.

    Frames are numbered from the start of `script`, which runs through the worst. `routines` ran
    in that one. `cycles` has every frame in the order timed, and `overran` their places in it.
    """

    frames: int = 0
    mean: float = 0
    worst: int = 0
    worst_frame: int | None = None
    script: str = ""
    routines: tuple[Routine, ...] = ()
    overrun_frames: tuple[int, ...] = ()
    cycles: Sequence[int] = field(default=(), repr=False)
    overran: tuple[int, ...] = field(default=(), repr=False)

    @property
    def overruns(self) -> int:
        return len(self.overrun_frames)

    def as_json(self) -> dict[str, object]:
        names = "mean", "worst", "worst_frame", "overruns", "overrun_frames", "frames", "script"
        routines = [
            {"name": each.name, "address": each.address, "cycles": each.cycles}
            for each in self.routines
        ]
        return {name: getattr(self, name) for name in names} | {"routines": routines}


@dataclass
class Frame:
    """`counts` are the record's as it began, and `spent` has the cycles since, by address."""

    began: int
    opener: Wait | None
    counts: Counts
    busy: int = 0
    elapsed: int = 0
    overran: bool = False
    ran_play: bool = False
    spent: NDArray[np.uint64] | None = None
    script: Callable[[int], str] | None = None


class Tally:
    """With `play`, the addresses of code that runs only in play, other frames are left out."""

    def __init__(self, c64: C64, origin: int, where: Where, play: NDArray[np.intp] | None) -> None:
        self._origin, self._where, self._play = origin, where, play
        self._frame_cycles = c64.cycles_per_frame
        self._record = np.frombuffer(c64.record.cycles, np.uint64)
        self._recent: deque[Frame] = deque(maxlen=2 * _NEIGHBOURS + 1)
        self._cycles: list[int] = []
        self._overruns: list[tuple[int, int]] = []
        self._elapsed = self._play_before = self._most = 0
        self._worst: Frame | None = None

    def forget_neighbours(self) -> None:
        self._recent.clear()

    def add(self, frame: Frame) -> None:
        """One that has just ended."""
        if frame.busy > self._most:
            frame.spent, frame.script = self._record - frame.counts.by_address(), self._where()
        if self._play is None:
            self._count(frame)
            return
        total = int(self._record.take(self._play).sum())
        frame.ran_play, self._play_before = bool(self._recent) and total > self._play_before, total
        self._recent.append(frame)
        ran = [each.ran_play for each in self._recent]
        if len(ran) > 2 * _NEIGHBOURS and any(ran[:_NEIGHBOURS]) and any(ran[-_NEIGHBOURS:]):
            self._count(self._recent[_NEIGHBOURS])

    def result(self, routines: RoutineMap, spare: SpareTime) -> Busy:
        worst, frame = self._worst, self._frame_cycles
        if worst is None or worst.spent is None or worst.script is None:
            return Busy()
        work, spent = spare.work_in(worst.spent), Counter[Key]()
        for address in np.flatnonzero(work).tolist():
            spent[routines.key_at(address)] += int(work[address])
        number = self._number(worst)
        return Busy(
            len(self._cycles),
            min(worst.busy, sum(self._cycles) / max(len(self._cycles), self._elapsed / frame)),
            worst.busy,
            number,
            worst.script(number + worst.elapsed // frame + 1),
            tuple(Routine(*key, cycles, 0) for key, cycles in spent.most_common()),
            tuple(number for _, number in self._overruns),
            self._cycles,
            tuple(place for place, _ in self._overruns),
        )

    def _count(self, frame: Frame) -> None:
        if frame.overran:
            self._overruns.append((len(self._cycles), self._number(frame)))
        self._cycles.append(frame.busy)
        self._elapsed += frame.elapsed
        if frame.busy > self._most:
            self._worst, self._most = frame, frame.busy

    def _number(self, frame: Frame) -> int:
        return (frame.began - self._origin) // self._frame_cycles + 1
