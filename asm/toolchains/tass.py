"""Reading the listing of `64tass -L`: each statement's bytes and text, in columns."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from asm.names import Names, whole_number
from asm.program import ADDRESS_SPACE, Kind, Program, SourceLine
from asm.sources import Sources, base_name
from asm.toolchains import layout
from asm.toolchains.layout import Definition, Statement
from asm.toolchains.tass_lines import MNEMONICS, Found, LineFinder

NAME = "64tass's listing"

_TITLE = re.compile(r"\s*; 64tass .*listing file\n(.*)")
_TAB_SIZE = re.compile(r"--tab-size[= ]([1-9][0-9]?)\b")
_LABELS_OPTION = re.compile(r" (?:-l ?|--labels[= ])(\S+)")
_FILE = re.compile(r";\*{6}  (?:Processing(?: input)?|Return to) file: (.*)")
_REPEATED = re.compile(r"\.\.\.repeated ([0-9]{1,5}) times")
_ADDRESS = re.compile(r"([.>])([0-9a-f]{4,8})\b")
_HEX = re.compile(r"[0-9a-f]{2}(?: [0-9a-f]{2})*(?!\S)")
_LABEL = re.compile(r"\s*([A-Za-z]\w*)(:?)")
_ROOM = re.compile(r"\.(fill|byte|char|word|sint|addr|rta|long|lint|dword|dint)\s+([^;]*)", re.I)
_WIDTHS = {"byte": 1, "char": 1, "long": 3, "lint": 3, "dword": 4, "dint": 4}


@dataclass
class _Row:
    """`number` is its line in the listing."""

    number: int
    file: str
    is_code: bool
    stored: int
    address: int
    data: bytearray
    text: str


class _Listing:
    def __init__(self, text: str) -> None:
        self.rows: list[_Row] = []
        self.definitions: list[Definition] = []
        self.files: list[str] = []
        if ";******  End of listing" not in text:
            raise ValueError("it is cut short")
        tabs = _TAB_SIZE.search(_command(text))
        self._columns: dict[str, int] = {}
        self._last = b""
        for number, line in enumerate(text.expandtabs(int(tabs[1]) if tabs else 8).split("\n"), 1):
            if not self._columns:
                if ";Offset" in line and ";Hex" in line:
                    self._columns = {each[1]: each.start() for each in re.finditer(r";(\w+)", line)}
            else:
                self._read(number, line)
        if not self._columns.keys() >= {"Offset", "Hex"}:
            raise ValueError("it lacks the headings of its columns")

    def _read(self, number: int, line: str) -> None:
        first = self._columns.get("Offset", 0)
        text = line[self._columns.get("Source", len(line)) :].rstrip()
        if row := _ADDRESS.match(line, first):
            self._add_row(number, line, row, text)
        elif file := _FILE.match(line, first):
            self.files.append(file[1].strip())
        elif line.startswith("=", first):
            name, value = _LABEL.match(text), whole_number(line[first + 1 :].split(" ")[0])
            if name and value is not None and ":=" not in text:
                self.definitions.append(Definition(name[1], value, False))
        elif line.startswith(";", first) and self.rows and (again := _REPEATED.search(line)):
            room = ADDRESS_SPACE - len(self.rows[-1].data)
            self.rows[-1].data += self._last * min(int(again[1]), room // (len(self._last) or 1))

    def _add_row(self, number: int, line: str, row: re.Match[str], text: str) -> None:
        column, stored = self._columns.get("Hex", 0), int(row[2], 16)
        counter = line[row.end() : column].strip()
        address = int(counter, 16) if counter else stored
        digits = _HEX.match(line, column)
        self._last = data = bytes.fromhex(digits[0]) if digits else b""
        text = "" if digits and digits.end() >= len(line.rstrip()) else text
        name = _LABEL.match(text)
        if name and (name[2] or name[1].lower() not in MNEMONICS):
            is_indented_code = data and row[1] == "." and name.start(1) and not name[2]
            self.definitions += [] if is_indented_code else [Definition(name[1], address, True)]
        last, file = self.rows[-1] if self.rows else None, "".join(self.files[-1:])
        follows = last and not last.is_code and last.data and last.stored + len(last.data) == stored
        if last and follows and row[1] == ">" and not text:
            last.data += data
        elif data or row[1] == ">":
            self.rows.append(
                _Row(number, file, row[1] == ".", stored, address, bytearray(data), text)
            )


def _command(text: str) -> str:
    title = _TITLE.match(text)
    return title[1] if title else ""


def recognises(text: str) -> bool:
    return bool(_TITLE.match(text))


def label_files(text: str, path: Path) -> list[Path]:
    """The listing begins with the command that made it."""
    return [path.parent / base_name(name) for name in _LABELS_OPTION.findall(_command(text))[:8]]


def names_in(text: str, path: Path, scoped: Mapping[str, int]) -> Names:
    return _names(_Listing(text), scoped)


def described(program: Program, text: str, path: Path, scoped: Mapping[str, int]) -> Program | None:
    listing = _Listing(text)
    spans = {row.number: range(row.stored, row.stored + len(row.data)) for row in listing.rows}
    held = {x.number for x in listing.rows if layout.bytes_at(program, spans[x.number]) == x.data}
    if not layout.account_for(program, (spans[number] for number in held)):
        return None
    names = _names(listing, scoped)
    finder = LineFinder(Sources(path), listing.files)
    statements: list[Statement] = []
    offsets: set[tuple[str, int]] = set()
    last = None
    for row in listing.rows:
        # The JMP of a long branch has no text, and is of the line before.
        last = finder.find(row.file, row.text) if row.text else last
        kind: Kind = "code" if row.is_code else "data" if row.data else "reserved"
        source, section, is_template = last or Found(
            SourceLine(str(path), row.number, row.text, 0, kind)
        )
        size = len(row.data) or _room(row.text, names.symbols)
        if is_template:
            offsets.update((name, row.address) for name, _ in _LABEL.findall(row.text)[:1])
        elif row.number in held and size:
            source = source._replace(size=size, kind=kind)
            statements.append(Statement(row.address, row.stored, source, section))
    labels = {
        name: at
        for name, at in names.labels.items()
        if at and (re.split(r"[.:]", name)[-1], at) not in offsets
    }
    return layout.laid_out(program, statements, names._replace(labels=labels))


def _names(listing: _Listing, scoped: Mapping[str, int]) -> Names:
    """Only the label file has cheap local labels and the fields of structures."""
    names = layout.names_from(listing.definitions, scoped)
    return names._replace(symbols={**scoped, **names.symbols})


def _room(text: str, symbols: Mapping[str, int]) -> int:
    """The listing has no size for a statement without bytes, but the plainer ones show theirs."""
    if not (match := _ROOM.search(text)):
        return 0
    directive, operand = match[1].lower(), match[2].strip()
    if directive == "fill":
        return layout.amount(operand.partition(",")[0], symbols) or 0
    return _WIDTHS.get(directive, 2) * operand.count("?")
