"""Players that look ahead to the end of the game, to measure the learners by."""

from learner.search.alphabeta import AlphaBeta
from learner.search.averaging import Averaging10, Averaging11
from learner.search.mcts import MCTS
from learner.search.memo import memoize
from learner.search.memoised import Memoised, static_evaluation
from learner.search.minimax import Minimax

__all__ = [
    "MCTS",
    "AlphaBeta",
    "Averaging10",
    "Averaging11",
    "Memoised",
    "Minimax",
    "memoize",
    "static_evaluation",
]
