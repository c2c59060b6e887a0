"""The instructions that ran while the record was on, and how one led to another."""

from collections.abc import Iterator
from itertools import compress

from asm.disassembler import Instruction, decode
from asm.opcodes import LEAVING, Mode
from asm.program import ADDRESS_SPACE
from emulator.board.constants import BANK_SIZE
from emulator.c64 import C64
from emulator.harness.record import Mark

_BRANCH_CYCLES = 2  # one more if it is taken, and another if that crosses a page


class Flow:
    """`code` leaves out the ROMs, except a cartridge that has a single bank.

    An instruction is None if it has been overwritten with something else since it ran.
    """

    def __init__(self, c64: C64) -> None:
        self.executions, self._cycles = c64.record.executions, c64.record.cycles
        self.ran = list(compress(range(ADDRESS_SPACE), self.executions))
        self._marks, bus = c64.record.marks, c64.board.bus
        ram = c64.peek_bytes(0, ADDRESS_SPACE, bank="ram")
        has_one_bank = len(bus.chips.cartridge.roml) == BANK_SIZE
        self.code: dict[int, Instruction | None] = {}
        for address in self.ran:
            if self._marks[address] & Mark.EXECUTED:
                instruction = decode(ram.__getitem__, address)
                self.code[address] = None if self._is_stale(instruction) else instruction
            elif has_one_bank and bus.is_cartridge(address):
                self.code[address] = decode(c64.peek, address)

    def instructions(self) -> Iterator[Instruction]:
        return filter(None, self.code.values())

    def times_taken(self, instruction: Instruction) -> int:
        """How often it went to its target. A branch's cycles tell."""
        address, count = instruction.address, self.executions[instruction.address]
        if instruction.opcode.mode is not Mode.RELATIVE:
            return count if instruction.jumps else 0
        extra = 1 + ((instruction.target or 0) >> 8 != (address + instruction.size) >> 8)
        return max(0, min(count, (self._cycles[address] - _BRANCH_CYCLES * count) // extra))

    def goes_on(self, instruction: Instruction) -> bool:
        """Whether it has gone on to the next instruction, or, if it is a JSR, may have."""
        if instruction.opcode.mode is Mode.RELATIVE:
            return self.times_taken(instruction) < self.executions[instruction.address]
        return instruction.opcode.mnemonic not in LEAVING

    def _is_stale(self, instruction: Instruction) -> bool:
        """What is there now is not as long as what ran."""
        start = instruction.address
        if not self._marks[start] & Mark.WRITTEN:
            return False
        end = start + 1
        while end < ADDRESS_SPACE and self._marks[end] & Mark.EXECUTED and not self.executions[end]:
            end += 1
        return end - start != instruction.size
