"""Monte Carlo tree search with the UCT rule. It knows only the rules, and plays games out."""

import math
from random import Random
from typing import Any

from learner.errors import GameTooLargeError
from learner.games.rules import (
    MAX_GAME_LENGTH,
    AnyGame,
    check_rules,
    checked_outcome,
    legal_moves,
    sign_of,
)
from matchbox64_common.arguments import require, whole_number

MAX_PLAYOUTS = 1_000_000


class _Node:
    def __init__(self, position: Any) -> None:
        self.position = position
        self.children: dict[Any, _Node] = {}  # by move
        self.untried: list[Any] | None = None
        self.visits = 0
        self.total = 0  # of the outcomes, which are the first player's


class MCTS:
    """Its moves vary, though the same `seed` gives the same run of them."""

    name = "mcts"
    deterministic = False

    def __init__(
        self, game: AnyGame, seed: int = 0, playouts: int = 1_000, exploration: float = math.sqrt(2)
    ) -> None:
        check_rules(game)
        require(seed, int, "seed")
        require(exploration, float, "exploration")
        self.playouts = whole_number(playouts, "the playouts of mcts", 1, MAX_PLAYOUTS)
        self.game, self.exploration = game, float(exploration)
        self.random = Random(int(seed))
        self.nodes = 0

    def best_move(self, position: Any) -> Any:
        visits = self.visits(position)
        return max(visits, key=visits.__getitem__)

    def visits(self, position: Any) -> dict[Any, int]:
        """How many of the playouts began with each move."""
        moves, root = legal_moves(self.game, position), _Node(position)
        for _ in range(self.playouts):
            line = self._descend(root)
            outcome = self._play_out(line[-1].position)
            for node in line:
                node.visits += 1
                node.total += outcome
        return {move: root.children[move].visits if move in root.children else 0 for move in moves}

    def _descend(self, node: _Node) -> list[_Node]:
        """Follow the most promising moves as far as a new node, or the end of the game."""
        line = [node]
        while node.visits or len(line) == 1:
            if self.game.outcome(node.position) is not None:
                break
            if node.untried is None:
                node.untried = list(legal_moves(self.game, node.position))
                self.random.shuffle(node.untried)
            if node.untried:
                move = node.untried.pop()
                node.children[move] = _Node(self.game.play(node.position, move))
                self.nodes += 1
                node = node.children[move]
            else:
                node = self._most_promising(node)
            line.append(node)
        return line

    def _most_promising(self, node: _Node) -> _Node:
        sign, doubt = sign_of(self.game.turn(node.position)), math.log(node.visits)
        return max(
            node.children.values(),
            key=lambda child: (
                sign * child.total / child.visits
                + self.exploration * math.sqrt(doubt / child.visits)
            ),
        )

    def _play_out(self, position: Any) -> int:
        for _ in range(MAX_GAME_LENGTH + 1):
            if (outcome := checked_outcome(self.game, position)) is not None:
                return outcome
            position = self.game.play(
                position, self.random.choice(legal_moves(self.game, position))
            )
        raise GameTooLargeError(
            f"mcts has played {MAX_GAME_LENGTH:,} moves without the game ending"
        )
