"""Finding a byte that says that the game is over."""

import numpy as np
from numpy.typing import NDArray

Ram = NDArray[np.uint8]

BUSY_STACK = slice(0x1C0, 0x200)  # where no game keeps a variable

_NEIGHBOURHOOD = 9  # bytes
_USUAL_FLAGS = (0, 1, 0x80, 0xFF)


class EndingSearch:
    """Such a byte has one value whenever the game is over, and never has it in play."""

    def __init__(self, playing: Ram) -> None:
        self._addresses = np.arange(len(playing))
        self._in_play = np.zeros((len(playing), 0x100 // 8), np.uint8)  # a bit for each value
        self._agree = np.ones(len(playing), bool)
        self._agree[BUSY_STACK] = False
        self.ending: Ram | None = None
        self.note(playing, over=False)

    def note(self, ram: Ram, *, over: bool) -> None:
        if not over:
            self._in_play[self._addresses, ram >> 3] |= 1 << (ram & 7)
        elif self.ending is None:
            self.ending = ram
        else:
            self._agree &= ram == self.ending

    def found(self) -> list[tuple[int, int]]:
        """Addresses and their values. A flag stands alone, unlike a picture, and has few values."""
        if (ending := self.ending) is None:
            return []
        left = self._agree & (self._in_play[self._addresses, ending >> 3] >> (ending & 7) & 1 == 0)
        crowd = np.convolve(left, np.ones(_NEIGHBOURHOOD), "same")[left]
        values = np.unpackbits(self._in_play[left], axis=1).sum(axis=1)
        unusual = ~np.isin(ending[left], _USUAL_FLAGS)
        order = np.lexsort((crowd, values, unusual, crowd > _NEIGHBOURHOOD / 2))
        return [(at, int(ending[at])) for at in self._addresses[left][order].tolist()]
