"""The engine at a fixed number of nodes a move, which always plays the same move."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from learner.antichess.evaluator import Evaluator
from learner.antichess.position import Position, move_text
from learner.antichess.scores import PROVED, WIN
from learner.antichess.search import Search
from learner.antichess.weights import Weights
from learner.antichess.weights_file import shipped_weights
from learner.errors import IllegalError
from matchbox64_common.arguments import require
from matchbox64_common.errors import InputError

DEFAULT_NODES = 200_000
MAX_NODES = 10**15
FIRST_BUDGET = 512  # a share for each move, even with 16 queens
LAST_BUDGET = 2**62
BUDGET_GROWTH = 4


@dataclass(frozen=True)
class Thought:
    """A move and what the search made of it, for the side that plays it."""

    move: str
    score: int | None  # None if the move was not searched
    nodes: int
    deepest: int  # plies in the longest line looked at

    @property
    def plies_to_end(self) -> int | None:
        """With a forced win or loss in sight (see the sign of `score`), how far off it is."""
        if self.score is None or abs(self.score) < PROVED:
            return None
        return WIN - abs(self.score)

    @property
    def moves_to_end(self) -> int | None:
        """The same in moves, and negative for a loss."""
        plies = self.plies_to_end
        return plies and (plies + 1) // 2 * (1 if (self.score or 0) > 0 else -1)


def never() -> bool:
    return False


def deepen(
    search: Search,
    position: Position,
    nodes: int,
    must_stop: Callable[[], bool] = never,
    among: Collection[str] = (),
) -> Iterator[Thought]:
    """Search with ever larger budgets until `nodes` are spent, giving the best move after each.

    Alpha-beta visits only a small part of a budget, and no one can tell beforehand how small.
    """
    board = position.board()
    moves = [code for code in board.legal_moves() if not among or move_text(code) in among]
    if not moves:
        raise IllegalError("the game is over, so there is no move to find")
    spent_before = search.nodes
    search.begin(board, moves, nodes, must_stop)
    budget = FIRST_BUDGET
    while budget <= LAST_BUDGET and not search.stopped:
        search.run(budget)
        thought = Thought(
            move_text(search.best_move),
            search.best_score if search.best_score > -WIN else None,
            search.nodes - spent_before,
            search.deepest,
        )
        yield thought
        if thought.plies_to_end is not None:
            return
        budget *= search.fixed_split or BUDGET_GROWTH


def forced_move(position: Position) -> Thought | None:
    """A single legal move needs no search."""
    moves = position.board().legal_moves()
    return Thought(move_text(moves[0]), None, 0, 0) if len(moves) == 1 else None


class Engine:
    """Searches about `nodes` positions for each move, and remembers nothing between moves."""

    deterministic = True

    def __init__(self, weights: Weights | None = None, nodes: int = DEFAULT_NODES) -> None:
        require(weights, Weights | None, "weights")
        require(nodes, int, "nodes")
        if not 1 <= nodes <= MAX_NODES:
            raise InputError(f"the nodes for a move must be from 1 to {MAX_NODES:,}, not {nodes}")
        self.weights = weights or shipped_weights()
        self.nodes = int(nodes)

    def best_move(self, position: Position) -> str:
        return self.think(position).move

    def think(self, position: Position) -> Thought:
        return forced_move(position) or self._search(position, self.nodes)

    def move_values(self, position: Position) -> list[Thought]:
        """Every legal move with a score of its own, each searched with a quarter of `nodes`."""
        moves = [] if position.draw() else position.legal_moves()
        return [self._value(position, move, self.nodes // 4) for move in moves]

    def _search(self, position: Position, nodes: int) -> Thought:
        *_, last = deepen(Search(self.weights), position, nodes)
        return last

    def _value(self, position: Position, move: str, nodes: int) -> Thought:
        after = position.after(move)
        if not after.legal_moves():
            return Thought(move, 1 - WIN, 1, 1)
        if after.draw():
            return Thought(move, 0, 1, 1)
        reply = self._search(after, nodes)
        score = (
            -Evaluator(self.weights).score(after.board()) if reply.score is None else -reply.score
        )
        if reply.plies_to_end is not None:
            score += -1 if score > 0 else 1
        return Thought(move, score, reply.nodes, reply.deepest + 1)
