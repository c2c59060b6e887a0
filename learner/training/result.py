"""What a training run reports, as it goes and at its end."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from html import escape
from typing import Any

from learner.brain import Brain
from learner.display import Displayable, Row
from learner.games.catalogue import describe_game, game_title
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
    curve: Sequence[CurvePoint]
    lost_sides: tuple[int, ...]


@dataclass(frozen=True)
class Training(Displayable):
    """The counts are this run's. Self-play counts for the first player."""

    brain: Brain
    tally: Tally
    ending: Ending
    reason: str | None  # why it gave up
    notes: tuple[str, ...]
    lost_sides: tuple[int, ...]  # those that not even perfect play can save from the start
    unbeatable_sides: tuple[int, ...]  # of the others that this run trained
    unbeatable: bool  # on all of those; with random starts, from every position not lost
    unbeatable_after: int | None  # the game at which it first was, in a run that looked for it
    settled: bool
    curve: tuple[CurvePoint, ...]
    scores: tuple[Tally, ...]
    on: str
    budget: int
    cycles: int | None  # on the 6502
    seconds: float
    saved: bool
    bead_graph: tuple[BeadCount, ...] = ()  # at the games of `scores`, for a learner with beads
    halvings: int = 0  # of a box, whose counts must each fit a byte
    dead_sides: tuple[int, ...] = ()  # those with no bead for a first move, so that it resigns
    learner: Any = field(default=None, compare=False)  # the object, for one written in Python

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
            **brain.settings.as_json(),
            "seed": brain.seed,
            "on": self.on,
            "taught": brain.taught,
            "ending": self.ending.value,
            "reason": self.reason,
            "notes": self.notes,
            "unbeatable": self.unbeatable,
            "unbeatable_after": self.unbeatable_after,
            "settled": self.settled,
            "table_bytes": len(brain.table),
            "bytes_needed": brain.bytes_needed,
            "budget": self.budget,
            "cycles": self.cycles,
            "curve": [point.as_json() for point in self.curve],
            "died": bool(self.dead_sides),
            "died_after": self.died_after,
            "halvings": self.halvings,
            "bead_graph": [point._asdict() for point in self.bead_graph],
        }


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C, raised once the game in hand is over and the brain is saved."""

    def __init__(self, training: Training | Any) -> None:  # a video game has its own kind
        super().__init__()
        self.training = training
