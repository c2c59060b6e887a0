"""An episode's score and lives, from what the game's own counters do."""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd

_USUAL_LIMITS = sorted({*(10**digits for digits in range(2, 10)), 1 << 8, 1 << 16, 1 << 24})
_NEAR_THE_LIMIT = 16  # a counter in its last sixteenth is taken to wrap
_BELOW_ZERO = 0x80  # so many more lives are really fewer than none


@dataclass
class Tally:
    """A counter falls because it has wrapped, because the game has restarted, or as a penalty.

    `limit` is where it wraps, if that is known, and `shown` is its last value. `score` counts on.
    """

    limit: int | None
    first: float
    shown: float
    score: float
    first_lives: int
    lives: int
    most_gained: float = 0
    most_lost: float = 0
    unit: int = 0  # of which every gain has been a multiple

    def count_lives(self, lives: int) -> bool:
        """Says whether the game has restarted, going from its last life to a full set."""
        if lives < 0 or lives - self.lives >= _BELOW_ZERO:
            lives = 0
        if self.lives <= 1 and lives > self.lives + 1 and 0 < self.first_lives <= lives:
            return True
        self.lives, self.first_lives = lives, self.first_lives or lives
        return False

    def count_score(self, shown: float, soon: Callable[[], float], *, plays_on: bool) -> bool:
        """Says whether the game has restarted.

        A game may be caught between two digits of a sum, so `soon` gives the counter a frame later.
        `plays_on` is set if there is other word that the game has not ended.
        """
        if self.shown - shown > self.most_lost:
            if (settled := soon()) >= self.shown:
                return False
            shown = min(shown, settled)
        change = shown - self.shown
        if change < 0 and (gain := self._gain_if_wrapped(shown)):
            change = gain
        elif self._is_near_the_start(shown) and -change > self._usual_penalty(plays_on):
            return True
        self.shown, self.score = shown, self.score + change
        self.most_gained = max(self.most_gained, change)
        self.most_lost = max(self.most_lost, -change)
        self.unit = gcd(self.unit, int(max(change, 0)))
        return False

    def _usual_penalty(self, plays_on: bool) -> float:
        return max(self.most_lost, self.most_gained * plays_on)

    def _is_near_the_start(self, shown: float) -> bool:
        """A new game may have scored already, if the fall is too far to be a penalty."""
        fall = self.shown - shown
        starts = (0, self.first)
        return shown in starts or any(0 < shown - at <= self.most_gained < fall for at in starts)

    def _gain_if_wrapped(self, shown: float) -> float:
        limit = self.limit or next((each for each in _USUAL_LIMITS if each > self.shown), 0)
        gain = shown + limit - self.shown
        if shown < 0 or not 0 < gain < self.shown - shown:
            return 0
        if self.limit and not self._is_near_the_start(shown):
            return gain
        is_usual = gain <= max(self.most_gained, (self.limit or 0x100) / _NEAR_THE_LIMIT)
        return gain if is_usual and (shown or not self.unit or gain % self.unit == 0) else 0
