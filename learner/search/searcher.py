"""What every searcher shares: its limits, its counters and its choice among equal moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar

from learner.errors import GameTooLargeError
from learner.games.naming import game_title
from learner.games.rules import AnyGame, check_rules, legal_moves, own_member, sign_of
from learner.search.size import TreeSizer

MAX_DEPTH = 150
"""The most moves in a game. The searchers recurse, and Python's stack is short."""

MAX_TREE = 5_000_000
"""The most nodes in a game tree that is searched line by line."""

Value = int | Fraction


class Searcher(ABC):
    """Values each move by looking ahead, and plays a win in one or else the first of the best."""

    name: ClassVar[str]
    scale: ClassVar[str] = "a win (+1), a draw (0) or a loss (-1) against best play"
    max_tree: int | None = None  # for those that meet a position again on every line

    def __init__(self, game: AnyGame) -> None:
        check_rules(game)
        self.game = game
        # With moves in an order that alike positions share, those positions get alike play.
        ordered = own_member(game, "moves_in_canonical_order")
        self.symmetric = ordered is not None
        self._candidates = ordered or partial(legal_moves, game)
        self.nodes = 0
        self._sizer = TreeSizer(game)
        self._check_size(game.start)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy for another process starts with empty memos."""
        return type(self), (self.game,)

    @property
    def memo_hits(self) -> int:
        return 0

    def move_values(self, position: Any) -> dict[Any, Value]:
        """What each move is worth to the player who makes it."""
        self._check_size(position)
        moves = legal_moves(self.game, position)
        return {move: self._move_value(position, move) for move in moves}

    def best_move(self, position: Any) -> Any:
        self._check_size(position)
        return self._choose(position, self._candidates(position))

    @abstractmethod
    def _move_value(self, position: Any, move: Any) -> Value: ...

    def _choose(self, position: Any, moves: Sequence[Any]) -> Any:
        return max(
            moves, key=lambda move: (self._move_value(position, move), self._wins(position, move))
        )

    def _wins(self, position: Any, move: Any) -> bool:
        game = self.game
        return game.outcome(game.play(position, move)) == sign_of(game.turn(position))

    def _check_size(self, position: Any) -> None:
        try:
            size = self._sizer.tree_size(position)
        except GameTooLargeError as error:
            raise self._too_large(str(error)) from error
        if size.depth > MAX_DEPTH:
            raise self._too_large(f"it can last more than {MAX_DEPTH} moves", "perfect")
        if self.max_tree is not None and size.nodes > self.max_tree:
            raise self._too_large(f"its tree has more than {self.max_tree:,} nodes", "memoised")

    def _too_large(self, reason: str, other: str | None = None) -> GameTooLargeError:
        if other is None and own_member(self.game, "exact_value"):
            other = "perfect"
        mend = f"use {other}" if other else "choose another player or a smaller game"
        return GameTooLargeError(
            f"{game_title(self.game)} is too large for {self.name}: {reason}; {mend}"
        )
