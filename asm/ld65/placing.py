"""Matching the segments of a link to the bytes of a program."""

from collections import defaultdict
from typing import NamedTuple

from asm.ld65.link import Link, Segment
from asm.program import ADDRESS_SPACE, Kind, Program

_LOAD_ADDRESS_BYTES = 2
_MOST_BYTES = 8 * ADDRESS_SPACE  # segments may lie over one another


class Placed(NamedTuple):
    """Where a segment runs, and where the program holds its bytes, if it does."""

    name: str
    addresses: range
    stored: int | None
    kind: Kind


def place(link: Link, program: Program) -> dict[str, Placed] | None:
    """The segments that belong with this program, or None if the link is not of this program."""
    segments = [each for each in link.segments.values() if each.size]
    outputs: defaultdict[str | None, list[Segment]] = defaultdict(list)
    for each in segments:
        outputs[each.file].append(each)
    unwritten = outputs.pop(None, [])
    if outputs:
        attempts = (_by_offset(link, own, unwritten, program) for own in outputs.values())
        placed = next(filter(None, attempts), None)
    else:
        placed = _by_address(link, segments, program)
    if placed and sum(len(each.addresses) for each in placed.values()) > _MOST_BYTES:
        raise ValueError(f"its segments for one program have over {_MOST_BYTES:,} bytes")
    return placed


def _by_offset(
    link: Link, own: list[Segment], unwritten: list[Segment], program: Program
) -> dict[str, Placed] | None:
    """Segments in the link's other outputs, such as overlays, are left out."""
    length = max(each.offset + each.size for each in own)
    for header in (_LOAD_ADDRESS_BYTES, 0):
        base = program.origin - header
        agrees = any(each.start == base + each.offset for each in own)
        if base + length == program.end or (agrees and _is_padding(program, base + length)):
            break
    else:
        return None
    placed = {}
    for each in own:
        # A source that sets its address with .org runs where it is loaded, whatever ld65 says.
        stored = base + each.offset
        placed[each.name] = _placed(link, each, each.start if agrees else stored, stored)
    return placed | {each.name: _placed(link, each, each.start, None) for each in unwritten}


def _by_address(link: Link, segments: list[Segment], program: Program) -> dict[str, Placed] | None:
    """A map file does not say what was written out, so addresses and customary names must."""
    placed, end = {}, program.origin
    for each in segments:
        within = program.origin - _LOAD_ADDRESS_BYTES <= each.start <= program.end - each.size
        stored = each.start if within and "BSS" not in each.name.upper() else None
        placed[each.name] = _placed(link, each, each.start, stored)
        end = end if stored is None else max(end, stored + each.size)
    copied = [each.size for each in segments if placed[each.name].stored is None]
    return placed if _is_padding(program, end) or program.end - end in copied else None


def _is_padding(program: Program, start: int) -> bool:
    rest = program.data[max(0, start - program.origin) :]
    return start == program.end or (len(rest) > 1 and rest.count(rest[0]) == len(rest))


def _placed(link: Link, segment: Segment, start: int, stored: int | None) -> Placed:
    name = segment.name.upper()
    start_up = "ONCE" if "ONCE" in link.segments else "INIT"  # as cc65 once called it
    is_code = "CODE" in name or name in ("STARTUP", start_up)
    kind: Kind = "code" if is_code else "reserved" if stored is None else "data"
    addresses = range(start, min(start + segment.size, ADDRESS_SPACE))
    return Placed(segment.name, addresses, stored, kind)
