"""Games, learners and searchers."""

from learner.antichess import Antichess
from learner.brain import Brain, load
from learner.exact.report import evaluate
from learner.games import Hexapawn, Nim, Noughts
from learner.games.rules import perft
from learner.named_players import player
from learner.rally import Rally
from learner.training import train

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
