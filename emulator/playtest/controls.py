"""What each input was seen to do in a scene."""

from dataclasses import dataclass, field

from emulator.input.keys import KEYS
from emulator.input.switches import Switches
from emulator.playtest.novelty import Addresses

FIRE = 0x10
DIAGONALS = (0b0101, 0b0110, 0b1001, 0b1010)
WAYS = (1, 2, 4, 8, *DIAGONALS)

_SHIFTED = ("CRSR_RIGHT", "CRSR_DOWN", "F1", "F3", "F5", "F7")
EVERY_KEY = (
    *(Switches.named(key) for key in KEYS),
    *(Switches.named("LSHIFT", key) for key in _SHIFTED),
)
_TYPING = 20  # keys that all show


def stick(port: int, bits: int) -> Switches:
    return Switches(joy1=bits) if port == 1 else Switches(joy2=bits)


@dataclass(frozen=True)
class Controls:
    """Those that `steer` change the picture, and those that `leave` end the scene at once.

    `code` is what runs only to steer.
    """

    steer: frozenset[Switches] = frozenset()
    leave: frozenset[Switches] = frozenset()
    code: Addresses = field(default=0, repr=False)
    moves_a_sprite: bool = False

    def joined(self, other: "Controls") -> "Controls":
        return Controls(
            self.steer | other.steer,
            self.leave | other.leave,
            self.code | other.code,
            self.moves_a_sprite or other.moves_a_sprite,
        )

    @property
    def ports(self) -> list[int]:
        return [port for port in (2, 1) if any(held.ports == port for held in self.steer)]

    @property
    def keys(self) -> list[Switches]:
        return sorted(held for held in self.steer - self.leave if held.keys)

    @property
    def is_typing(self) -> bool:
        return len(self.keys) >= _TYPING
