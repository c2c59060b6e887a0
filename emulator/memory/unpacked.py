"""What an unpacker has left in RAM, as if that were the program that had been loaded."""

import re

from asm import Program
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.harness.record import Mark
from emulator.harness.symbols import is_cartridge
from emulator.memory.binaries import having

_FIRST = 0x0400  # below it lie the unpacker's own code and tables
_CHUNK = 64
_LEAST_MADE = 0.75  # bytes, leaving out repeats, for each that was read
_SAMPLE = 16  # bytes, of which one is compared


def is_overwritten(c64: C64) -> bool:
    """Whether most of what was loaded has gone, as a packed file's bytes do."""
    ram = c64.board.bus.ram
    same = [
        ram[address] == program.data[address - program.origin]
        for program in c64.programs
        if not (program.source_map or program.parts or is_cartridge(program))
        for segment in program.segments
        for address in segment[::_SAMPLE]
    ]
    return 2 * sum(same) < len(same)


def unpacked(c64: C64) -> tuple[tuple[Program, ...], bytes]:
    """From the record of the unpacking: the game with its labels, and a 1 for each spent byte.

    A byte is spent if the unpacker read it, and it is the packed file's, in place or moved. A
    program that read more than it made was only looking at its data, and may need it again.
    """
    marks, ram = c64.record.marks, c64.peek_bytes(0, ADDRESS_SPACE, "ram")
    read, written, loaded = (having(marks, each) for each in (Mark.READ, Mark.WRITTEN, Mark.LOADED))
    spent = bytearray(read[at] and loaded[at] and not written[at] for at in range(ADDRESS_SPACE))
    files = [program for program in c64.programs if not is_cartridge(program)]
    for address in range(_FIRST, ADDRESS_SPACE, _CHUNK):
        here = slice(address, address + _CHUNK)
        was_read = all(read[here]) and len(set(ram[here])) > 2
        if was_read and any(ram[here] in program.data for program in files):
            spent[here] = b"\1" * _CHUNK
    made = sum(written[at] and ram[at] != ram[at - 1] for at in range(_FIRST, ADDRESS_SPACE))
    if made < _LEAST_MADE * sum(spent) and not is_overwritten(c64):
        spent = bytearray(ADDRESS_SPACE)
    held = bytes((written[at] or loaded[at]) and not spent[at] for at in range(ADDRESS_SPACE))
    segments = tuple(range(*run.span()) for run in re.compile(b"\1+").finditer(held, _FIRST))
    named = c64.programs[-1]
    game = Program(0, ram, named.symbols, named.labels, segments or (range(0),))
    cartridges = tuple(filter(is_cartridge, c64.programs))
    return (*cartridges, game), bytes(spent)
