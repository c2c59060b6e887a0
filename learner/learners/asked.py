"""A user's learner, whose best moves can only be had by asking it."""

import numpy as np

from learner.learners.core import Generator, Method, Tables
from learner.learners.joy import Joy


class Asked(Method):
    """Asks only where it must, and keeps each answer until the learner next learns."""

    def __init__(self, game: Tables, generator: Generator, size: int) -> None:
        super().__init__(game, generator, size)
        self._graph = game.graph
        self._first_choice: list[int] = game.graph.first_choice.tolist()
        self._plays = np.zeros(game.positions, np.uint8)  # which of each position's choices
        self._asked: set[int] = set()  # where `_plays` is up to date
        self._met: dict[int, set[int]] = {}  # by side
        self._written = False  # whether all that a brain holds is
        self._failure: Exception | None = None
        self.is_live = False  # whether there is a learner to ask, and not only its answers

    def forget(self) -> None:
        """A learner that has just been made knows nothing."""

    def is_sound(self) -> bool:
        return bool((self._plays < np.diff(self._graph.first_choice)).all())

    def best(self, position: int) -> int:
        """Compiled callers cannot take an exception, so one is kept for `check`."""
        if self.is_live and position not in self._asked and not self._failure:
            try:
                self._plays[position] = self._best_choice(position) - self._first_choice[position]
                self._asked.add(position)
            except Exception as error:
                self._failure = error
        return self._first_choice[position] + int(self._plays[position])

    def check(self) -> None:
        if self._failure:
            raise self._failure

    def has_learned(self) -> None:
        self._asked, self._met, self._written = set(), {}, False

    def ask_everything(self) -> None:
        if self.is_live and not self._written:
            for position in range(self.game.positions):
                self.best(position)
            self.check()
            self._ask_values()
            self._written = True

    def positions_met(self, side: int) -> set[int]:
        """Where it has the move on that side, in any game of its best moves from the start."""
        if side in self._met:
            return self._met[side]
        graph = self._graph
        waiting = [(graph.start, graph.start_turn == side)]
        seen = set(waiting)
        for position, to_move in waiting:
            for choice in [self.best(position)] if to_move else graph.choices(position):
                after = int(graph.child[choice]), to_move == bool(graph.moves_again[choice])
                if after[0] >= 0 and after not in seen:
                    seen.add(after)
                    waiting.append(after)
        self.check()
        self._met[side] = {position for position, to_move in seen if to_move}
        return self._met[side]

    def copy_for(self, side: int) -> Method:
        """A compiled player that plays every game on that side as this one does."""
        self.positions_met(side)
        copy = Joy(self.game, self.generator)  # whose table is a stored move for each position
        copy.array[::2] = self._plays
        return copy

    def _best_choice(self, position: int) -> int:
        raise NotImplementedError

    def _ask_values(self) -> None:
        """Whatever else a brain holds of it."""
