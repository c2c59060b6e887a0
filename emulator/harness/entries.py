"""Where a program may come into our ROMs, and whether it has come in somewhere else.

Our routines lie at addresses where the stock ROMs have others, so a call meant for one of those
must not run on in one of ours.
"""

from functools import lru_cache

from asm import Program
from asm.disassembler import decode
from asm.opcodes import JSR, Mode
from emulator.board.board import Board
from emulator.board.constants import INNER_CODE, MEMORY_SIZE, NOT_CODE, STACK
from emulator.harness.history import recent_addresses
from emulator.media.romset import KERNAL_CALLS


@lru_cache(maxsize=4)
def guard_map(kernal: Program | None) -> bytes:
    """For `Bus.guards`. An entry is in the jump table, or has a label that ends in `_entry`."""
    guards = bytearray(MEMORY_SIZE)
    if kernal:
        for address, line in kernal.source_map.items():
            guards[address : address + line.size] = bytes([NOT_CODE]) * line.size
            if line.kind == "code":
                guards[address] = INNER_CODE
        for name, address in kernal.labels.items():
            if name.endswith("_entry") or name in KERNAL_CALLS:
                guards[address] = 0
    return bytes(guards)


def is_stray(board: Board, address: int) -> bool:
    """Whether the CPU is at a place in our ROMs that is no entry, and was not returning to it."""
    bus = board.bus
    if not bus.is_rom(address) or not bus.guards[address]:
        return False
    if bus.guards[address] == NOT_CODE:
        return True
    return any(_sent_there(board, last, address) for last in recent_addresses(board, 1))


def _sent_there(board: Board, last: int, address: int) -> bool:
    peek = board.bus.peek
    instruction = decode(peek, last)
    if instruction.opcode.mode is Mode.INDIRECT:  # a vector is the program's, whoever follows it
        vector = instruction.target or 0
        return peek(vector) | peek(vector & 0xFF00 | vector + 1 & 0xFF) << 8 == address
    if board.bus.is_rom(last):
        return False
    if instruction.opcode.mnemonic == "rts":
        low, high = (peek(STACK + (board.cpu.sp - depth & 0xFF)) for depth in (1, 0))
        return (low | high << 8) + 1 == address and peek(address - 3) != JSR
    return instruction.target == address
