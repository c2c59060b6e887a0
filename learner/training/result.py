"""What a training run reports, as it goes and at its end."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from html import escape
from typing import Any

from learner.brain import Brain
from learner.brain.base import BaseBrain
from learner.display import Displayable, Row
from learner.games.naming import describe_game, game_title
from learner.learners import Tally
from learner.training.curve import BeadCount, CurvePoint


class Ending(StrEnum):
    FINISHED = "finished"  # it played the games asked for
    UNBEATABLE = "unbeatable"
    SETTLED = "settled"
    GAVE_UP = "gave up"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Progress:
    tally: Tally
    limit: int | None  # None when the run ends at a goal
    curve: Sequence[Any]  # as the result will have it
    lost_sides: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class TrainingResult(Displayable):
    """What a run at any game gives. The counts are this run's."""

    brain: BaseBrain
    tally: Tally
    ending: Ending
    reason: str | None = None  # why it gave up
    notes: tuple[str, ...]
    curve: tuple[Any, ...]  # each point has `games` and `as_json`
    bead_graph: tuple[BeadCount, ...] = ()  # for a learner with beads
    on: str
    budget: int | None
    cycles: int | None  # on the 6502
    seconds: float
    saved: bool

    @property
    def resumable(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Row]:
        """A row for each point of the curve, or with no curve for the end alone."""
        return iter([point.as_json() for point in self.curve] or [asdict(self.tally)])

    def _repr_html_(self) -> str:
        notes = [*filter(None, [self.reason]), *self.notes]
        return super()._repr_html_() + "".join(f"<p>Note: {escape(note)}.</p>" for note in notes)

    def as_json(self) -> dict[str, object]:
        brain = self.brain
        return {
            **asdict(self.tally),
            "table_sha256": brain.table_sha256,
            "total_games": brain.games,
            "game": describe_game(brain.game),
            "learner": brain.name,
            "seed": brain.seed,
            "on": self.on,
            "ending": self.ending.value,
            "notes": self.notes,
            "table_bytes": len(brain.table),
            "budget": self.budget,
            "cycles": self.cycles,
            "curve": [point.as_json() for point in self.curve],
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class Training(TrainingResult):
    """A run at a board game. Self-play counts for the first player."""

    brain: Brain
    curve: tuple[CurvePoint, ...]
    scores: tuple[Tally, ...]  # at the games of `bead_graph`
    lost_sides: tuple[int, ...]  # those that not even perfect play can save from the start
    unbeatable_sides: tuple[int, ...]  # of the others that this run trained
    unbeatable: bool  # on all of those; with random starts, from every position not lost
    unbeatable_after: int | None  # the game at which it first was, in a run that looked for it
    settled: bool
    bytes_needed: int | None  # on a C64; a guess for a game with no 6502 rules, if given a budget
    halvings: int  # of a box, whose counts must each fit a byte
    dead_sides: tuple[int, ...]  # those with no bead for a first move, so that it resigns
    learner: Any = field(compare=False)  # the object, for one written in Python

    @property
    def resumable(self) -> bool:
        own = self.brain.settings.own
        return not own or own.resumes

    @property
    def died_after(self) -> int | None:
        """The first game in the bead graph after which it had no bead for any first move."""
        empty = (point.games for point in self.bead_graph if not point.beads)
        return next(empty, None) if self.dead_sides else None

    def __repr__(self) -> str:
        brain, tally = self.brain, self.tally
        return (
            f"<Training: {brain.name} at {game_title(brain.game)}, {tally.games:,} games, "
            f"{tally.wins:,} won, {tally.draws:,} drawn, {tally.losses:,} lost; "
            f"{'unbeatable' if self.unbeatable else 'can be beaten'}>"
        )

    def as_json(self) -> dict[str, object]:
        return {
            **super().as_json(),
            **self.brain.settings.as_json(),
            "taught": self.brain.taught,
            "reason": self.reason,
            "unbeatable": self.unbeatable,
            "unbeatable_after": self.unbeatable_after,
            "settled": self.settled,
            "bytes_needed": self.bytes_needed,
            "died": bool(self.dead_sides),
            "died_after": self.died_after,
            "halvings": self.halvings,
            "bead_graph": [point._asdict() for point in self.bead_graph],
        }


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C, raised once the game in hand is over and the brain is saved."""

    def __init__(self, training: TrainingResult) -> None:
        super().__init__()
        self.training: Training | Any = training
