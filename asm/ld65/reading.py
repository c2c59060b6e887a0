"""Giving a program the names, parts and source lines that ld65's files hold."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from asm.ld65.debug_file import is_debug_file, parse_debug_file
from asm.ld65.link import STACK_POINTER_NAMES, Link, Name, Span, Statement
from asm.ld65.map_file import is_map_file, parse_map_file
from asm.ld65.names import flattened
from asm.ld65.parts import Bytes, parts_of
from asm.ld65.placing import Placed, place
from asm.ld65.prototypes import declarations_in, prototypes_in
from asm.names import Names, read_label_text
from asm.opcodes import LEAVING, OPCODES
from asm.program import Kind, Part, Program, SourceLine
from asm.sources import Sources
from matchbox64_common.errors import InputError

NAME = "ld65's file"
RUNTIME_ZERO_PAGE = 26  # bytes, with the stack pointer first

_DIRECTIVE = re.compile(r"\s*(?:[\w@]*:\s*)?\.")
_JUMPS = (0x20, 0x4C)  # JSR and JMP


def recognises(text: str) -> bool:
    return is_debug_file(text) or is_map_file(text)


def label_files(text: str, path: Path) -> list[Path]:
    return []


def names_in(text: str, path: Path, scoped: Mapping[str, int]) -> Names:
    return flattened(_both(text, path).names)[0]


def described(program: Program, text: str, path: Path, scoped: Mapping[str, int]) -> Program | None:
    link = _both(text, path)
    if (segments := place(link, program)) is None:
        return None
    return _Description(program, link, segments, Sources(path, link.source_sizes)).program()


def _parsed(text: str) -> Link:
    return parse_debug_file(text) if is_debug_file(text) else parse_map_file(text)


def _both(text: str, path: Path) -> Link:
    """Each file has what the other lacks, so the other is read too if it lies beside this one."""
    link, is_debug = _parsed(text), is_debug_file(text)
    beside = path.with_suffix(".map" if is_debug else ".dbg")
    with suppress(InputError, ValueError):
        other_text = read_label_text(beside) if beside.is_file() else ""
        if is_map_file(other_text) if is_debug else is_debug_file(other_text):
            other = _parsed(other_text)
            if other.layout == link.layout:
                return _merged(link, other) if is_debug else _merged(other, link)
    return link


def _merged(debug: Link, mapped: Link) -> Link:
    known = {(each.name, each.value) for each in debug.names if not each.scopes}
    exports = [each for each in mapped.names if (each.name, each.value) not in known]
    public = {each[:2] for each in mapped.names}
    own = [x._replace(is_exported=x[:2] in public and not x.scopes) for x in debug.names]
    return replace(debug, modules=mapped.modules, names=exports + own)


def _by_segment(spans: list[tuple[Any, Span]]) -> defaultdict[str, list[tuple[Any, Span]]]:
    grouped = defaultdict(list)
    for each in spans:
        grouped[each[1].segment].append(each)
    return grouped


class _Description:
    def __init__(
        self, program: Program, link: Link, segments: dict[str, Placed], sources: Sources
    ) -> None:
        self._program, self._link, self._segments, self._sources = program, link, segments, sources
        self._statements = [each for each in link.statements if each.span.segment in segments]

    def program(self) -> Program:
        names, called = flattened([*self._inferred_names(), *self._link.names])
        made = [self._made_by(statement) for statement in self._statements]
        return replace(
            names.given_to(self._program),
            source_map=self._source_map(made),
            parts=self._parts(made, called),
            prototypes=self._prototypes(called),
        )

    def _bytes_of(self, statement: Statement) -> bytes:
        span = statement.span
        stored = self._segments[span.segment].stored
        start = -1 if stored is None else stored + span.start - self._program.origin
        return self._program.data[start : start + span.size] if start >= 0 else b""

    def _made_by(self, statement: Statement) -> Bytes:
        """ca65 marks the bytes of `.byte` and its kin as data, but not those of `.res`."""
        data, line = self._bytes_of(statement), statement.line
        if not data:
            return Bytes(statement.span, "reserved", False)
        opcode = OPCODES[data[0]]
        text = self._sources.text(*line) if line and statement.assembly else ""
        is_directive = _DIRECTIVE.match(text) if text else opcode.mnemonic == "brk"
        is_code = opcode.size == len(data) and not (statement.is_data or is_directive)
        # The compiler's long branches skip a JMP.
        is_code |= not statement.assembly and self._segments[statement.span.segment].kind == "code"
        kind: Kind = "code" if is_code else "data"
        return Bytes(statement.span, kind, opcode.mnemonic in LEAVING)

    def _inferred_names(self) -> list[Name]:
        """A debug file gives the library's names no values, but the compiler's calls show them."""
        values = {}
        for statement in self._statements:
            data = self._bytes_of(statement)
            if statement.imported and len(data) == 3 and data[0] in _JUMPS:
                values[statement.imported] = int.from_bytes(data[1:], "little")
        known = {each.name for each in self._link.names if each.is_exported}
        zero_page = self._segments.get("ZEROPAGE")
        if self._link.has_c_runtime and zero_page and known.isdisjoint(STACK_POINTER_NAMES):
            values["sp"] = zero_page.addresses.stop - RUNTIME_ZERO_PAGE  # libraries are linked last
        names = (Name(name, value, True, is_exported=True) for name, value in values.items())
        return [name for name in names if name.name not in known]

    def _source_map(self, made: list[Bytes]) -> dict[int, SourceLine]:
        lines, sources = {}, self._sources
        ranked = sorted(zip(self._statements, made, strict=True), key=lambda x: x[1].kind == "code")
        for statement, (span, kind, _) in ranked:  # code last, for variables may lie over it
            addresses = self._segments[span.segment].addresses[span.start :][: span.size]
            if (line := statement.line) and addresses:
                call = statement.call and (sources.path(statement.call.file), statement.call.number)
                where = sources.path(line.file), line.number, sources.text(*line)
                lines[addresses.start] = SourceLine(*where, len(addresses), kind, call)
        return dict(sorted(lines.items()))

    def _parts(self, made: list[Bytes], called: dict[Name, str]) -> tuple[Part, ...]:
        parts, origin = [], self._program.origin
        labels: defaultdict[str | None, dict[int, str]] = defaultdict(dict)
        for each in self._link.unnamed:
            labels[each.segment or ""][each.value] = ""
        for name, full in called.items():
            if name.is_label and name.module:
                labels[name.segment][name.value] = full
        anywhere = labels[None]
        modules, procedures = _by_segment(self._link.modules), _by_segment(self._link.procedures)
        statements = _by_segment([(each, each.span) for each in made])
        for segment in self._segments.values():
            own = {at: anywhere[at] for at in segment.addresses if at in anywhere}
            own |= labels[segment.name]
            owners = modules[segment.name], procedures[segment.name]
            # The load address is in the file, and not in memory.
            first = origin if segment.stored == segment.addresses.start else 0
            for part in parts_of(
                segment, *owners, [each for each, _ in statements[segment.name]], own
            ):
                if addresses := range(max(first, part.addresses.start), part.addresses.stop):
                    parts.append(part._replace(addresses=addresses))
            if segment.stored is not None and segment.stored != segment.addresses.start:
                copy = range(segment.stored, segment.stored + len(segment.addresses))
                parts.append(Part(f"{segment.name} as loaded", "data", copy, segment.name, ""))
        return tuple(sorted(parts, key=lambda part: part.addresses.start))

    def _prototypes(self, called: dict[Name, str]) -> dict[int, str]:
        """A function's own module has the last word."""
        read = cache(lambda file: declarations_in("\n".join(self._sources.lines(file))))
        by_module = {
            module: prototypes_in(read(file) for file in files if file.lower()[-2:] in (".c", ".h"))
            for module, files in self._link.c_files.items()
        }
        declared = {name: text for each in by_module.values() for name, text in each.items()}
        return {
            name.value: text
            for name in called
            if name.name.startswith("_") and not name.scopes
            if (text := by_module.get(name.module, declared).get(name.name[1:]))
        }
