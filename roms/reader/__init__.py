"""The joystick reader as source for a user's program, made from demux.asm and the parts here."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from asm import assemble
from asm.dialects import DIALECTS, Dialect, Line, parse, write
from matchbox64_common.arguments import plain, require
from matchbox64_common.errors import InputError

__all__ = ["HELPERS", "ORIGIN_NOTE", "SYNTAXES", "ReaderSource", "export_reader"]

SYNTAXES = (*DIALECTS, "c")
HELPERS = ("pressed", "petscii")  # each needs those before it
ORIGIN_NOTE = "Written by `matchbox64 export demux`"

_FOLDER = Path(__file__).parent
_LICENCE = "Copyright (c) 2026 The matchbox64 contributors. SPDX-License-Identifier: MIT"
_VARIABLES_HEADING = " Workspace"
_HOMES = (range(0x0200, 0xD000), range(0xDE00, 0x10000))  # a cartridge can have RAM at $DE00
_ROW_BYTES = 8
_COMMENT_WIDTH = 96


@dataclass(frozen=True)
class ReaderSource:
    """`header` is for C only. `notes` is what its user should know."""

    syntax: str
    title: str
    text: str
    header: str | None
    notes: tuple[str, ...]


def export_reader(
    syntax: str = "acme", *, variables: int | str | None = None, helpers: Iterable[str] = ()
) -> ReaderSource:
    """The reader for an assembler, or for "c": a ca65 module with a cc65 driver, and a header.

    `variables` parts them from the code: an address, or for ca65 a segment's name.
    """
    require(variables, int | str | None, "variables")
    if syntax not in SYNTAXES:
        raise InputError(f"there is no syntax {syntax!r}; choose from {', '.join(SYNTAXES)}")
    if syntax == "c" and variables is not None:
        raise InputError("for C the variables are in BSS, which the linker's configuration places")
    dialect = DIALECTS["ca65" if syntax == "c" else syntax]
    chosen = _with_those_needed(helpers)
    sources = [_FOLDER.parent / "demux.asm", *(_FOLDER / f"{name}.asm" for name in chosen)]
    parts = [parse(_plain(source)) for source in sources]

    notes = []
    if syntax == "c":
        body = f"{_in_segment(parts, 'BSS', dialect)}\n{_read('driver.s')}"
    elif variables is None:
        body = _joined(parts, dialect)
    else:
        place, body = _apart(parts, plain(variables), dialect)
        clear = "demux_clear_results" + " and demux_clear_pressed" * bool(chosen)
        notes.append(
            f"Its {_variable_bytes(parts)} bytes of variables are {place}, so the code can be in "
            f"ROM. Call {clear} once, before the first poll."
        )
    if syntax == "ca65":
        body += f"\n{_exports(parts)}"
    if syntax == "kickassembler":
        notes.append("This follows KickAssembler's manual, but has not been run through it.")

    title = "cc65" if syntax == "c" else dialect.title
    origin = f"{ORIGIN_NOTE} for {title}."
    banner = write(_comments(origin, _LICENCE, *notes), dialect, "")
    header = f"/* {origin}\n * {_LICENCE}\n */\n\n{_read('demux.h')}" if syntax == "c" else None
    return ReaderSource(syntax, title, f"{banner}\n{body}", header, tuple(notes))


def _with_those_needed(helpers: Iterable[str]) -> tuple[str, ...]:
    count = 0
    for name in [helpers] if isinstance(helpers, str) else helpers:
        if name not in HELPERS:
            raise InputError(f"there is no helper {name!r}; choose from {', '.join(HELPERS)}")
        count = max(count, HELPERS.index(name) + 1)
    return HELPERS[:count]


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _plain(source: Path) -> str:
    """Its text with tables for macros, and without what only a build of it alone needs."""
    text = source.read_text(encoding="utf-8")
    includes = "".join(re.findall(r"^!source .*\n", text, re.MULTILINE))

    def table(call: re.Match[str]) -> str:
        data = assemble(f"{includes}* = 0\n{call[0]}", include_paths=[_FOLDER.parent]).data
        rows = (data[start : start + _ROW_BYTES] for start in range(0, len(data), _ROW_BYTES))
        return "\n".join(f" !byte {', '.join(f'${byte:02x}' for byte in row)}" for row in rows)

    text = re.sub(r"^ +\+\w+$", table, text, flags=re.MULTILINE)
    ours = re.compile(r"^(!source|!ifndef|; memory:)", re.MULTILINE)
    return "\n\n".join(paragraph for paragraph in text.split("\n\n") if not ours.search(paragraph))


def _comments(*paragraphs: str) -> list[Line]:
    rows = (row for paragraph in paragraphs for row in textwrap.wrap(paragraph, _COMMENT_WIDTH))
    return [Line(comment=f" {row}") for row in rows]


def _joined(parts: Iterable[list[Line]], dialect: Dialect) -> str:
    return "\n".join(write(part, dialect, "demux_") for part in parts)


def _exports(parts: list[list[Line]]) -> str:
    """These let ca65 take the file as a module, as well as by .include."""
    labels = (line.label for part in parts for line in part if line.label.startswith("demux_"))
    rows = textwrap.wrap(" ".join(labels), _COMMENT_WIDTH - 16)
    return "".join(f".export {', '.join(row.split())}\n" for row in rows)


def _sized(part: list[Line]) -> Iterator[tuple[Line, int]]:
    """Each line, with its bytes if it is a variable and otherwise 0."""
    among_variables = False
    for line in part:
        among_variables |= line.comment == _VARIABLES_HEADING
        if among_variables and line.operation == "!fill":
            yield line, int(line.operand.partition(",")[0])
        else:
            yield line, int(among_variables and line.operation == "!byte")


def _variable_bytes(parts: list[list[Line]]) -> int:
    return sum(size for part in parts for _, size in _sized(part))


def _apart(parts: list[list[Line]], variables: int | str, dialect: Dialect) -> tuple[str, str]:
    """Where the variables are, in words, and the source."""
    if isinstance(variables, int):
        return f"at ${variables:04X}", _at_address(parts, variables, dialect)
    if dialect is not DIALECTS["ca65"]:
        raise InputError(f"the variables need an address, not {variables!r}; segments are ca65's")
    if not re.fullmatch(r"[A-Za-z_]\w*", variables, re.ASCII) or variables == "ZEROPAGE":
        raise InputError(f"{variables!r} cannot be the variables' segment; try BSS")
    return f"in the segment {variables}", _in_segment(parts, variables, dialect)


def _at_address(parts: list[list[Line]], address: int, dialect: Dialect) -> str:
    total = _variable_bytes(parts)
    if not any(address in home and address + total - 1 in home for home in _HOMES):
        raise InputError(
            f"the {total} bytes of variables cannot start at ${address:04X}; "
            "they must lie within $0200-$CFFF or $DE00-$FFFF"
        )
    placed = [[Line("demux_variables", "=", f"${address:04x}")]]
    offset = 0
    for part in parts:
        placed.append([])
        for line, size in _sized(part):
            named = replace(line, operation="=", operand=f"demux_variables + {offset}")
            placed[-1].append(named if size else line)
            offset += size
    return _joined(placed, dialect)


def _in_segment(parts: list[list[Line]], segment: str, dialect: Dialect) -> str:
    texts = []
    heading = f";{_VARIABLES_HEADING}\n"
    for part in parts:
        lines = [
            replace(line, operation="!fill", operand=str(size)) if size else line
            for line, size in _sized(part)
        ]
        code, found, room = _joined([lines], dialect).partition(heading)
        moved = f'.pushseg\n.segment "{segment}"\n\n{heading}{room}\n.popseg\n'
        texts.append(code + moved if found else code)
    return "\n".join(texts)
