"""What a playtest has met so far, and how much a moment adds to that.

A set of addresses is a Python integer with a bit for each, which is quick to join and compare.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE

Addresses = int
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_VALUE_BITS = (1 << np.arange(256) % 31).astype(np.uint32)  # a prime keeps flags apart
_BITS_SET = np.array([value.bit_count() for value in range(256)])
_FEW_VALUES = 12  # a byte that has shown more is a counter, a position, music or noise
_MOST_FOR_DATA = 8.0  # so that a new picture is not worth more than new code
_BYTES_FOR_AN_INSTRUCTION = 8


def addresses_in(mask: Mask | Bytes) -> Addresses:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def mask_of(addresses: Addresses) -> Mask:
    packed = np.frombuffer(addresses.to_bytes(MEMORY_SIZE // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_)


@dataclass
class Seen:
    """The code that has run, the bytes that were read, and roughly the values that each has had."""

    code: Addresses = 0
    read: Addresses = 0
    values: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(MEMORY_SIZE, np.uint32))

    def copy(self) -> "Seen":
        return Seen(self.code, self.read, self.values.copy())

    def add(self, other: "Seen") -> None:
        self.code |= other.code
        self.read |= other.read
        self.values |= other.values

    def note_reads(self, new: Addresses) -> float:
        """Gives their worth, where a new instruction is worth 1."""
        self.read |= new
        return min(new.bit_count() / _BYTES_FOR_AN_INSTRUCTION, _MOST_FOR_DATA)

    def note_values(self, ram: Bytes, before: Bytes) -> float:
        """A new value is worth most in a byte that has had few, such as a level's number."""
        changed = np.flatnonzero(ram != before)
        had = self.values[changed] | _VALUE_BITS[before[changed]]
        has = self.values[changed] = had | _VALUE_BITS[ram[changed]]
        counts = _BITS_SET[had[has != had].view(np.uint8)].reshape(-1, 4).sum(1)
        return min(float((1 / counts[counts < _FEW_VALUES]).sum()), _MOST_FOR_DATA)
