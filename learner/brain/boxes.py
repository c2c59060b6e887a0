"""A brain opened up: a box for each position, holding what it has learned of each move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from learner.brain.brain import Brain
from learner.games.rules import AnyGame
from learner.learners import Choice


@dataclass(frozen=True)
class Box:
    position: Any
    choices: tuple[Choice, ...]
    best_move: Any

    @classmethod
    def of(cls, game: AnyGame, position: Any, choices: Iterable[Choice], move: Any) -> "Box":
        """With the choices in the order of the position's own moves."""
        order = list(game.moves(position))
        return cls(position, tuple(sorted(choices, key=lambda c: order.index(c.moves[0]))), move)


def open_box(brain: Brain, position: Any) -> Box:
    return Box.of(brain.game, position, brain.holds(position), brain.best_move(position))


def all_boxes(brain: Brain) -> Iterator[Box]:
    return (open_box(brain, position) for position in brain.positions)
