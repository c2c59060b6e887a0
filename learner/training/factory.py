"""Setting a learner to work, on the host or on the emulated 6502."""

import sys

from learner.brain import Brain
from learner.games.rules import AnyGame
from learner.learner import Learner
from learner.learners import Settings, State
from matchbox64_common.errors import InputError


def make_learner(
    game: AnyGame,
    settings: Settings,
    *,
    seed: int = 0,
    state: State | None = None,
    on: str | None,
    cpu: str,
    budget: int = sys.maxsize,
    ram: int | None = None,
    script: type | None = None,
) -> Learner:
    if settings.kind.place(on) == "host":
        if ram is not None:
            raise InputError("RAM is fitted only on the 6502; train there, or give a budget")
        return Learner(game, settings, seed=seed, state=state, budget=budget, script=script)
    from learner.on6502 import MachineLearner

    return MachineLearner(game, settings, seed=seed, state=state, budget=budget, cpu=cpu, ram=ram)


def resume_learner(brain: Brain, *, on: str | None = None, cpu: str = "fast") -> Learner:
    """A learner that goes on from a brain. `brain.after` gives what it then becomes."""
    return make_learner(brain.game, brain.settings, state=brain.state, on=on, cpu=cpu)
