"""What a game's code names, including the code that no playtest has run."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING, Mode
from emulator.board.constants import MEMORY_SIZE
from emulator.joystick.audit.moment import Examination
from emulator.playtest.novelty import Mask

_INDEXED = (Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y)
_CHANGING = ("sta", "stx", "sty", "inc", "dec")


@dataclass(frozen=True)
class Names:
    """`jumped_to` and `changed` are plain operands. `reserved` has all that data might occupy."""

    jumped_to: frozenset[int]
    changed: frozenset[int]
    reserved: Mask


def names_in(examined: Iterable[Examination], played: Mask) -> Names:
    """Follow every branch from the code that ran. A table that play never used may be a page."""
    jumped_to, changed, reserved = set(), set(), np.zeros(MEMORY_SIZE, bool)
    for each in _reachable(examined):
        if (target := each.target) is None:
            continue
        if each.jumps:
            jumped_to.add(target)
        elif each.opcode.mode in _INDEXED:
            reserved[target : target + (1 if played[each.address] else 0x100)] = True
        elif each.opcode.mnemonic in _CHANGING:
            changed.add(target)
        reserved[target] = True
    return Names(frozenset(jumped_to), frozenset(changed), reserved)


def _reachable(examined: Iterable[Examination]) -> set[Instruction]:
    found: set[Instruction] = set()
    for each in examined:
        bus = each.moment.c64.board.bus
        waiting = np.flatnonzero(each.instructions).tolist()
        while waiting:
            if not bus.holds_code(address := waiting.pop() % MEMORY_SIZE):
                continue
            instruction = decode(bus.ram.__getitem__, address)
            opcode = instruction.opcode
            is_sound = opcode.mnemonic != "brk" and (opcode.documented or each.all_code[address])
            if instruction in found or not is_sound:
                continue
            found.add(instruction)
            if instruction.jumps:
                waiting.append(instruction.target or 0)
            if opcode.mnemonic not in LEAVING:
                waiting.append(address + instruction.size)
    return found
