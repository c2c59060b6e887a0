"""From names to addresses, and from addresses back to labels and source lines."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import PurePath
from types import MappingProxyType

from asm import Program, SourceLine
from asm.ld65.prototypes import function_named
from asm.names import choice_of
from asm.program import Part, line_starts
from emulator.errors import MachineInputError, checked
from emulator.harness.c_runtime import CRuntime, runtime_of
from emulator.media.romset import KERNAL_CALLS
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_number

# An address, or a label with an optional offset: 0xC000, "$c000", "table", "table+2", "main.c:12".
Where = int | str

_WITH_OFFSET = re.compile(r"(.+)([+-])([^+-]+)")
_BARE_HEX = re.compile(r"(?=.*[0-9])[0-9A-Fa-f]{3,4}")
_FILE_AND_LINE = re.compile(r"(.+\.\w+):([0-9]{1,9})")
_LONGEST_NAME = 1000


@dataclass(frozen=True)
class Location:
    """An address, `offset` bytes after the nearest `label`, and the statement it is part of."""

    address: int
    label: str | None = None
    offset: int = 0
    source: SourceLine | None = None

    @property
    def name(self) -> str:
        """Such as `loop+3`, or nothing where there is no label."""
        return f"{self.label}+{self.offset}" if self.offset else self.label or ""

    @property
    def line(self) -> str:
        """Such as `game.asm:12`, or nothing where there is no source."""
        return f"{PurePath(self.source.file).name}:{self.source.line}" if self.source else ""

    def __str__(self) -> str:
        parts = (f"${self.address:04X}", self.name, self.line and f"({self.line})")
        return " ".join(filter(None, parts))


class Symbols:
    """The names of the loaded programs, where a later one's win, and then those of the KERNAL."""

    def __init__(self, kernal: Program | None, programs: tuple[Program, ...] = ()) -> None:
        self.kernal = kernal
        self.programs = programs
        self._values: dict[str, int] = {}
        self._namesakes: dict[str, tuple[str, ...]] = {}
        for program in programs:
            self._namesakes |= program.namesakes
            self._values = {x: at for x, at in self._values.items() if x not in program.namesakes}
            self._values |= program.symbols
        self.values: Mapping[str, int] = MappingProxyType(self._values)
        self._parts_by_page: dict[tuple[int, int], list[Part]] = {}
        self._sorted_labels: dict[int, tuple[list[int], list[str]]] = {}

    def __reduce__(self) -> tuple[type["Symbols"], tuple[object, ...]]:
        return Symbols, (self.kernal, self.programs)

    def including(self, program: Program) -> "Symbols":
        others = [each for each in self.programs if not _supersedes(program, each)]
        return Symbols(self.kernal, (*others, program))

    def address_of(self, where: Where) -> int:
        address = self._values.get(where) if isinstance(where, str) else where
        if type(address) is int and 0 <= address <= 0xFFFF:
            return address
        if isinstance(where, str):
            return checked(self._evaluate(where), f"the address {where!r}", 0xFFFF)
        return checked(where, "an address", 0xFFFF)

    def addresses_of_line(self, text: str) -> list[int]:
        """Where the code of `file:line` begins, for each time that it is assembled.

        A line with no code means the next that has some. Other text has no addresses.
        """
        if not (match := _FILE_AND_LINE.fullmatch(text)):
            return []
        wanted, number = PurePath(match[1].replace("\\", "/")), int(match[2])
        files = {file: lines for each in self.programs for file, lines in line_starts(each).items()}
        found = [file for file in files if _ends_with(PurePath(file), wanted)]
        if len(found) != 1:
            choices = ", ".join(found or sorted({PurePath(file).name for file in files})[:20])
            mend = f"choose from {choices}" if files else "load a source, or give a .dbg file"
            amount = (
                "several source files with code are" if found else "no source file with code is"
            )
            raise MachineInputError(f"{amount} called {match[1][:200]}; {mend}")
        lines = files[found[0]]
        if number > max(lines):
            raise MachineInputError(f"{wanted} has no code after line {max(lines)}")
        return lines[min(line for line in lines if line >= number)]

    def has(self, name: str) -> bool:
        """Whether any program uses the name, if only as one that several scopes share."""
        return name in self._values or name in self._namesakes

    def is_c_function(self, where: Where) -> bool:
        """Whether it is a prototype, or a name that is known only as C spells it."""
        if not isinstance(where, str) or self.has(where):
            return False
        return "(" in where or self.has(self._linkers_name(where))

    @cached_property
    def c_runtime(self) -> CRuntime | None:
        return next(filter(None, map(runtime_of, reversed(self.programs))), None)

    def locate(self, address: int, *, in_rom: bool = False, as_code: bool = False) -> Location:
        """cc65 lays variables over its start-up code, and `as_code` says which is meant."""
        programs = ([self.kernal] if self.kernal else []) if in_rom else self.programs[::-1]
        for program in programs:
            if parts := self._parts_at(program, address):
                part = max(parts, key=lambda part: (part.kind == "code") == as_code)
                return self._locate_in_part(program, part, address)
            if any(address in segment for segment in program.segments):
                return self._locate_within(program, address)
        return Location(address, self.names.get(address))

    def locate_in_cartridge(self, address: int) -> Location:
        """Its program is the one that gives no bytes to RAM."""
        plugged = [each for each in self.programs if is_cartridge(each)]
        return self._locate_within(plugged[-1], address) if plugged else Location(address)

    @cached_property
    def names(self) -> Mapping[int, str]:
        """A label for each address that has one."""
        names: dict[int, str] = {}
        for program in filter(None, (self.kernal, *self.programs)):
            names |= dict(zip(*self._labels_of(program), strict=True))
        return {address: name for name, address in KERNAL_CALLS.items()} | names

    def _evaluate(self, text: str) -> int:
        text = text[:_LONGEST_NAME].strip()
        value = self._term(function_named(text) or text)
        if value is None and (match := _WITH_OFFSET.fullmatch(text)):
            base, offset = self._term(match[1].strip()), self._term(match[3].strip())
            if base is not None and offset is not None:
                value = base + offset if match[2] == "+" else base - offset
        if value is None and (starts := self.addresses_of_line(text)):
            value = starts[0]
        if value is None:
            raise MachineInputError(f"there is no label {text[:60]!r}; {self._mend(text)}")
        return value

    def _term(self, text: str) -> int | None:
        for name in text, self._linkers_name(text):
            if name in self._values:
                return self._values[name]
            if name in self._namesakes:
                raise MachineInputError(choice_of(name, self._namesakes[name]))
        for table in KERNAL_CALLS, self.kernal.symbols if self.kernal else {}:
            if text in table:
                return table[text]
        try:
            return parse_number(text)
        except InputError:
            return None

    def _linkers_name(self, name: str) -> str:
        """cc65 puts an underscore before each name of C."""
        scope, colons, last = name.rpartition("::")
        return f"{scope}{colons}_{last}" if self.c_runtime else name

    def _mend(self, text: str) -> str:
        if _BARE_HEX.fullmatch(text):
            return f"for an address, write 0x{text} or '${text}'"
        if not self._values:
            return "load a source file, or a .prg with its label file"
        by_lower_case = {name.lower(): name for name in self._values}
        close = get_close_matches(text[:60].lower(), by_lower_case, n=1)
        return f"did you mean {by_lower_case[close[0]]!r}?" if close else "only global ones count"

    def _labels_of(self, program: Program) -> tuple[list[int], list[str]]:
        """In order of address. Of several at one address the last is nearest to the code."""
        if id(program) not in self._sorted_labels:
            names = sorted(program.labels, key=program.labels.__getitem__)
            self._sorted_labels[id(program)] = [program.labels[name] for name in names], names
        return self._sorted_labels[id(program)]

    def _locate_within(self, program: Program, address: int) -> Location:
        source = _statement_at(program, address, program.origin)
        addresses, names = self._labels_of(program)
        nearest = bisect_right(addresses, address) - 1
        if nearest < 0 or addresses[nearest] < program.origin:
            return Location(address, source=source)
        return Location(address, names[nearest], address - addresses[nearest], source)

    def _parts_at(self, program: Program, address: int) -> list[Part]:
        key = id(program), address >> 8
        if key not in self._parts_by_page:
            start = address & 0xFF00
            self._parts_by_page[key] = [
                part
                for part in program.parts
                if part.addresses.start <= start + 0xFF and start < part.addresses.stop
            ]
        return [part for part in self._parts_by_page[key] if address in part.addresses]

    def _locate_in_part(self, program: Program, part: Part, address: int) -> Location:
        """Code is named after its own function or module, and never after the one before."""
        source, start = _statement_at(program, address, part.addresses.start), part.addresses.start
        if source and (source.kind == "code") != (part.kind == "code"):
            source = None
        if program.labels.get(part.name) == start == address:
            return Location(address, part.name, 0, source)
        addresses, names = self._labels_of(program)
        reach = start if part.module else address
        for index in range(bisect_right(addresses, address) - 1, -1, -1):
            if addresses[index] < reach:
                break
            lying_over = (
                each for each in self._parts_at(program, addresses[index]) if each != part
            )
            if all(each.name != names[index] for each in lying_over):
                return Location(address, names[index], address - addresses[index], source)
        if not part.module:
            return Location(address, source=source)
        return Location(address, part.name, address - start, source)


def is_cartridge(program: Program) -> bool:
    return bool(program.data) and not any(program.segments)


def _ends_with(path: PurePath, ending: PurePath) -> bool:
    return path.parts[-len(ending.parts) :] == ending.parts


def _supersedes(new: Program, old: Program) -> bool:
    """Whether nothing is left of the old program: no byte, and no name."""
    if is_cartridge(new) and is_cartridge(old):
        return True
    return old.symbols.keys() <= new.symbols.keys() and all(
        any(part.start in segment and part.stop <= segment.stop for segment in new.segments)
        for part in old.segments
    )


def _statement_at(program: Program, address: int, lowest: int) -> SourceLine | None:
    if program.source_map:
        for start in range(address, lowest - 1, -1):
            if statement := program.source_map.get(start):
                return statement if address < start + statement.size else None
    return None
