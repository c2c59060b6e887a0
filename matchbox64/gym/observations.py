"""What an agent is shown of the machine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from emulator.c64 import C64, supervisor_of
from emulator.errors import MachineInputError
from emulator.harness.symbols import Where
from emulator.screen.paint import WIDTH, paint

Observation = NDArray[np.uint8]
Wanted = str | Sequence[Where | range]

_CHANNELS = {"pixels": 3, "grey": 1, "gray": 1, "ram": 0}


class Observer:
    """`channels` is 0 for RAM, of which it shows all or the chosen addresses."""

    def __init__(self, c64: C64, wanted: Wanted) -> None:
        self._board = supervisor_of(c64).board
        self._addresses: slice | NDArray[np.intp] = slice(c64.ram_size)
        self._ram = np.frombuffer(self._board.bus.ram, np.uint8)
        if isinstance(wanted, str) and wanted in _CHANNELS:
            self.channels = _CHANNELS[wanted]
        elif isinstance(wanted, list | tuple | range) and (chosen := addresses_of(c64, wanted)):
            self.channels, self._addresses = 0, np.array(chosen)
        else:
            raise MachineInputError(
                f"there is no observation {wanted!r}; use pixels, grey, ram or a list of addresses"
            )

    def space(self) -> Space[Any]:
        shape = self._shape(self.channels) if self.channels else self._ram[self._addresses].shape
        return Box(0, 255, shape, np.uint8)

    def observe(self) -> Observation:
        return self.picture(self.channels) if self.channels else self._ram[self._addresses].copy()

    def picture(self, channels: int) -> Observation:
        """The frame that was filmed last."""
        painted = paint(self._board.chips.vic.beam.canvas, channels)
        return np.ndarray(self._shape(channels), np.uint8, painted)

    def _shape(self, channels: int) -> tuple[int, ...]:
        return (self._board.timing.lines_shown, WIDTH, 3)[: 3 if channels == 3 else 2]


def addresses_of(c64: C64, places: Sequence[Where | range]) -> list[int]:
    spans = [place if isinstance(place, range) else [place] for place in places]
    return [c64.address_of(where) for span in spans for where in span]
