"""Finding a number, such as the score, in a program that has no labels.

Every address is read in every usual way, and each moment of play rules some readings out. So a
score is still seen to rise when its low byte wraps.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.tools.ending_search import EndingSearch, Ram
from emulator.tools.scores import (
    BCD,
    ORDERS,
    REVERSED,
    ZERO_ON_SCREEN,
    Binary,
    Digits,
    Equals,
    Spare,
    Stored,
    blank_beside,
)

CHANGES = {"rose": np.greater, "fell": np.less, "stayed": np.equal, "changed": np.not_equal}
STATES = ("playing", "over")
MOST_DIGITS = 8
VALUES_KEPT = 6

Numbers = NDArray[np.int32]

_NO_NUMBER, _BLANK = -1, -2


@dataclass(frozen=True)
class Found:
    """`reader` will do for an environment. `values` are a few that it had, oldest first."""

    reader: Stored | Spare | Equals
    values: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.reader!r:34} {', '.join(map(str, self.values))}"


class _Way(NamedTuple):
    """A reader that has no address yet, and what each value of a byte is worth to it."""

    reader: Stored
    base: int
    worth: Numbers

    @property
    def is_text(self) -> bool:
        return bool(self.worth.min() == _BLANK)

    def bytes_at(self, ram: NDArray[Any], addresses: Numbers) -> NDArray[Any]:
        """A row for each byte of the number, the most significant first."""
        places = np.arange(self.reader.size)[:: 1 if self.reader.order == "big" else -1]
        return np.asarray(ram[places[:, None] + addresses])

    def values(self, ram: Ram, addresses: Numbers) -> Numbers:
        number = np.zeros(len(addresses), np.int32)
        begun, ended, wrong = np.zeros((3, len(addresses)), bool)
        for worth in self.worth[self.bytes_at(ram, addresses)]:
            digit = worth >= 0
            wrong |= (worth == _NO_NUMBER) | (digit & ended)
            ended |= begun & ~digit
            begun |= digit
            number = np.where(digit, number * self.base + worth, number)
        return np.where(begun & ~wrong, number, _NO_NUMBER)


def worth_of_bytes(reader: Stored) -> Numbers:
    """What each value of a byte is worth to the reader. It is negative if that is no number."""
    codes = np.arange(0x100, dtype=np.int32)
    if isinstance(reader, Digits):
        digits = codes - reader.zero
        others = np.where(codes == blank_beside(reader.zero), _BLANK, _NO_NUMBER)
        return np.where((digits >= 0) & (digits <= 9), digits, others).astype(np.int32)
    if isinstance(reader, BCD):
        tens, units = divmod(codes, 16)
        return np.where((tens <= 9) & (units <= 9), 10 * tens + units, _NO_NUMBER)
    return codes


def _readers() -> Iterator[Stored]:
    """In order of preference, where they explain the same bytes equally well."""
    for zero in ZERO_ON_SCREEN, ZERO_ON_SCREEN | REVERSED:
        for size in range(1, MOST_DIGITS + 1):
            yield Digits(0, size, zero=zero)
    for size in range(1, MOST_DIGITS + 1):
        for order in ORDERS if size > 1 else ():
            yield Digits(0, size, order)
        for order in ORDERS[:size] if 2 * size <= MOST_DIGITS else ():
            yield BCD(0, size, order)
        for order in ORDERS[::-1][:size] if size <= 3 else ():
            yield Binary(0, size, order)


class RamSearch:
    """Begins with the machine as it is now. Play on, say what the number did, and repeat."""

    def __init__(self, c64: C64) -> None:
        self._c64 = c64
        ram = self._ram()
        self._moments = [ram]
        self._changed = np.zeros(len(ram), bool)
        self._endings = EndingSearch(ram)
        self._told_value = self._seeks_ending = False
        self._width = 0  # in digits, as the number was last written out
        self._left: list[tuple[_Way, Numbers]] = []
        for reader in _readers():
            way = _Way(reader, reader.base, worth_of_bytes(reader))
            starts = np.flatnonzero(way.worth[ram[: len(ram) - way.reader.size + 1]] != _NO_NUMBER)
            addresses = starts.astype(np.int32)
            self._left.append((way, addresses[way.values(ram, addresses) >= 0]))

    def keep(self, *what: str | int) -> None:
        """Keep what "rose", "fell", "stayed" or "changed" since last time, or is now a number.

        Of several, any will do: `keep("rose", "stayed")` keeps what has not fallen. A number
        written as the screen shows it, such as "000520", also says how many digits it has.

        To find the end of a game instead, begin in play, and say "playing" or "over".
        """
        before, ram = self._moments[-1], self._ram()
        is_state = len(what) == 1 and isinstance(what[0], str) and what[0] in STATES
        if is_state:
            self._endings.note(ram, over=what[0] == "over")
        else:
            self._keep_numbers(what, before, ram)
        self._seeks_ending = is_state
        self._changed |= ram != before
        self._moments = [*self._moments[1 - VALUES_KEPT :], ram]

    def _keep_numbers(self, what: tuple[str | int, ...], before: Ram, ram: Ram) -> None:
        changes, values = _understood(what)
        self._width = max((len(str(each)) for each in what if _is_text(each)), default=self._width)
        for index, (way, addresses) in enumerate(self._left):
            old, new = way.values(before, addresses), way.values(ram, addresses)
            kept = np.isin(new, values)
            if way.base == 0x100 and way.reader.size == 1 and "fell" in changes:
                kept |= (old == 0) & (new == 0xFF)  # the last life
            for change in changes:
                kept |= CHANGES[change](new, old)
            self._left[index] = way, addresses[kept & (new >= 0)]
        self._told_value |= not changes

    def found(self) -> list[Found]:
        """What is left, with what has changed most often first.

        Of readings of the same bytes it gives only the best. Unless a value was given, it leaves
        out what has never changed, so long as anything has.
        """
        if self._seeks_ending:
            return [
                Found(Equals(Binary(at), value), tuple(int(ram[at]) for ram in self._moments))
                for at, value in self._endings.found()
            ]
        moved = any(self._bytes_changed(*each).any() for each in self._left)
        indexes = range(len(self._left))
        ranked = sorted(each for index in indexes for each in self._ranked(index, moved))
        taken, found = set[int](), []
        for *_, index, address, values in ranked:
            reader = self._left[index][0].reader
            span = range(address, address + reader.size)
            evidence = [at for at in span if self._changed[at]] or span
            if taken.isdisjoint(evidence):
                taken.update(span)
                found.append(Found(replace(reader, where=address), values))
        return sorted(found, key=lambda each: -len(set(each.values)))

    @property
    def awaits_ending(self) -> bool:
        """Whether it has been told of play, and not yet of a game that is over."""
        return self._seeks_ending and self._endings.ending is None

    def _bytes_changed(self, way: _Way, addresses: Numbers) -> Numbers:
        counts: Numbers = way.bytes_at(self._changed, addresses).sum(axis=0, dtype=np.int32)
        return counts

    def _ranked(self, index: int, moved: bool) -> Iterator[tuple[Any, ...]]:
        """The best reading takes in the most bytes that changed. After that, text is as long as
        its digits go, and anything else only as long as it must be, for zeros may be a neighbour's.
        """
        way, addresses = self._left[index]
        if moved and not self._told_value:
            addresses = addresses[self._bytes_changed(way, addresses) > 0]
        changed, size = self._bytes_changed(way, addresses), way.reader.size
        values = np.array([way.values(ram, addresses) for ram in self._moments])
        if way.is_text:
            worth = np.array([way.worth[way.bytes_at(ram, addresses)] for ram in self._moments])
            digits = (worth >= 0).any(axis=0).sum(axis=0)
        else:
            room = {10: size, 100: 2 * size}.get(way.base, 0)
            digits = np.full(len(addresses), min(room, self._width) * (self._width > 1))
        listed = (changed > 0) | (self._told_value & (values[-1] > 0))
        if size == 1:  # below ten, BCD and binary are the same
            listed |= way.base == 0x100
            listed &= (way.base != 100) | (values.max(axis=0) > 9)
        columns = (column[listed].tolist() for column in (changed, digits, addresses, values.T))
        for count, length, address, seen in zip(*columns, strict=True):
            yield -count, -length, index, address, tuple(seen)

    def _ram(self) -> Ram:
        return np.frombuffer(self._c64.peek_bytes(0, self._c64.ram_size, "ram"), np.uint8)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9]{1,20}", value) is not None


def _understood(what: tuple[str | int, ...]) -> tuple[list[str], list[int]]:
    values = [int(each) for each in what if isinstance(each, Integral) or _is_text(each)]
    changes = [each for each in what if isinstance(each, str) and each in CHANGES]
    if not what or len(changes) + len(values) < len(what):
        raise MachineInputError(
            "say what the number did: rose, fell, stayed or changed; or give its value, in "
            "decimal; or say only that the game is playing or over"
        )
    if not all(0 <= value < 10**MOST_DIGITS for value in values):
        raise MachineInputError(f"a search finds numbers from 0 to {10**MOST_DIGITS - 1:,}")
    return changes, values
