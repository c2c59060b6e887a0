"""The bats of a judged match: a brain on the 6502, and three scripted players."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Protocol

from learner.rally.rules import Shot, court_rules

if TYPE_CHECKING:
    from learner.on6502.rally import Court

REACTION_FRAMES = 12

_CLOSE_ENOUGH = 2  # pixels, as are the next two
_NOISE = 3
_OFF_CENTRE = 7


class Side(Protocol):
    @property
    def bat(self) -> int: ...

    def begin_match(self, chance: Random) -> None: ...

    def receive(self, shot: Shot) -> int:
        """Moves its bat while the ball comes. Gives the ball's x on arriving."""

    def watch(self, shot: Shot) -> None:
        """Moves its bat while its own ball goes."""


class Machine:
    """Every move is the 6502's."""

    def __init__(self, court: "Court") -> None:
        self._court, self._rules = court, court_rules()

    @property
    def bat(self) -> int:
        return self._court.bat

    def begin_match(self, chance: Random) -> None:
        self._court.begin_match(self._rules.middle, chance.randrange(1, 2**32))

    def receive(self, shot: Shot) -> int:
        return self._court.receive(*shot)

    def watch(self, shot: Shot) -> None:
        self._court.wait(self._rules.frames_down(shot.speed))


class Chaser:
    """Steers for where the ball was so many frames ago."""

    def __init__(self, delay: int) -> None:
        self._delay, self._rules = delay, court_rules()

    def begin_match(self, chance: Random) -> None:
        self._chance, self.bat = chance, self._rules.middle
        self._seen: deque[float] = deque([self.bat + self._rules.centred] * self._delay)

    def receive(self, shot: Shot) -> int:
        frames = self._rules.frames_down(shot.speed)
        self._steer(self._aims(shot, frames, coming=True))
        return self._rules.x_after(shot, frames)

    def watch(self, shot: Shot) -> None:
        self._steer(self._aims(shot, self._rules.frames_up(shot.speed), coming=False))

    def _aims(self, shot: Shot, frames: int, coming: bool) -> Iterable[float]:
        """For each frame, the x of a ball that it would like on the middle of its bat."""
        return [self._rules.x_after(shot, frame) for frame in range(frames)]

    def _steer(self, aims: Iterable[float]) -> None:
        rules = self._rules
        for aim in aims:
            self._seen.append(aim)
            gap = self._seen.popleft() - rules.centred - self.bat
            if gap > _CLOSE_ENOUGH and self.bat < rules.bat_limit:
                self.bat += rules.bat_speed
            elif gap < -_CLOSE_ENOUGH and self.bat > 0:
                self.bat -= rules.bat_speed


class Person(Chaser):
    """Works out the landing, not quite exactly, and aims off centre. Else goes to the middle."""

    def _aims(self, shot: Shot, frames: int, coming: bool) -> Iterable[float]:
        if not coming:
            return [self._rules.middle + self._rules.centred] * frames
        error = self._chance.gauss(0, _NOISE) + self._chance.choice((-_OFF_CENTRE, _OFF_CENTRE))
        return [self._rules.x_after(shot, frames) + error] * frames
