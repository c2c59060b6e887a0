"""Reading the file of `ld65 --dbgfile`: a record a line, which refer to one another by number."""

import re
from collections import defaultdict
from collections.abc import Iterator

from asm.ld65.link import (
    STACK_POINTER_NAMES,
    Line,
    Link,
    Name,
    Segment,
    Span,
    Statement,
    is_compilers_label,
    painted,
)
from asm.sources import base_name

Record = dict[str, str]

_VERSION = re.compile(r"\s*version\s+major=([0-9]+),")
_FIELD = re.compile(r'(?<!\w)(\w++)=(?:"([^"]*)"|([^,\s]*))')
_ASSEMBLY, _C, _MACRO = "0", "1", "2"  # the types of a line
_COUNTED = ("mod", "scope", "seg", "span", "sym")
_DEEPEST_SCOPE = 100
_LONGEST_SCOPE_NAME = 200


def is_debug_file(text: str) -> bool:
    return bool(_VERSION.match(text))


def parse_debug_file(text: str) -> Link:
    """Raises `ValueError` if it is damaged."""
    version = _VERSION.match(text)
    if not version or version[1] != "2":
        raise ValueError("only version 2 of the format is known, which cc65 has written since 2.14")
    try:
        return _Reader(text).link
    except KeyError as error:
        raise ValueError(f"a record lacks, or refers to a missing, {error}") from None


def _numbers(record: Record, key: str) -> list[str]:
    return record[key].split("+") if key in record else []


def _scope_name(record: Record) -> str:
    """It is repeated in every name within."""
    return record["name"][:_LONGEST_SCOPE_NAME]


class _Reader:
    def __init__(self, text: str) -> None:
        self._tables: defaultdict[str, dict[str, Record]] = defaultdict(dict)
        for line in filter(str.strip, text.split("\n")):
            kind = line.split(None, 1)[0]
            if kind != "line" or "span=" in line:  # most lines give no bytes
                record = {key: quoted or bare for key, quoted, bare in _FIELD.findall(line)}
                self._tables[kind][record.get("id", "")] = record
        for kind in _COUNTED:
            if len(self._tables[kind]) < int(self._tables["info"][""][kind]):
                raise ValueError("it is cut short")
        self._modules = {key: base_name(each["name"]) for key, each in self._tables["mod"].items()}
        self._compiled = {
            self._tables["scope"][each["scope"]]["mod"]
            for each in self._tables["sym"].values()
            if each["name"] in STACK_POINTER_NAMES and each["type"] == "imp"
        }
        self.link = Link(has_c_runtime="zeropage.o" in self._modules.values())
        self._read_segments()
        self._read_scopes()
        self._read_names()
        self._read_statements()

    def _read_segments(self) -> None:
        for each in self._tables["seg"].values():
            place = int(each["start"], 0), int(each["size"], 0)
            output = each.get("oname"), int(each.get("ooffs", 0))
            if min(*place, output[1]) < 0:
                raise ValueError(f"the segment {each['name']} has a negative address or size")
            self.link.segments[each["name"]] = Segment(each["name"], *place, *output)

    def _spans(self, record: Record) -> Iterator[tuple[str, Span]]:
        for key in _numbers(record, "span"):
            each = self._tables["span"][key]
            segment = self._tables["seg"][each["seg"]]["name"]
            if self.link.holds(span := Span(segment, int(each["start"]), int(each["size"]))):
                yield key, span

    def _path(self, scope: Record) -> tuple[str, ...]:
        names: list[str] = []
        while "parent" in scope:
            if len(names) > _DEEPEST_SCOPE:
                raise ValueError(f"its scopes are more than {_DEEPEST_SCOPE} deep")
            names.append(_scope_name(scope))
            scope = self._tables["scope"][scope["parent"]]
        return tuple(reversed(names))

    def _read_scopes(self) -> None:
        for scope in self._tables["scope"].values():
            spans = [span for _, span in self._spans(scope)]
            if "parent" not in scope:
                self.link.modules += [(self._modules[scope["mod"]], span) for span in spans]
            elif "sym" in scope:
                self.link.procedures += [("::".join(self._path(scope)), span) for span in spans]

    def _read_names(self) -> None:
        symbols = self._tables["sym"]
        exported = {each.get("exp") for each in symbols.values()}
        for number, each in symbols.items():
            if "val" not in each:
                continue
            owner = symbols[each["parent"]] if "parent" in each else each  # of a cheap local
            scope = self._tables["scope"][owner["scope"]]
            name = Name(
                each["name"],
                int(each["val"], 0),
                each["type"] == "lab",
                self._modules[scope["mod"]],
                self._path(scope) + (() if owner is each else (_scope_name(owner),)),
                self._tables["seg"][each["seg"]]["name"] if "seg" in each else None,
                is_exported=number in exported,
            )
            if scope["mod"] in self._compiled and is_compilers_label(name.name):
                self.link.unnamed.append(name)
            elif "-" not in name.name:  # a macro's local
                self.link.names.append(name)

    def _read_statements(self) -> None:
        """Each statement has a line of assembly, and may lie within lines of C or of macros."""
        files, lines = self._tables["file"], self._tables["line"]
        imports = {
            line: each["name"]
            for each in self._tables["sym"].values()
            if each["type"] == "imp" and "exp" not in each
            for line in _numbers(each, "ref")
        }
        covering: defaultdict[tuple[str, str], list[tuple[Line, Span]]] = defaultdict(list)
        innermost: dict[tuple[str, int], tuple[tuple[int, int], str, Span, Line, Record]] = {}
        c_modules = set()
        for record in lines.values():
            file, kind = files[record["file"]], record.get("type", _ASSEMBLY)
            line = Line(file["name"], int(record["line"]))
            self.link.source_sizes[line.file] = int(file["size"])
            if kind == _C:
                c_modules.update(_numbers(file, "mod"))
            for key, span in self._spans(record):
                covering[kind, span.segment].append((line, span))
                if kind in (_ASSEMBLY, _MACRO):
                    rank = span.size, -int(record.get("count", 0))
                    if span[:2] not in innermost or rank < innermost[span[:2]][0]:
                        innermost[span[:2]] = rank, key, span, line, record
        for file in files.values():
            for module in c_modules.intersection(_numbers(file, "mod")):
                self.link.c_files.setdefault(self._modules[module], []).append(file["name"])
        generated = {files[self._tables["mod"][module]["file"]]["name"] for module in c_modules}
        starts = defaultdict(list)
        for segment, start in sorted(innermost):
            starts[segment].append(start)
        in_c, written = (
            {
                (segment, start): line
                for segment, offsets in starts.items()
                for start, line in painted(covering[kind, segment], offsets).items()
            }
            for kind in (_C, _ASSEMBLY)
        )
        for place, (_, key, span, line, record) in sorted(innermost.items()):
            is_data, outer = "type" in self._tables["span"][key], written.get(place, line)
            if outer.file in generated:
                imported = imports.get(record["id"])
                statement = Statement(span, is_data, in_c.get(place), None, False, imported)
            else:
                statement = Statement(span, is_data, line, outer if outer != line else None)
            self.link.statements.append(statement)
