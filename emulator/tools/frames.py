"""A profile frame by frame: each routine's mean and worst frame, and where the beam finds it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.tools.profile import Key, Routine, RoutineMap

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from emulator.tools.counts import Counts

FRAMES_HELD = 1000  # then only those that are some routine's worst are kept
FRAMES_SAMPLED = 128  # then every other one is dropped


@dataclass(frozen=True)
class SampledFrame:
    """The routine that was running in the middle of each raster line of a frame."""

    number: int
    lines: tuple[Key, ...]


class _Frame(NamedTuple):
    number: int
    addresses: "NDArray[np.uint16]"
    cycles: "NDArray[np.uint32]"


class Profiler:
    """Follows the record, which must be on, through each whole frame from raster line 0.

    With `sampling`, it also looks at each line of some frames, spread evenly over the run.
    `on_frame` is given the addresses that ran in each frame, and their cycles.
    """

    def __init__(
        self,
        c64: C64,
        *,
        sampling: bool = False,
        on_frame: "Callable[[NDArray[np.intp], NDArray[np.uint32]], object] | None" = None,
    ) -> None:
        self._on_frame = on_frame
        self._owners: NDArray[np.intp] | None = None  # as they were when last worked out
        self.frames = 0
        self._c64, self._board = c64, c64.board
        self._sampling, self._stride = sampling, 1
        self._held: list[_Frame] = []
        self._sampled: list[tuple[int, list[int]]] = []
        self._lines: list[int] = []
        self._counts: Counts | None = None  # as the frame began
        self._totals: NDArray[np.uint64] | None = None  # of the whole frames
        self._spell = 0
        self.resume()

    def stop(self) -> None:
        self._spell += 1

    def resume(self) -> None:
        """Go on from the next frame, as after a snapshot has been restored."""
        self.stop()
        self._counts, self._lines = None, []
        timing = self._board.timing
        earliest = self._c64.cycles - timing.cycles_per_line // 2  # booting ends just into a frame
        self._at(earliest + -earliest % timing.cycles_per_frame, self._turn)

    def routines(self) -> tuple[Routine, ...]:
        """As `RoutineMap` gives them, with the figures for a frame if there was a whole one."""
        found = RoutineMap(self._c64)
        if self._totals is None:
            return found.routines()
        import numpy as np

        keys, owners = _owners(found)
        totals = np.bincount(owners, self._totals, len(keys))
        spent = self._spent(owners, len(keys))
        figures = {
            key: (float(total) / self.frames, int(column.max()), self._held[column.argmax()].number)
            for key, total, column in zip(keys, totals, spent.T, strict=True)
        }
        routines = []
        for each in found.routines():
            mean, worst, number = figures[each.name, each.address]
            frame = number if worst else None
            routines.append(replace(each, frame_mean=mean, frame_worst=worst, worst_frame=frame))
        return tuple(routines)

    def samples(self) -> tuple[SampledFrame, ...]:
        if not self._sampled:
            return ()
        found = RoutineMap(self._c64)
        keys = {at: found.key_at(at) for at in {at for _, lines in self._sampled for at in lines}}
        return tuple(
            SampledFrame(number, tuple(keys[at] for at in lines)) for number, lines in self._sampled
        )

    def _at(self, cycle: int, action: Callable[[int], None]) -> None:
        spell = self._spell
        self._c64.schedule(cycle, lambda: action(cycle) if spell == self._spell else None)

    def _turn(self, cycle: int) -> None:
        from emulator.tools.counts import Counts

        before, timing = self._counts, self._board.timing
        self._counts = Counts.of(self._c64, before)
        if before:
            self._end_frame(self._counts, before)
        if self._sampling and self.frames % self._stride == 0:
            self._at(cycle + timing.cycles_per_line // 2, self._sample)
        self._at(cycle + timing.cycles_per_frame, self._turn)

    def _end_frame(self, now: "Counts", before: "Counts") -> None:
        import numpy as np

        then, lines, self._lines = before.cycles, self._lines, []
        if now.addresses is not before.addresses:
            if (now.by_address() < before.by_address()).any():  # the record was cleared
                return
            then = before.by_address().take(now.addresses)
        gains = now.cycles - then
        places = (gains != 0).nonzero()[0]
        changed, gains = now.addresses.take(places), gains.take(places)
        if self._totals is None:
            self._totals = np.zeros(ADDRESS_SPACE, np.uint64)
        np.add.at(self._totals, changed, gains)
        self.frames += 1
        spent = gains.astype(np.uint32)
        self._held.append(_Frame(self.frames, changed.astype(np.uint16), spent))
        if self._on_frame:
            self._on_frame(changed, spent)
        if self.frames % FRAMES_HELD == 0:
            self._drop_lesser_frames()
        if len(lines) == self._board.timing.lines_per_frame:
            self._sampled.append((self.frames, lines))
        if len(self._sampled) > FRAMES_SAMPLED:
            self._sampled, self._stride = self._sampled[::2], 2 * self._stride

    def _drop_lesser_frames(self) -> None:
        """A frame that ran code which is not yet grouped is kept, until there are many such."""
        import numpy as np

        owners = self._owners
        spent = None if owners is None else self._spent(owners, int(owners.max()) + 1)
        if spent is None or np.count_nonzero(spent[:, 0]) > FRAMES_HELD // 2:
            owners, found = np.zeros(ADDRESS_SPACE, np.intp), RoutineMap(self._c64)
            owners[found.ran] = _owners(found)[1][found.ran] + 1
            self._owners, spent = owners, self._spent(owners, int(owners.max()) + 1)
        kept = {*spent.argmax(axis=0).tolist(), *np.flatnonzero(spent[:, 0]).tolist()}
        self._held = [self._held[index] for index in sorted(kept)]

    def _sample(self, cycle: int) -> None:
        self._lines.append(self._board.cpu.pc)
        if len(self._lines) < self._board.timing.lines_per_frame:
            self._at(cycle + self._board.timing.cycles_per_line, self._sample)

    def _spent(self, owners: "NDArray[np.intp]", count: int) -> "NDArray[np.float64]":
        """A row for each frame held, and a column for each routine."""
        import numpy as np

        rows = [np.bincount(owners.take(x.addresses), x.cycles, count) for x in self._held]
        return np.array(rows, np.float64)


def _owners(found: RoutineMap) -> "tuple[list[Key], NDArray[np.intp]]":
    """The routines, and the number of the one that each address belongs to."""
    import numpy as np

    numbers: dict[Key, int] = {}
    owners = np.zeros(ADDRESS_SPACE, np.intp)
    for address in found.ran:
        owners[address] = numbers.setdefault(found.key_at(address), len(numbers))
    return list(numbers) or [("", 0)], owners
