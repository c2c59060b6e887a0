"""A training run at Rally, and what it reports."""

from dataclasses import asdict, dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

from learner.learners import Tally
from learner.learners.table import first_state
from learner.rally.brain import RallyBrain
from learner.rally.sample import Sample
from learner.training import Ending, Progress, TrainingResult
from learner.training.loop import Trainer
from matchbox64_common.numbers import counted

if TYPE_CHECKING:
    from learner.on6502.rally import Court

SAMPLE_SERVES = 1_000
SERVES_BETWEEN_PROOFS = 500  # of the brain's whole life, so that resuming does not move them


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


@dataclass(frozen=True, kw_only=True, repr=False)
class RallyTraining(TrainingResult):
    """A game is one serve, and a win is a return."""

    brain: RallyBrain
    curve: tuple[RallyPoint, ...]
    cycles: int  # the 6502's own, without those of the samples
    c64_seconds: float  # what they take a PAL machine with its screen off
    bytes_needed: int  # by the whole running game
    unbeatable: bool

    def __repr__(self) -> str:
        brain, tally = self.brain, self.tally
        return (
            f"<Training: {brain.name} at {brain.game.name}, {tally.games:,} serves, "
            f"{tally.wins:,} returned>"
        )

    def as_json(self) -> dict[str, object]:
        own = "bytes_needed", "c64_seconds", "unbeatable", "reason"
        return super().as_json() | {name: getattr(self, name) for name in own}


class RallyTrainer(Trainer):
    """Its curve has a sample at 0, 10, 20, 50, 100... serves, which never changes the brain."""

    def __init__(
        self,
        court: "Court",
        first: RallyBrain,
        serves: int,
        until_unbeatable: bool,
        sampling: bool,
        bytes_needed: int,
    ) -> None:
        self._court, self._first, self._limit = court, first, serves
        self._until_unbeatable = until_unbeatable
        self._sampling, self._bytes_needed = sampling, bytes_needed
        self._curve: tuple[RallyPoint, ...] = ()
        self._sample()

    @property
    def brain(self) -> RallyBrain:
        return self._first.with_state(self._court.state)

    def ending(self) -> Ending | None:
        played = self.tally.games
        if not self._until_unbeatable:
            return Ending.FINISHED if played >= self._limit else None
        is_due = played in (0, self._limit) or not self._serves_since_proof
        if is_due and self.brain.is_unbeatable():
            return Ending.UNBEATABLE
        return Ending.GAVE_UP if played >= self._limit else None

    def play(self, most: int) -> None:
        played = self.tally.games
        milestones = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
        end = min(self._limit, next(each for each in milestones if each > played))
        if self._until_unbeatable:
            most = min(most, SERVES_BETWEEN_PROOFS - self._serves_since_proof)
        returns = self._court.train(serves := min(most, end - played))
        self.tally += Tally(serves, returns, 0, serves - returns)
        if self.tally.games == end:
            self._sample()

    def progress(self) -> Progress:
        return Progress(self.tally, None if self._until_unbeatable else self._limit, self._curve)

    def result(self, **common: Any) -> RallyTraining:
        self._sample()
        reason = f"it may still miss after {counted(self.tally.games, 'serve')}; allow it more"
        return RallyTraining(
            **common,
            reason=reason if common["ending"] is Ending.GAVE_UP else None,
            unbeatable=self.brain.is_unbeatable(),
            curve=self._curve,
            on="6502",
            cycles=self._court.cycles,
            c64_seconds=self._court.seconds,
            bytes_needed=self._bytes_needed,
        )

    @property
    def _serves_since_proof(self) -> int:
        return (self._first.games + self.tally.games) % SERVES_BETWEEN_PROOFS

    def _sample(self) -> None:
        """Each point has serves of its own, so that no lucky set flatters the whole curve."""
        if self._sampling and not (self._curve and self._curve[-1].tally == self.tally):
            seed = self._first.seed
            serves = first_state(f"curve {self._first.games + self.tally.games} {seed}")
            sample = Sample(SAMPLE_SERVES, self._court.test(SAMPLE_SERVES, serves), seed)
            self._curve += (RallyPoint(self.tally, sample),)
