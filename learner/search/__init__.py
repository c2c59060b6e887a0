"""Players that look ahead to the end of the game, to measure the learners by."""

from learner.search.alphabeta import AlphaBeta as AlphaBeta
from learner.search.averaging import Averaging10 as Averaging10
from learner.search.averaging import Averaging11 as Averaging11
from learner.search.mcts import MCTS as MCTS
from learner.search.memo import memoize as memoize
from learner.search.memoised import Memoised as Memoised
from learner.search.memoised import static_evaluation as static_evaluation
from learner.search.minimax import Minimax as Minimax
