"""The verdict on a brain: every shot that there is, and matches against four opponents."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cache
from random import Random

from learner.display import Displayable, Row
from learner.learnable import OnProgress
from learner.rally.brain import BoxesBrain, RallyBrain
from learner.rally.opponents import REACTION_FRAMES, Chaser, Machine, Person, Side
from learner.rally.referee import play_match
from learner.rally.rules import court_rules

MATCHES = 100
"""Against each opponent."""


@dataclass(frozen=True)
class Record:
    """Of matches against one opponent."""

    opponent: str
    won: int
    lost: int
    unfinished: int
    points_won: int
    points_lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost + self.unfinished


@dataclass(frozen=True, repr=False)
class RallyEvaluation(Displayable):
    """The shots are exact. The matches are a sample, from the seed."""

    missed: Fraction  # shots, on average if it draws its moves by chance
    unbeatable: bool
    matches: tuple[Record, ...]
    seed: int

    @property
    def rate(self) -> float:
        """Its chance of returning a shot, when each is as likely as the rest."""
        return float(1 - self.missed / shot_count())

    def as_json(self) -> Row:
        return {
            "exact": True,
            "shots": shot_count(),
            "missed": float(self.missed),
            "rate": self.rate,
            "unbeatable": self.unbeatable,
            "seed": self.seed,
            "matches": list(self),
        }

    def __iter__(self) -> Iterator[Row]:
        return map(asdict, self.matches)

    def __repr__(self) -> str:
        won, played = sum(r.won for r in self.matches), sum(r.played for r in self.matches)
        return (
            f"<Evaluation: misses {float(self.missed):,.5g} of {shot_count():,} shots; "
            f"won {won:,} of {played:,} matches>"
        )


@cache
def shot_count() -> int:
    return sum(1 for _ in court_rules().all_shots())


def judge(brain: RallyBrain, seed: int, progress: OnProgress) -> RallyEvaluation:
    opponents: dict[str, Side] = {
        "chaser": Chaser(0),
        "late chaser": Chaser(REACTION_FRAMES),
        "person": Person(REACTION_FRAMES),
        BoxesBrain.name: Machine(_usual_boxes(brain.game).court()),
    }
    machine, records = Machine(brain.court()), []
    for name, opponent in opponents.items():
        chance = Random(f"{name} {seed}")
        scores = [play_match((machine, opponent), chance) for _ in range(MATCHES)]
        records.append(_record(name, scores))
        if progress:
            progress(len(records), len(opponents))
    return RallyEvaluation(brain.shots_missed(), brain.is_unbeatable(), tuple(records), seed)


def _record(opponent: str, scores: list[list[int]]) -> Record:
    ours, theirs = zip(*scores, strict=True)
    won, lost = (each.count(court_rules().winning_points) for each in (ours, theirs))
    return Record(opponent, won, lost, len(scores) - won - lost, sum(ours), sum(theirs))


@cache
def _usual_boxes(game: object) -> RallyBrain:
    """As `train rally --learner boxes` leaves it."""
    blank = BoxesBrain.blank(game, 0)
    court = blank.court()
    court.train(blank.usual_serves)
    return blank.with_state(court.state)
