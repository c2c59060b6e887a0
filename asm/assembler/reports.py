"""The files that ACME writes: the program, two kinds of symbol list, and a listing."""

import re
from collections import defaultdict
from collections.abc import Iterator

from asm.assembler.source import SourceFile, readable
from asm.assembler.state import State
from asm.assembler.symbols import Symbol
from asm.assembler.values import FORCE_16, FORCE_24, LATE, Number
from asm.program import Program

_POSTFIXES = {FORCE_16: "+2", FORCE_24: "+3"}
_BYTES_LISTED = 8
_SYMBOL_LINE = re.compile(rb"\t\S+\t= \S+(\t; \?)?(\t; unused)?")
_32_BITS = 0xFFFFFFFF


def program_file(program: Program, file_format: str) -> bytes:
    origin = (program.origin if program.data else 0).to_bytes(2, "little")
    length = (len(program.data) & 0xFFFF).to_bytes(2, "little")
    return {"plain": b"", "cbm": origin, "apple": origin + length}[file_format] + program.data


def _numbers(state: State) -> Iterator[tuple[str, Symbol, Number]]:
    for name, symbol in sorted(state.symbols.globals().items()):
        if isinstance(symbol.value, Number) and symbol.value.value is not None:
            yield name, symbol, symbol.value


def symbol_list(state: State) -> str:
    """Source that defines every global number, so that another program can include it."""
    lines = []
    for name, symbol, number in _numbers(state):
        value = number.value
        text = f"${value & _32_BITS:x}" if isinstance(value, int) else f"{value:.30f}"
        remarks = "\t; ?" * bool(number.flags & LATE) + "\t; unused" * (not symbol.was_read)
        lines.append(f"\t{name}{_POSTFIXES.get(number.force, '')}\t= {text}{remarks}\n")
    return "".join(lines)


def is_symbol_list(content: bytes) -> bool:
    """Whether it is as `symbol_list` writes one, though it may be named like a source."""
    return all(map(_SYMBOL_LINE.fullmatch, content.splitlines()))


def vice_labels(state: State) -> str:
    """Addresses come last, for VICE shows the last name that it was given for a value."""
    ranked = sorted(_numbers(state), key=lambda each: (each[2].addresses == 1, each[1].was_read))
    return "".join(
        f"al C:{number.value & _32_BITS:04x} .{name}\n"
        for name, _, number in ranked
        if isinstance(number.value, int)
    )


def listing(state: State) -> str:
    """Each line beside its address and its first bytes. A macro's bytes stand at the call."""
    addresses: dict[tuple[SourceFile, int], int] = {}
    data: defaultdict[tuple[SourceFile, int], bytearray] = defaultdict(bytearray)
    for piece in state.output.pieces:
        statement = piece.outermost
        key = statement.file, statement.line
        addresses.setdefault(key, piece.pc)
        if piece.kind != "reserved" and len(data[key]) <= _BYTES_LISTED:
            data[key] += state.output.memory[piece.address : piece.address + piece.size]
    lines = []
    for file in state.includes.sources.values():
        lines += ["", f"; ******** Source: {file.name}"]
        for number, text in enumerate(file.lines, 1):
            key = file, number
            shown = f"{addresses[key]:04x} {_first_bytes(data[key])}" if key in addresses else ""
            lines.append(f"{number:6}  {shown:24}{readable(text)}")
    return "\n".join(lines) + "\n"


def _first_bytes(data: bytearray) -> str:
    return data.hex() if len(data) <= _BYTES_LISTED else f"{data[: _BYTES_LISTED - 1].hex()}..."
