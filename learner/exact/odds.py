"""One player's chances against another, added up over every line in exact fractions."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from learner.exact.solver import RandomPlayer
from learner.games.graph import ENDINGS, Edge, Node, check_reach, shared_graph, work_back
from learner.games.rules import AnyGame, Player, checked_outcome, legal_moves, sign_of
from learner.players.asking import best_move, has_symmetric_odds, move_weights

_PLAYER, _OPPONENT = 1, -1
_Turn = tuple[Node, int]  # a position, and which of the two is to move there


class Odds(NamedTuple):
    win: Fraction
    draw: Fraction
    loss: Fraction


class _Shares(NamedTuple):
    """Odds over one denominator, which are far quicker to add up than fractions."""

    wins: int
    losses: int
    total: int


_CERTAIN = {1: _Shares(1, 0, 1), 0: _Shares(0, 0, 1), -1: _Shares(0, 1, 1)}


class Contest:
    """A player against an opponent. Each moves by its `move_odds`, or else by `best_move`.

    `tick` is called for each position that it works out.
    """

    def __init__(
        self,
        game: AnyGame,
        player: Player,
        opponent: Player,
        *,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._game = game
        self._tick = tick
        self._players = {_PLAYER: player, _OPPONENT: opponent}
        self._graph = shared_graph(game, all(map(has_symmetric_odds, (player, opponent))))
        self._known = {
            (node, mover): _CERTAIN[mover * result]
            for result, node in ENDINGS.items()
            for mover in self._players
        }
        self._pending: dict[_Turn, list[tuple[_Turn, int]]] = {}

    def odds(self, side: int) -> Odds:
        """The player's, when it takes that side."""
        game = self._game
        if (outcome := checked_outcome(game, game.start)) is not None:
            wins, losses, total = _CERTAIN[sign_of(side) * outcome]
        else:
            check_reach(game, game.start)
            mover = _PLAYER if game.turn(game.start) == side else _OPPONENT
            start = self._graph.node(game.start), mover
            wins, losses, total = work_back(start, self._known, self._following, self._combine)
        return Odds(*(Fraction(part, total) for part in (wins, total - wins - losses, losses)))

    def _following(self, turn: _Turn) -> Iterable[_Turn]:
        node, mover = turn
        weights = self._weights(node, self._players[mover]).items()
        onward = [((edge.node, mover * edge.sign), weight) for edge, weight in weights]
        self._pending[turn] = onward or [((ENDINGS[-1], mover), 1)]  # with no move it resigns
        return [after for after, _ in self._pending[turn]]

    def _combine(self, turn: _Turn) -> _Shares:
        self._tick()
        weights = self._pending.pop(turn)
        return _weighted_mean([(self._known[after], weight) for after, weight in weights])

    def _weights(self, node: Node, player: Player) -> dict[Edge, int]:
        """Whole numbers, in proportion to the chance that the player goes each way."""
        game, graph, position = self._game, self._graph, node.position
        if type(player) is RandomPlayer:
            return Counter(graph.edges(node))
        if not hasattr(player, "move_odds"):
            return {graph.edge(position, best_move(game, player, position)): 1}
        edges = dict(zip(legal_moves(game, position), graph.edges(node), strict=True))
        weights: Counter[Edge] = Counter()
        for move, weight in move_weights(game, player, position).items():
            weights[edges[move]] += weight
        return weights


def _weighted_mean(parts: list[tuple[_Shares, int]]) -> _Shares:
    """Small denominators first: they can have thousands of digits, and each step is then short."""
    wins, losses, total = 0, 0, 1
    for (won, lost, out_of), weight in sorted(parts, key=lambda part: part[0].total):
        common = gcd(total, out_of)
        old, new = out_of // common, total // common * weight
        wins, losses, total = wins * old + won * new, losses * old + lost * new, total * old
    total *= sum(weight for _, weight in parts)
    common = gcd(total, wins, losses)
    return _Shares(wins // common, losses // common, total // common)
