"""A 6502 program, however it was made: its bytes, its names and where each byte came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

from matchbox64_common.arguments import ArgumentError, as_bytes, plain, require
from matchbox64_common.errors import InputError

ADDRESS_SPACE = 0x10000

Kind = Literal["code", "data", "reserved"]
PartKind = Kind | Literal["room"]  # for a stack or a heap, which need only what they use


class ProgramError(InputError):
    """These bytes are not a program that a C64 could load."""


class SourceLine(NamedTuple):
    """The statement behind `size` bytes: an instruction, data, or room left by `!skip`.

    In a macro, `called_from` is the file and line of the outermost call that led to it.
    """

    file: str
    line: int
    text: str
    size: int
    kind: Kind
    called_from: tuple[str, int] | None = None

    @property
    def is_c(self) -> bool:
        return self.file.lower().endswith((".c", ".h", ".cpp", ".hpp", ".cc"))


class Part(NamedTuple):
    """A function, a table or a variable as the linker placed it, or a module's share of a segment.

    `module` is empty where the linker's files do not say whose the bytes are.
    """

    name: str
    kind: PartKind
    addresses: range
    segment: str
    module: str


@dataclass(frozen=True, repr=False)
class Program:
    """Bytes that belong at `origin`.

    `symbols` holds every global whole number, and `labels` those that are addresses. `data` runs
    from the lowest address to the highest, gaps included; `segments` are the ranges that were
    really given bytes (all of `data`, unless stated). `entry` is the target of a BASIC SYS line.

    A debug file adds `parts`, in order of address, and the `prototypes` of C functions by
    address; `source_map` then leaves out the libraries. `namesakes` gives the full names of each
    label that several scopes share, and whose bare name is therefore not a symbol.
    """

    origin: int
    data: bytes
    symbols: Mapping[str, int] = field(default_factory=dict, hash=False)
    labels: Mapping[str, int] = field(default_factory=dict, hash=False)
    segments: tuple[range, ...] = ()
    source_map: Mapping[int, SourceLine] = field(default_factory=dict, hash=False)
    entry: int | None = None
    parts: tuple[Part, ...] = ()
    prototypes: Mapping[int, str] = field(default_factory=dict, hash=False)
    namesakes: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("origin", "entry", "symbols", "labels"):
            object.__setattr__(self, name, plain(getattr(self, name)))
        require(self.origin, int, "origin")
        require(self.entry, int | None, "entry")
        if not isinstance(self.data, bytes):
            object.__setattr__(self, "data", as_bytes(self.data, "data"))
        if self.origin < 0 or self.end > ADDRESS_SPACE:
            raise ProgramError(
                f"{len(self.data):,} bytes at ${self.origin:04X} do not fit between $0000 and $FFFF"
            )
        if self.data and not self.segments:
            object.__setattr__(self, "segments", (range(self.origin, self.end),))
        # Programs are cached and shared, so nobody may change one.
        for name in ("symbols", "labels", "source_map", "prototypes", "namesakes"):
            try:
                table = dict(getattr(self, name))
            except (TypeError, ValueError):
                raise ArgumentError(f"`{name}` must be a dictionary") from None
            object.__setattr__(self, name, MappingProxyType(table))

    @property
    def end(self) -> int:
        """The address after the last byte."""
        return self.origin + len(self.data)

    @property
    def start(self) -> int:
        """Where to run it from: the SYS line's target, the lowest instruction or the first byte."""
        if self.entry is not None:
            return self.entry
        code = [address for address, line in self.source_map.items() if line.kind == "code"]
        code += [part.addresses.start for part in self.parts if part.kind == "code"]
        loaded = (at for at in sorted(code) if any(at in segment for segment in self.segments))
        return next(loaded, self.origin)

    def to_prg(self) -> bytes:
        """The content of a .prg file: the load address, then the bytes."""
        return (self.origin % ADDRESS_SPACE).to_bytes(2, "little") + self.data

    def __reduce__(self) -> tuple[type["Program"], tuple[object, ...]]:
        values = vars(self).values()
        return Program, tuple(dict(each) if isinstance(each, Mapping) else each for each in values)

    def __repr__(self) -> str:
        return f"<Program: {len(self.data):,} bytes at ${self.origin:04X}>"


def line_starts(program: Program) -> dict[str, dict[int, list[int]]]:
    """By file and line, each address at which a line's code begins. A line of C begins once."""
    files: dict[str, dict[int, list[int]]] = {}
    before: set[tuple[str, int] | None] = set()
    for address, source in program.source_map.items():
        if source.kind == "code":
            here = {(source.file, source.line), source.called_from}
            # A macro of one line, called twice running, begins twice.
            fresh = here - before if source.called_from in before else here
            for file, line in filter(None, fresh):
                starts = files.setdefault(file, {}).setdefault(line, [])
                starts += [] if source.is_c and starts else [address]
            before = here
    return files
