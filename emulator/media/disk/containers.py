"""The sectors in a .g64, a .g71 or an .x64, as the plain image that has the same."""

import re
import struct
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import xor

from emulator.media.disk.errors import DiskError
from emulator.media.disk_formats import FORMATS, SECTOR_SIZE, Block

_X64_SIGNATURE, _X64_HEADER = b"C\x15Ad", 64
_SUFFIXES = {b"GCR-1541": ".d64", b"GCR-1571": ".d71"}
_HALF_TRACK_COUNT, _OFFSETS = 9, 12
_TRACKS_A_SIDE, _PLACES_A_SIDE = 35, 42
_LONGEST_TRACK, _MOST_HEADERS = 10_000, 64

# The five bits on the disk for each four of data.
_GROUPS = (10, 11, 18, 19, 14, 15, 22, 23, 9, 25, 26, 27, 13, 29, 30, 21)
_BYTES = {f"{_GROUPS[byte >> 4]:05b}{_GROUPS[byte & 15]:05b}": byte for byte in range(0x100)}
_SYNC = "1" * 10
_HEADER_MARK, _DATA_MARK = 8, 7
_HEADER = re.compile(f"{_SYNC}({_GROUPS[0]:05b}{_GROUPS[_HEADER_MARK]:05b}[01]{{50}})")
_SOUND, _NO_HEADER, _NO_DATA, _BAD_CHECKSUM = 1, 2, 4, 5  # an image's error bytes


def plain_image(content: bytes) -> bytes:
    if content.startswith(_X64_SIGNATURE):
        return content[_X64_HEADER:]
    if not (suffix := _SUFFIXES.get(content[:8])):
        return content
    found = {
        block: result
        for track, raw in _tracks(content, two_sides=suffix == ".d71")
        for block, result in _sectors(track, raw)
    }
    if not found:
        raise DiskError("none of its tracks has a sector that the DOS can read")
    layouts = [each for each in FORMATS if each.suffix == suffix]
    last = max(found)[0]
    layout = next((each for each in layouts if len(each.sectors) >= last), layouts[-1])
    blocks = (each for track in range(len(layout.sectors)) for each in layout.track(track + 1))
    data, errors = zip(*(found.get(block, (b"", _NO_HEADER)) for block in blocks), strict=True)
    image = b"".join(each.ljust(SECTOR_SIZE, b"\0") for each in data)
    return image if set(errors) == {_SOUND} else image + bytes(errors)


def _tracks(content: bytes, *, two_sides: bool) -> Iterator[tuple[int, bytes]]:
    """The DOS never stops at a half track."""
    listed = content[_OFFSETS:][: 4 * sum(content[_HALF_TRACK_COUNT:][:1])]
    offsets = struct.unpack_from(f"<{len(listed) // 4}I", listed)[::2]
    front, back = offsets[:_PLACES_A_SIDE], offsets[_PLACES_A_SIDE:][:_TRACKS_A_SIDE]
    for track, at in enumerate(front[:_TRACKS_A_SIDE] + back if two_sides else front, 1):
        if at:
            size = min(int.from_bytes(content[at : at + 2], "little"), _LONGEST_TRACK)
            yield track, content[at + 2 : at + 2 + size]


def _sectors(track: int, raw: bytes) -> Iterator[tuple[Block, tuple[bytes, int]]]:
    """Twice round, since a sector may lie across the place where the file begins the track."""
    bits, seen = f"{int.from_bytes(raw):0{8 * len(raw)}b}" * 2, set()
    for header in islice(_HEADER.finditer(bits), _MOST_HEADERS):
        fields = _decoded(header[1])  # the mark, a checksum, the sector, the track and the ID
        if fields[3] != track or fields[2] in seen or reduce(xor, fields[1:]):
            continue
        seen.add(fields[2])
        start = bits.find(f"{_SYNC}0", header.end()) + len(_SYNC)
        block = _decoded(bits[start : start + 10 * (SECTOR_SIZE + 2)])
        error = _BAD_CHECKSUM if reduce(xor, block[1:], 0) else _SOUND
        is_there = len(block) == SECTOR_SIZE + 2 and block[0] == _DATA_MARK
        yield (track, fields[2]), (block[1:-1], error) if is_there else (b"", _NO_DATA)


def _decoded(bits: str) -> bytes:
    return bytes(_BYTES.get(bits[at : at + 10], 0) for at in range(0, len(bits), 10))
