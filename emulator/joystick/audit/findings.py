"""What an audit found, as data and in words."""

import re
from dataclasses import dataclass
from textwrap import fill, indent
from typing import Any, NamedTuple

from emulator.harness.symbols import Location
from emulator.input.switches import Switches
from emulator.joystick.audit.mends import WHY, Cause

_MODIFIERS = ("LSHIFT", "RSHIFT", "CTRL", "COMMODORE")
_WIDTH = 80
_LONGEST_SCRIPT = 800  # characters
_LINES_SHOWN = 10  # for one instruction


class Site(NamedTuple):
    """An instruction, and where it is. In BASIC it is a PEEK, a GET or an INPUT, in a line."""

    location: Location
    instruction: str
    basic_line: int | None = None

    def __str__(self) -> str:
        if self.basic_line is not None:
            return f"`{self.instruction}` in BASIC line {self.basic_line}"
        return f"`{self.instruction}` at {self.location}"

    def as_json(self) -> dict[str, Any]:
        place, source = self.location, self.location.source
        return {
            "address": place.address,
            "instruction": self.instruction,
            "label": place.name or None,
            "file": source and str(source.file),
            "line": source.line if source and self.basic_line is None else self.basic_line,
        }


@dataclass(frozen=True)
class MixUp:
    """With `held` closed, the program does what it does for `acts_as`.

    `read` is the instruction that read the port. If that is the KERNAL's, `taken` is the program's
    own that took the result. `changes` names a few of the bytes that the mistake changed.
    `script` leads to the `scene` where it was found, which has no name if the user chose it.
    With `on_release`, it happens only if the switch opens during the KERNAL's scan.
    """

    held: Switches
    acts_as: Switches
    cause: Cause
    read: Site
    taken: Site | None
    changes: tuple[str, ...]
    mend: str
    scene: str = ""
    script: str = ""
    on_release: bool = False

    @property
    def site(self) -> Site:
        """The program's own instruction."""
        return self.taken or self.read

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
        held += ", let go mid-scan," * self.on_release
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
            "on_release": self.on_release,
            "cause": self.cause.value,
            "read": self.read.as_json(),
            "taken": self.taken and self.taken.as_json(),
            "changes": list(self.changes),
            "mend": self.mend,
            "scene": self.scene or None,
            "script": self.script,
        }


@dataclass(frozen=True)
class Audit:
    """`used` is every key and switch that did something. `not_reached` is in sentences.

    `notes` are the mix-ups that do no harm. `scenes` are those in which some input was read, and
    `is_cut_short` says that something kept a playtest from going on, or from being audited whole.
    """

    mixups: tuple[MixUp, ...]
    allowed: tuple[MixUp, ...]
    used: Switches
    frames: int
    not_reached: tuple[str, ...]
    notes: tuple[MixUp, ...] = ()
    scenes: tuple[str, ...] = ()
    is_cut_short: bool = False

    @property
    def reached(self) -> bool:
        """Whether the program answered any input, without which the audit shows nothing."""
        return bool(self.used.size)

    @property
    def passed(self) -> bool:
        return self.reached and not (self.mixups or self.is_cut_short)

    @property
    def verdict(self) -> str:
        if count := len(self.mixups):
            return f"{count} mix-up{'s' * (count > 1)} of keys and sticks."
        if not self.passed:
            return "Only part was checked." if self.reached else "Nothing was checked."
        return "No mix-ups here."

    def __str__(self) -> str:
        groups: dict[tuple[Cause, str, str], list[MixUp]] = {}
        for mixup in self.mixups:
            groups.setdefault((mixup.cause, mixup.mend, mixup.script), []).append(mixup)
        closing = [f"Allowed: {mixup}." for mixup in self.allowed]
        if titles := ", ".join(dict.fromkeys(note.scene or "this screen" for note in self.notes)):
            closing.append(
                f"Note: SPACE and stick 1's fire both leave {titles}. That does no harm."
            )
        if self.scenes:
            closing.append(f"Checked: {', '.join(self.scenes)}.")
        if self.reached:
            closing.append(f"Held for {self.frames} frames, these did something: {self._used()}.")
        closing += [f"Not reached: {sentence}" for sentence in self.not_reached]
        parts = [self.verdict, *map(_paragraph, groups.values()), "\n".join(map(wrapped, closing))]
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        return {
            "mixups": [mixup.as_json() for mixup in self.mixups],
            "allowed": [mixup.as_json() for mixup in self.allowed],
            "notes": [mixup.as_json() for mixup in self.notes],
            "passed": self.passed,
            "reached": self.reached,
            "scenes": list(self.scenes),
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
    """Those that have one mend, at one moment."""
    by_site: dict[tuple[Site, Site | None], list[MixUp]] = {}
    for mixup in mixups:
        by_site.setdefault((mixup.read, mixup.taken), []).append(mixup)
    first, lines = mixups[0], [line for each in by_site.values() for line in _lines(each)]
    lines += [wrapped(f"Why: {WHY[first.cause]}"), wrapped(f"Mend: {first.mend}")]
    if len(first.script) > _LONGEST_SCRIPT:
        lines.append(wrapped(f"Where: {first.scene}, after a long script that --json gives."))
    elif first.scene:  # a script is not wrapped, so that it can be pasted
        lines += [wrapped(f"Where: {first.scene}, after"), indent(first.script or "wait 0", "  ")]
    return "\n".join(lines)


def _lines(mixups: list[MixUp]) -> list[str]:
    first, shown = mixups[0], mixups[:_LINES_SHOWN]
    width = max(len(str(mixup)) for mixup in shown)
    lines = [wrapped(f"Read by {first.read}")]
    if first.taken:
        lines.append(wrapped(f"Taken by {first.taken}"))
    lines += [f"  {mixup!s:<{width}}  changes {', '.join(mixup.changes)}" for mixup in shown]
    if len(mixups) > len(shown):
        lines.append(f"  and {len(mixups) - len(shown)} more")
    return lines


def wrapped(text: str) -> str:
    """Code in backticks stays on one line."""
    joined = re.sub(r"`[^`]*`", lambda code: code[0].replace(" ", "\0"), text)
    return fill(joined, _WIDTH, subsequent_indent="  ", break_on_hyphens=False).replace("\0", " ")
