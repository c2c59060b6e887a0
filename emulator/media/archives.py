"""The .prg inside a .t64 or a .p00."""

import re
import struct

from asm.program import ProgramError

_P00_SIGNATURE = b"C64File\0"
_P00_HEADER = 26

_T64_HEADER = struct.Struct("<3s31xH28x")  # the signature, and the size of the directory
_T64_ENTRY = struct.Struct("<BxHH2xI20x")  # the kind, both addresses, and the place of the bytes
_ORDINARY_FILE = 1
_UNKNOWN_END = 0xC3C6  # what a common converter wrote for every file


def prg_in_p00(content: bytes, name: str) -> bytes:
    if re.search(r"(?i)\.[sur][0-9]{2}$", name):  # only the suffix says what kind of file it was
        raise ProgramError(f"{name} is a PC64 archive of a data file, and not of a program")
    if not content.startswith(_P00_SIGNATURE):
        raise ProgramError(f"{name} is not a PC64 archive: it does not begin with C64File")
    if len(content) < _P00_HEADER:
        raise ProgramError(f"{name} is cut short, within its header")
    return content[_P00_HEADER:]


def prg_in_t64(content: bytes, name: str) -> bytes:
    """Its first program."""
    if not content.startswith(b"C64"):
        raise ProgramError(f"{name} is not a tape archive: it lacks a .t64's signature")
    if len(content) < _T64_HEADER.size:
        raise ProgramError(f"{name} is cut short, within its header")
    places = max(1, _T64_HEADER.unpack_from(content)[1])
    directory_end = _T64_HEADER.size + places * _T64_ENTRY.size
    if len(content) < directory_end:
        raise ProgramError(f"{name} is cut short, within its directory of {places:,} entries")
    entries = _T64_ENTRY.iter_unpack(content[_T64_HEADER.size : directory_end])
    files = [entry for kind, *entry in entries if kind == _ORDINARY_FILE]
    if not files:
        raise ProgramError(f"{name} holds no program")
    start, end, offset = files[0]
    if not directory_end <= offset < len(content):
        raise ProgramError(f"{name} is damaged: its program is said to be at byte {offset:,}")
    room = min([len(content), *(other for *_, other in files if other > offset)]) - offset
    size = room if end == _UNKNOWN_END and not 0 < end - start <= room else (end or 0x10000) - start
    if size <= 0:
        raise ProgramError(f"{name} is damaged: its program runs from ${start:04X} to ${end:04X}")
    if size > room:
        raise ProgramError(f"{name} is cut short: it has {room:,} of its program's {size:,} bytes")
    return struct.pack("<H", start) + content[offset : offset + size]
