"""Setting a learner to work, on the host or on the emulated 6502."""

import sys
from typing import Any

from learner.brain import Brain
from learner.games.rules import AnyGame
from learner.learner import Learner
from learner.learners import Settings
from matchbox64_common.errors import InputError


def make_learner(
    game: AnyGame, settings: Settings, on: str | None, cpu: str, ram: int | None, **options: Any
) -> Learner:
    """The options are those of `Learner`."""
    if settings.kind.place(on) == "host":
        if ram is not None:
            raise InputError("RAM is fitted only on the 6502; train there, or give a budget")
        return Learner(game, settings, **options)
    from learner.on6502 import MachineLearner

    return MachineLearner(game, settings, cpu=cpu, ram=ram, **options)


def resume_learner(brain: Brain, *, on: str | None = None, cpu: str = "fast") -> Learner:
    """A learner that goes on from a brain. `brain.after` gives what it then becomes."""
    game, settings = brain.game, brain.settings
    return make_learner(game, settings, on, cpu, None, state=brain.state, budget=sys.maxsize)
