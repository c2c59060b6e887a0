"""Antichess: the rules, their notations, and an engine that tunes itself."""

from learner.antichess.clock import ClockedEngine as ClockedEngine
from learner.antichess.engine import Engine as Engine
from learner.antichess.engine import Thought as Thought
from learner.antichess.game import Antichess as Antichess
from learner.antichess.pgn import GameRecord as GameRecord
from learner.antichess.pgn import load_pgn as load_pgn
from learner.antichess.pgn import read_pgn as read_pgn
from learner.antichess.pgn import write_pgn as write_pgn
from learner.antichess.position import Position as Position
from learner.antichess.weights import Weights as Weights
from learner.antichess.weights_file import load_weights as load_weights
