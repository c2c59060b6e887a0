# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The parts put together, and the loop that shares time between the CPU and its interrupts."""

from emulator.board.bus import Bus
from emulator.board.clock import Clock
from emulator.board.constants import (
    BREAK,
    INTERRUPT,
    IRQ_VECTOR,
    NEVER,
    NMI_VECTOR,
    NOWHERE,
    PROGRAM_READ,
    RESET_VECTOR,
    RING_MASK,
    STACK,
)
from emulator.board.opcodes import BRK, SIZES
from emulator.board.processor import Cpu
from emulator.board.state import Layout, State
from emulator.board.timing import Timing
from emulator.board.unstable import UNSTABLE, perform

CLI, SEI, PLP, NOP = 0x58, 0x78, 0x28, 0xEA
BRANCH_BITS, BRANCH = 0x1F, 0x10
KERNAL_START = 0xE000
RESET_CYCLES = 5  # so that the first instruction meets the beam where it does in VICE

_STATE = Layout(1, parts=("clock", "cpu", "chips", "bus"))


class Board:
    def __init__(self, cpu_type: type[Cpu], timing: Timing) -> None:
        self.timing = timing
        self.clock = Clock()
        self.bus = Bus(self.clock, timing)
        self.chips = self.bus.chips
        self.cpu = cpu_type(self.clock, self.bus)

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        if self.bus.recording:  # the record stays, and lacks what the VIC has yet to fetch
            self.chips.vic.catch_up(self.clock.now)
        _STATE.load(self, state)
        self.chips.resume()

    def reset(self) -> None:
        """Begin again from the reset vector, with the RAM as it is and the chips as at power-on.

        The beam is at the top of a frame then, so the clock moves on to the next.
        """
        fresh = Board(Cpu, self.timing)
        self.chips.vic.catch_up(self.clock.now)
        self.clock.now += -self.clock.now % self.timing.cycles_per_frame
        self.chips.reset(fresh.chips)
        self.bus.port.load(fresh.bus.port.save())
        self.bus.follow_cartridge()
        self.cpu.load(fresh.cpu.save())
        self.cpu.pc = self.bus.peek(RESET_VECTOR) | self.bus.peek(RESET_VECTOR + 1) << 8
        self.pass_time(RESET_CYCLES)

    def run(self, end: int, goal: int, approved: bool) -> bool:
        """Run until the cycle `end` or a bus event.

        Return False sooner at the address `goal`, or at an instruction that needs approval.
        `approved` says that the first one has it.
        """
        clock, chips, cpu = self.clock, self.chips, self.cpu
        while cpu.pc != goal or approved:
            now = clock.now
            if now >= end or self.bus.events:
                return True
            if cpu.jammed:
                self.pass_time(min(end - now, 0x1000))
            elif not approved and self._is_interrupted():
                self._interrupt(cpu.pc, cpu.p & ~BREAK)
            else:
                mask, instructions = cpu.p & INTERRUPT, cpu.instructions
                due = min(chips.nmi_at(), NEVER if mask else chips.irq_at())
                clock.deadline = max(now + 1, min(end, due + 1))
                if cpu.execute(approved):
                    self._note_poll(mask)
                    if mask and self.bus.events:
                        self._pass_over_kernals_reads()
                elif not self._run_for_cpu(approved and cpu.instructions == instructions):
                    return False
            approved = False
        return False

    def pass_time(self, cycles: int) -> None:
        """As if the CPU read from nowhere for so many cycles."""
        self.bus.reach(self.clock.now + cycles, self.clock.now, NOP)

    def read(self, address: int) -> int:
        """Read with the CPU's effect on a chip, but unseen by watches, the record and the VIC."""
        value = self.bus.peek(address)
        self.bus.touch(address)
        return value

    def _pass_over_kernals_reads(self) -> None:
        last, events = self.cpu.history[self.cpu.instructions - 1 & RING_MASK], self.bus.events
        if last >= KERNAL_START and self.bus.is_rom(last):
            events[:] = [
                (kind & ~PROGRAM_READ, address, value)
                for kind, address, value in events
                if kind != PROGRAM_READ
            ]

    def _is_interrupted(self) -> bool:
        """The CPU looks at its lines in an instruction's last cycle but one, as a rule."""
        cpu, now = self.cpu, self.clock.now
        polled = cpu.polled_at if now == cpu.odd_poll_before else now - 1
        mask_changed = now == cpu.mask_changed_at
        if self.chips.nmi_at() <= (now - 1 if mask_changed else polled):
            return True
        return (cpu.p & INTERRUPT != 0) == mask_changed and self.chips.irq_was_low(polled)

    def _note_poll(self, old_mask: int) -> None:
        """The exceptions to that rule, for the instruction that has just ended."""
        cpu, clock, opcode = self.cpu, self.clock, self.cpu.opcode
        stalled = clock.stalled_until == clock.now
        last_but_one = clock.stalled_from - 1 if stalled else clock.now - 1
        if opcode & BRANCH_BITS == BRANCH and clock.now - cpu.started == 3:
            cpu.odd_poll_before, cpu.polled_at = clock.now, last_but_one - 1
        elif opcode == SEI and not old_mask:  # this one is for IRQ alone
            cpu.odd_poll_before, cpu.polled_at = clock.now, last_but_one
        # These three change the mask too late for their own poll.
        late = opcode in (SEI, PLP) or (opcode == CLI and not stalled)
        if late and cpu.p & INTERRUPT != old_mask:
            cpu.mask_changed_at = clock.now

    def _run_for_cpu(self, approved: bool) -> bool:
        """Carry out the instruction that the CPU has refused, if it may run."""
        cpu, address = self.cpu, self.cpu.pc
        if cpu.source == NOWHERE:
            return False
        opcode, began = cpu.code_byte(address), self.clock.now - self.clock.stolen
        halts = opcode != BRK and not UNSTABLE[opcode]
        if not approved and (halts or self.bus.strict):
            return False
        if opcode == BRK:
            self._enter_handler(address + 2 & 0xFFFF, cpu.p | BREAK)
        elif halts:
            cpu.jammed = True
        else:
            cpu.pc = address + SIZES[opcode] & 0xFFFF
            perform(
                cpu, self.bus, opcode, cpu.code_byte(address + 1) | cpu.code_byte(address + 2) << 8
            )
        cpu.account(address, opcode, self.clock.now - self.clock.stolen - began)
        return True

    def _interrupt(self, address: int, status: int) -> None:
        clock, began = self.clock, self.clock.now - self.clock.stolen
        started = clock.now
        if self.bus.is_io(address):  # it reads the next opcode twice, and drops it
            for cycle in range(1, 3):
                started += self.bus.reach(started + cycle, started, BRK)
                self.bus.touch(address)
            clock.now = started
        self._enter_handler(address, status)
        if self.bus.recording:
            self.cpu.cycles_spent[self.cpu.pc] += clock.now - clock.stolen - began
            self.cpu.lowest_sp = min(self.cpu.lowest_sp, self.cpu.sp)

    def _enter_handler(self, address: int, status: int) -> None:
        """Seven cycles. An NMI that comes in the first four takes over an IRQ or a BRK."""
        cpu, bus, started = self.cpu, self.bus, self.clock.now
        for cycle in range(3, 6):
            started += bus.reach(started + cycle, started, BRK)
            bus.write(
                STACK + cpu.sp,
                address >> 8 if cycle == 3 else address & 0xFF if cycle == 4 else status,
            )
            cpu.sp = cpu.sp - 1 & 0xFF
        vector = IRQ_VECTOR
        if self.chips.nmi_at() < self.clock.now:
            self.chips.answer_nmi()
            vector = NMI_VECTOR
        bus.reach(started + 7, started, BRK)
        cpu.p |= INTERRUPT
        cpu.pc = bus.read(vector)
        cpu.pc |= bus.read(vector + 1) << 8
        cpu.odd_poll_before, cpu.polled_at = self.clock.now, 0  # a handler's first instruction runs
