"""A copy of a machine, on which the same stretch of a program is run again and again.

A run can show its input to some of the program's reads and hide it from the rest. The KERNAL's key
scan, or the wedge's, is stretched to one length, so that what is held changes the timing only if
the program acts. No key repeats in it, or the few that do would differ from the rest in any loop.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from asm.disassembler import decode
from emulator.board.constants import INTERRUPT, STACK
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.harness.found_roms import LINE_NUMBER
from emulator.harness.hooks import Access, Hook
from emulator.input.switches import Switches
from emulator.joystick.wedge import handler_of_wedge, has_wedge, wedge_home
from emulator.media.romset import BASIC, KERNAL_CALLS
from emulator.playtest.listener import key_scan_of
from emulator.playtest.moves import NOTHING
from emulator.playtest.stops import calls_on_stack

CIA_1, CIA_SIZE = 0xDC00, 0x100  # its sixteen registers repeat
PORT_A, PORT_B = 0, 1
TIMER_ON_PORT_B = 0x02  # in a timer's control register

SCAN = -1  # in place of the selected rows: the KERNAL's key scan is running
SCAN_CYCLES = 2_400  # more than it takes with a whole column down and the VIC stealing cycles
_WEDGE_CYCLES = 4_000
_KEY_TABLE = 0xF5, 0xF6  # a pointer that the scan sets, over whatever a game keeps there
_REPEAT_MODE, _NO_REPEATS = 0x28A, 0x40
_DIRECT_MODE = 0xFF00  # BASIC's line number is at least this at READY

# Given the selected rows, a bit each, or SCAN: whether the input can be seen now.
View = Callable[[int], bool]


def selected_rows(c64: C64) -> int:
    cia = c64.board.chips.cia1
    return cia.ddra & ~cia.pra


def driven_columns(c64: C64) -> int:
    """Those that port B drives low, or that a timer may."""
    cia = c64.board.chips.cia1
    return cia.ddrb & ~cia.prb | timed_columns(c64)


def timed_columns(c64: C64) -> int:
    """Timer A can put its output on line 6 of port B, and timer B on line 7."""
    counters = c64.board.chips.cia1.counters
    timers = (counters.timer_a, 0x40), (counters.timer_b, 0x80)
    return sum(line for timer, line in timers if timer.control & TIMER_ON_PORT_B)


class Reader(NamedTuple):
    """An instruction. BASIC has one for every PEEK, so there the `line` tells them apart."""

    address: int
    line: int | None = None


class LetGo(NamedTuple):
    """An end to a hold: `last` is held in one more scan, until that has read the `row`."""

    last: Switches
    row: int


class Trials:
    """`faults` has the first line of each fault that stopped a run, by what was held."""

    def __init__(self, original: C64) -> None:
        self.c64 = copy_of(original)
        self.board = self.c64.board
        self.names = self.c64.symbol_table.names
        self.c64.release_all()
        self.has_wedge = has_wedge(self.c64)
        self._leave_called_scan()
        self._leave_kernal_interrupt()
        self._start, self._start_cycle = self.c64.snapshot(), self.c64.cycles
        self.cartridge_pages = [self.board.bus.is_cartridge(page << 8) for page in range(0x100)]
        self.faults: dict[Switches, str] = {}
        self.scan_has_run = False
        self._held = self._after_scan = NOTHING
        self._ending: LetGo | None = None
        self._tried: Switches | None = None  # unless it is partly hidden, as no player's input is
        self._halted = False
        self._view: View | None = None
        self._scan_ends_at: int | None = None
        self._scan_exits: set[int] = set()
        self._scan_exit = 0  # of the one under way
        self._before_scan: dict[int, int] = {}
        self.c64.breakpoint(key_scan_of(self.c64), self._enter_scan)
        if self.has_wedge:
            entry, exit_ = handler_of_wedge()
            self.c64.breakpoint(entry, lambda: self._begin_scan(exit_, _WEDGE_CYCLES))
        self.c64.record.start()

    @property
    def rows(self) -> int:
        """The rows that are selected, or SCAN."""
        return selected_rows(self.c64) if self._scan_ends_at is None else SCAN

    def reader_at(self, address: int) -> Reader:
        in_basic = address in BASIC and self.board.bus.is_rom(address)
        line = self.c64.peek_word(LINE_NUMBER) if in_basic else _DIRECT_MODE
        return Reader(address, line if line < _DIRECT_MODE else None)

    def is_own(self, address: int) -> bool:
        """Whether this instruction works for the program, as BASIC's PEEK does, and no key scan."""
        in_rom = self.board.bus.is_rom(address) and self.reader_at(address).line is None
        return not in_rom and self.rows != SCAN

    def rewind(self) -> None:
        self.c64.restore(self._start)
        self.c64.record.clear()
        self._scan_ends_at, self._before_scan = None, {}

    @contextmanager
    def trial(
        self, held: Switches, view: View | None = None, blind: Reader | None = None
    ) -> Iterator[None]:
        """Go back and hold this, but hide it outside `view` and from the instruction `blind`."""
        self.rewind()
        self._view, self._halted, self._ending = view, False, None
        with ExitStack() as hooks:
            if view:
                hooks.enter_context(self.c64.watch(CIA_1, self._show, size=CIA_SIZE))
            if blind is not None:
                hooks.enter_context(self.c64.breakpoint(blind.address, lambda: self._hide(blind)))
                hooks.enter_context(self.watch_ports(self._show))
            self._tried = held if view is None and blind is None else None
            self.hold(held)
            yield

    def hold(self, held: Switches) -> None:
        """A scan that is under way ends first, or chance would choose the key that it finds."""
        self._after_scan = held
        if self._scan_ends_at is None:
            self._held = held
            self._show()

    @contextmanager
    def letting_go(self, ending: LetGo) -> Iterator[None]:
        def note_row(_: Access) -> None:
            is_last_scan = self.rows == SCAN and self._ending is None
            if is_last_scan and not selected_rows(self.c64) & (2 << ending.row) - 1:
                self._held = NOTHING
                self._show()

        self._ending = ending
        with self.c64.watch(CIA_1, note_row):
            yield

    def run(self, frames: int = 1) -> None:
        if self._halted:
            return
        frame = self.c64.cycles_per_frame
        try:
            self.c64.run(cycles=frames * frame - (self.c64.cycles - self._start_cycle) % frame)
        except EmulationError as fault:
            self._halted = True
            if self._tried is not None:
                self.faults.setdefault(self._tried, str(fault).splitlines()[0])

    def watch_ports(self, action: Callable[[Access], object]) -> Hook:
        """Act after each read of CIA 1's two ports."""

        def filtered(access: Access) -> None:
            if access.address & 0x0F <= PORT_B and self.board.bus.is_io(access.address):
                action(access)

        return self.c64.watch(CIA_1, filtered, size=CIA_SIZE, read=True, write=False)

    def _show(self, _: Access | None = None) -> None:
        seen = self._view is None or self._view(self.rows)
        self.c64.set_input(*(self._held if seen else NOTHING))

    def _hide(self, blind: Reader) -> None:
        if self.reader_at(blind.address) == blind:
            self.c64.release_all()

    def _enter_scan(self) -> None:
        c64 = self.c64
        if not self.board.bus.is_rom(c64.registers.pc):
            return
        low, high = (c64.peek(STACK + (c64.registers.sp + depth & 0xFF)) for depth in (1, 2))
        self._begin_scan((high << 8 | low) + 1 & 0xFFFF, SCAN_CYCLES)

    def _begin_scan(self, exit_: int, cycles: int) -> None:
        if self._scan_ends_at is not None and self.c64.cycles < self._scan_ends_at:
            return  # an interrupt's scan, within one that the program called
        if exit_ not in self._scan_exits:
            self._scan_exits.add(exit_)
            self.c64.breakpoint(exit_, self._leave_scan)
        self.scan_has_run, self._scan_exit = True, exit_
        self._scan_ends_at = self.c64.cycles + cycles
        ram = self.board.bus.ram
        self._before_scan = self._before_scan or {at: ram[at] for at in (*_KEY_TABLE, _REPEAT_MODE)}
        ram[_REPEAT_MODE] = _NO_REPEATS
        if self._ending:
            self._held, self._after_scan, self._ending = self._ending.last, NOTHING, None
        self._show()

    def _leave_scan(self) -> None:
        if self._scan_ends_at is None or self.c64.registers.pc != self._scan_exit:
            return
        # In small steps, since the VIC may add to each.
        while (left := self._scan_ends_at - self.c64.cycles) > 0:
            self.board.pass_time(max(1, left // 16))
        self._scan_ends_at = None
        for address, value in self._before_scan.items():
            self.board.bus.ram[address] = value
        self._before_scan = {}
        self.hold(self._after_scan)

    def _leave_called_scan(self) -> None:
        c64, scan = self.c64, (KERNAL_CALLS["SCNKEY"], key_scan_of(self.c64))
        for call in calls_on_stack(c64, c64.registers.sp + 1):
            jsr = decode(c64.peek, call)
            if jsr.target in scan and self.board.bus.is_rom(c64.registers.pc):
                c64.run(1, until=call + jsr.size)
                return

    def _leave_kernal_interrupt(self) -> None:
        """So that no run begins part of the way through a scan."""
        c64, limit = self.c64, self.c64.cycles + SCAN_CYCLES
        while c64.cycles < limit and c64.registers.p & INTERRUPT:
            pc = c64.registers.pc
            if not (self.board.bus.is_rom(pc) or (self.has_wedge and pc in wedge_home())):
                break
            c64.step()
