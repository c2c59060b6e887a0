"""How large a game's tree is, found without spending long on one that is too large."""

from typing import Any, NamedTuple

from learner.errors import GameTooLargeError
from learner.games.graph import ENDINGS, Node, known_size, shared_graph, work_back
from learner.games.rules import AnyGame, checked_outcome

MAX_MOVES = 300_000
"""The most moves, added up over all its different positions, in a game that is measured."""


class TreeSize(NamedTuple):
    nodes: int  # a position counts once for every line that reaches it
    depth: int  # moves in the longest game


_LEAF = TreeSize(nodes=1, depth=0)


class TreeSizer:
    """Measures game trees by visiting each position once, or one of each kind if `symmetric`."""

    def __init__(self, game: AnyGame, *, symmetric: bool = True) -> None:
        self._graph = shared_graph(game, symmetric)
        self._known = dict.fromkeys(ENDINGS.values(), _LEAF)
        self._moves_left = MAX_MOVES

    def tree_size(self, position: Any) -> TreeSize:
        """Raises `GameTooLargeError` past `MAX_MOVES`."""
        game = self._graph.game
        if checked_outcome(game, position) is not None:
            return _LEAF
        root = self._graph.node(position)
        if root not in self._known and known_size(game, position)[1] > MAX_MOVES:
            raise _too_many_moves()
        self._moves_left = MAX_MOVES
        return work_back(root, self._known, self._following, self._total)

    def _following(self, node: Node) -> list[Node]:
        following = self._graph.following(node)
        self._moves_left -= len(following)
        if self._moves_left < 0:
            raise _too_many_moves()
        return following

    def _total(self, node: Node) -> TreeSize:
        nodes, depths = zip(*(self._known[e.node] for e in self._graph.edges(node)), strict=True)
        return TreeSize(1 + sum(nodes), 1 + max(depths))


def _too_many_moves() -> GameTooLargeError:
    return GameTooLargeError(f"its positions have more than {MAX_MOVES:,} moves in all")
