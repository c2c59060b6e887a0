"""The memory that a brain needs on the 6502, measured while it trains there."""

from asm.program import ADDRESS_SPACE
from emulator.memory import MemoryReport, measure
from learner.brain import Brain
from learner.on6502.machine import MachineLearner

GAMES = 20


def training_report(brain: Brain, cpu: str, ram: int | None, budget: int) -> MemoryReport:
    learner = MachineLearner(
        brain.game, brain.settings, state=brain.state, cpu=cpu, ram=ram, budget=ADDRESS_SPACE
    )

    def start_and_train() -> None:
        learner.start_up()
        learner.play(GAMES)

    settings, fitted = brain.settings, learner.c64.ram_size / 1024
    description = (
        f"{settings.learner} starts up, then trains for {GAMES} games against "
        f"{'itself' if settings.opponent == 'self' else settings.opponent}, with {fitted:g}K fitted"
    )
    return measure(learner.c64, start_and_train, description, budget=budget)
