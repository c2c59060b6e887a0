"""The programs inside a .t64 or a .p00."""

import re
import struct
from collections.abc import Iterator
from itertools import pairwise

from asm.program import ProgramError

P00_SIGNATURE = b"C64File\0"
P00_HEADER = 26  # with the file's name after the signature

_T64_HEADER = struct.Struct("<3s31xH28x")  # the signature, and the size of the directory
_T64_ENTRY = struct.Struct("<BxHH2xI4x16s")  # the kind, both addresses, the bytes' place, the name
_ORDINARY_FILE, _MOST_FILES = 1, 256


def prg_in_p00(content: bytes, name: str) -> bytes:
    if re.search(r"(?i)\.[sur][0-9]{2}$", name):  # only the suffix says what kind of file it was
        raise ProgramError(f"{name} is a PC64 archive of a data file, and not of a program")
    if not content.startswith(P00_SIGNATURE):
        raise ProgramError(f"{name} is not a PC64 archive: it does not begin with C64File")
    if len(content) < P00_HEADER:
        raise ProgramError(f"{name} is cut short, within its header")
    return content[P00_HEADER:]


def programs_in_t64(content: bytes, name: str) -> list[tuple[bytes, bytes]]:
    """The name and the .prg of each.

    Converters often wrote a wrong end address. So, as in VICE, a file runs to where the next
    begins, and only the last may end sooner.
    """
    if not content.startswith(b"C64"):
        raise ProgramError(f"{name} is not a tape archive: it lacks a .t64's signature")
    if len(content) < _T64_HEADER.size:
        raise ProgramError(f"{name} is cut short, within its header")
    files = list(_t64_files(content, name))
    if not files:
        raise ProgramError(f"{name} holds no program")
    if not _T64_HEADER.size < (first := files[0][2]) < len(content):
        raise ProgramError(f"{name} is damaged: its program is said to be at byte {first:,}")
    following = dict(pairwise(sorted({offset for _, _, offset, _ in files})))
    programs = []
    for start, end, offset, title in files:
        stop = following.get(offset) or offset + ((end - start) & 0xFFFF or 0x10000)
        data = content[offset : min(stop, offset + 0x10000 - start)]
        programs.append((title, struct.pack("<H", start) + data))
    return programs


def _t64_files(content: bytes, name: str) -> Iterator[tuple[int, int, int, bytes]]:
    """The directory ends early if a file begins inside it."""
    places = max(1, _T64_HEADER.unpack_from(content)[1])
    at, lowest = _T64_HEADER.size, 1 << 32
    for _ in range(min(places, _MOST_FILES)):
        if at >= lowest:
            return
        if at + _T64_ENTRY.size > len(content):
            raise ProgramError(f"{name} is cut short, within its directory of {places:,} entries")
        kind, start, end, offset, title = _T64_ENTRY.unpack_from(content, at)
        if kind == _ORDINARY_FILE:
            lowest = min(lowest, offset)
            yield start, end, offset, title
        at += _T64_ENTRY.size
