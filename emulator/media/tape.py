"""The programs on a .tap, which records the length of each pulse that a tape deck would read."""

import re
import struct
from collections.abc import Iterator
from functools import reduce
from operator import xor

from asm.program import ProgramError

_SIGNATURE = b"C64-TAPE-RAW"
_VERSION, _PULSES = 12, 20
# A pulse is in eights of cycles. The KERNAL writes short, medium and long ones.
_LENGTHS = (b"?" * 0x24 + b"S" * 0x15 + b"M" * 0x13 + b"L" * 0x20).ljust(0x100, b"?")
_BLOCK = re.compile(rb"(?:LM(?:SM|MS){9})++")  # each byte has a mark, eight bits and a parity bit
_PULSES_A_BYTE = 20
_BITS = bytes.maketrans(b"SM", b"01")
_COUNTDOWNS = (bytes(range(0x84, 0x80, -1)), bytes(range(4, 0, -1)))  # end a copy's, or a repeat's
_COUNTDOWN_SIZE = 9
_HEADER, _HEADER_SIZE, _PROGRAM_KINDS = struct.Struct("<BHH16s"), 192, (1, 3)
_MOST_NOISE = 4000  # pulses


def programs_in_tap(content: bytes, name: str) -> list[tuple[bytes, bytes]]:
    """The name and the .prg of each."""
    if not content.startswith(_SIGNATURE):
        raise ProgramError(f"{name} is not a tape image: it lacks a .tap's signature")
    pulses = content[_PULSES:]
    if any(content[_VERSION:][:1]):  # a pause then has its length in three more bytes
        pulses = re.sub(rb"(?s)\0...", b"\0", pulses)
    pulses = pulses.translate(_LENGTHS)
    if len(_BLOCK.sub(b"", pulses).replace(b"S", b"")) > _MOST_NOISE:
        raise ProgramError(
            f"{name} has a turbo loader, and there is no tape deck for it to read; "
            "use a .prg, a .t64 or a .d64 of the program"
        )
    programs: list[tuple[bytes, bytes]] = []
    blocks = _blocks(pulses)
    for header in blocks:
        if len(header) == _HEADER_SIZE and header[0] in _PROGRAM_KINDS:
            _, start, end, title = _HEADER.unpack_from(header)
            if len(data := next(blocks, b"")) != (end - start) & 0xFFFF:
                if programs:
                    break
                raise ProgramError(f"{name} is damaged: neither copy of its program can be read")
            programs.append((title, struct.pack("<H", start) + data))
    if not programs:
        raise ProgramError(f"{name} holds no program")
    return programs


def _blocks(pulses: bytes) -> Iterator[bytes]:
    """Each is on the tape twice, and one sound copy is enough."""
    first = None
    for run in _BLOCK.finditer(pulses):
        starts = range(run.start(), run.end(), _PULSES_A_BYTE)
        data = bytes(int(pulses[at + 16 : at : -2].translate(_BITS), 2) for at in starts)
        for is_repeat, countdown in enumerate(_COUNTDOWNS):
            before, found, _ = data[:_COUNTDOWN_SIZE].partition(countdown)
            block = data[len(before + found) :]
            if found and block and not reduce(xor, block):
                if not is_repeat or block != first:
                    yield block[:-1]
                first = None if is_repeat else block
