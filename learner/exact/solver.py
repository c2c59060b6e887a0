"""Exact values, from a game's graph or its closed form, and two players to measure others by."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic
from weakref import WeakKeyDictionary

import numpy as np

from learner.games.graph import (
    ENDINGS,
    Edge,
    GameGraph,
    Node,
    check_reach,
    shared_graph,
    work_back,
)
from learner.games.rules import (
    AnyGame,
    Game,
    Move,
    Position,
    checked_outcome,
    legal_moves,
    own_member,
    sign_of,
)

# A score is for the player about to move: 0 for a draw, and otherwise plus or minus this, less the
# moves that are left when the winner hurries and the loser delays.
_WON = 1 << 29

_scores: WeakKeyDictionary[GameGraph, dict[Node, int]] = WeakKeyDictionary()
_numbered_values: WeakKeyDictionary[GameGraph, Any] = WeakKeyDictionary()


class Solver(Generic[Position, Move]):
    """The value of any position under perfect play, worked out once for all who share the graph."""

    def __init__(self, game: Game[Position, Move], graph: GameGraph | None = None) -> None:
        self.game = game
        self._graph = graph or shared_graph(game)
        endings = {node: _WON * result for result, node in ENDINGS.items()}
        self._scores = _scores.setdefault(self._graph, endings)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy for another process starts afresh."""
        return type(self), (self.game,)

    def value(self, position: Position) -> int:
        """+1, 0 or -1 for the first player, as `outcome` gives."""
        outcome = checked_outcome(self.game, position)
        if outcome is not None:
            return outcome
        return self.mover_value(position) * sign_of(self.game.turn(position))

    def move_values(self, position: Position) -> dict[Move, int]:
        """+1, 0 or -1 for the player who makes each move."""
        moves = legal_moves(self.game, position)
        sign = sign_of(self.game.turn(position))
        return {move: sign * self.value(self.game.play(position, move)) for move in moves}

    def optimal_moves(self, position: Position) -> list[Move]:
        values = self.move_values(position)
        best = max(values.values())
        return [move for move, value in values.items() if value == best]

    def best_move(self, position: Position) -> Move:
        """The quickest win, else a draw, else the slowest loss; the first such move."""
        moves = legal_moves(self.game, position)
        return max(moves, key=lambda move: self._score_after(self._graph.edge(position, move)))

    def mover_value(self, position: Position) -> int:
        """+1, 0 or -1 for the player about to move."""
        score = self._solve(self._graph.node(position))
        return (score > 0) - (score < 0)

    def size(self) -> int:
        """How many positions the game says that it has, or else how many have been solved."""
        size_from = own_member(self.game, "size_from")
        return int(size_from(self.game.start).positions) if size_from else len(self._scores)

    def _solve(self, root: Node) -> int:
        if root not in self._scores:
            check_reach(self.game, root.position)
            for _ in self._graph.explore(root, self._scores):
                pass  # only to meet any limit soon
            work_back(root, self._scores, self._graph.following, self._best_score)
        return self._scores[root]

    def _best_score(self, node: Node) -> int:
        return max(map(self._score_after, self._graph.edges(node)))

    def _score_after(self, edge: Edge) -> int:
        """What a move is worth to its maker."""
        score = edge.sign * self._solve(edge.node)
        return score - (score > 0) + (score < 0)


class ClosedFormSolver(Solver[Any, Any]):
    """For a game of any size that knows its own values, as Nim does."""

    game: Any

    def best_move(self, position: Any) -> Any:
        return self.game.exact_best_move(position)

    def move_values(self, position: Any) -> dict[Any, int]:
        return dict(self.game.exact_move_values(position))

    def mover_value(self, position: Any) -> int:
        return int(self.game.exact_value(position))


def solve(game: AnyGame, graph: GameGraph | None = None) -> Solver[Any, Any]:
    """The solver that suits the game."""
    return (ClosedFormSolver if own_member(game, "exact_value") else Solver)(game, graph)


def numbered_values(graph: GameGraph) -> Any:
    """An array of the `mover_value` of each position of a numbered graph."""
    if graph not in _numbered_values:
        values = map(solve(graph.game, graph).mover_value, graph.positions)
        _numbered_values[graph] = np.fromiter(values, np.intc)
    return _numbered_values[graph]


def _evenly(moves: Sequence[Move]) -> dict[Move, Fraction]:
    return dict.fromkeys(moves, Fraction(1, len(moves)))


class PerfectPlayer:
    """Never gives anything away. As an opponent it picks evenly among the optimal moves."""

    name = "perfect"
    deterministic = True
    symmetric_odds = True

    def __init__(self, game: AnyGame) -> None:
        self.solver = solve(game)
        self.symmetric = isinstance(self.solver, ClosedFormSolver)

    def best_move(self, position: Any) -> Any:
        return self.solver.best_move(position)

    def move_odds(self, position: Any) -> dict[Any, Fraction]:
        return _evenly(self.solver.optimal_moves(position))


class RandomPlayer:
    """Picks evenly among the legal moves, in a game of any size."""

    name = "random"
    deterministic = True  # its `best_move`, that is
    symmetric_odds = True

    def __init__(self, game: AnyGame, seed: int = 0) -> None:
        self.game = game
        self.seed = seed

    def best_move(self, position: Any) -> Any:
        """An arbitrary move, fixed by the seed and the position."""
        return random.Random(f"{self.seed} {position!r}").choice(legal_moves(self.game, position))

    def move_odds(self, position: Any) -> dict[Any, Fraction]:
        return _evenly(legal_moves(self.game, position))
