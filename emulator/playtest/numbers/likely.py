"""The likely scores and lives of a game that has been playtested."""

from dataclasses import dataclass

import numpy as np

from emulator.errors import MachineInputError
from emulator.harness.record import Mark
from emulator.playtest.numbers.history import History, Series, history_of
from emulator.playtest.numbers.instructions import Instructions
from emulator.playtest.numbers.lives import likely_lives
from emulator.playtest.numbers.scores import likely_scores
from emulator.playtest.result import Playtest
from emulator.tools.ram_search import VALUES_KEPT, Found
from matchbox64_common.arguments import require

MINUTES = 6  # of a playtest that is only for this

_MOST_OFFERED = 3


@dataclass(frozen=True)
class Likely:
    """The likeliest first. Their values are some that they had, for checking against the screen."""

    scores: tuple[Found, ...]
    lives: tuple[Found, ...]

    def __str__(self) -> str:
        scores = [f"score={each}" for each in self.scores] or ["Nothing behaved like a score."]
        lives = [f"lives={each}" for each in self.lives] or ["Nothing behaved like lives."]
        return "\n".join([*scores, *lives])


def likely_numbers(found: Playtest) -> Likely:
    """Play a few games at random, and see which numbers behave as a score does, and as lives do."""
    require(found, Playtest, "found", "give it playtest(c64)")
    if found.obstacle:
        raise MachineInputError(found.obstacle)
    player = found.origin.player()
    history = history_of(player, found)
    marks = found.marks | np.frombuffer(player.c64.record.marks, np.uint8)
    code = Instructions(history.first, marks & Mark.EXECUTED.value > 0)
    scores = likely_scores(history, code)[:_MOST_OFFERED]
    lives = likely_lives(history, code, scores[0].series if scores else None)[:_MOST_OFFERED]
    return Likely(
        tuple(Found(each.reader, _climb(history, history.read(each.reader))) for each in scores),
        tuple(Found(each.reader, _descent(history, each.series)) for each in lives),
    )


def _climb(history: History, score: Series) -> tuple[int, ...]:
    """From the start of the best game to its end."""
    end = int(score.argmax()) + 1
    start = np.flatnonzero(((history.steps(score) < 0) | ~history.follows)[:end])[-1]
    values = np.unique(score[start:end])
    return tuple(
        values[np.unique(np.linspace(0, len(values) - 1, VALUES_KEPT, dtype=int))].tolist()
    )


def _descent(history: History, lives: Series) -> tuple[int, ...]:
    """The first values of the run in which they changed most."""
    changes = history.steps(lives) != 0
    in_run = history.runs == np.bincount(history.runs[changes]).argmax()
    return tuple(lives[in_run & (changes | ~history.follows)][:VALUES_KEPT].tolist())
