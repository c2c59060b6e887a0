"""The RAM through several games, each from the first moment of play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, repeat
from random import Random

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE
from emulator.input.switches import Switches
from emulator.playtest.controls import Controls
from emulator.playtest.moves import NOTHING, Move, Route, frames_in, joined
from emulator.playtest.novelty import Bytes, Mask
from emulator.playtest.player import Player, State
from emulator.playtest.result import Playtest
from emulator.playtest.rollouts import Style
from emulator.playtest.stops import Stopped
from emulator.tools.ending_search import BUSY_STACK
from emulator.tools.scores import Stored

Series = NDArray[np.int64]
Run = Iterator[tuple[Bytes, int]]  # the RAM and the screen's address, at each moment

FRAMES_APART = 10
RANDOM_RUNS, MOMENTS = 4, 500

_MOVES_IN_A_STYLE = 25
_SCREEN_SIZE = 1_000


class History:
    """`history[address]` is a byte at each moment of every run, one run after another.

    `follows` is true of each moment but a run's first, and `idle` of those in the last run.
    `changed` are the addresses that ever did, and `cells` those of them that were on the screen.
    """

    def __init__(self, runs: Iterable[Run]) -> None:
        changes: list[tuple[NDArray[np.uint16], Bytes]] = []
        run_numbers, self.on_screen = [], np.zeros(MEMORY_SIZE, bool)
        for number, run in enumerate(runs):
            for ram, screen in run:
                if not changes:
                    self.first = before = ram
                where = np.flatnonzero(ram != before).astype(np.uint16)
                changes.append((where, ram[where]))
                run_numbers.append(number)
                self.on_screen[screen : screen + _SCREEN_SIZE] = True
                before = ram
        self.runs = np.array(run_numbers)
        self.follows: Mask = np.diff(self.runs, prepend=-1) == 0
        self.idle: Mask = self.runs == self.runs[-1]
        varies = np.zeros(MEMORY_SIZE, bool)
        for where, _ in changes:
            varies[where] = True
        varies[BUSY_STACK] = False
        self.changed: list[int] = np.flatnonzero(varies).tolist()
        self.cells = np.flatnonzero(varies & self.on_screen)
        self._rows = np.where(varies, varies.cumsum() - 1, -1)
        self._table = np.empty((len(self.changed), len(changes)), np.uint8)
        ram = self.first.copy()
        for moment, (where, values) in enumerate(changes):
            ram[where] = values
            self._table[:, moment] = ram[varies]
        self._screen = self._table[self._rows[self.cells]]

    def __getitem__(self, address: int) -> Series:
        if self.varies(address):
            return np.array(self._table[self._rows[address]], np.int64)
        return np.full(len(self.runs), self.first[address], np.int64)

    def read(self, reader: Stored) -> Series:
        moments = np.array([self[int(reader.where) + at] for at in range(reader.size)], np.uint8).T
        numbers = [reader.number_in(data.tobytes()) for data in moments]
        valid = np.array([number is not None for number in numbers])
        return self.held(np.array([number or 0 for number in numbers]), valid)

    def varies(self, address: int) -> bool:
        return bool(self._rows[address] >= 0)

    def steps(self, series: Series) -> Series:
        """The change that led to each moment."""
        steps = np.zeros_like(series)
        steps[1:] = series[1:] - series[:-1]
        return steps * self.follows

    def held(self, series: Series, valid: Mask) -> Series:
        """With the last valid value in place of any other, as a reader's None is taken."""
        return series[np.maximum.accumulate(np.arange(len(series)) * (valid | ~self.follows))]

    def cell_showing(self, digit: Series) -> tuple[float, int, int]:
        """The cell that best follows a digit: how well, up to 1, its address, and its code of 0."""
        moments = np.flatnonzero(self.steps(digit))[:100]
        if not (len(self.cells) and len(moments)):
            return 0, 0, 0
        # The screen may be a moment behind.
        later = np.minimum(moments + 1, len(digit) - 1)
        zeros = self._screen[:, moments] - digit[moments].astype(np.uint8)
        later_zeros = self._screen[:, later] - digit[later].astype(np.uint8)
        zero = np.sort(later_zeros)[:, len(later) // 2, None]
        moved = self._screen[:, later] != self._screen[:, moments - 1]
        moved |= self._screen[:, moments] != self._screen[:, moments - 1]
        fits = (((zeros == zero) | (later_zeros == zero)) & moved).sum(axis=1) / (len(moments) + 2)
        best = int(fits.argmax())
        return float(fits[best]), int(self.cells[best]), int(zero[best, 0])

    def likeness_to_a_clock(self, series: Series) -> float:
        """The share of its early changes that come at the same moment in most runs."""
        moments = np.flatnonzero(self.steps(series))
        runs = self.runs[moments]
        times = moments - np.searchsorted(self.runs, runs)
        early = np.concatenate([times[runs == run][:8] for run in np.unique(self.runs)])
        return float((np.bincount(early)[early] > RANDOM_RUNS / 2).mean()) if len(early) else 0


def history_of(player: Player, found: Playtest) -> History:
    """Games at random, which end as games do; the playtest's longest, which gets further; and one
    with nothing held. A game that shows no play scene is played from its start.
    """
    opening, controls = (found.play.moves, found.play.controls) if found.play else ((), Controls())
    longest = max(found.routes, key=lambda route: route.frames, default=Route())
    origin, chance = player.save(), Random(0)
    player.play(*opening)
    start = player.save()

    def run(state: State, inputs: Iterator[Switches], moments: int, skipped: int = 0) -> Run:
        player.resume(state)
        with suppress(Stopped):
            _hold(player, inputs, skipped)
            for _ in range(moments):
                ram = player.c64.peek_bytes(0, MEMORY_SIZE, "ram")
                yield np.frombuffer(ram, np.uint8), player.c64.screen.address
                _hold(player, inputs, FRAMES_APART)

    runs = [run(start, _at_random(chance, controls), MOMENTS) for _ in range(RANDOM_RUNS)]
    skipped = frames_in(opening)
    moments = min(MOMENTS, (longest.frames - skipped) // FRAMES_APART)
    runs.append(run(origin, _each_frame(longest.all_moves()), moments, skipped))
    return History([*runs, run(start, repeat(NOTHING), MOMENTS // 2)])


def _hold(player: Player, inputs: Iterator[Switches], frames: int) -> None:
    player.play(*joined(Move(held, 1) for held in islice(inputs, frames)))


def _each_frame(moves: Iterable[Move]) -> Iterator[Switches]:
    for move in moves:
        yield from repeat(move.held, move.frames)


def _at_random(chance: Random, controls: Controls) -> Iterator[Switches]:
    while True:
        style = Style(chance, controls)
        for _ in range(_MOVES_IN_A_STYLE):
            yield from _each_frame(style.moves(in_play=True))
