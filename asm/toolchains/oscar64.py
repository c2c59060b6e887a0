"""Reading Oscar64's .map, which has the objects and sections, and its .dbj, which has the lines."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from asm.basic import BASIC_LINE, basic_lines
from asm.names import Names, names_of, read_label_text
from asm.opcodes import OPCODES
from asm.program import ADDRESS_SPACE, Part, PartKind, Program, SourceLine
from asm.sources import Sources
from asm.toolchains import layout
from matchbox64_common.errors import InputError

NAME = "Oscar64's file"

_MAP = re.compile(r"\s*sections\n[0-9a-f]{4,8} - ")
_DEBUG = re.compile(r'\s*\{\s*"memory"\s*:')
_RANGE = r"(?P<start>[0-9a-f]{4,8}) - (?P<end>[0-9a-f]{4,8}) : "
_SECTION = re.compile(rf"^{_RANGE}(?P<type>[A-Z_]+), (?P<name>.+)$", re.M)
_OBJECT = re.compile(
    rf"^(?:(?P<bank>[0-9a-f]{{2}}):|--:)?{_RANGE}(?P<name>.+), (?P<type>[A-Z_]++):(?P<section>.+)$",
    re.M,
)
_UNSTORED = ("BSS", "SSTACK", "ZEROPAGE")
_DISPATCH_TABLE = 256  # of the byte code's interpreter, which is listed with no size
_ROOMS = {"STACK": "C stack", "HEAP": "heap"}


class _Object(NamedTuple):
    """Or a section. A constant that the compiler made has no name."""

    name: str
    addresses: range
    type: str
    section: str = ""
    is_banked: bool = False


class _Line(NamedTuple):
    file: str
    number: int


class _Function(NamedTuple):
    """From each address in `lines` the code is of that line, and then of the calls that inlined it.

    Oscar64 gives none to the branches that end a line's code, or to a function's first bytes.
    """

    addresses: range
    heading: _Line
    lines: dict[int, list[_Line]]


@dataclass
class _Build:
    objects: list[_Object]
    sections: list[_Object] = field(default_factory=list)
    functions: list[_Function] = field(default_factory=list)
    library: str = ""  # its folder

    @property
    def named(self) -> set[tuple[str, range]]:
        return {each[:2] for each in self.objects if each.name and each.addresses}

    def is_own(self, line: _Line) -> bool:
        return not (self.library and line.file.startswith(self.library))


def recognises(text: str) -> bool:
    return bool(_MAP.match(text) or _DEBUG.match(text))


def label_files(text: str, path: Path) -> list[Path]:
    return []


def names_in(text: str, path: Path, scoped: Mapping[str, int]) -> Names:
    return _names(_both(text, path))


def described(program: Program, text: str, path: Path, scoped: Mapping[str, int]) -> Program | None:
    build = _both(text, path)
    parts = list(_parts(build, program))
    stored = [each.addresses for each in parts if each.kind in ("code", "data")]
    inside = [each for each in stored if program.origin <= each.start < program.end]
    if any(each.stop > program.end for each in inside) or not layout.account_for(program, inside):
        return None
    return replace(
        _names(build).given_to(program),
        parts=tuple(sorted(parts, key=lambda part: part.addresses.start)),
        source_map=_source_map(build, program, Sources(path)),
    )


def _both(text: str, path: Path) -> _Build:
    """Each file has what the other lacks, so the other is read too if it lies beside this one."""
    is_map = bool(_MAP.match(text))
    build = _map(text) if is_map else _debug(text)
    beside = path.with_suffix(".dbj" if is_map else ".map")
    with suppress(InputError, ValueError):
        if beside.is_file():
            other = (_debug if is_map else _map)(read_label_text(beside))
            mapped, debug = (build, other) if is_map else (other, build)
            if mapped.named == debug.named:
                return replace(debug, objects=mapped.objects, sections=mapped.sections)
    return build


def _map(text: str) -> _Build:
    sections, found, objects = text.partition("\nobjects\n")
    if not found:
        raise ValueError("it lacks its list of objects")

    def read(row: re.Match[str], *more: Any) -> _Object:
        addresses = range(int(row["start"], 16), int(row["end"], 16))
        return _Object(row["name"].strip("*"), addresses, row["type"], *more)

    return _Build(
        [read(row, row["section"], bool(row["bank"])) for row in _OBJECT.finditer(objects)],
        [read(row) for row in _SECTION.finditer(sections)],
    )


def _debug(text: str) -> _Build:
    """It writes a path as it is, so a backslash is no escape."""

    def span(record: dict[str, Any]) -> range:
        return range(record["start"], record["end"])

    def line(record: dict[str, Any]) -> _Line:
        return _Line(str(record["source"]), int(record["line"]))

    def function(record: dict[str, Any]) -> _Function:
        lines: dict[int, list[_Line]] = {}
        for each in filter(span, record.get("origins") or record["lines"]):
            lines.setdefault(each["start"], []).append(line(each))
        return _Function(span(record), line(record), lines)

    try:
        content = json.loads(text.replace("\\", "/"), strict=False)
        objects = [_Object(str(x["name"]), span(x), str(x["type"])) for x in content["memory"]]
        files = [str(each.get("source")) for each in content["memory"]]
        library = next((file[: -len("crt.c")] for file in files if file.endswith("/crt.c")), "")
        functions = [function(each) for each in content["functions"] if each["lines"]]
        return _Build(objects, [], functions, library)
    except (KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError(f"a record is not as Oscar64 writes it: {error}") from None


def _names(build: _Build) -> Names:
    """Static functions and local arrays may share a name."""
    values: dict[str, dict[int, None]] = {}
    for each in build.objects:
        values.setdefault(each.name, {})[each.addresses.start] = None
    values.pop("", None)
    return names_of(values, {each.name for each in build.objects if each.addresses})


def _parts(build: _Build, program: Program) -> Iterator[Part]:
    """The locals of functions that never run together share their bytes."""
    sections, types = set(build.sections), {each.name: each.type for each in build.sections}
    basic = basic_lines(program.origin, program.data, program.entry)
    if basic:
        yield Part(BASIC_LINE, "data", basic, "startup", "")
    for each in [*build.objects, *build.sections]:
        start, stop = each.addresses.start, each.addresses.stop
        if each.type == "RUNTIME":
            stop = start + _DISPATCH_TABLE
        addresses = range(basic.stop if start in basic else start, stop)
        if each.is_banked or not 0 <= addresses.start < stop <= ADDRESS_SPACE:
            continue
        is_loaded = (
            program.origin <= start < program.end and types.get(each.section) not in _UNSTORED
        )
        is_code = each.type == "NATIVE_CODE"
        kind: PartKind = "code" if is_code else "data" if is_loaded else "reserved"
        if each not in sections:
            name = each.name or f"other {each.section or 'data'}"
            name = "start-up code" if start in basic else name  # its label is on the BASIC line
            yield Part(name, kind, addresses, each.section, name)
        elif each.type == "SSTACK" and "@" in each.name:
            yield Part(each.name, "reserved", addresses, each.name, each.name)
        elif each.type in _ROOMS:
            yield Part(_ROOMS[each.type], "room", addresses, each.name, "")


def _source_map(build: _Build, program: Program, sources: Sources) -> dict[int, SourceLine]:
    """The library's code has no line, unless it is inlined, when it has that of its call."""
    found: dict[int, SourceLine] = {}
    seen: set[int] = set()
    for addresses, heading, lines in build.functions:
        address, chain = addresses.start, [heading]
        while program.origin <= address < min(addresses.stop, program.end) and address not in seen:
            seen.add(address)
            if address in lines or address == addresses.start:
                chain = [x for x in lines.get(address, chain) if build.is_own(x)]
            size = OPCODES[program.data[address - program.origin]].size
            size = next((n for n in range(1, size) if address + n in lines), size)  # past a table
            if chain:
                call = (sources.path(chain[-1].file), chain[-1].number) if chain[1:] else None
                where = sources.path(chain[0].file), chain[0].number, sources.text(*chain[0])
                found[address] = SourceLine(*where, size, "code", call)
            address += size
    return dict(sorted(found.items()))
