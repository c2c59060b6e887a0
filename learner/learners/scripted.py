"""Learners written in plain Python, with `choose`, `learn` and `best_move`.

Such a learner's table is what it answers when asked: a byte for each position, which says the
choice that it plays there, and then if it has `value` a little-endian double for each move.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial
from numbers import Real
from random import Random
from typing import Any, NamedTuple

import numpy as np

from learner.errors import GameTooLargeError
from learner.games.graph import NOBODY
from learner.learners.asked import Asked
from learner.learners.core import Generator, Tables, Trail
from learner.learners.kind import Amounts, LearnerKind
from learner.own.arguments import arguments_for, check_takes, is_parameter
from learner.own.mistakes import OwnCodeError, explained, is_ours, place_of
from learner.own.seeding import generators_of, reseed, shared_random
from matchbox64_common.errors import InputError

MAX_VALUES = 400_000
"""The most moves whose values fit in a brain's file."""

_FULL = 1_000  # the `amount` of a value of 1
_NEEDED = {
    "__init__": ("game", "random"),
    "choose": ("position",),
    "learn": ("steps", "reward"),
    "best_move": ("position",),
}
_OPTIONAL = {"value": ("position", "move"), "set_value": ("position", "move", "value")}


class Traits(NamedTuple):
    """All that a brain needs to know of the class that it came from."""

    symmetric: bool  # it is shown one position for all those alike
    has_values: bool
    resumes: bool


def traits_of(script: Any) -> Traits:
    """Refuses a class that is not a learner."""
    if not isinstance(script, type):
        raise InputError(
            f"a learner is a name or a class, not a {type(script).__name__}; give the class itself"
        )
    for name, arguments in {**_NEEDED, **_OPTIONAL}.items():
        wanted = f"def {name}({', '.join(['self', *arguments])})"
        method = getattr(script, name, None)
        if name in _NEEDED and method in (None, object.__init__):
            raise OwnCodeError(f"{place_of(script, name)}: a learner needs `{wanted}`")
        if name == "__init__":
            arguments_for(script, None, None, eager=True)
        else:
            check_takes(script, name, *arguments)
    has_values, can_set = (callable(getattr(script, name, None)) for name in _OPTIONAL)
    return Traits(bool(getattr(script, "symmetric", False)), has_values, has_values and can_set)


def parameters_of(script: type) -> dict[str, Any]:
    """The arguments whose defaults are numbers."""
    arguments = inspect.signature(script).parameters.values()
    return {each.name: each.default for each in arguments if is_parameter(each)}


def scripted_kind(name: str, traits: Traits, script: type | None = None) -> LearnerKind:
    kind = partial(
        LearnerKind,
        name=name,
        method=partial(Scripted, has_values=traits.has_values),
        places=("host",),
        symmetric=traits.symmetric,
        script=script,
        table_bytes=lambda _: 0,
    )
    if not traits.has_values:
        return kind(caption="The move that it plays in each position.")
    return kind(
        caption="The value that it puts on each move. A full bar is 1.",
        amounts=Amounts.CHANCE,
        full_amount=_FULL,
        figure=lambda choice: f"{choice.amount / _FULL:.2f}",
    )


