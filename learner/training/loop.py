"""The training loop of every game: batches, progress, checkpoints, Ctrl-C and the last save."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from learner.brain.base import BaseBrain
from learner.learners import Tally
from learner.training.result import Ending, Progress, TrainingInterrupted, TrainingResult
from learner.training.signals import signals_held
from matchbox64_common.files import PathLike, is_stream

CHECKPOINT_SECONDS = 2.0

_BATCH_SECONDS = 0.05
_SHARE_FOR_SAVING = 0.1  # of the time, since a user's learner must be asked for its whole table


@dataclass(frozen=True)
class Request:
    """The arguments of `train`, with its numbers read and its brain opened."""

    learner: PathLike | type | None
    options: Mapping[str, Any]  # those of the rest that were given, such as `opponent`
    games: int | None
    seed: int
    on: str | None
    cpu: str
    budget: int | None
    ram: int | None
    earlier: Any  # the brain to resume, if any
    curve: bool


class Trainer(ABC):
    """One learner in one run. How its games are split into batches never changes its brain."""

    tally = Tally()  # of this run so far
    may_hang = False  # as a user's code can

    @property
    @abstractmethod
    def brain(self) -> BaseBrain: ...

    @abstractmethod
    def ending(self) -> Ending | None:
        """None while there is more to play."""

    @abstractmethod
    def play(self, most: int) -> None:
        """Play so many games, or fewer if the run ends or its curve needs a point."""

    @abstractmethod
    def progress(self) -> Progress: ...

    @abstractmethod
    def result(self, **common: Any) -> TrainingResult:
        """Given the fields that the loop knows."""


def run(
    trainer: Trainer,
    out: PathLike | None,
    progress: Callable[[Progress], object] | None,
    stop: Callable[[], bool] | None,
    earlier: BaseBrain | None,
    **common: Any,
) -> TrainingResult:
    """`common` are fields for the result."""
    with signals_held(trainer.may_hang) as signals:
        started = time.monotonic()
        ending, earlier = _play(
            trainer, out, progress, lambda: bool(signals or (stop and stop())), earlier
        )
        seconds, tally = time.monotonic() - started, trainer.tally
        brain = trainer.brain.grown_from(earlier)
        # A run that was cut off before its first game must not blank a brain that is on the disk.
        if not tally.games and ending in (Ending.STOPPED, Ending.GAVE_UP):
            out = None
        if out is not None:
            brain.save(out)
        training = trainer.result(
            brain=brain, tally=tally, ending=ending, seconds=seconds, saved=bool(out), **common
        )
    if signals:
        raise TrainingInterrupted(training)
    return training


def _play(
    trainer: Trainer,
    out: PathLike | None,
    progress: Callable[[Progress], object] | None,
    stop: Callable[[], bool],
    earlier: BaseBrain | None,
) -> tuple[Ending, BaseBrain | None]:
    """Batches grow until one takes a moment. Also gives the last brain saved, or `earlier`."""
    batch, save_at, reported_at = 1, time.monotonic() + CHECKPOINT_SECONDS, -_BATCH_SECONDS
    while (ending := trainer.ending()) is None:
        if progress and time.monotonic() - reported_at >= _BATCH_SECONDS:
            progress(trainer.progress())
            reported_at = time.monotonic()
        if stop():
            return Ending.STOPPED, earlier
        whole_batch, began = trainer.tally.games + batch, time.monotonic()
        trainer.play(batch)
        if trainer.tally.games == whole_batch and time.monotonic() - began < _BATCH_SECONDS / 2:
            batch *= 2
        if out is not None and (began := time.monotonic()) >= save_at:
            if not is_stream(out):  # a pipe should get one brain only
                earlier = trainer.brain.grown_from(earlier)
                earlier.save(out)
            now = time.monotonic()
            save_at = now + max(CHECKPOINT_SECONDS, (now - began) / _SHARE_FOR_SAVING)
    return ending, earlier
