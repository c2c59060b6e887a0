"""Minimax over a static evaluation, with its three costly functions memoised."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import count
from operator import itemgetter
from typing import Any

from learner.games.rules import AnyGame, canonical, legal_moves, own_member, sign_of
from learner.search.memo import Memo, memoize
from learner.search.searcher import MAX_DEPTH, MAX_TREE, Searcher
from matchbox64_common.arguments import whole_number

WIN = 100


def static_evaluation(game: AnyGame, position: Any) -> int:
    """For the first player: +100 if won, -100 if lost, 0 if even, and otherwise in between.

    Noughts scores 1 for each line in which a side has one mark and the other none, and 10 for two.
    A game with no `static_evaluation` of its own looks even until it ends.
    """
    if (outcome := game.outcome(position)) is not None:
        return WIN * outcome
    estimate = own_member(game, "static_evaluation")
    return estimate(position) if estimate else 0


class Memoised(Searcher):
    """Looks `depth` moves ahead, or to the end. With `memo=False` it plays the same, slowly."""

    name = "memoised"
    deterministic = True
    scale = "a win (+100), a draw (0) or a loss (-100) against best play"

    def __init__(self, game: AnyGame, depth: int | None = None, memo: bool = True) -> None:
        self.depth = None if depth is None else whole_number(depth, "the depth", 1, MAX_DEPTH)
        self.max_tree = None if memo else MAX_TREE
        super().__init__(game)
        self.memo = memo
        self._evaluate: Callable[[Any], int] = partial(static_evaluation, game)
        self._empty_squares: Callable[[Any], Sequence[Any]] = partial(legal_moves, game)
        self._best: Callable[[Any, int | None], tuple[Any, int]] = self._find_best
        if memo:
            index = own_member(game, "position_index") or _index_in_order_met()
            self._evaluate = memoize(self._evaluate, index)
            self._empty_squares = memoize(self._empty_squares, index)
            self._best = memoize(self._best, lambda position, depth: (index(position), depth))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.depth, self.memo)

    @property
    def memo_hits(self) -> int:
        functions = (self._evaluate, self._empty_squares, self._best)
        return sum(function.hits for function in functions if isinstance(function, Memo))

    def _find_best(self, position: Any, depth: int | None) -> tuple[Any, int]:
        """The best move, and its score for the player who makes it."""
        moves = self._empty_squares(position)
        return max(
            [(move, self._score(position, move, depth)) for move in moves], key=itemgetter(1)
        )

    def _score(self, position: Any, move: Any, depth: int | None) -> int:
        self.nodes += 1
        game = self.game
        us, after = sign_of(game.turn(position)), game.play(position, move)
        if depth == 1 or game.outcome(after) is not None:
            return us * self._evaluate(after)
        _, score = self._best(canonical(game, after), None if depth is None else depth - 1)
        return us * sign_of(game.turn(after)) * score

    def _move_value(self, position: Any, move: Any) -> int:
        return self._score(position, move, self.depth)


def _index_in_order_met() -> Callable[[Any], int]:
    """A unique integer for each position of any game."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return numbers.__getitem__
