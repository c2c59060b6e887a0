# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""What lies at $D000-$DFFF, and how those chips are wired to each other, the matrix and the CPU."""

from emulator.board.cartridge import Cartridge
from emulator.board.cia.chip import Cia
from emulator.board.clock import Clock
from emulator.board.constants import EXPANSION_PORT, MODE_ULTIMAX, NEVER, USER_PORT
from emulator.board.matrix import Matrix
from emulator.board.sid.chip import Sid
from emulator.board.state import Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.chip import Vic
from emulator.board.vic.memory import VideoMemory

VIC, SID, COLOUR_RAM, CIA_1, CIA_2, CARTRIDGE = 0xD000, 0xD400, 0xD800, 0xDC00, 0xDD00, 0xDE00
PORT_B, DDR_A, DDR_B = 1, 2, 3
FIRE, FIRE_KEYS = 0x10, 0x1010101010101010  # PB4, and the keys on that line

_STATE = Layout(
    3,
    ("colour_ram",),
    ("vic", "sid", "cia1", "cia2", "matrix", "cartridge"),
    **dict.fromkeys(("restore_at", "answered_nmi", "irq_fell_at", "irq_rose_at"), NEVER),
)


class Chips:
    def __init__(
        self, clock: Clock, ram: bytearray, rom: bytearray, flags: bytearray, timing: Timing
    ) -> None:
        self.clock = clock
        self.colour_ram = bytearray(0x400)
        self.vic = Vic(VideoMemory(ram, rom, flags, self.colour_ram), timing)
        self.sid = Sid(timing)
        self.cia1 = Cia(timing)
        self.cia2 = Cia(timing)
        self.matrix = Matrix()
        self.cartridge = Cartridge()
        self.restore_at = NEVER  # an NMI's edge, such as RESTORE's, until the CPU answers it
        self.answered_nmi = NEVER  # NMI acts on an edge, so each fall of CIA 2's line counts once
        self.irq_fell_at = self.irq_rose_at = NEVER  # the last IRQ to be acknowledged
        self.used_absent = 0
        self.steady_until = 0  # see `foresee`
        self.serial_read_at = 0  # the last cycle in which the serial lines were read

    def save(self) -> State:
        """The VIC forgets what it had foreseen, to go on just as a restored one will."""
        self.vic.resume(self.clock.now)
        self.clock.stall_at = self.vic.stall_at
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)

    def resume(self) -> None:
        """Join up the parts again, once they and the memory are loaded."""
        self.map_video_memory()
        self.vic.resume(self.clock.now)
        self.clock.stall_at = self.vic.stall_at

    def reset(self, fresh: "Chips") -> None:
        """Become as `fresh` is. What is held, turned or plugged in stays."""
        fresh.sid.paddles.positions[:] = self.sid.paddles.positions
        matrix, cartridge = self.matrix.save(), self.cartridge.save()
        self.load(fresh.save() | {"matrix": matrix, "cartridge": cartridge})
        self.cartridge.reset()
        self.resume()

    def map_video_memory(self) -> None:
        self.vic.memory.ultimax = self.cartridge.mode() == MODE_ULTIMAX
        self.vic.memory.choose_bank(self._video_bank())

    # The lines to the CPU

    def irq_at(self) -> int:
        """When the IRQ line fell or will fall, or an earlier cycle if that is not known."""
        return min(
            self.cia1.interrupt_at, self.vic.interrupts.interrupt_at, self.vic.next_collision()
        )

    def irq_was_low(self, cycle: int) -> bool:
        if self.vic.next_collision() <= cycle:
            self.vic.catch_up(self.clock.now)
        if self.irq_fell_at <= cycle <= self.irq_rose_at:
            return True
        return min(self.cia1.interrupt_at, self.vic.interrupts.interrupt_at) <= cycle

    def nmi_at(self) -> int:
        """The cycle of the next NMI that the CPU has not answered."""
        if self.cia2.interrupt_at == self.answered_nmi:
            return self.restore_at
        return min(self.restore_at, self.cia2.interrupt_at)

    def answer_nmi(self) -> None:
        self.restore_at = NEVER
        if self.cia2.interrupt_at <= self.clock.now:
            self.answered_nmi = self.cia2.interrupt_at

    def wait_for_bus(self, started: int, writes: int, opcode: int) -> int:
        """Stop an instruction wherever the VIC does, up to now. Gives the cycles lost.

        `writes` has a bit for each of its cycles that is a write, which the VIC cannot stop.
        """
        clock, vic, lost = self.clock, self.vic, 0
        while vic.stall_at <= clock.now:
            cycle = max(vic.stall_at, started + lost + 1)
            if writes and writes >> cycle - started - lost & 1:
                vic.stall_at = cycle + 1
            elif (free := vic.hold_bus(cycle, opcode)) > cycle:
                clock.stalled_from, clock.stalled_until = cycle, free
                clock.now += free - cycle
                lost += free - cycle
        clock.stolen += lost
        clock.stall_at = vic.stall_at
        return lost

    # The matrix

    def low_lines(self) -> int:
        """The matrix lines that are low: port A's in the low byte, port B's in the high one."""
        low_outputs = self.cia1.low_b_outputs(self.clock.now)
        return self.matrix.low_lines(
            self.cia1.ddra & ~self.cia1.pra, low_outputs, self.cia1.b_outputs() & ~low_outputs
        )

    def note_input(self) -> None:
        """After a change to the matrix or its ports: the light pen shares a line with fire."""
        reached = self.matrix.keys & FIRE_KEYS | (self.matrix.joy1 | self.cia1.ddrb) & FIRE != 0
        low = reached and self.low_lines() >> 8 & FIRE != 0
        if low != self.vic.interrupts.pen_low:
            was_due = self.vic.interrupts.interrupt_at
            self.vic.interrupts.set_pen(low, self.clock.now)
            self._notice(was_due, self.vic.interrupts.interrupt_at, True)

    # Registers

    def read(self, address: int, side_effects: bool) -> int:
        """Where nothing drives the bus, the CPU reads what the VIC last did, and a peek gives 0."""
        now = self.clock.now
        if not VIC <= address < CARTRIDGE:
            if self.cartridge.has_ram_at(address):
                return self.cartridge.ram[address & 0xFF]
            return self.vic.last_fetch(now) if side_effects else 0
        if address < SID:
            if side_effects and address & 0x3E == 0x1E:
                self.clock.deadline = 0  # once cleared, a collision may interrupt again
            return self.vic.read(address & 0x3F, now, side_effects)
        if address < COLOUR_RAM:
            return self.sid.read(address & 0x1F, now, side_effects)
        if address < CIA_1:
            floating = self.vic.last_fetch(now) & 0xF0 if side_effects else 0
            return floating | self.colour_ram[address - COLOUR_RAM]
        register = address & 0x0F
        if address < CIA_2 and register <= PORT_B:
            return ~self.low_lines() >> 8 * register & 0xFF
        cia = self.cia1 if address < CIA_2 else self.cia2
        if not side_effects:
            return cia.peek(register, now)
        if not register:
            self.serial_read_at = now
        self._keep_nmi_edge(cia)
        was_due = cia.interrupt_at
        value = cia.read(register, now)
        self._notice(was_due, cia.interrupt_at, cia is self.cia1)
        return value

    def is_input(self, address: int) -> bool:
        """Whether this is a port of the matrix that only a write or the player can change."""
        if not CIA_1 <= address < CIA_2 or address & 0x0F > PORT_B:
            return False
        return self.cia1.holds_until(PORT_B, 0) == NEVER

    def foresee(self, address: int, cycle: int) -> int:
        """What reads will give from that cycle until `steady_until`, if that is any later."""
        self.steady_until = cycle
        if VIC <= address < SID:
            self.steady_until = self.vic.holds_until(address & 0x3F, cycle)
            if self.steady_until > cycle:
                return self.vic.read(address & 0x3F, cycle, False)
        elif CIA_1 <= address < CARTRIDGE and (address >= CIA_2 or address & 0x0F > PORT_B):
            cia = self.cia1 if address < CIA_2 else self.cia2
            self.steady_until = cia.holds_until(address & 0x0F, cycle)
            return cia.peek(address & 0x0F, cycle)
        return 0

    def peek_bytes(self, start: int, stop: int) -> bytes:
        data = bytearray(stop - start)
        for address in range(start, stop):
            data[address - start] = self.read(address, False)
        return bytes(data)

    def write(self, address: int, value: int) -> None:
        now = self.clock.now
        if not VIC <= address < CARTRIDGE:
            if not self.cartridge.write(address, value):
                self.used_absent |= EXPANSION_PORT
        elif address < SID:
            if self.vic.next_collision() <= now:
                self.vic.catch_up(now)
            was_due, was_unsure = self.vic.interrupts.interrupt_at, self.vic.next_collision()
            self.vic.write(address & 0x3F, value, now)
            self.clock.stall_at = self.vic.stall_at
            self._notice(was_due, self.vic.interrupts.interrupt_at, True)
            if self.vic.next_collision() < was_unsure:
                self.clock.deadline = 0
        elif address < COLOUR_RAM:
            self.sid.write(address & 0x1F, value, now)
        elif address < CIA_1:
            self.vic.catch_up_on_codes(now)
            self.colour_ram[address - COLOUR_RAM] = value & 0x0F
        else:
            self._write_cia(self.cia1 if address < CIA_2 else self.cia2, address & 0x0F, value)

    def _write_cia(self, cia: Cia, register: int, value: int) -> None:
        self._keep_nmi_edge(cia)
        was_due = cia.interrupt_at
        cia.write(register, value, self.clock.now)
        self._notice(was_due, cia.interrupt_at, cia is self.cia1)
        if register <= DDR_B and cia is self.cia1:
            self.sid.select_paddles((cia.pra | ~cia.ddra) >> 6 & 3, self.clock.now)
            self.note_input()
        elif register <= DDR_B:
            self.used_absent |= USER_PORT if register == PORT_B and cia.ddrb else 0
            self._switch_video_bank(register == DDR_A)

    def _switch_video_bank(self, by_direction: bool) -> None:
        """The later board's glue logic takes a cycle over some changes."""
        old, bank, now = self.vic.memory.base >> 14, self._video_bank(), self.clock.now
        if old ^ bank == 3 and bank in (1, 2):
            self.vic.choose_bank(3, now)
            now += 1
        elif by_direction and bank < old and old ^ bank != 3:
            now += 1
        self.vic.choose_bank(bank, now)

    def _video_bank(self) -> int:
        return self.cia2.ddra & ~self.cia2.pra & 3

    def _keep_nmi_edge(self, cia: Cia) -> None:
        """The CPU has seen the edge, whatever the line does now."""
        if cia is self.cia2 and self.nmi_at() <= self.clock.now:
            self.restore_at = self.nmi_at()

    def _notice(self, was_due: int, is_due: int, is_irq: bool) -> None:
        """The CPU's deadline came from the old time of an interrupt, so have it worked out anew."""
        if is_due != was_due:
            self.clock.deadline = 0
            if is_irq and was_due <= self.clock.now:
                self.irq_fell_at, self.irq_rose_at = was_due, self.clock.now
