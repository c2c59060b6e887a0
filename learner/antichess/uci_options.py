"""The options that the engine offers an interface, and what it does about each."""

import re
from typing import NamedTuple

from learner.antichess.search import MOST_MEGABYTES
from matchbox64_common.errors import InputError


class Option(NamedTuple):
    name: str
    kind: str  # as the protocol has it
    default: str
    numbers: range = range(0)
    unheeded: str = ""  # why another value changes nothing

    def __str__(self) -> str:
        line = f"option name {self.name} type {self.kind} default {self.default}"
        if self.kind == "spin":
            return f"{line} min {self.numbers[0]} max {self.numbers[-1]}"
        return f"{line} var {self.default}" if self.kind == "combo" else line

    def checked(self, value: str) -> str:
        if self.kind == "string":
            return value or self.default
        value = value.lower()
        if self.kind == "combo" and value != self.default:
            raise InputError(f"the only variant is {self.default}, not {value[:40]!r}")
        if self.kind == "check" and value not in ("true", "false"):
            raise InputError(f"{self.name} is true or false, not {value[:40]!r}")
        is_in_range = re.fullmatch("[0-9]{1,9}", value) and int(value) in self.numbers
        if self.kind == "spin" and not is_in_range:
            raise InputError(
                f"{self.name} is a whole number from {self.numbers[0]} to {self.numbers[-1]}, "
                f"not {value[:40]!r}"
            )
        return value


MOVE_OVERHEAD = Option("Move Overhead", "spin", "0", range(60_001))
HASH = Option("Hash", "spin", str(MOST_MEGABYTES), range(1, 2**20 + 1))

# lichess-bot's stock configuration sets the last three, and stops if they are not offered.
OPTIONS = (
    Option("UCI_Variant", "combo", "antichess"),
    MOVE_OVERHEAD,
    HASH,
    Option("Threads", "spin", "1", range(1, 1025), unheeded="the engine uses one thread"),
    Option("SyzygyPath", "string", "<empty>", unheeded="the engine reads no endgame tables"),
    Option("UCI_ShowWDL", "check", "false", unheeded="the engine does not estimate those odds"),
)


def option_named(name: str) -> Option:
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option
    choices = ", ".join(option.name for option in OPTIONS)
    raise InputError(f"there is no option {name[:40]!r}; choose from {choices}")
