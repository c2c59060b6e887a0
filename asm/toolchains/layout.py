"""From an assembler's statements and labels to a program's parts and source lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import prod
from typing import NamedTuple

from asm.basic import BASIC_LINE, basic_lines
from asm.names import Names, names_of, whole_number
from asm.opcodes import LEAVING, OPCODES
from asm.program import ADDRESS_SPACE, Part, Program, SourceLine

_SHORTEST_FILL = 16  # a gap that is not zeros has to be this long to pass for padding
_LONGEST_AMOUNT = 200
_SCOPE = re.compile(r"[.:]")


class Statement(NamedTuple):
    """It runs at `address`, and the file holds it at `stored`. `block` is its segment's name."""

    address: int
    stored: int
    source: SourceLine
    block: str = ""


class Definition(NamedTuple):
    name: str
    value: int
    is_label: bool


def bytes_at(program: Program, addresses: range) -> bytes:
    """Nothing, unless the program holds them all."""
    if not program.origin <= addresses.start <= addresses.stop <= program.end:
        return b""
    return program.data[addresses.start - program.origin : addresses.stop - program.origin]


def amount(text: str, symbols: Mapping[str, int]) -> int | None:
    """The count in a `.fill`, if it is no more than sums and products of what is known."""
    total = 0
    for term in text[:_LONGEST_AMOUNT].replace("-", "+-1*").split("+"):
        factors = [
            symbols.get(each, whole_number(each)) for each in map(str.strip, term.split("*"))
        ]
        if None in factors:
            return None
        total += prod(each or 0 for each in factors)
    return max(0, min(total, ADDRESS_SPACE))


def account_for(program: Program, pieces: Iterable[range]) -> bool:
    """Whether there are some, and the program has only padding besides."""
    end, gaps = program.origin, []
    for piece in sorted(filter(None, pieces), key=lambda piece: piece.start):
        gaps.append(bytes_at(program, range(end, piece.start)))
        end = max(end, piece.stop)
    gaps.append(bytes_at(program, range(end, program.end)))
    return end > program.origin and all(
        not any(gap) or (len(gap) >= _SHORTEST_FILL and len(set(gap)) == 1) for gap in gaps
    )


def names_from(definitions: list[Definition], scoped: Mapping[str, int]) -> Names:
    """`scoped` are those of a label file, which has the scopes that these have lost."""
    full = {(_SCOPE.split(name)[-1], value): name for name, value in scoped.items()}
    values: dict[str, dict[int, None]] = {}
    labels, defined = set(), {each[:2] for each in definitions}
    for name, value, is_label in definitions:
        known = full.get((name, value))
        if known or (name, scoped.get(name)) not in defined:  # else a scope's, hidden by a global
            values.setdefault(known or name, {})[value] = None
            labels |= {known or name} if is_label else set()
    return names_of(values, labels)


def laid_out(program: Program, statements: list[Statement], names: Names) -> Program:
    """Of statements that run at one address, the one that is stored there has it."""
    taken, placed = bytearray(ADDRESS_SPACE), []
    for each in sorted(
        statements, key=lambda x: (x.source.kind == "reserved", x.stored != x.address)
    ):
        here = slice(each.address, each.address + each.source.size)
        if (
            0 <= here.start < here.stop <= ADDRESS_SPACE
            and taken.find(1, here.start, here.stop) < 0
        ):
            taken[here] = b"\1" * each.source.size
            placed.append(each)
    placed.sort(key=lambda each: each.address)
    labels = {address: name for name, address in names.labels.items()}
    parts = [*_parts(program, placed, labels), *_stored_copies(statements, labels)]
    return replace(
        names.given_to(program),
        source_map={each.address: each.source for each in placed},
        parts=tuple(sorted(parts, key=lambda part: part.addresses.start)),
    )


def _parts(program: Program, statements: list[Statement], labels: dict[int, str]) -> list[Part]:
    """A routine has the labels that it falls into, and those in its own scope."""
    basic = basic_lines(program.origin, program.data, program.entry)
    parts: list[Part] = []
    falls = False
    for address, stored, source, block in statements:
        label, kind, start = labels.get(address), source.kind, address
        name = BASIC_LINE if kind == "data" and address in basic else label
        last = parts[-1] if parts else None
        if last and (last.addresses.stop, last.kind, last.segment) == (address, kind, block):
            is_inner = label and _SCOPE.match(label.removeprefix(last.name))
            goes_on = name == last.name or (name is None and last.name != BASIC_LINE)
            if goes_on or (kind == "code" and (falls or is_inner)):
                name, start = last.name, parts.pop().addresses.start
        name = name or block or f"{kind} at ${address:04X}"
        parts.append(Part(name, kind, range(start, address + source.size), block, block or name))
        opcode = bytes_at(program, range(stored, stored + 1))
        falls = bool(opcode) and OPCODES[opcode[0]].mnemonic not in LEAVING
    return parts


def _stored_copies(statements: list[Statement], labels: dict[int, str]) -> Iterator[Part]:
    moved = [each for each in statements if each.source.kind != "reserved"]
    runs: list[tuple[Statement, int]] = []
    for each in sorted((x for x in moved if x.stored != x.address), key=lambda x: x.stored):
        first = runs.pop()[0] if runs and runs[-1][1] == each.stored else each
        runs.append((first, each.stored + each.source.size))
    for first, stop in runs:
        moved_name = labels.get(first.address) or f"${first.address:04X}"
        name = labels.get(first.stored) or f"{moved_name} as loaded"
        yield Part(name, "data", range(first.stored, stop), first.block, first.block or name)
