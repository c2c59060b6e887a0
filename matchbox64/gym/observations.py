"""What an agent is shown of the machine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.harness.symbols import Where
from emulator.screen.paint import WIDTH, paint

Observation = NDArray[np.uint8]
Wanted = str | Sequence[Where | range]

_CHANNELS = {"pixels": 3, "grey": 1, "ram": 0}
_CHIPS = range(0xD000, 0xE000)


class Observer:
    """`channels` is 0 for memory: all of the RAM, or chosen addresses.

    Among those, $D000 to $DFFF are the chips, which is where the sprites' places are.
    """

    def __init__(self, c64: C64, wanted: Wanted) -> None:
        self._board, self._beam = c64.board, c64.board.chips.vic.beam
        height = c64.board.timing.lines_shown
        self._shapes = {1: (height, WIDTH), 3: (height, WIDTH, 3)}
        self._addresses: slice | NDArray[np.intp] = slice(c64.ram_size)
        self._in_chips: list[tuple[int, int]] = []  # a place in the observation, and its address
        self._ram = np.frombuffer(self._board.bus.ram, np.uint8)
        if isinstance(wanted, str) and wanted in _CHANNELS:
            self.channels = _CHANNELS[wanted]
        elif isinstance(wanted, list | tuple | range) and (chosen := addresses_of(c64, wanted)):
            self.channels, self._addresses = 0, np.array(chosen)
            self._in_chips = [each for each in enumerate(chosen) if each[1] in _CHIPS]
        else:
            raise MachineInputError(
                f"there is no observation {wanted!r}; use pixels, grey, ram or a list of addresses"
            )

    def space(self) -> Space[Any]:
        shape = self._shapes[self.channels] if self.channels else self._ram[self._addresses].shape
        return Box(0, 255, shape, np.uint8)

    def observe(self) -> Observation:
        if self.channels:
            return self.picture(self.channels)
        seen = self._ram[self._addresses].copy()
        for place, address in self._in_chips:
            seen[place] = self._board.chips.peek_bytes(address, address + 1)[0]
        return seen

    def picture(self, channels: int) -> Observation:
        """The frame that was filmed last."""
        painted, start = paint(self._beam.canvas, channels)
        return np.ndarray(self._shapes[channels], np.uint8, painted, start)


def addresses_of(c64: C64, places: Sequence[Where | range]) -> list[int]:
    spans = [place if isinstance(place, range) else [place] for place in places]
    return [c64.address_of(where) for span in spans for where in span]
