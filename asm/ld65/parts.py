"""Cutting the segments of a link into functions, tables, variables and modules."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from asm.basic import BASIC_LINE
from asm.ld65.link import Span, painted
from asm.ld65.placing import Placed
from asm.program import Kind, Part

_HEADERS = {"EXEHDR": BASIC_LINE}


class Bytes(NamedTuple):
    """What a statement made. `leaves` if it never goes on to the next."""

    span: Span
    kind: Kind
    leaves: bool


def parts_of(
    segment: Placed,
    module_spans: list[tuple[str, Span]],
    procedure_spans: list[tuple[str, Span]],
    made: list[Bytes],
    labels: Mapping[int, str],
) -> Iterator[Part]:
    """`labels` are those of the debug file. An empty one ends a part, and names none."""
    size, start = len(segment.addresses), segment.addresses.start
    modules = _painted(module_spans, segment)
    procedures = _painted(procedure_spans, segment)
    kinds, entered = [segment.kind] * size, [True] * (size + 1)
    for offset, kind in painted([(each.kind, each.span) for each in made], range(size)).items():
        kinds[offset] = kind
    for span, kind, leaves in made:
        if span.start + span.size <= size:
            entered[span.start + span.size] = leaves or kind != "code"

    owners: list[tuple[str, Kind, str]] = []
    name, before = "", None
    for offset, setting in enumerate(zip(modules, procedures, kinds, strict=True)):
        module, procedure, kind = setting
        label = labels.get(start + offset)
        if procedure and kind == "code":
            name = procedure
        elif setting != before or (label is not None and entered[offset]):
            name = label or _unlabelled(segment, procedure or module, kind)
        owners.append((name, kind, module))
        before = setting
    for (name, kind, module), run in groupby(owners):
        addresses = range(start, start + len(list(run)))
        yield Part(name, kind, addresses, segment.name, module)
        start = addresses.stop


def _painted(named: list[tuple[str, Span]], segment: Placed) -> list[str]:
    """The name that each byte lies in. Of two, the wider."""
    offsets = range(len(segment.addresses))
    names = painted(sorted(named, key=lambda each: each[1].size), offsets)
    return [names.get(offset, "") for offset in offsets]


def _unlabelled(segment: Placed, owner: str, kind: Kind) -> str:
    if segment.name in _HEADERS:
        return _HEADERS[segment.name]
    if not owner:
        return f"other {segment.name}"
    return owner if segment.name == "CODE" and kind == "code" else f"{owner} {segment.name}"
