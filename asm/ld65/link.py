"""The facts of one link, whichever of ld65's files they came from."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from asm.program import ADDRESS_SPACE

T = TypeVar("T")

STACK_POINTER_NAMES = ("c_sp", "sp")  # after cc65 2.19, and until then

_COMPILERS_LABEL = re.compile(r"[LMS][0-9][0-9A-F]{3}")


class Segment(NamedTuple):
    """`file` is the output that holds its bytes, from `offset`. Only a debug file says."""

    name: str
    start: int
    size: int
    file: str | None = None
    offset: int = 0


class Span(NamedTuple):
    """Bytes of a segment, counted from its start."""

    segment: str
    start: int
    size: int


class Name(NamedTuple):
    """`scopes` lead to it from the top of its module."""

    name: str
    value: int
    is_label: bool
    module: str = ""
    scopes: tuple[str, ...] = ()
    segment: str | None = None
    is_exported: bool = False


class Line(NamedTuple):
    file: str
    number: int


class Statement(NamedTuple):
    """`line` is the one that a person wrote, if any did, and `call` that of the macro's call."""

    span: Span
    is_data: bool
    line: Line | None
    call: Line | None = None
    assembly: bool = True
    imported: str | None = None  # the library's name that it uses


@dataclass
class Link:
    segments: dict[str, Segment] = field(default_factory=dict)
    modules: list[tuple[str, Span]] = field(default_factory=list)
    procedures: list[tuple[str, Span]] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    unnamed: list[Name] = field(default_factory=list)  # the compiler's own labels
    source_sizes: dict[str, int] = field(default_factory=dict)
    c_files: dict[str, list[str]] = field(default_factory=dict)  # by module, headers too
    has_c_runtime: bool = False

    @property
    def layout(self) -> set[tuple[str, int, int]]:
        """The same in both files of one link."""
        return {each[:3] for each in self.segments.values() if each.size}

    def holds(self, span: Span) -> bool:
        size = min(self.segments[span.segment].size, ADDRESS_SPACE)
        return span.start >= 0 and span.size > 0 and span.start + span.size <= size


def is_compilers_label(name: str) -> bool:
    """cc65 numbers its branch targets, strings and static locals."""
    return bool(_COMPILERS_LABEL.fullmatch(name))


def painted(spans: Sequence[tuple[T, Span]], offsets: Sequence[int]) -> dict[int, T]:
    """What the last span over each of the sorted offsets holds. None is visited twice."""
    found = {}
    vacant = list(range(len(offsets) + 1))  # each leads on to the next that has no span yet
    for value, span in reversed(spans):
        index, stop = bisect_left(offsets, span.start), bisect_left(offsets, span.start + span.size)
        while index < stop:
            if vacant[index] == index:
                found[offsets[index]] = value
                vacant[index] = index + 1
            vacant[index] = vacant[vacant[index]]
            index = vacant[index]
    return found
