"""What the Run and Joystick views share: the low lines, and the keys for each character."""

import string
from contextlib import suppress
from typing import NamedTuple

from emulator import C64
from emulator.input.typist import Chord, TypingError, chord_for
from emulator.joystick import Switches
from matchbox64.lab.actions import Json

_CIA_1 = 0xDC00
_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "£π↑←"


class Ports(NamedTuple):
    """CIA 1's first four registers. By default they drive no line low."""

    a: int = 0xFF
    b: int = 0xFF
    a_outputs: int = 0xFF
    b_outputs: int = 0x00


class Wiring:
    """Tries switches on a machine of its own, so that looking changes nothing for a program."""

    def __init__(self) -> None:
        self._c64 = C64()

    def state(self, held: Switches, ports: Ports) -> Json:
        self._c64.set_input(*held)
        return {"low": self._low_lines(ports), "low_by_stick": self._low_lines(Ports())}

    def _low_lines(self, ports: Ports) -> Json:
        self._c64.poke_bytes(_CIA_1, ports)
        return dict(zip("ab", self._c64.low_lines, strict=True))


def chords(*, lower_case: bool) -> dict[str, Chord]:
    found = {}
    for character in _CHARACTERS:
        with suppress(TypingError):
            found[character] = chord_for(character, lower_case=lower_case)
    return found
