"""Searchers that expect the opponent to see a win in one and otherwise to move at random.

Minimax thinks all drawn moves alike. These prefer the one that gives him most ways to go wrong.
A move that lets him win at once is worth 0. Any other is worth the mean, over his replies, of our
best answer, where a win is 1 and a draw 1/2, in exact fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from learner.games.rules import AnyGame, canonical, sign_of
from learner.search.memo import memoize
from learner.search.searcher import Searcher

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)
_WORTH_OF_OUTCOME = {1: WIN, 0: DRAW, -1: LOSS}


class Averaging(Searcher):
    """The values that both versions share. They differ in how they choose among them."""

    scale = "the mean over the opponent's replies, where a win is 1 and a draw 1/2"

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self._outlook = memoize(
            self._find_outlook,
            key=lambda position, us: (canonical(game, position), game.turn(position) == us),
        )

    @property
    def memo_hits(self) -> int:
        return self._outlook.hits

    def _move_value(self, position: Any, move: Any) -> Fraction:
        return self._worth(self.game.play(position, move), self.game.turn(position))

    def _worth(self, position: Any, us: int) -> Fraction:
        self.nodes += 1
        if (outcome := self.game.outcome(position)) is not None:
            return _WORTH_OF_OUTCOME[sign_of(us) * outcome]
        return self._outlook(position, us)

    def _find_outlook(self, position: Any, us: int) -> Fraction:
        game = self.game
        children = [game.play(position, move) for move in game.moves(position)]
        if game.turn(position) == us:
            best = LOSS
            for answer in children:
                best = max(best, self._worth(answer, us))
                if best == WIN:
                    break
            return best
        if any(game.outcome(reply) == -sign_of(us) for reply in children):
            return LOSS
        return sum([self._worth(reply, us) for reply in children], LOSS) / len(children)


class Averaging10(Averaging):
    """Takes an immediate win, and otherwise the first best move."""

    name = "averaging-1.0"
    deterministic = True

    def _choose(self, position: Any, moves: Sequence[Any]) -> Any:
        for move in moves:
            if self._wins(position, move):
                return move
        return super()._choose(position, moves)


class Averaging11(Averaging):
    """Stops at the first certain win, however slow, and otherwise takes the first best move."""

    name = "averaging-1.1"
    deterministic = True

    def _choose(self, position: Any, moves: Sequence[Any]) -> Any:
        for move in moves:
            if self._move_value(position, move) == WIN:
                return move
        return super()._choose(position, moves)
