"""Rally's rules in closed form, for judging a player. No learner sees them.

The measurements are read from the assembled game, and the tests compare every shot with its own.
"""

import struct
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from learner.rally.build import Build

_PARTS = 256  # of a pixel


class Shot(NamedTuple):
    """A ball as it leaves a bat."""

    x: int
    leftward: bool
    slope: int
    speed: int


class Rules:
    """Every x is from the left wall to a thing's left edge."""

    def __init__(self, build: Build) -> None:
        self.slopes, self.speeds = range(build.symbol("SLOPES")), range(build.symbol("SPEEDS"))
        self.ball_range, self.bat_limit = build.symbol("BALL_RANGE"), build.symbol("BAT_LIMIT")
        self.bat_speed, self.middle = build.symbol("BAT_SPEED"), self.bat_limit // 2
        self.winning_points = build.symbol("WINNING_POINTS")
        self.reach = build.symbol("REACH")
        self.centred = (build.symbol("BAT_WIDTH") - build.symbol("BALL_SIZE")) // 2
        """How far past a bat's x a ball's is, when it is on the bat's middle."""
        self._depth = build.symbol("COURT_DEPTH") * _PARTS
        self._pixels_per_slope = build.symbol("PIXELS_PER_SLOPE")
        self._along = _words(build, "steps_along", len(self.speeds))
        self._across = _words(build, "steps_across", len(self.speeds) * len(self.slopes))

    def all_shots(self) -> Iterator[Shot]:
        kinds = product(range(self.ball_range), (False, True), self.slopes, self.speeds)
        return map(Shot._make, kinds)

    def frames_up(self, speed: int) -> int:
        """To the machine, whose line the ball must pass."""
        return self._depth // self._along[speed] + 1

    def frames_down(self, speed: int) -> int:
        """To the other bat, whose line it need only reach."""
        return -(-self._depth // self._along[speed])

    def x_after(self, shot: Shot, frames: int) -> int:
        """By unfolding the walls."""
        across = frames * self._across[len(self.slopes) * shot.speed + shot.slope]
        x = (shot.x * _PARTS + (-across if shot.leftward else across)) // _PARTS
        x %= 2 * self.ball_range
        return min(x, 2 * self.ball_range - 1 - x)

    def meets(self, x: int, bat: int) -> bool:
        return abs(x - bat - self.centred) <= self.reach

    def rebound(self, x: int, bat: int, speed: int) -> Shot:
        off_centre = x - bat - self.centred
        slope = abs(off_centre) // self._pixels_per_slope
        return Shot(x, off_centre < 0, slope, min(speed + 1, self.speeds[-1]))


@cache
def court_rules() -> Rules:
    return Rules(Build())


def _words(build: Build, label: str, count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}H", build.bytes_at(label, 2 * count))
