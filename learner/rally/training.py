"""A training run at Rally, and what it reports."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import count
from typing import TYPE_CHECKING

from learner.display import Displayable, Row
from learner.learners import Tally
from learner.rally.brain import RallyBrain
from learner.rally.sample import Sample, serves_of
from learner.training import Ending
from learner.training.run import CHECKPOINT_SECONDS
from matchbox64_common.files import PathLike, is_stream

if TYPE_CHECKING:
    from learner.on6502.rally import Court

SAMPLE_SERVES = 1_000

_BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class RallyPoint:
    tally: Tally  # of this run so far
    sample: Sample  # of the brain as it then was

    @property
    def games(self) -> int:
        return self.tally.games

    def as_json(self) -> dict[str, float]:
        sample = {f"sample_{name}": value for name, value in self.sample.as_json().items()}
        return {**asdict(self.tally), **sample}


@dataclass(frozen=True)
class RallyProgress:
    tally: Tally
    limit: int
    curve: tuple[RallyPoint, ...]


@dataclass(frozen=True, repr=False)
class RallyTraining(Displayable):
    """The counts are this run's. A game is one serve, and a win is a return."""

    brain: RallyBrain
    tally: Tally
    ending: Ending
    notes: tuple[str, ...]
    curve: tuple[RallyPoint, ...]
    cycles: int  # the 6502's own, without those of the samples
    c64_seconds: float  # what they take a PAL machine with its screen off
    seconds: float
    bytes_needed: int  # by the whole running game
    budget: int
    saved: bool

    def __repr__(self) -> str:
        brain, tally = self.brain, self.tally
        return (
            f"<Training: {brain.name} at {brain.game.name}, {tally.games:,} serves, "
            f"{tally.wins:,} returned>"
        )

    def __iter__(self) -> Iterator[Row]:
        """A row for each point of the curve, or with no curve for the end alone."""
        return iter([point.as_json() for point in self.curve] or [asdict(self.tally)])

    def as_json(self) -> dict[str, object]:
        brain = self.brain
        return {
            **asdict(self.tally),
            "table_sha256": brain.table_sha256,
            "total_games": brain.games,
            "game": {"name": brain.game.name},
            "learner": brain.name,
            "seed": brain.seed,
            "on": "6502",
            "ending": self.ending.value,
            "notes": self.notes,
            "table_bytes": len(brain.table),
            "bytes_needed": self.bytes_needed,
            "budget": self.budget,
            "cycles": self.cycles,
            "c64_seconds": self.c64_seconds,
            "curve": [point.as_json() for point in self.curve],
        }


class Run:
    """How the serves are split, and whether samples come between them, never changes the brain."""

    def __init__(self, court: "Court", first_brain: RallyBrain, sampling: bool) -> None:
        self._court = court
        self._first_brain = first_brain
        self._sampling = sampling
        self._batch = 1
        self.tally = Tally()
        self.curve: tuple[RallyPoint, ...] = ()

    @property
    def brain(self) -> RallyBrain:
        return self._first_brain.with_state(self._court.state)

    def play(
        self,
        limit: int,
        out: PathLike | None,
        progress: Callable[[RallyProgress], object] | None,
        stop: Callable[[], bool],
    ) -> Ending:
        saved_at, reported_at = time.monotonic(), -_BATCH_SECONDS
        milestones = _milestones()
        while self.tally.games < limit:
            self._sample()
            milestone = min(next(milestones), limit)
            while self.tally.games < milestone:
                if progress and time.monotonic() - reported_at >= _BATCH_SECONDS:
                    progress(RallyProgress(self.tally, limit, self.curve))
                    reported_at = time.monotonic()
                if stop():
                    self._sample()
                    return Ending.STOPPED
                self._play_batch(milestone - self.tally.games)
                if out is not None and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    if not is_stream(out):  # a pipe should get one brain only
                        self.brain.save(out)
                    saved_at = time.monotonic()
        self._sample()
        return Ending.FINISHED

    def _play_batch(self, most: int) -> None:
        """Batches grow until one takes a moment."""
        serves, started = min(self._batch, most), time.monotonic()
        returns = self._court.train(serves)
        self.tally += Tally(serves, returns, 0, serves - returns)
        if serves == self._batch and time.monotonic() - started < _BATCH_SECONDS / 2:
            self._batch *= 2

    def _sample(self) -> None:
        """Each point has serves of its own, so that no lucky set flatters the whole curve."""
        if self._sampling and not (self.curve and self.curve[-1].tally == self.tally):
            seed = self._first_brain.seed
            serves = serves_of(f"curve {self._first_brain.games + self.tally.games}", seed)
            sample = Sample(SAMPLE_SERVES, self._court.test(SAMPLE_SERVES, serves), seed)
            self.curve += (RallyPoint(self.tally, sample),)


def _milestones() -> Iterator[int]:
    return (digit * 10**power for power in count(1) for digit in (1, 2, 5))
