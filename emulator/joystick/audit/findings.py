"""What an audit found, as data and in words."""

import re
from dataclasses import dataclass
from textwrap import fill
from typing import Any, NamedTuple

from emulator.harness.symbols import Location
from emulator.input.switches import Switches
from emulator.joystick.audit.mends import WHY, Cause

_MODIFIERS = ("LSHIFT", "RSHIFT", "CTRL", "COMMODORE")
_WIDTH = 80
_LINES_SHOWN = 10  # for one instruction


class Site(NamedTuple):
    """An instruction, and where it is."""

    location: Location
    instruction: str

    def __str__(self) -> str:
        return f"`{self.instruction}` at {self.location}"

    def as_json(self) -> dict[str, Any]:
        place, source = self.location, self.location.source
        return {
            "address": place.address,
            "instruction": self.instruction,
            "label": place.name or None,
            "file": source and str(source.file),
            "line": source and source.line,
        }


@dataclass(frozen=True)
class MixUp:
    """With `held` closed, the program does what it does for `acts_as`.

    `read` is the instruction that read the port. If that is the KERNAL's, `taken` is the program's
    own that took the result. `changes` names a few of the bytes that the mistake changed.
    """

    held: Switches
    acts_as: Switches
    cause: Cause
    read: Site
    taken: Site | None
    changes: tuple[str, ...]
    mend: str

    @property
    def keys(self) -> list[str]:
        return self.held.as_json()["keys"] + self.acts_as.as_json()["keys"]

    @property
    def key(self) -> str:
        """The first of those that is not a modifier, if there is one."""
        return min(self.keys, key=_MODIFIERS.__contains__)

    @property
    def port(self) -> int:
        return self.held.ports or self.acts_as.ports

    @property
    def switch(self) -> str:
        return (self.held if self.held.ports else self.acts_as).as_json()[f"joy{self.port}"][0]

    def __str__(self) -> str:
        held = str(self.held).replace(", ", " with ")
        verb = "act" if held.startswith("keys") else "acts"
        link = "is the same as" if self.cause in (Cause.EITHER, Cause.STOP_ROW) else f"{verb} as"
        return f"{held} {link} {self.acts_as}"

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "port": self.port,
            "switch": self.switch,
            "held": self.held.as_json(),
            "acts_as": self.acts_as.as_json(),
            "cause": self.cause.value,
            "read": self.read.as_json(),
            "taken": self.taken and self.taken.as_json(),
            "changes": list(self.changes),
            "mend": self.mend,
        }


@dataclass(frozen=True)
class Audit:
    """`used` is every key and switch that did something. `not_reached` is in sentences."""

    mixups: tuple[MixUp, ...]
    allowed: tuple[MixUp, ...]
    used: Switches
    frames: int
    not_reached: tuple[str, ...]

    @property
    def reached(self) -> bool:
        """Whether the program answered any input, without which the audit shows nothing."""
        return bool(self.used.size)

    @property
    def verdict(self) -> str:
        if count := len(self.mixups):
            return f"{count} mix-up{'s' * (count > 1)} of keys and sticks."
        return "No mix-ups here." if self.reached else "Nothing was checked."

    def __str__(self) -> str:
        groups: dict[tuple[Site, Site | None, str], list[MixUp]] = {}
        for mixup in self.mixups:
            groups.setdefault((mixup.read, mixup.taken, mixup.mend), []).append(mixup)
        closing = [f"Allowed: {mixup}." for mixup in self.allowed]
        if self.reached:
            closing.append(f"Held for {self.frames} frames, these did something: {self._used()}.")
        closing += [f"Not reached: {sentence}" for sentence in self.not_reached]
        parts = [self.verdict, *map(_paragraph, groups.values()), "\n".join(map(_wrap, closing))]
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        return {
            "mixups": [mixup.as_json() for mixup in self.mixups],
            "allowed": [mixup.as_json() for mixup in self.allowed],
            "reached": self.reached,
            "used": self.used.as_json(),
            "frames": self.frames,
            "not_reached": list(self.not_reached),
        }

    def _used(self) -> str:
        if (keys := self.used.keys.bit_count()) <= 16:
            return str(self.used)
        sticks = self.used._replace(keys=0)
        return f"{sticks}, {keys} keys" if sticks.size else f"{keys} keys"


def _paragraph(mixups: list[MixUp]) -> str:
    first, shown = mixups[0], mixups[:_LINES_SHOWN]
    width = max(len(str(mixup)) for mixup in shown)
    lines = [_wrap(f"Read by {first.read}")]
    if first.taken:
        lines.append(_wrap(f"Taken by {first.taken}"))
    lines += [f"  {mixup!s:<{width}}  changes {', '.join(mixup.changes)}" for mixup in shown]
    if len(mixups) > len(shown):
        lines.append(f"  and {len(mixups) - len(shown)} more")
    return "\n".join([*lines, _wrap(f"Why: {WHY[first.cause]}"), _wrap(f"Mend: {first.mend}")])


def _wrap(text: str) -> str:
    """Code in backticks stays on one line."""
    joined = re.sub(r"`[^`]*`", lambda code: code[0].replace(" ", "\0"), text)
    return fill(joined, _WIDTH, subsequent_indent="  ", break_on_hyphens=False).replace("\0", " ")
