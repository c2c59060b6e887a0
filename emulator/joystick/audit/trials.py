"""A copy of a machine, on which the same stretch of a program is run again and again.

A run can show its input to some of the program's reads and hide it from the rest. The KERNAL's key
scan is stretched to one length, so that what is held changes the timing only if the program acts.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from emulator.board.constants import INTERRUPT, STACK
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.harness.hooks import Access, Hook
from emulator.input.switches import Switches
from emulator.media.romset import KERNAL_CALLS

CIA_1, CIA_SIZE = 0xDC00, 0x100  # its sixteen registers repeat
PORT_A, PORT_B = 0, 1

SCAN = -1  # in place of the selected rows: the KERNAL's key scan is running
SCAN_CYCLES = 2_400  # more than it takes with a whole column down and the VIC stealing cycles

NOTHING = Switches()

# Given the selected rows, a bit each, or SCAN: whether the input can be seen now.
View = Callable[[int], bool]


class Trials:
    """`faults` has the first line of each fault that stopped a run, by what was held."""

    def __init__(self, original: C64) -> None:
        self.c64 = copy_of(original)
        self.board = self.c64.board
        self.names = self.c64.symbol_table.names
        self.c64.release_all()
        self._leave_kernal_interrupt()
        self._start, self._start_cycle = self.c64.snapshot(), self.c64.cycles
        self.cartridge_pages = [self.board.bus.is_cartridge(page << 8) for page in range(0x100)]
        self.faults: dict[Switches, str] = {}
        self.scan_has_run = False
        self._held = NOTHING
        self._tried: Switches | None = None  # unless it is partly hidden, as no player's input is
        self._halted = False
        self._view: View | None = None
        self._scan_ends_at: int | None = None
        self._scan_exits: set[int] = set()
        jump = self.c64.peek_bytes(KERNAL_CALLS["SCNKEY"] + 1, 2, "rom")
        self.c64.breakpoint(int.from_bytes(jump, "little"), self._enter_scan)
        self.c64.record.start()

    @property
    def rows(self) -> int:
        """The rows that are selected, or SCAN."""
        cia = self.board.chips.cia1
        return cia.ddra & ~cia.pra if self._scan_ends_at is None else SCAN

    def rewind(self) -> None:
        self.c64.restore(self._start)
        self.c64.record.clear()
        self._scan_ends_at = None

    @contextmanager
    def trial(
        self, held: Switches, view: View | None = None, blind: int | None = None
    ) -> Iterator[None]:
        """Go back and hold this, but hide it outside `view` and from the instruction `blind`."""
        self.rewind()
        self._view, self._halted = view, False
        with ExitStack() as hooks:
            if view:
                hooks.enter_context(self.c64.watch(CIA_1, self._show, size=CIA_SIZE))
            if blind is not None:
                hooks.enter_context(self.c64.breakpoint(blind, self.c64.release_all))
                hooks.enter_context(self.watch_ports(self._show))
            self._tried = held if view is None and blind is None else None
            self.hold(held)
            yield

    def hold(self, held: Switches) -> None:
        self._held = held
        self._show()

    def run_frame(self) -> None:
        if self._halted:
            return
        frame = self.c64.cycles_per_frame
        try:
            self.c64.run(cycles=frame - (self.c64.cycles - self._start_cycle) % frame)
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

    def _enter_scan(self) -> None:
        c64 = self.c64
        if not self.board.bus.is_rom(c64.registers.pc):
            return
        low, high = (c64.peek(STACK + (c64.registers.sp + depth & 0xFF)) for depth in (1, 2))
        if (exit_ := (high << 8 | low) + 1 & 0xFFFF) not in self._scan_exits:
            self._scan_exits.add(exit_)
            c64.breakpoint(exit_, self._leave_scan)
        self.scan_has_run = True
        self._scan_ends_at = c64.cycles + SCAN_CYCLES
        self._show()

    def _leave_scan(self) -> None:
        if self._scan_ends_at is None:
            return
        # In small steps, since the VIC may add to each.
        while (left := self._scan_ends_at - self.c64.cycles) > 0:
            self.board.pass_time(max(1, left // 16))
        self._scan_ends_at = None
        self._show()

    def _leave_kernal_interrupt(self) -> None:
        """So that no run begins part of the way through a scan."""
        c64, limit = self.c64, self.c64.cycles + SCAN_CYCLES
        while c64.cycles < limit and self.board.bus.is_rom(c64.registers.pc):
            if not c64.registers.p & INTERRUPT:
                break
            c64.step()
