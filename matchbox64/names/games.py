"""The names of the games, and of what plays them on the host."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "learner")

from learner import *
from learner import antichess as antichess
from learner import search as search
from learner.analysis import analyse as analyse
from learner.api.loading import loads as loads
from learner.brain import BrainError as BrainError
from learner.errors import GameTooLargeError as GameTooLargeError
from learner.errors import IllegalError as IllegalError
from learner.errors import UnreadableError as UnreadableError
from learner.errors import VaryingPlayerError as VaryingPlayerError
from learner.games.open_spiel import OpenSpielGame as OpenSpielGame
from learner.learner import Learner as Learner
from learner.learners import Settings as Settings
from learner.own import OwnCodeError as OwnCodeError
from learner.training import TrainingInterrupted as TrainingInterrupted
from matchbox64.names import plotting as plotting
