"""What a program says about its own memory: which bytes belong to which name."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import roms
from asm import Program, SourceLine
from asm.basic import BASIC_LINE, basic_lines
from asm.disassembler import decode
from asm.opcodes import LEAVING
from asm.program import ADDRESS_SPACE
from emulator.media.romset import KERNAL_CALLS

Kind = Literal[
    "code", "data", "variables", "screen", "font", "sprites", "bitmap", "stack", "system", "unknown"
]

ZERO_PAGE = range(0x100)
_KERNAL_PAGES = range(0x100, 0x334)
_IO = range(0xD000, 0xE000)
# The VIC's, the SID's, the colours, the CIAs', and the first of each of a cartridge's two pages
_REGISTERS = {
    0xD000: 0x31,
    0xD400: 0x1D,
    0xD800: 0x400,
    0xDC00: 16,
    0xDD00: 16,
    0xDE00: 3,
    0xDF00: 11,
}
_NOT_RAM = frozenset(KERNAL_CALLS.values()).union(
    *(range(start, start + size) for start, size in _REGISTERS.items())
)
_NAME = re.compile(r"(?<![\w$.@])[A-Za-z_]\w*")
_LINKER_SYMBOL = re.compile(r"__\w+__")  # ld65 lists sizes among its labels


class Claim(NamedTuple):
    name: str
    kind: Kind
    addresses: range


def linked_claims(program: Program, written: bytes) -> Iterator[Claim]:
    """The linker's parts. Variables come first, for cc65 lays them over its start-up code."""
    for part in sorted(program.parts, key=lambda part: part.kind != "reserved"):
        if part.kind == "room":
            continue
        kind: Kind = "variables" if part.kind == "reserved" else part.kind
        here = slice(part.addresses.start, part.addresses.stop)
        if kind == "variables" and here.start in _IO and not any(written[here]):
            continue  # names for the chips' registers
        yield Claim(part.name, kind, part.addresses)


def _first_labels(program: Program) -> dict[int, str]:
    """One label for each labelled address. `table_end` gives way to what starts there."""
    labels: dict[int, str] = {}
    for name, address in program.labels.items():
        vacant = address not in labels or labels[address].lower().endswith("_end")
        if vacant and not _LINKER_SYMBOL.fullmatch(name):
            labels[address] = name
    return labels


def ram_labels(program: Program, executed: bytes) -> dict[int, str]:
    """A label file also names chips and the KERNAL's calls, which is not the RAM beneath them."""
    labels = _first_labels(program)
    return {at: name for at, name in labels.items() if executed[at] or at not in _NOT_RAM}


def assembled_claims(program: Program, ram: bytes) -> Iterator[Claim]:
    """A source's bytes: a claim for each table, variable, routine, or included file of code."""
    labels = _first_labels(program)
    statements = sorted(program.source_map.items())
    code_files = _short_names({_file_of(line) for _, line in statements if line.kind == "code"})
    name, file, end, falls_through = "", "", -1, False
    basic = basic_lines(program.origin, program.data, program.entry)
    kind: Kind = "data"
    for address, line in statements:
        label = labels.get(address)
        if line.kind == "code":
            moved = kind != "code" or _file_of(line) != file or address != end
            if len(code_files) > 1 and moved:
                name = code_files[_file_of(line)]
            elif len(code_files) == 1 and (moved or (label and not falls_through)):
                name = label or f"code at ${address:04X}"
            kind, file = "code", _file_of(line)
            falls_through = decode(ram.__getitem__, address).opcode.mnemonic not in LEAVING
        elif label or address != end or (name == BASIC_LINE and address not in basic):
            kind = "variables" if line.kind == "reserved" else "data"
            name = label or (BASIC_LINE if address in basic else f"{kind} at ${address:04X}")
        end = address + line.size
        yield Claim(name, kind, range(address, end))


def declared_claims(program: Program) -> Iterator[Claim]:
    """Room outside the loaded bytes: a label `name` with a constant `name_size`."""
    for name, address in program.labels.items():
        size = program.symbols.get(f"{name}_size", 0)
        if size > 0 and address not in _IO and f"{name}_size" not in program.labels:
            yield Claim(name, "variables", range(address, min(address + size, ADDRESS_SPACE)))


def likely_addresses(program: Program, ram: bytes, executed: bytes) -> dict[int, str]:
    """Names without a size. Most sources write `pointer = $fb`, which could be any number, so a
    small one counts only if an instruction uses it as an address. An empty name only ends the one
    before it."""
    names = {
        value: name
        for name, value in program.symbols.items()
        if _KERNAL_PAGES.stop <= value < ADDRESS_SPACE and not _LINKER_SYMBOL.fullmatch(name)
    }
    for address, line in program.source_map.items():
        target = decode(ram.__getitem__, address).target if line.kind == "code" else None
        if target is not None and target in ZERO_PAGE:
            for name in _NAME.findall(line.text.partition(";")[0]):
                if program.symbols.get(name) in (target, target - 1):
                    names[program.symbols[name]] = name
    kernal = roms.build("kernal").symbols
    names |= _first_labels(program)
    if not (program.source_map or program.parts):  # its constants cannot be told from its labels
        rivals = Counter(at for at in program.labels.values() if at in ZERO_PAGE)
        names |= {address: "" for address, count in rivals.items() if count > 1}
    return {
        address: name
        for address, name in names.items()
        if kernal.get(name) != address and (executed[address] or address not in _NOT_RAM)
    }


def _file_of(line: SourceLine) -> str:
    """A macro's code belongs where it is called."""
    return line.called_from[0] if line.called_from else line.file


def _short_names(files: set[str]) -> dict[str, str]:
    """Each file's path from the folder that holds them all."""
    paths = {file: Path(os.path.realpath(file)) for file in files}
    top = os.path.commonpath([path.parent for path in paths.values()]) if paths else ""
    return {file: path.relative_to(top).as_posix() for file, path in paths.items()}
