"""Games, learners and searchers."""

from learner.antichess import Antichess
from learner.api.evaluation import evaluate
from learner.api.loading import load
from learner.api.training import train
from learner.brain import Brain
from learner.games import Hexapawn, Nim, Noughts
from learner.games.rules import perft
from learner.named_players import player
from learner.rally import Rally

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