class Scripted(Asked):
    """Reads the table alone, until `instantiate` gives it a learner to ask."""

    def __init__(self, game: Tables, generator: Generator, has_values: bool) -> None:
        values = int(game.graph.first_move[-1]) * has_values
        if values > MAX_VALUES:
            raise GameTooLargeError(
                f"this game is too large to learn: a brain holds up to {MAX_VALUES:,} values"
            )
        super().__init__(game, generator, game.positions + 8 * values)
        self._plays = self.array[: game.positions]
        self._values = self.array[game.positions :].view("<f8")
        self._choices = cache(self._choices_by_move)
        self._random = Random()
        self._chosen: dict[int, Any] = {}  # in this game, by choice
        self.instance: Any = None
        self._generators: list[Any] = []  # those that it has made for itself

    def instantiate(self, script: type, parameters: Mapping[str, Any], resumed: bool) -> None:
        self._random.seed(self.generator.state)
        given = arguments_for(script, self._graph.game, self._random, eager=True)
        with shared_random(f"{self.generator.state} shared", generators_of(script)):
            self.instance = _call(partial(script, **given.kwargs, **parameters), *given.args)
        self._generators = [g for g in generators_of(self.instance) if g is not self._random]
        self.is_live = True
        if resumed:
            for step, value in zip(self._steps(), self._values.tolist(), strict=True):
                _call(self.instance.set_value, *step, value)

    def is_sound(self) -> bool:
        return super().is_sound() and bool(np.isfinite(self._values).all())

    def holds(self, position: int, choice: int) -> tuple[int, bool]:
        if not len(self._values):
            return int(choice == self.best(position)), False
        self.ask_everything()
        choices = enumerate(self._choices(position).values(), self._graph.first_move[position])
        value = max(float(self._values[at]) for at, each in choices if each == choice)
        return round(_FULL * min(max(value, -1e15), 1e15)), False

    def choose(self, position: int) -> int:
        self.check()
        self._reseed()
        choice, self._chosen[choice] = self._ask("choose", position)
        return choice

    def learn(self, trail: Trail) -> None:
        plies = trail.plies()
        for side in (0, 1):
            steps = [self._step(number, choice) for number, choice, by in plies if by == side]
            if steps and trail.learning_sides >> side & 1:
                reward = 0 if trail.winner == NOBODY else 1 if trail.winner == side else -1
                self._reseed()
                _call(self.instance.learn, steps, reward)
        self._chosen = {}
        self.has_learned()

    def wavers(self, sides: Iterable[int]) -> bool:
        """Whether its `best_move`, asked again with another seed, would change any game."""
        met = sorted(position for side in sides for position in self.positions_met(side))
        return any(self.best(each) != self._best_choice(each, attempt=1) for each in met)

    def _ask_values(self) -> None:
        if len(self._values):
            with self._seeded("values"):
                self._values[:] = [self._value(*step) for step in self._steps()]

    def _seeded(self, seed: int | str) -> AbstractContextManager[None]:
        if is_ours(type(self.instance).__module__):
            return nullcontext()
        return shared_random(seed, self._generators)

    def _reseed(self) -> None:
        """From the brain's own generator, which is then all that a resumed run needs."""
        self.generator.below(1)
        self._random.seed(self.generator.state)
        reseed(self._generators, self.generator.state)

    def _best_choice(self, position: int, attempt: int = 0) -> int:
        self._random.seed(2 * position + attempt)  # so that being measured changes no game
        with self._seeded(2 * position + attempt):
            return self._ask("best_move", position)[0]

    def _ask(self, method: str, number: int) -> tuple[int, Any]:
        position, choices = self._graph.positions[number], self._choices(number)
        move = _call(getattr(self.instance, method), position)
        try:
            return choices[move], move
        except (KeyError, TypeError):
            raise OwnCodeError(
                f"{place_of(self.instance, method)}: it returned {move!r}, which is not a legal "
                f"move in {position!r}; the moves there are {list(choices)}"
            ) from None

    def _value(self, position: Any, move: Any) -> float:
        value = _call(self.instance.value, position, move)
        if not isinstance(value, Real) or not math.isfinite(value):
            raise OwnCodeError(
                f"{place_of(self.instance, 'value')}: it returned {value!r}, not a finite number"
            )
        return float(value)

    def _step(self, number: int, choice: int) -> tuple[Any, Any]:
        position = self._graph.positions[number]
        if choice in self._chosen:
            return position, self._chosen[choice]
        return position, self._graph.move_for(position, choice)

    def _steps(self) -> list[tuple[Any, Any]]:
        positions = enumerate(self._graph.positions)
        return [(each, move) for number, each in positions for move in self._choices(number)]

    def _choices_by_move(self, number: int) -> dict[Any, int]:
        return dict(self._graph.choices_by_move(self._graph.positions[number]))


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        owner = getattr(function, "func", function).__module__
        if not is_ours(owner) and (mistake := explained(error, lambda module: module == owner)):
            raise mistake from error
        raise
