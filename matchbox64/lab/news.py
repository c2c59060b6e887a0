"""Sentences about training, each true of one brain at one moment."""

from learner.brain import Brain
from learner.games.rules import FIRST, SECOND
from learner.learners import Tally
from learner.training import Training
from learner.training.result import Ending
from matchbox64.views.learning import as_side, as_sides, results
from matchbox64_common.numbers import counted


def tally_text(brain: Brain, tally: Tally) -> str:
    """In self-play every game that it wins it also loses, so those are told by side."""
    games = counted(tally.games, "game")
    if brain.settings.opponent != "self":
        return f"{games}: {results(tally)}."
    first, second = (as_side(brain.game, side) for side in (FIRST, SECOND))
    return (
        f"{games} against itself: {tally.wins:,} won {first}, {tally.draws:,} drawn, "
        f"{tally.losses:,} won {second}."
    )


def story(training: Training) -> str:
    brain, sides = training.brain, training.unbeatable_sides
    if training.ending in (Ending.UNBEATABLE, Ending.SETTLED) and sides:
        games = counted(brain.games, "game")
        sentences = [f"Unbeatable {as_sides(brain.game, sides)}, after {games}."]
    else:
        sentences = [f"{training.ending.capitalize()} after {tally_text(brain, training.tally)}"]
    if training.cycles:
        sentences.append(f"The 6502 took {training.cycles:,} cycles.")
    remarks = filter(None, (training.reason, *training.notes))
    return " ".join([*sentences, *(f"{remark[0].upper()}{remark[1:]}." for remark in remarks)])
