"""Games, learners and searchers."""

from learner.antichess import Antichess as Antichess
from learner.api.evaluation import evaluate as evaluate
from learner.api.loading import load as load
from learner.api.training import train as train
from learner.brain import Brain as Brain
from learner.games import Hexapawn as Hexapawn
from learner.games import Nim as Nim
from learner.games import Noughts as Noughts
from learner.games.rules import perft as perft
from learner.named_players import player as player
from learner.rally import Rally as Rally
