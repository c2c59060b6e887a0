"""BOXES' table opened up. How the court is cut into boxes is read from the assembled game."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from learner.rally.build import Build

MOVES = ("stay", "ahead", "back")
"""Ahead is the way that the ball is heading."""

BUILD = Build(USE_BOXES=1)

_PIXELS_AN_ENTRY = 4


class Band(NamedTuple):
    """Pixels from `low` up to `high`, which is not among them. None is as far as they go."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            return f"under {self.high}"
        return f"{self.low} or more" if self.high is None else f"{self.low} to {self.high - 1}"


class Bands(NamedTuple):
    slope: range  # the ball's, from the straightest
    wall: tuple[Band, ...]  # from the ball to the wall ahead of it
    depth: tuple[Band, ...]  # from the ball to the bat's line
    side: tuple[Band, ...]  # how far the ball is ahead of the bat


class Box(NamedTuple):
    """Its place in each of the `Bands`, and the byte for each of the `MOVES`."""

    slope: int
    wall: int
    depth: int
    side: int
    values: tuple[int, ...]

    @property
    def blank(self) -> bool:
        return set(self.values) == {BUILD.symbol("UNTRIED")}

    @property
    def move(self) -> str:
        """The one with the highest byte; of equals, the first."""
        return MOVES[self.values.index(max(self.values))]

    @property
    def hope(self) -> float:
        """How well that move has gone: 0 for a miss, and 1 for a hit."""
        return max(self.values) / BUILD.symbol("HIT")


def all_boxes(table: bytes) -> Iterator[Box]:
    units = [BUILD.symbol(f"BOX_{measure.upper()}") for measure in Bands._fields]
    starts = [BUILD.symbol("BOXES") * BUILD.symbol(f"MOVE_{move.upper()}") for move in MOVES]
    for slope, wall, depth, side in product(*(range(len(each)) for each in bands())):
        place = zip(units, (slope, wall, depth, side), strict=True)
        number = sum(unit * band for unit, band in place)
        yield Box(slope, wall, depth, side, tuple(table[start + number] for start in starts))


@cache
def bands() -> Bands:
    return Bands(
        range(BUILD.symbol("SLOPES")),
        _bands("wall_bands", 0, BUILD.symbol("BALL_RANGE")),
        _bands("depth_bands", 0, BUILD.symbol("COURT_DEPTH")),
        _bands("side_bands", -BUILD.symbol("WIDEST_SIDE"), BUILD.symbol("WIDEST_SIDE")),
    )


def _bands(label: str, first: int, last: int) -> tuple[Band, ...]:
    """From the table in which the game looks a measure up."""
    pixels = range(first, last + 1, _PIXELS_AN_ENTRY)
    steps = zip(pixels[1:], pairwise(BUILD.bytes_at(label, len(pixels))), strict=True)
    edges = [pixel for pixel, (before, after) in steps if before != after]
    return tuple(Band(*ends) for ends in pairwise([None if first else 0, *edges, None]))
