# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The reference CPU: py65 on our bus and clock."""

from emulator.board.bus import Bus
from emulator.board.clock import Clock
from emulator.board.constants import BREAK, FROM_BUS, INTERRUPT, NOWHERE, RING_MASK, UNUSED
from emulator.board.opcodes import LEFT_TO_BOARD, SIZES
from emulator.board.processor import Cpu
from emulator.cpu.corrected import LAST_STORED, STORES_TWICE, CorrectedMpu

JSR, JMP_INDIRECT = 0x20, 0x6C


class ReferenceCpu(Cpu):
    """Steps py65, and is also the memory that py65 indexes, which gives each access its cycle."""

    def __init__(self, clock: Clock, bus: Bus) -> None:
        super().__init__(clock, bus)
        self.mpu = CorrectedMpu(self)
        self.unfetched = self.last_value = self.accesses = 0

    def execute(self, approved: bool) -> bool:
        mpu = self.mpu
        mpu.a, mpu.x, mpu.y = self.a, self.x, self.y
        mpu.p, mpu.sp, mpu.pc = self.p, self.sp, self.pc
        try:
            while self.clock.now < self.clock.deadline and not (mpu.p ^ self.p) & INTERRUPT:
                if not self._step(mpu.pc & 0xFFFF, approved):
                    return False
                approved = False
            return True
        finally:
            self.a, self.x, self.y, self.sp, self.pc = mpu.a, mpu.x, mpu.y, mpu.sp, mpu.pc & 0xFFFF
            self.p = mpu.p & ~BREAK | UNUSED

    def _step(self, address: int, approved: bool) -> bool:
        self.source = self.bus.code_source(
            address, self.history[self.instructions - 1 & RING_MASK], approved
        )
        self.started = self.clock.now
        if self.source == FROM_BUS:
            self.started += self.bus.fetch(address, self.started)
            self.clock.now = self.started
        self.opcode = self.code_byte(address)
        if self.source == NOWHERE or LEFT_TO_BOARD[self.opcode]:
            return False
        self.unfetched, self.accesses = SIZES[self.opcode], 0
        self.mpu.step()
        self._reach(0)
        self.sp = self.mpu.sp
        self.account(address, self.opcode, self.clock.now - self.started)
        return True

    def read_unfixed(self, address: int) -> None:
        if self.bus.is_io(address):
            self._reach(3 if STORES_TWICE[self.opcode] else 1)
            self.bus.touch(address)

    def __getitem__(self, address: int) -> int:
        return self._read(address)

    def __setitem__(self, address: int, value: int) -> None:
        self._write(address, value)

    def _read(self, address: int) -> int:
        if self.unfetched:  # py65 reads an instruction's own bytes first, and once each
            self.unfetched -= 1
            return self.code_byte(address)
        if address != LAST_STORED:
            self.accesses += 1
            if self.bus.is_io(address & 0xFFFF):
                jumping = self.opcode == JMP_INDIRECT
                self._reach(2 - self.accesses if jumping else 2 * STORES_TWICE[self.opcode])
            self.last_value = self.bus.read(address & 0xFFFF)
        return self.last_value

    def _write(self, address: int, value: int) -> None:
        self.accesses += 1
        if STORES_TWICE[self.opcode]:
            self._reach(1)
            self.bus.write(address, self.last_value)
        self._reach(3 - self.accesses if self.opcode == JSR else 0)
        self.bus.write(address, value)
        self.last_value = value

    def _reach(self, early: int) -> None:
        """Move the clock to so many cycles before the instruction's last."""
        last = self.started + self.mpu.cycletime[self.opcode] + self.mpu.excycles
        self.reach(last - early)
