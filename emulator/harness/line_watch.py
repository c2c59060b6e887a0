"""Noticing a program that waits on the serial lines for an answer that no drive CPU will give.

It looks at the history now and then, so a program that never waits there pays nothing.
"""

from asm.disassembler import decode
from asm.opcodes import Mode
from emulator.board.board import Board
from emulator.harness.history import recent_addresses

INTERVAL = 200_000  # cycles
SAMPLE, LONGEST_LOOP = 96, 16  # instructions
SERIAL_PORT, MIRRORS = 0xDD00, 0x00F0

# None of these counts or stores, so a loop of them ends only if what it reads changes.
_READS = "lda ldx ldy bit and ora eor cmp cpx cpy"
_WAITING = frozenset(f"{_READS} asl lsr nop clc sec tax tay txa tya jmp jsr rts".split())


class LineWatch:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.reset()

    def reset(self) -> None:
        self.due = self._board.clock.now + INTERVAL
        self._suspect: int | None = None

    def look(self) -> int | None:
        """The instruction that reads the lines, once it has been found waiting twice."""
        self.due = self._board.clock.now + INTERVAL
        before, self._suspect = self._suspect, self._waiting_at()
        return before if before == self._suspect else None

    def _waiting_at(self) -> int | None:
        bus, recent = self._board.bus, recent_addresses(self._board, SAMPLE)
        if len(recent) < SAMPLE or len(set(recent)) > LONGEST_LOOP:
            return None
        reads, loop = [], [decode(bus.peek, address) for address in set(recent)]
        for instruction in loop:
            opcode, target = instruction.opcode, instruction.target
            if opcode.mode is not Mode.RELATIVE and opcode.mnemonic not in _WAITING:
                return None
            if target is None or instruction.jumps or opcode.mode is Mode.INDIRECT:
                continue
            if opcode.mode is not Mode.ABSOLUTE or target & ~MIRRORS != SERIAL_PORT:
                return None
            reads.append(instruction.address)
        # A loop that only jumps back is idle, and waits for nothing.
        decides = any(each.opcode.mode is Mode.RELATIVE for each in loop)
        return min(reads) if reads and decides and bus.is_io(SERIAL_PORT) else None
