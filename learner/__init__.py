"""Games, learners and searchers."""

from learner.antichess import Antichess
from learner.brain import Brain, load
from learner.exact.report import evaluate
from learner.games import Hexapawn, Nim, Noughts
from learner.games.rules import perft
from learner.named_players import player
from learner.rally import Rally
from learner.training import train
from matchbox64_common.exports import expose

__all__ = [
    "Antichess",
    "Brain",
    "Hexapawn",
    "Nim",
    "Noughts",
    "Rally",
    "evaluate",
    "load",
    "perft",
    "player",
    "train",
]

expose(
    __name__,
    moved={
        "learner.games.rules.WrittenGame": "learner.games.written:WrittenGame",
        "learner.learners.Learner": "learner.learner:Learner",
    },
)
