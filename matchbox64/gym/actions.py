"""An environment's actions: each is a position of the stick, with any keys held."""

from collections.abc import Sequence
from typing import NamedTuple

from emulator.errors import MachineInputError
from emulator.input.keys import DIRECTIONS, key_name
from emulator.input.switches import Switches

_MOVES = ("up", "right", "left", "down", "up right", "up left", "down right", "down left")
STICK = ("", "fire", *_MOVES, *(f"{move} fire" for move in _MOVES))
"""In ALE's order."""


class Action(NamedTuple):
    meaning: str
    switches: Switches


def read_actions(actions: Sequence[str], port: int) -> list[Action]:
    if port not in (1, 2):
        raise MachineInputError(f"there is no joystick port {port!r}; use 1 or 2")
    listed = list(actions) if isinstance(actions, list | tuple) else []
    if not listed or not all(isinstance(action, str) for action in listed):
        raise MachineInputError('give the actions as a list, like ["", "left fire", "SPACE"]')
    return [_action(text.split(), port) for text in listed]


def _action(words: list[str], port: int) -> Action:
    directions = [word for word in words if word.lower() in DIRECTIONS]
    keys = [key_name(word) for word in words if word not in directions]
    meaning = " ".join(filter(None, ["".join(directions).upper(), *keys])) or "NOOP"
    return Action(meaning, Switches.named(*keys, **{f"joy{port}": directions}))
