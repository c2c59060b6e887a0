"""What a match finds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from learner.display import Displayable, Row
from learner.exact.odds import Odds
from learner.learners import SIDES
from matchbox64_common.intervals import wilson_interval

_MOST_NAMED = 4


class Results(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def score(self) -> float:
        """The mean, where a win is 1 and a draw 1/2."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Draws make it wider than it need be."""
        return wilson_interval(self.score, self.games)


@dataclass(frozen=True)
class Pairing:
    """How `player` fares against `opponent`, by the side that `player` takes."""

    player: str
    opponent: str
    sides: tuple[int, ...]
    exact: Mapping[int, Odds]  # empty in a large game, or after a random opening
    played: Mapping[int, Results]  # empty if exact odds were all that was wanted
    opening: int  # random moves at the start of each game

    @property
    def total(self) -> Results:
        return Results(*map(sum, zip(*self.played.values(), strict=True)))

    @property
    def score(self) -> float:
        if not self.exact:
            return self.total.score
        return float(
            sum(odds.win + odds.draw / 2 for odds in self.exact.values()) / len(self.exact)
        )


@dataclass(frozen=True)
class Match(Displayable):
    pairings: tuple[Pairing, ...]

    @property
    def standings(self) -> list[tuple[str, float]]:
        """Each player's mean score over its pairings, best first."""
        scores: dict[str, list[float]] = {}
        for pairing in self.pairings:
            scores.setdefault(pairing.player, []).append(pairing.score)
            scores.setdefault(pairing.opponent, []).append(1 - pairing.score)
        means = [(name, round(sum(each) / len(each), 12)) for name, each in scores.items()]
        return sorted(means, key=lambda standing: -standing[1])

    def __repr__(self) -> str:
        leaders = [f"{name} {score:.1%}" for name, score in self.standings]
        return (
            f"<Match: {', '.join(leaders[:_MOST_NAMED])}{', ...' * (len(leaders) > _MOST_NAMED)}>"
        )

    def __iter__(self) -> Iterator[Row]:
        """A row for each pairing and side: its exact odds, or else its shares of the games."""
        for pairing in self.pairings:
            for side in pairing.exact or pairing.played:
                played = pairing.played.get(side, Results())
                shares = pairing.exact.get(side) or [count / played.games for count in played]
                yield {
                    "player": pairing.player,
                    "opponent": pairing.opponent,
                    "side": SIDES[side],
                    "exact": bool(pairing.exact),
                    **dict(zip(Odds._fields, map(float, shares), strict=True)),
                    "games": played.games,
                    **played._asdict(),
                }
