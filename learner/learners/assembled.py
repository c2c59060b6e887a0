"""A learner that a user has written in 6502. Only its own code can read its table.

So a brain keeps its answers too: a byte for each position, which says the choice that it plays
there, and then if it has `learner_holds` a byte for each choice.
"""

from functools import lru_cache, partial
from typing import Protocol

import numpy as np

from learner.learners.asked import Asked
from learner.learners.core import Generator, Tables
from learner.learners.kind import Amounts, LearnerKind
from matchbox64_common.errors import InputError


class Questioner(Protocol):
    def best(self, position: int) -> int: ...

    def holdings(self, position: int) -> list[int]: ...


class Assembled(Asked):
    """Reads its stored answers alone, until it is given a machine to `question`."""

    def __init__(self, game: Tables, generator: Generator, size: int, has_holds: bool) -> None:
        super().__init__(game, generator, size)
        self._holdings = np.zeros(self._first_choice[-1] * has_holds, np.uint8)

    def question(self, machine: Questioner) -> None:
        self._machine, self.is_live = machine, True

    @property
    def answers(self) -> bytes:
        self.ask_everything()
        return self._plays.tobytes() + self._holdings.tobytes()

    @answers.setter
    def answers(self, stored: bytes) -> None:
        if len(stored) != len(self._plays) + len(self._holdings):
            raise InputError("its answers are not those of this game")
        self._plays[:], self._holdings[:] = np.split(
            np.frombuffer(stored, np.uint8), [len(self._plays)]
        )

    def holds(self, position: int, choice: int) -> tuple[int, bool]:
        if not len(self._holdings):
            return int(choice == self.best(position)), False
        if self.is_live:
            return self._machine.holdings(position)[choice - self._first_choice[position]], False
        return int(self._holdings[choice]), False

    def _best_choice(self, position: int) -> int:
        return self._machine.best(position)

    def _ask_values(self) -> None:
        if len(self._holdings):
            positions = range(self.game.positions)
            self._holdings[:] = [each for at in positions for each in self._machine.holdings(at)]


@lru_cache(maxsize=64)
def assembled_kind(name: str, size: int, has_holds: bool) -> LearnerKind:
    kind = partial(
        LearnerKind,
        name=name,
        method=partial(Assembled, size=size, has_holds=has_holds),
        places=("6502",),
        table_bytes=lambda _: size,
    )
    if not has_holds:
        return kind(caption="The move that it plays in each position.")
    return kind(
        caption="What its learner_holds says of each move. A full bar is 255.",
        amounts=Amounts.CHANCE,
        full_amount=255,
        figure=lambda choice: str(choice.amount),
    )
