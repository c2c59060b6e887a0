"""What the instructions that ran say about a variable."""

import numpy as np

from emulator.playtest.novelty import Bytes, Mask

# Opcodes for the zero page, and then for any address; each is plain or indexed.
_DEC = (0xC6, 0xD6), (0xCE, 0xDE)
_INC = (0xE6, 0xF6), (0xEE, 0xFE)
_STA = (0x85, 0x95), (0x8D, 0x9D, 0x99)
_ADC = (0x69, 0x65, 0x75, 0x6D, 0x7D, 0x79)
_SUM_TO_STORE = 8  # bytes


class Instructions:
    """The addresses that are `decremented`, and those that are `added_to`."""

    def __init__(self, ram: Bytes, ran: Mask) -> None:
        self._ram = ram
        adds = np.convolve(ran & np.isin(ram, _ADC), np.ones(_SUM_TO_STORE))[: len(ram)] > 0
        self.decremented = self._operands(_DEC, ran)
        self.added_to = self._operands(_INC, ran) | self._operands(_STA, ran & adds)

    def _operands(self, opcodes: tuple[tuple[int, ...], ...], among: Mask) -> set[int]:
        ram = self._ram.astype(int)
        short, long = (np.flatnonzero((among & np.isin(ram, each))[:-2]) for each in opcodes)
        return {*ram[short + 1].tolist(), *(ram[long + 1] + 0x100 * ram[long + 2]).tolist()}
