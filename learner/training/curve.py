"""The record of a run, which stays small however many games are played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import NamedTuple

from learner.learner import Learner
from learner.learners import SIDES, Tally

MAX_SCORES = 512
MICHIES_TOURNAMENT = 220  # games, whose tallies are all kept

_FEW_QUESTIONS = 1_000
_TENTHS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)  # about evenly spread on a logarithmic axis


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float


class SideOdds(NamedTuple):
    """Exact odds against each opponent, for the learner playing as it does in training."""

    random: Chances
    perfect: Chances


@dataclass(frozen=True)
class CurvePoint:
    tally: Tally  # of this run so far
    odds: Mapping[int, SideOdds]  # by side

    @property
    def games(self) -> int:
        return self.tally.games

    def sides_that_matter(self, lost_sides: Sequence[int]) -> list[int]:
        """A side that is lost from the start counts only if there is no other."""
        return [side for side in self.odds if side not in lost_sides] or list(self.odds)

    def as_json(self) -> dict[str, float]:
        """Flat, with keys such as `first_random_win`."""
        odds = {
            f"{SIDES[side]}_{opponent}_{result}": chance
            for side, side_odds in self.odds.items()
            for opponent, chances in side_odds._asdict().items()
            for result, chance in chances._asdict().items()
        }
        return {**asdict(self.tally), **odds}


class BeadCount(NamedTuple):
    """A point of Michie's bead graph. The counts are of this run so far."""

    games: int
    wins: int
    draws: int
    losses: int
    beads: int  # in the boxes that make its first move
    halvings: int  # of any box


class Recorder:
    """Takes exact odds ten times a decade, and the tally at even steps that double in length.

    Where a point takes many questions of a user's learner, the next waits for as many games.
    """

    def __init__(self, learner: Learner, tally: Tally) -> None:
        self._learner = learner
        self._milestones = _milestones()
        self._next_point = next(self._milestones)
        self._stride = 1
        self._earliest_point = 0
        self.curve = [self._point(tally)]
        self.scores: list[Tally] = []
        self.bead_graph: list[BeadCount] = []
        self._score(tally)

    @property
    def next_stop(self) -> int:
        """The number of games at which `note` must next be called."""
        return min(self._next_point, self._next_score)

    @property
    def _next_score(self) -> int:
        return (self.scores[-1].games // self._stride + 1) * self._stride

    def note(self, tally: Tally) -> None:
        if tally.games == self._next_point:
            if tally.games >= self._earliest_point:
                self.curve.append(self._point(tally))
            self._next_point = next(self._milestones)
        if tally.games == self._next_score:
            self._score(tally)
            if len(self.scores) == MAX_SCORES:
                self._stride *= 2
                self.scores = [each for each in self.scores if self._keeps(each.games)]
                self.bead_graph = [each for each in self.bead_graph if self._keeps(each.games)]

    def close(self, tally: Tally) -> None:
        if self.curve[-1].games != tally.games:
            self.curve.append(self._point(tally))
        if self.scores[-1].games != tally.games:
            self._score(tally)

    def _keeps(self, games: int) -> bool:
        return games <= MICHIES_TOURNAMENT or games % self._stride == 0

    def _score(self, tally: Tally) -> None:
        self.scores.append(tally)
        if (learner := self._learner).settings.kind.has_beads:
            beads = BeadCount(**vars(tally), beads=learner.first_beads, halvings=learner.halvings)
            self.bead_graph.append(beads)

    def _point(self, tally: Tally) -> CurvePoint:
        learner = self._learner
        odds = {
            side: SideOdds(*(Chances(*learner.odds(side, against)) for against in SideOdds._fields))
            for side in learner.settings.sides
        }
        cost = learner.cost_of_odds
        self._earliest_point = tally.games + cost * (cost > _FEW_QUESTIONS)
        return CurvePoint(tally, odds)


def _milestones() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    for power in count():
        yield from (tenths * 10**power for tenths in _TENTHS)
