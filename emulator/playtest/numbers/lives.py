"""Lives go one at a time and seldom, and come back only with a new game."""

from dataclasses import dataclass
from math import log2

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.playtest.novelty import Mask
from emulator.playtest.numbers.history import History, Series
from emulator.playtest.numbers.instructions import Instructions
from emulator.playtest.numbers.scores import clearings
from emulator.tools.scores import ZERO_ON_SCREEN, Binary, Digits, Spare, Stored

_MOST_LIVES, _MOST_TENS = 9, 2  # in one byte, and in the first of two
_SHORTEST_LIFE, _USUAL_LIFE = 8, 32  # moments, as a median
_DYING = 15  # moments after a death in which a shot may still score
_LEAST_MERIT = 7


@dataclass(frozen=True)
class Lives:
    reader: Stored | Spare
    series: Series
    merit: float


def likely_lives(history: History, code: Instructions, score: Series | None) -> list[Lives]:
    """The likeliest first."""
    found = [_judged(history, code, address, score) for address in history.changed]
    good = [each for each in found if each and each.merit >= _LEAST_MERIT]
    return sorted(good, key=lambda each: -each.merit)


def _judged(
    history: History, code: Instructions, address: int, score: Series | None
) -> Lives | None:
    first = int(history.first[address])
    zero = ZERO_ON_SCREEN if first >= ZERO_ON_SCREEN else 0
    if first - zero > _MOST_LIVES:
        return None
    counts = (history[address] - zero + 1) % 0x100 - 1
    valid = (counts <= _MOST_LIVES) & (counts >= (0 if zero else -1))
    reader: Stored = Digits(address, zero=zero) if zero else Binary(address)
    if _borrows(history, address + 1):
        return None
    if _borrows(history, address):
        tens = history[address - 1] - zero
        counts, valid = 10 * tens + counts, valid & (tens >= 0) & (tens <= _MOST_TENS)
        reader = Digits(address - 1, 2, zero=zero)
    if not (valid[0] and counts[0] > 0):
        return None
    if valid.mean() < (0.3 if history.on_screen[address] else 0.95):
        return None
    series = history.held(counts, valid)
    steps = history.steps(series)
    deaths, changes = np.flatnonzero(steps == -1), np.flatnonzero((steps != 0) | ~history.follows)
    if not len(deaths):
        return None
    lengths = deaths - changes[np.searchsorted(changes, deaths) - 1]
    if np.median(lengths) < _SHORTEST_LIFE:
        return None

    full, least = series[0], series.min()
    refills = (steps > 0) & (series >= full) & (series - steps <= max(least, 1))
    odd = (steps != 0) & (steps != -1) & ~refills
    merit = min(len(np.unique(series[deaths])), 3) - 8 * odd.sum() / len(deaths)
    merit += (2 <= series.max() <= 5) + (least <= 0) + bool(steps[history.idle].min() < 0)
    merit += 2.5 * (address in code.decremented)
    merit += 2 * (history.cell_showing(np.maximum(series, 0) % 10)[0] > 0.6)
    merit -= history.on_screen[address]
    merit -= 2 * history.likeness_to_a_clock(series) + 2 * (np.std(lengths) < 0.15 * lengths.mean())
    merit -= 3 * (series.max() == 1) + (full > 5)
    merit += min(log2(np.median(lengths) / _USUAL_LIFE), 1) / 2  # energy goes sooner
    in_reserve = least < 0
    if score is not None:
        merit += 4 * _agreement(history, refills, score)
        at_none = np.convolve(series == 0, np.ones(_DYING))[: len(series)] == _DYING
        in_reserve |= (at_none & (history.steps(score) > 0)).sum() > 1
    return Lives(Spare(reader) if in_reserve else reader, series + in_reserve, float(merit))


def _borrows(history: History, units: int) -> bool:
    """Whether a digit goes from 0 to 9 as the one before it falls, as in lives of 10 and 09."""
    if not (0 < units < MEMORY_SIZE and history.varies(units) and history.varies(units - 1)):
        return False
    digits = history[units]
    wraps = (history.steps(digits) == 9) & (digits % ZERO_ON_SCREEN == 9)
    return bool(wraps.any() and (history.steps(history[units - 1])[wraps] == -1).mean() > 0.5)


def _agreement(history: History, refills: Mask, score: Series) -> float:
    """From -1 to 1: whether lives come back just when the score is cleared."""
    new_games, refilled = np.flatnonzero(clearings(history, score)), np.flatnonzero(refills)
    with_lives = [np.any(abs(refilled - at) < 3 * _DYING) for at in new_games]
    with_score = [
        score[at : at + _DYING].min() <= score[0] or np.any(abs(new_games - at) < 3 * _DYING)
        for at in refilled
    ]
    agreed = [*with_lives, *with_score]
    return float((2 * sum(agreed) - len(agreed)) / (len(agreed) + 1))
