"""A score rises until a new game clears it, and the screen shows it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from math import log2

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.playtest.novelty import Mask
from emulator.playtest.numbers.history import History, Series
from emulator.playtest.numbers.instructions import Instructions
from emulator.tools.ram_search import MOST_DIGITS, worth_of_bytes
from emulator.tools.scores import (
    BCD,
    BLANK,
    ORDERS,
    REVERSED,
    ZERO_ON_SCREEN,
    Binary,
    Digits,
    Order,
    Stored,
)

_STRAY_FALLS = 0.15  # for each rise: a penalty, or a sum caught half done
_LOOKED_FOR_ON_SCREEN = 60
_SHOWN = 0.5
_USUAL_DIGITS = 6
_LEAST_MERIT, _FAR_BEHIND = 12, 5
_WORDS = ("SCORE", "1UP", "1 UP", "POINTS")
_AFTER_A_WORD = (range(3, 16), range(36, 50), range(76, 90))  # beside it, or in the next two rows


@dataclass(frozen=True)
class Score:
    reader: Stored
    series: Series
    merit: float = 0

    @property
    def span(self) -> range:
        return range(int(self.reader.where), int(self.reader.where) + self.reader.size)


def likely_scores(history: History, code: Instructions) -> list[Score]:
    """The likeliest first. A variable beats its copy on the screen, which gets drawn over."""
    rising = [each for top in history.changed for each in _numbers_from(history, top)]
    rated = sorted((_rated(history, code, each) for each in rising), key=lambda each: -each.merit)
    judged = [_on_screen(history, each) for each in rated[:_LOOKED_FOR_ON_SCREEN]]
    least = max([_LEAST_MERIT, *(each.merit - _FAR_BEHIND for each in judged)])
    taken, best = set[int](), []
    for score in sorted(judged, key=lambda each: -each.merit):
        if score.merit >= least and taken.isdisjoint(at for at in score.span if history.varies(at)):
            taken.update(score.span)
            best.append(score)
    return best


def clearings(history: History, series: Series) -> Mask:
    steps = history.steps(series)
    return np.asarray((steps < 0) & ((series == series[0]) | (4 * series <= -steps)))


def _numbers_from(history: History, top: int) -> Iterator[Score]:
    """Every number that only rises and whose highest changing byte this is."""
    first, codes = int(history.first[top]), history[top]
    kinds: list[Stored] = [Digits(top), BCD(top), Binary(top)] if first < 10 else []
    text = ZERO_ON_SCREEN | first & REVERSED
    if first & ~REVERSED == BLANK or 0 <= first - text <= 9:
        kinds.append(Digits(top, zero=text))
    elif history.on_screen[top] and 0 < first <= 0xFF - 9:  # a font of the game's own
        kinds.append(Digits(top, zero=first))
    for kind in kinds:
        worth = worth_of_bytes(kind).astype(np.int64)
        if isinstance(kind, BCD) and codes.max() > 0x99:
            continue
        if isinstance(kind, Digits) and kind.zero == text:
            worth[BLANK | text & REVERSED] = 0
        if _only_rises(history, series := history.held(worth[codes], worth[codes] >= 0)) and (
            (worth[codes] >= 0).mean() > (0.3 if history.on_screen[top] else 0.95)
        ):
            directions = (1,) if isinstance(kind, Digits) and kind.zero else (1, -1)
            longer = (list(_lengthened(history, kind, worth, each)) for each in directions)
            yield from [each[-1] for each in longer if each] or [Score(kind, series)]


def _lengthened(history: History, kind: Stored, worth: Series, direction: int) -> Iterator[Score]:
    """A lower byte belongs to the number if it is seen to carry."""
    top = int(kind.where)
    number = worth[history[top]]
    valid = number >= 0
    for size in range(2, _most_bytes(kind) + 1):
        address = top + direction * (size - 1)
        if (
            not 0 <= address < MEMORY_SIZE
            or not history.varies(address)
            or worth[history.first[address]] < 0
        ):
            return
        if kind.base > 10 and _is_text(history[address]):
            return
        low = worth[history[address]]
        if ((low < 0) & valid).mean() > (0.3 if history.on_screen[top] else 0.02):
            return
        number, valid = number * kind.base + low, valid & (low >= 0)
        series = history.held(number, valid)
        if not _only_rises(history, series):
            return
        if ((history.steps(series) > 0) & (history.steps(series % kind.base) < 0)).any():
            order: Order = "big" if direction > 0 else "little"
            yield Score(replace(kind, where=min(top, address), size=size, order=order), series)


def _is_text(codes: Series) -> bool:
    """Digits on the screen would pass for BCD in the thirties."""
    return bool(codes[0] == ZERO_ON_SCREEN and (codes >> 4 == ZERO_ON_SCREEN >> 4).mean() > 0.7)


def _most_bytes(kind: Stored) -> int:
    return {10: MOST_DIGITS, 100: MOST_DIGITS // 2}.get(kind.base, 3)


def _only_rises(history: History, series: Series) -> bool:
    steps = history.steps(series)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(rises and falls - clearings(history, series).sum() <= _STRAY_FALLS * rises)


def _rated(history: History, code: Instructions, score: Score) -> Score:
    series, reader = score.series, score.reader
    steps, cleared = history.steps(series), clearings(history, series)
    gains = steps[steps > 0]
    rises_a_game = len(gains) / (cleared.sum() + history.runs[-1] + 1)
    merit = min(log2(len(np.unique(series))), 4) + min(log2(rises_a_game), 2)
    merit += 2 * bool(series[0] == 0 or (series[cleared] == 0).any())
    merit += min(len(np.unique(gains)) - 1, 2) / 2
    carries = int(np.count_nonzero(history.steps(series // reader.base) > 0))
    merit += min(carries, 3) / 2 * (reader.base != 0x100)  # decimal carries are no accident
    merit += 2.5 * any(at in code.added_to for at in _near(history, score))
    merit -= 2 * (np.count_nonzero(gains > 50 * np.median(gains)) > len(gains) / 10)
    merit -= 3 * history.likeness_to_a_clock(series) + 3 * len(gains) / len(series)
    merit -= 2 * max(0, log2((1 + cleared.sum()) / 12))  # games last longer than that
    merit -= 20 * ((steps < 0) & ~cleared).sum() / len(gains)
    return replace(score, merit=float(merit))


def _near(history: History, score: Score) -> Iterator[int]:
    """Its bytes, and those before it from which an index might count."""
    yield from score.span
    before = range(score.span[0] - 1, max(-1, score.span[0] - _USUAL_DIGITS), -1)
    yield from takewhile(lambda at: not history.varies(at), before)


def _on_screen(history: History, score: Score) -> Score:
    """With more merit if it is shown, and as many digits as are."""
    series, first = score.series, history.first
    places = range(len(str(series.max())))
    lowest = next(place for place in places if np.ptp(series // 10**place % 10))
    fit, cell, zero = history.cell_showing(series // 10**lowest % 10)
    if fit < _SHOWN or len(np.unique(series)) < 3:
        return _widened(history, score, _USUAL_DIGITS - len(places), 0)

    def digits_from(at: int, direction: int) -> int:
        cells = (at + direction * step for step in range(1, MOST_DIGITS + 1))
        codes = (int(first[each % MEMORY_SIZE]) - zero for each in cells)
        return next((count for count, code in enumerate(codes) if not 0 <= code <= 9), MOST_DIGITS)

    shown = np.ones(len(series), bool)
    for place in places[lowest + 1 :]:
        digit = series // 10**place % 10
        shown &= (history[cell + lowest - place] - zero == digit) | (digit == 0)
    fit *= 0.4 + 0.6 * shown[series >= np.median(series[series > 0])].mean()
    after = digits_from(cell, 1)
    width = max(digits_from(cell, -1) + 1 + after, _USUAL_DIGITS)
    zeros = max(0, after - lowest)
    merit = score.merit + 8 * fit + 2 * _is_labelled(history, cell)
    merit -= bool(history.on_screen[score.span[0]])
    return _widened(history, replace(score, merit=merit), width - zeros - len(places), zeros)


def _widened(history: History, score: Score, before: int, after: int) -> Score:
    """With room for so many more digits at either end, where the bytes there were always 0."""
    reader, span = score.reader, score.span
    zero = reader.zero if isinstance(reader, Digits) else 0
    blanks = (zero, BLANK | zero & REVERSED) if zero & ~REVERSED == ZERO_ON_SCREEN else (zero,)

    def spare(start: int, direction: int, most: int, codes: tuple[int, ...]) -> int:
        for count in range(max(most, 0)):
            at = start + direction * (count + 1)
            if not 0 <= at < MEMORY_SIZE or np.isin(history[at], codes).mean() < (
                0.3 if history.on_screen[at] else 1
            ):
                return count
        return max(most, 0)

    if reader.base == 0x100:
        before, after = 2 - reader.size, 0
    elif reader.base == 100:
        before, after = (before + len(str(score.series.max())) + 1) // 2 - reader.size, after // 2
    choices, room = [], _most_bytes(reader) - len(span)
    knows_order = reader.size > 1 or zero or reader.base == 0x100
    for order in (reader.order,) if knows_order else ORDERS:
        high, low, down = (span[0], span[-1], 1) if order == "big" else (span[-1], span[0], -1)
        lower = spare(low, down, min(after, room), (zero,))
        higher = spare(high, -down, min(before, room - lower), blanks)
        where = min(high - down * higher, low + down * lower)
        wide = replace(reader, where=where, size=len(span) + lower + higher, order=order)
        choices.append(Score(wide, score.series * reader.base**lower, score.merit))
    return max(choices, key=lambda each: each.reader.size)


def _is_labelled(history: History, cell: int) -> bool:
    codes = history.first[max(0, cell - _AFTER_A_WORD[-1].stop) : cell + 1] & 0x3F
    text = bytes(np.where(codes < 0x20, codes + 0x40, codes)).decode()[::-1]
    return any(
        text.startswith(word[::-1], back - len(word) + 1)
        for word in _WORDS
        for backs in _AFTER_A_WORD
        for back in backs
        if back >= len(word)
    )
