"""A learner's table of bytes, read in the game's own terms."""

import hashlib
import sys
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from learner.errors import GameTooLargeError
from learner.games.graph import MAX_NUMBERED_POSITIONS, graph_of, known_size
from learner.games.rules import FIRST, SECOND, AnyGame, has_6502_rules
from learner.learners.asked import Asked
from learner.learners.assembled import Assembled
from learner.learners.budget import check_budget
from learner.learners.catalogue import LEARNERS, check_plays
from learner.learners.core import Generator, Method, Tables
from learner.learners.records import Choice, State
from learner.learners.settings import Settings
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError

Answer = TypeVar("Answer")


class TableReader:
    """A player, for either side. Without a `state`, its method has yet to `forget`."""

    def __init__(
        self, game: AnyGame, settings: Settings, *, seed: int = 0, state: State | None = None
    ) -> None:
        check_plays(settings.kind, game)
        self.game, self.settings = game, settings
        self.symmetric = settings.kind.symmetric
        try:
            self.graph = graph_of(game, self.symmetric)
        except GameTooLargeError as error:
            hopeless = known_size(game, game.start)[0] > MAX_NUMBERED_POSITIONS
            if hopeless and has_6502_rules(game) and settings.learner in LEARNERS:
                check_budget(game, settings.learner, sys.maxsize)  # past any memory, it says so
            if hopeless or self.symmetric or not hasattr(game, "canonical"):
                raise
            raise GameTooLargeError(
                f"{error}; with `symmetric = True` in its class, those alike count as one"
            ) from None
        self.games = 0
        generator = Generator(first_state(whole_number(seed, "the seed")))
        self.method: Method = settings.kind.method(
            Tables(self.graph), generator, **settings.own_options
        )
        if state is not None:
            self._resume(state)

    @property
    def table(self) -> bytes:
        if isinstance(self.method, Asked):
            self.method.ask_everything()
        return self.method.array.tobytes()

    @property
    def state(self) -> State:
        answers = self.method.answers if isinstance(self.method, Assembled) else b""
        return State(self.table, self.method.generator.state, self.games, answers)

    @property
    def first_beads(self) -> int:
        """The beads in the boxes that make its first move, which is what Michie plotted."""
        boxes = (self._first_boxes[side] for side in self.settings.sides)
        return sum(sum(self.method.array[places].tolist()) for places in boxes)

    def is_dead(self, side: int) -> bool:
        """Whether it has no bead for a first move on that side, and so resigns every game."""
        places = self.settings.resigns and self._first_boxes[side]
        return bool(places) and not self.method.array[places].any()

    def best_move(self, position: Any) -> Any:
        choice = self._vouched(self.method.best(self.graph.number(position)))
        return self.graph.move_for(position, choice)

    def resigns_at(self, position: Any) -> bool:
        """Whether its box there is empty, so that it has no move to make, not even a best one."""
        return self.settings.resigns and not self.move_odds(position)

    def move_odds(self, position: Any) -> dict[Any, Fraction]:
        """The chance of each move in training against an opponent. Empty if it would resign."""
        number = self.graph.number(position)
        weights = {
            choice: self.method.weight(number, choice) for choice in self.graph.choices(number)
        }
        total = sum(weights.values())
        return {
            self.graph.move_for(position, choice): Fraction(weight, total)
            for choice, weight in weights.items()
            if weight
        }

    def holds(self, position: Any) -> tuple[Choice, ...]:
        number = self.graph.number(position)
        return tuple(
            Choice(tuple(moves), *self.method.holds(number, choice))
            for choice, moves in self.graph.moves_by_choice(position).items()
        )

    @cached_property
    def _first_boxes(self) -> dict[int, list[int]]:
        """For each side, the choices that it may have on its first turn."""
        graph, boxes = self.graph, {}
        for side in FIRST, SECOND:
            numbers: set[int] = set()
            waiting = [(graph.start, graph.start_turn)]
            for number, mover in waiting:
                if mover == side:
                    numbers.add(number)
                    continue
                for choice in graph.choices(number):
                    after = int(graph.child[choice]), mover if graph.moves_again[choice] else side
                    if after[0] >= 0 and after not in waiting:
                        waiting.append(after)
            boxes[side] = [choice for number in numbers for choice in graph.choices(number)]
        return boxes

    def _vouched(self, answer: Answer) -> Answer:
        """The answer, unless a user's `best_move` failed while it was being worked out."""
        if isinstance(self.method, Asked):
            self.method.check()
        return answer

    def _resume(self, state: State) -> None:
        table = self.method.array
        if len(state.table) != len(table):
            raise InputError(
                f"the table has {len(state.table):,} bytes, but {self.settings.learner} "
                f"has {len(table):,} for this game"
            )
        table[:] = memoryview(state.table)
        if isinstance(self.method, Assembled):
            self.method.answers = state.answers
        if not self.method.is_sound():
            raise InputError("the table holds moves that this game does not have")
        generator = whole_number(state.generator, "the generator's state", 1, 2**32 - 1)
        self.method.generator.state = generator
        self.games = whole_number(state.games, "the count of games")


def first_state(seed: int | str) -> int:
    """Hashed, so that neighbouring seeds give unrelated games. Xorshift must not start at 0."""
    digest = hashlib.sha256(str(seed).encode()).digest()
    return int.from_bytes(digest[:4], "little") or 1
