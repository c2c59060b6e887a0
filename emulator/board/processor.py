# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The socket that either CPU fits: registers, recent history, and counts for a profile."""

import cython

from emulator.board.bus import Bus
from emulator.board.clock import Clock
from emulator.board.constants import (
    EXECUTE,
    FROM_RAM,
    FROM_ROM,
    HISTORY_SIZE,
    INTERRUPT,
    MEMORY_SIZE,
    NEVER,
    RING_MASK,
    UNUSED,
)
from emulator.board.opcodes import CYCLES, SIZES
from emulator.board.state import BIT, BYTE, WORD, Layout, State

_STATE = Layout(
    2,
    a=BYTE,
    x=BYTE,
    y=BYTE,
    p=BYTE,
    sp=BYTE,
    pc=WORD,
    mask_changed_at=NEVER,
    odd_poll_before=NEVER,
    polled_at=NEVER,
    jammed=BIT,
)


class Cpu:
    """Executes instructions until the clock's deadline, and knows nothing of interrupts.

    The last one was `opcode`, from `source`. It `started` as many cycles ago as are its own.
    """

    def __init__(self, clock: Clock, bus: Bus) -> None:
        self.clock = clock
        self.bus = bus
        self.a = self.x = self.y = self.pc = 0
        self.sp = 0xFD
        self.p = UNUSED | INTERRUPT
        self.mask_changed_at = NEVER  # the end of the last CLI, SEI or PLP that changed I
        self.odd_poll_before = self.polled_at = NEVER  # at that end, the poll was at this cycle
        self.jammed = False
        self.opcode = self.started = self.ends = self.next_event = 0
        self.source = FROM_RAM
        self.cycles = list(CYCLES)  # here, a compiled CPU needs no register to find them
        self.instructions = 0
        self.history = list(bytes(RING_MASK + 1))  # a ring of addresses, indexed by `instructions`
        self.lowest_sp = 0xFF
        self.counts = bytearray()  # a megabyte, so it waits until the record is wanted
        if not cython.compiled:
            self.executions = self.cycles_spent = memoryview(self.counts)

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self.instructions = 0

    def registers(self) -> tuple[int, int, int, int, int, int]:
        return self.a, self.x, self.y, self.p, self.sp, self.pc

    def set_registers(self, a: int, x: int, y: int, p: int, sp: int, pc: int) -> None:
        self.a, self.x, self.y, self.p, self.sp, self.pc = a, x, y, p, sp, pc
        self.mask_changed_at = self.odd_poll_before = NEVER
        self.jammed = False

    def execute(self, approved: bool) -> bool:
        """Run until the deadline, or until an instruction changes the interrupt mask.

        Return False on reaching an instruction that is left to the board, or that the bus will not
        supply. `approved` says that the first one may come from anywhere, hook or no hook.
        """
        raise NotImplementedError

    def reach(self, moment: int) -> int:
        """Move the clock to a cycle of this instruction, and give the cycles lost to the VIC."""
        return _reach(self, moment)

    # The fast CPU's accesses to anything but plain RAM. Each comes `early` by so many cycles before
    # the instruction's `last`. They leave when it now `ends`, and the clock's `next_event`.

    def read(self, address: int, last: int, early: int) -> int:
        self.ends = last + _reach(self, last - early) if self.bus.is_io(address) else last
        value = self.bus.read(address)
        self.next_event = min(self.clock.deadline, self.clock.stall_at)
        return value

    def touch(self, address: int, last: int, early: int) -> None:
        self.ends = last + _reach(self, last - early)
        self.bus.touch(address)
        self.next_event = min(self.clock.deadline, self.clock.stall_at)

    def write(self, address: int, value: int, last: int, early: int) -> None:
        self.ends = last + _reach(self, last - early)
        self.bus.write(address, value)
        self.next_event = min(self.clock.deadline, self.clock.stall_at)

    def recent(self, count: int) -> list[int]:
        """The addresses of the last instructions, oldest first."""
        first = self.instructions - min(count, self.instructions, HISTORY_SIZE)
        return [self.history[index & RING_MASK] for index in range(first, self.instructions)]

    def clear_counts(self) -> None:
        """`counts` is two 64-bit numbers an address: all the executions, then all the cycles."""
        self.lowest_sp = 0xFF
        self.counts = bytearray(2 * 8 * MEMORY_SIZE)
        if cython.compiled:
            self.executions = cython.cast(
                cython.p_ulonglong, cython.cast(cython.p_uchar, self.counts)
            )
            self.cycles_spent = self.executions + MEMORY_SIZE
        else:
            self.executions = memoryview(self.counts).cast("Q")
            self.cycles_spent = self.executions[MEMORY_SIZE:]

    def code_byte(self, address: int) -> int:
        address &= 0xFFFF
        if self.source == FROM_RAM:
            return self.bus.ram[address]
        return self.bus.image[address] if self.source == FROM_ROM else self.bus.fetched[address]

    def account(self, address: int, opcode: int, cycles: int) -> None:
        """Add an instruction to the history and the record."""
        self.history[self.instructions & RING_MASK] = address
        self.instructions += 1
        if self.bus.recording:
            if not self.executions[address]:
                self.mark_executed(address, opcode, self.source)
            self.executions[address] += 1
            self.cycles_spent[address] += cycles
            self.lowest_sp = min(self.lowest_sp, self.sp)

    def mark_executed(self, address: int, opcode: int, source: int) -> None:
        if source == FROM_RAM or (source != FROM_ROM and self.bus.holds_code(address)):
            for offset in range(SIZES[opcode]):
                self.bus.marks[address + offset & 0xFFFF] |= EXECUTE


def _reach(cpu: Cpu, moment: int) -> int:
    """Unlike a method of a class that has subclasses, this can be inlined."""
    lost = cpu.bus.reach(moment, cpu.started, cpu.opcode)
    cpu.started += lost
    return lost
