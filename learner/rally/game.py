"""Rally as `train`, `evaluate` and `load` see it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import signature
from os import PathLike as OsPath
from typing import Any, ClassVar

from learner.brain import BrainError, load
from learner.brain.brain import MAX_SEED
from learner.brain.disk import refuse_image
from learner.games.video import VideoGame
from learner.rally.brain import MAX_COUNT, RallyBrain
from learner.rally.sample import Sample, serves_of
from learner.rally.training import RallyProgress, RallyTraining, Run
from learner.training import Ending, TrainingInterrupted, plan, train
from learner.training.signals import signals_held
from matchbox64_common.arguments import public
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, check_writable
from matchbox64_common.numbers import parse_number
from roms.budget import DEFAULT_BUDGET

USUAL_SERVES = 10_000

_WHY_NOT = {
    "until_unbeatable": (
        "rally's figures are samples, so nothing can prove it unbeatable; "
        "give a number of games, and then evaluate the brain"
    ),
    "opponent": "rally has no opponent in training, only serves at random; leave the opponent out",
    "side": "rally's machine always has the same bat; leave the side out",
    "random_starts": "every serve in rally is at random already; leave random starts out",
}


@dataclass(frozen=True)
class Rally(VideoGame[RallyBrain]):
    """The bat-and-ball game. A game is one serve, and a win is a return."""

    name: ClassVar[str] = "rally"

    @public
    def blank_brain(self, seed: int = 0) -> RallyBrain:
        return RallyBrain.blank(self, _checked_seed(seed))

    def stored_brain(self, content: Mapping[str, Any], kept: bytes | None) -> RallyBrain:
        return RallyBrain.stored(self, content, kept)

    @public
    def train(
        self,
        *,
        learner: str | None = None,
        games: int | str | None = None,
        seed: int | str | None = None,
        on: str | None = None,
        cpu: str = "fast",
        budget: int | str = DEFAULT_BUDGET,
        ram: int | str | None = None,
        resume: RallyBrain | RallyTraining | PathLike | None = None,
        out: PathLike | None = None,
        curve: bool = True,
        progress: Callable[[RallyProgress], object] | None = None,
        stop: Callable[[], bool] | None = None,
        **for_boards: object,
    ) -> RallyTraining:
        """What `train(Rally(), ...)` does. The arguments mean what they do for any game."""
        from learner.on6502.rally import Court  # only now, since it brings the whole machine

        _refuse_unsuited(learner, on, for_boards)
        limit = USUAL_SERVES if games is None else plan.check_games(games)
        budget = plan.check_bytes(budget, "budget")
        seed = None if seed is None else _checked_seed(seed)
        if out is not None:
            refuse_image(out)
            check_writable(out)
        first = self.blank_brain(seed or 0) if resume is None else self._brain(resume)
        if limit > (room := MAX_COUNT - first.games):
            raise InputError(f"this brain can count only {room:,} more serves; give fewer games")
        fitted = None if ram is None else plan.check_bytes(ram, "RAM")
        for size, kind in (budget, "budget"), (fitted, "RAM fitted"):
            if size is not None and _bytes_needed() > size:
                raise InputError(
                    f"rally needs {_bytes_needed():,} bytes, and the {kind} is {size:,}; allow more"
                )
        unused = f"a resumed brain goes on with its own generator, so seed {seed} is not used"
        court = Court(first.state, cpu, fitted)
        run, started = Run(court, first, curve), time.monotonic()
        with signals_held() as signals:
            ending = run.play(limit, out, progress, lambda: bool(signals or (stop and stop())))
            # A run that was cut off before its first serve must not blank a brain on the disk.
            worth_saving = run.tally.games > 0 or ending is Ending.FINISHED
            if out is not None and worth_saving:
                run.brain.save(out)
        training = RallyTraining(
            brain=run.brain,
            tally=run.tally,
            ending=ending,
            notes=(unused,) * (seed not in (None, first.seed)),
            curve=run.curve,
            cycles=court.cycles,
            c64_seconds=court.seconds,
            seconds=time.monotonic() - started,
            bytes_needed=_bytes_needed(),
            budget=budget,
            saved=out is not None and worth_saving,
        )
        if signals:
            raise TrainingInterrupted(training)
        return training

    @public
    def evaluate(
        self,
        player: RallyBrain | RallyTraining | PathLike,
        sides: None = None,
        *,
        games: int | str | None = None,
        seed: int | str | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Sample:
        """What `evaluate(Rally(), brain)` does: serves drawn afresh, and nothing learned."""
        from learner.on6502.rally import Court

        if sides is not None:
            raise InputError(_WHY_NOT["side"])
        serves = USUAL_SERVES if games is None else plan.check_games(games)
        if not serves:
            raise InputError("a sample needs at least one serve; give more games")
        seed = _checked_seed(seed or 0)
        court = Court(self._brain(player).state)
        return Sample(serves, court.test(serves, serves_of("evaluate", seed), progress), seed)

    def _brain(self, given: object) -> RallyBrain:
        if isinstance(given, str | OsPath):
            return load(given, self)
        if isinstance(brain := getattr(given, "brain", given), RallyBrain):
            return brain
        raise BrainError(
            f"rally is played only by a brain of its own, not by a {type(brain).__name__}; "
            "train(Rally()).brain is one"
        )


def _checked_seed(seed: int | str) -> int:
    number = parse_number(seed) if isinstance(seed, str) else seed
    return plan.check_number(number, "seed", MAX_SEED)


def _refuse_unsuited(learner: object, on: object, for_boards: Mapping[str, object]) -> None:
    if unknown := for_boards.keys() - signature(train).parameters.keys():
        raise TypeError(f"train() got an unexpected keyword argument {min(unknown)!r}")
    if learner is not None and plan.word(str(learner)) != RallyBrain.name:
        raise InputError(f"only {RallyBrain.name} can learn rally; leave the learner out")
    if on is not None and plan.word(str(on)) != "6502":
        raise InputError("rally and its learner exist only as 6502 code; train it on the 6502")
    for name, value in for_boards.items():
        if not (value is None or value is False or (isinstance(value, Mapping) and not value)):
            other = f"{RallyBrain.name} has no settings, so none for {name}; leave that out"
            raise InputError(_WHY_NOT.get(name, other))


@cache
def _bytes_needed() -> int:
    """No brain makes it more or less."""
    return Rally().blank_brain().brain_report().used
