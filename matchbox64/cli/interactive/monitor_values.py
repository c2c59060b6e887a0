"""Addresses and bytes, as they are written in a debugger command."""

import re
from collections.abc import Sequence

from emulator import C64
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_number

REGISTERS = ("a", "x", "y", "sp", "pc")

_TERM = re.compile(r"(?P<sign>[+-]?)(?P<word>[^+-]+)")
_DECIMAL = re.compile(r"\+[0-9]{1,9}")  # as VICE marks one


def read_value(c64: C64, text: str, most: int = 0xFFFF) -> int:
    """A label, a hexadecimal number, a sum of those, a + and a decimal number, or `file:line`."""
    if most > 0xFF and (starts := c64.symbol_table.addresses_of_line(text)):
        return starts[0]
    terms = [
        (-1 if term["sign"] == "-" else 1) * _term(c64, term["word"])
        for term in _TERM.finditer(text)
    ]
    value = int(text) if _DECIMAL.fullmatch(text) else sum(terms)
    if not terms or not 0 <= value <= most:
        raise InputError(f"{text} is not between $0 and ${most:x}")
    return value


def _term(c64: C64, word: str) -> int:
    """A label such as `add` wins over the number that it spells."""
    name = word.removeprefix(".")
    is_label = c64.symbol_table.has(name) or c64.symbol_table.is_c_function(name)
    if not is_label and re.fullmatch(r"[0-9a-fA-F]+", word):
        return parse_number(f"${word}")
    return c64.address_of(name)


def read_data(c64: C64, words: Sequence[str], *, wild: bool = False) -> list[int | None]:
    """Bytes and "quoted text". If `wild`, `xx` stands for any byte, and gives None."""
    data: list[int | None] = []
    for word in words:
        if word.startswith('"') and word.isascii():
            data += word.strip('"').encode()
        else:
            data.append(None if wild and word.lower() == "xx" else read_value(c64, word, 0xFF))
    if not data:
        raise InputError("give at least one byte")
    return data
