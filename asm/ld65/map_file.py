"""Reading the file of `ld65 -m`, with or without `-vm`."""

import re

from asm.ld65.link import STACK_POINTER_NAMES, Link, Name, Segment, Span
from asm.sources import base_name

_HEADING = re.compile(r"^(Modules list|Segment list|Exports list.*|Imports list):\s*\n-+\s*$", re.M)
_MODULE = re.compile(r"(?:.*\((?P<member>[^()]+)\)|(?P<path>\S.*)):")
_HEX = "([0-9A-F]{6,16})"
_SHARE = re.compile(rf"\s+(\S+)\s+Offs\s*=\s*{_HEX}\s+Size\s*=\s*{_HEX}")
_SEGMENT = re.compile(rf"^(\S+) +{_HEX} +{_HEX} +{_HEX}", re.M)
_EXPORT = re.compile(rf"(?<!\S)(\S+) +{_HEX} [R ]([LE])")


def is_map_file(text: str) -> bool:
    return bool(_HEADING.match(text.lstrip()))


def parse_map_file(text: str) -> Link:
    """Raises `ValueError` if it is damaged."""
    pieces = _HEADING.split(text)
    sections = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    exports = next((body for title, body in sections.items() if title.startswith("Exports")), None)
    if exports is None or "Segment list" not in sections:
        raise ValueError("it lacks its list of segments or of exports")
    link = Link()
    for name, start, _, size in _SEGMENT.findall(sections["Segment list"]):
        link.segments[name] = Segment(name, int(start, 16), int(size, 16))
    module = ""
    for line in sections.get("Modules list", "").split("\n"):
        if share := _SHARE.match(line):
            span = Span(share[1], int(share[2], 16), int(share[3], 16))
            if span.segment in link.segments and link.holds(span):
                link.modules.append((module, span))
        elif heading := _MODULE.fullmatch(line.rstrip()):
            module = base_name(heading["member"] or heading["path"])
    for name, value, kind in _EXPORT.findall(exports):
        link.names.append(Name(name, int(value, 16), is_label=kind == "L", is_exported=True))
    link.has_c_runtime = any(each.name in STACK_POINTER_NAMES for each in link.names)
    return link
