"""The directory as the BASIC program that LOAD "$" brings."""

from collections.abc import Iterable

from emulator.media.disk.entry import Entry
from emulator.media.disk.volume import Volume
from emulator.media.disk_formats import NAME_SIZE, PAD

LOAD_ADDRESS = b"\x01\x04"
LINK = b"\x01\x01"  # BASIC links the lines anew after a load
REVERSE = b"\x12"
ENTRY_WIDTH, FOOTER_WIDTH = 27, 25


def listing(volume: Volume, entries: Iterable[Entry]) -> bytes:
    name, identity = volume.label()
    header = b'%b"%b" %b' % (REVERSE, name.ljust(NAME_SIZE), identity)
    lines = [
        (0, header.replace(PAD, b" ")),
        *((entry.blocks, _describe(entry)) for entry in entries),
        (volume.blocks_free(), b"BLOCKS FREE.".ljust(FOOTER_WIDTH)),
    ]
    body = b"".join(LINK + number.to_bytes(2, "little") + text + b"\0" for number, text in lines)
    return LOAD_ADDRESS + body + b"\0\0"


def _describe(entry: Entry) -> bytes:
    """The closing quote takes the place of the first padding, so a name can have a tail."""
    indent = b" " * (4 - len(str(entry.blocks)))
    name = (entry.name + PAD).replace(PAD, b'"', 1).replace(PAD, b" ").ljust(NAME_SIZE + 1)
    kind = (" " if entry.closed else "*") + entry.kind.name + ("<" if entry.locked else " ")
    return (indent + b'"' + name + kind.encode()).ljust(ENTRY_WIDTH)
