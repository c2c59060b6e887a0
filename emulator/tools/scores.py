"""The ways in which a game keeps a number. Each is called with a machine, and gives the number.

They read the RAM, whatever is banked over it, and give None while it holds no such number.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import ClassVar, Literal

from emulator.c64 import C64
from emulator.errors import MachineInputError, checked
from emulator.harness.symbols import Where
from emulator.screen.display import COLUMNS, ROWS

Order = Literal["big", "little"]
ORDERS: tuple[Order, ...] = ("big", "little")

MOST_BYTES = 15
ZERO_ON_SCREEN, BLANK, REVERSED = 0x30, 0x20, 0x80


@dataclass(frozen=True, repr=False)
class Stored:
    """`size` bytes at an address or a label. In "big" order the most significant comes first."""

    where: Where
    size: int = 1
    order: Order = "big"

    base: ClassVar[int]  # the values that a byte can have

    def __post_init__(self) -> None:
        checked(self.size, "the size", MOST_BYTES, least=1)
        if self.order not in ORDERS:
            raise MachineInputError(f'the order is "big" or "little", not {self.order!r}')

    def __call__(self, c64: C64) -> int | None:
        return self.number_in(c64.peek_bytes(self.where, self.size, "ram"))

    def number_in(self, data: bytes) -> int | None:
        return self._number(data if self.order == "big" else data[::-1])

    @property
    def limit(self) -> int:
        """The least number that does not fit."""
        return int(self.base**self.size)

    def _number(self, data: bytes) -> int | None:
        raise NotImplementedError

    def __repr__(self) -> str:
        """As it would be written in a program."""
        words = [repr(self.where) if isinstance(self.where, str) else f"0x{self.where:04X}"]
        for each in fields(self)[1:]:
            if (value := getattr(self, each.name)) != each.default:
                shown = f"0x{value:02X}" if each.name == "zero" else repr(value)
                words.append(shown if each.name == "size" else f"{each.name}={shown}")
        return f"{type(self).__name__}({', '.join(words)})"


@dataclass(frozen=True, repr=False)
class Binary(Stored):
    """An unsigned number, by default with its low byte first."""

    order: Order = "little"
    base = 0x100

    def _number(self, data: bytes) -> int:
        return int.from_bytes(data, "big")


@dataclass(frozen=True, repr=False)
class BCD(Stored):
    """Two decimal digits a byte."""

    base = 100

    def _number(self, data: bytes) -> int | None:
        digits = data.hex()
        return int(digits) if digits.isdecimal() else None


@dataclass(frozen=True, repr=False)
class Digits(Stored):
    """A decimal digit a byte, counted from `zero`. As text, blanks may stand at either end."""

    zero: int = 0
    base = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        checked(self.zero, "the code of zero", 0xFF - 9)

    def _number(self, data: bytes) -> int | None:
        return _decimal(data, self.zero)


@dataclass(frozen=True)
class OnScreen:
    """`size` characters from a row and a column, both from 0, wherever the screen is just then.

    `zero` is the screen code of 0, for a font that has moved it.
    """

    row: int
    column: int
    size: int
    zero: int = ZERO_ON_SCREEN

    def __post_init__(self) -> None:
        checked(self.row, "the row", ROWS - 1)
        room = COLUMNS - checked(self.column, "the column", COLUMNS - 1)
        checked(self.size, "the size", min(MOST_BYTES, room), least=1)
        checked(self.zero, "the code of zero", 0xFF - 9)

    @property
    def limit(self) -> int:
        return int(10**self.size)

    def __call__(self, c64: C64) -> int | None:
        start = c64.screen.address + self.row * COLUMNS + self.column
        codes = c64.peek_bytes(start, self.size, "ram")
        if self.zero == ZERO_ON_SCREEN:
            codes = bytes(code & ~REVERSED for code in codes)
        return _decimal(codes, self.zero)


@dataclass(frozen=True, repr=False)
class Spare:
    """Lives, where a game counts only those in reserve: one more, and 0 once that is negative."""

    reserve: Callable[[C64], int | None]

    def __post_init__(self) -> None:
        if not callable(self.reserve):
            raise MachineInputError('Spare takes a reader, as in Spare(Binary("lives"))')

    def __call__(self, c64: C64) -> int | None:
        reserve = self.reserve(c64)
        return None if reserve is None else (reserve + 1) % 0x100

    def __repr__(self) -> str:
        return f"Spare({self.reserve!r})"


@dataclass(frozen=True, repr=False)
class Equals:
    """Whether a reader gives the value, as for an environment's `over`."""

    reader: Callable[[C64], int | None]
    value: int

    def __call__(self, c64: C64) -> bool:
        return self.reader(c64) == self.value

    def __repr__(self) -> str:
        return f"Equals({self.reader!r}, {self.value})"


def blank_beside(zero: int) -> int | None:
    """The code of a space, in the same video as the digits, if these digits are text."""
    return BLANK | zero & REVERSED if zero and not 0 <= BLANK - (zero & ~REVERSED) <= 9 else None


def _decimal(codes: bytes, zero: int) -> int | None:
    if (blank := blank_beside(zero)) is not None:
        codes = codes.strip(bytes([blank]))
    number = 0
    for code in codes:
        if not 0 <= code - zero <= 9:
            return None
        number = 10 * number + code - zero
    return number if codes else None
