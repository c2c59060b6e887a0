"""A memory report on all that a playtest reached, from a second pass over its lines of play."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import EXECUTE, WRITE
from emulator.harness.hooks import Hook
from emulator.memory.measuring import Measurement, checked_budget, fresh_record, mark_as_loaded
from emulator.memory.report import MemoryReport
from emulator.playtest.moves import NOTHING, Move, Moves, first_frames, frames_in
from emulator.playtest.novelty import mask_of
from emulator.playtest.player import State
from emulator.playtest.result import Playtest
from emulator.playtest.stops import Stopped
from emulator.playtest.tour import tour
from emulator.tools.busy import BusyTimer

_LONGEST_MOVE = 250  # frames between looks at the use of memory
_LAST_QUARTER, _STILL_GROWING = 0.75, 64  # bytes first written that late in the longest game


def playtest_report(
    found: Playtest,
    *,
    budget: int | None = None,
    sampling: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> MemoryReport:
    """Unpacking is left out, and only play is timed."""
    budget, replay = checked_budget(budget), _Replay(found)
    with fresh_record(replay.c64):
        measurement = replay.run(sampling, progress)
    seconds = round(found.seconds)
    report = measurement.report(f"{seconds // 60}:{seconds % 60:02} of a playtest", budget)
    crashes = [fault for fault in found.faults if fault.kind in ("machine", "stack")]
    return replace(
        report,
        routines=tuple(replace(each, worst_frame=None) for each in report.routines),
        is_played=True,
        unpacking=found.unpacking.frames if found.unpacking else None,
        growth=replay.late_growth(),
        fault=str(crashes[0]) if crashes else None,
    )


class _Replay:
    """A line of play is measured from where it enters the unpacked game."""

    def __init__(self, found: Playtest) -> None:
        self._found, self._player = found, found.origin.player()
        self.c64 = self._player.c64
        mark_as_loaded(self.c64, self.c64.programs)
        self._has_begun = self._is_measuring = found.unpacking is None
        self._move = Move(NOTHING, 0)
        self._written = 0
        self._entry: Hook | None = None
        self._growth: list[tuple[int, int]] = []  # a line's frames, and the bytes it added by then

    def run(self, sampling: bool, progress: Callable[[int, int], object] | None) -> Measurement:
        found, c64, player = self._found, self.c64, self._player
        timer = partial(BusyTimer, c64, c64.cycles, self._line_so_far, _code_of_play(found))
        self._measurement = Measurement(c64, sampling=sampling, timer=timer)
        self._await_game()
        for held, frames in tour(
            (each.all_moves() for each in found.routes), self._save, self._resume
        ):
            with suppress(Stopped):
                for done in range(0, frames, _LONGEST_MOVE):
                    self._play(Move(held, min(_LONGEST_MOVE, frames - done)))
            if progress:
                progress(min(player.frames, found.frames), found.frames)
        self._measurement.stop()
        if scene := found.play or (found.scenes[-1] if found.scenes else None):
            self._has_begun = self._is_measuring = True
            self._await_game()
            player.resume(found.origin.state)  # so that RAM holds the game, as it is played
            player.play(*scene.moves)
        return self._measurement

    def late_growth(self) -> int:
        """0 unless use is still growing."""
        late = _LAST_QUARTER * max((frames for frames, _ in self._growth), default=0)
        added = sum(count for frames, count in self._growth if frames > late)
        return added if added >= _STILL_GROWING and late > _LONGEST_MOVE else 0

    def _play(self, move: Move) -> None:
        self._move = move
        self._player.play(move)
        if self._is_measuring:
            marks = np.frombuffer(self.c64.board.bus.marks, np.uint8)
            before, self._written = self._written, int(np.count_nonzero(marks & np.uint8(WRITE)))
            frames = (self.c64.cycles - self._found.origin.state.due) // self.c64.cycles_per_frame
            self._growth.append((frames, self._written - before))

    def _await_game(self) -> None:
        """Only while it must, for the entry may lie in a tight loop."""
        if self._entry:
            self._entry.remove()
        if self._found.unpacking and not self._is_measuring:
            self._entry = self.c64.breakpoint(self._found.unpacking.entry, self._enter_game)

    def _enter_game(self) -> None:
        unpacking = self._found.unpacking
        if unpacking and unpacking.code.is_in(self.c64):
            if self._has_begun:
                self._measurement.resume()
            else:
                self._measurement.begin_again(is_unpacked=not _has_source(self._found))
            self._has_begun = self._is_measuring = True
            self._await_game()

    def _save(self) -> tuple[State, bool]:
        return self._player.save(), self._is_measuring

    def _resume(self, saved: tuple[State, bool]) -> None:
        self._measurement.pause()
        state, self._is_measuring = saved
        self._player.resume(state)
        self._await_game()
        if self._is_measuring or not self._has_begun:
            self._measurement.resume()

    def _line_so_far(self) -> Callable[[int], str]:
        return partial(self._script, (*self._player.moves, self._move))

    def _script(self, moves: Moves, frames: int) -> str:
        more = Move(moves[-1].held, max(0, frames - frames_in(moves)))
        return self._found.origin.script_of(first_frames((*moves, more), frames))


def _has_source(found: Playtest) -> bool:
    return any(each.source_map or each.parts for each in found.origin.rules.symbols.programs)


def _code_of_play(found: Playtest) -> NDArray[np.intp] | None:
    """What keeps running in play and in no scene that comes before it, such as a title."""
    code, play = 0, found.play
    for scene in found.scenes:
        code |= scene.constant_code if scene.is_play else 0
    for others in (
        [scene for scene in found.scenes if not scene.is_play],
        [scene for scene in found.scenes if play and scene.number < play.number],
    ):
        own = code
        for scene in others:
            own &= ~scene.code
        if own and others:
            return np.flatnonzero(mask_of(own))
    in_ram = np.flatnonzero(mask_of(code) & (found.marks & EXECUTE != 0))  # for a blank title
    return in_ram if len(in_ram) else None
