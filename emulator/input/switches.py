"""A set of the 74 switches that share the matrix: 64 keys and five on each stick."""

from collections.abc import Iterable
from typing import NamedTuple

from emulator.errors import MachineInputError
from emulator.input.keys import (
    DIRECTIONS,
    KEYS,
    RESTORE,
    SCAN_CODES,
    SHIFT_LOCK,
    direction_bits,
    key_name,
    names_of,
)
from emulator.input.script import Script, Step

BOTH_PORTS = 3  # the ports in use are a bit each, as the reader takes them
STICK_LINES = 0x1F
PACKED_SIZE = 10  # bytes: the eight rows of keys, stick 1, stick 2


class Switches(NamedTuple):
    """A bit for each scan code and for each direction, in the order that `set_input` takes."""

    keys: int = 0
    joy1: int = 0
    joy2: int = 0

    @classmethod
    def named(
        cls, *keys: str, joy1: Iterable[str] | str = (), joy2: Iterable[str] | str = ()
    ) -> "Switches":
        """For example `Switches.named("W", "A", joy1=["up", "fire"], joy2="left")`."""
        return cls(sum({_key_bit(key) for key in keys}), _stick_bits(joy1), _stick_bits(joy2))

    @classmethod
    def unpack(cls, data: bytes) -> "Switches":
        return cls(int.from_bytes(data[:8], "little"), data[8], data[9])

    def pack(self) -> bytes:
        return self.keys.to_bytes(8, "little") + bytes((self.joy1, self.joy2))

    @property
    def size(self) -> int:
        return sum(bits.bit_count() for bits in self)

    @property
    def ports(self) -> int:
        """The ports whose sticks are in the set."""
        return bool(self.joy1) | bool(self.joy2) << 1

    def adding(self, other: "Switches") -> "Switches":
        return Switches(*(ours | theirs for ours, theirs in zip(self, other, strict=True)))

    def without(self, other: "Switches") -> "Switches":
        return Switches(*(ours & ~theirs for ours, theirs in zip(self, other, strict=True)))

    def after(self, step: Step) -> "Switches":
        """What is held once this step is done."""
        match step.verb:
            case "press":
                return self._replace(keys=self.keys | Switches.named(*step.words).keys)
            case "release":
                return self.without(Switches.named(*step.words) if step.words else self)
            case "joy1" | "joy2":
                return self._replace(**{step.verb: direction_bits(step.words)})
        return self

    def steps_from(self, before: "Switches") -> Script:
        """The fewest steps that go from holding `before` to holding these."""
        if before.size and not self.size:
            return (Step("release"),)
        changes = (
            ("release", names_of(before.without(self).keys, KEYS)),
            ("press", names_of(self.without(before).keys, KEYS)),
        )
        sticks = zip(("joy1", "joy2"), self[1:], before[1:], strict=True)
        return (
            *(Step(verb, keys) for verb, keys in changes if keys),
            *(Step(verb, names_of(now, DIRECTIONS)) for verb, now, was in sticks if now != was),
        )

    def as_json(self) -> dict[str, list[str]]:
        return {
            "keys": list(names_of(self.keys, KEYS)),
            "joy1": list(names_of(self.joy1, DIRECTIONS)),
            "joy2": list(names_of(self.joy2, DIRECTIONS)),
        }

    def __str__(self) -> str:
        keys, *sticks = self.as_json().values()
        parts = [f"stick {port} {'+'.join(ways)}" for port, ways in enumerate(sticks, 1) if ways]
        if keys:
            words = ["COMMA" if key == "," else key for key in keys]
            parts.append(f"{'key' if len(keys) == 1 else 'keys'} {' '.join(words)}")
        return ", ".join(parts) or "nothing"


def checked_ports(ports: int) -> int:
    if ports not in (1, 2, BOTH_PORTS):
        raise MachineInputError(f"the ports in use are 1, 2, or 3 for both, not {ports!r}")
    return int(ports)


def _key_bit(text: str) -> int:
    name = key_name(text)
    if name == RESTORE:
        raise MachineInputError("RESTORE is not in the matrix, so no scan can see it; leave it out")
    return 1 << SCAN_CODES["LSHIFT" if name == SHIFT_LOCK else name]


def _stick_bits(directions: Iterable[str] | str) -> int:
    return direction_bits([directions] if isinstance(directions, str) else directions)
