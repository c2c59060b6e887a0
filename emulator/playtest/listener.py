"""Noticing that a program looks for input, and which switches it could see.

A watch calls Python for every access, so each is taken off once it has nothing more to tell.
"""

from functools import partial

from emulator.board.constants import INTERRUPT, IRQ_VECTOR
from emulator.c64 import C64
from emulator.harness.history import recent_addresses
from emulator.harness.hooks import Access, Hook
from emulator.harness.starting import IRQ_HANDLER
from emulator.input.controls import ALL_KEYS, ALL_SWITCHES
from emulator.input.switches import Switches
from emulator.media.romset import KERNAL, KERNAL_CALLS

PORTS, MIRRORS = range(0xDC00, 0xDC02), range(0xDC10, 0xDD00)
KEY_COUNT, STOP_ROW = 0xC6, 0x91
# What the KERNAL leaves for programs, and what each holds with no key down: the number of
# characters waiting, the key now and before, the modifiers, and the row that holds STOP.
KEY_RESULTS = {KEY_COUNT: 0, 0xCB: 0x40, 0xC5: 0x40, 0x28D: 0, STOP_ROW: 0xFF}
# All that its scan and clock write: those, its table's address, the buffer and the repeat.
KEY_WORKSPACE = (*KEY_RESULTS, 0xF5, 0xF6, *range(0x277, 0x281), *range(0x28B, 0x28F))

_WATCHED = (PORTS, MIRRORS, *(range(address, address + 1) for address in KEY_RESULTS))
_MOST_OTHER_READS = 256  # for one watch: an unpacker may keep a pointer at $C5
_GETIN_TO_ITS_READ = 12  # instructions, at most


class Listener:
    """`heard` has every switch that the reads since `listen` could have seen."""

    def __init__(self, c64: C64) -> None:
        self._c64, self._bus, self._cpu = c64, c64.board.bus, c64.board.cpu
        self._scan = key_scan_of(c64)
        self._hooks: dict[range, Hook] = {}
        self._wanted = 0
        self.heard = Switches()
        self.has_heard = False

    def listen(self, reads: int = 1) -> None:
        """Begin again, and note so many reads."""
        self._wanted, self.heard = reads, Switches()
        for watched in _WATCHED:
            if watched not in self._hooks:
                self._hooks[watched] = self._c64.watch(
                    watched.start,
                    partial(self._note, watched),
                    size=len(watched),
                    read=True,
                    write=False,
                    scan=KEY_COUNT in watched,  # GETIN reads that with interrupts off
                )
            self._hooks[watched].hits = 0

    def _note(self, watched: range, access: Access) -> None:
        seen = self._wanted and self._could_see(access)
        if seen:
            self._wanted -= 1
            self.heard, self.has_heard = self.heard.adding(seen), True
        if not self._wanted or self._hooks[watched].hits > _MOST_OTHER_READS:
            self._hooks.pop(watched).remove()

    def _could_see(self, access: Access) -> Switches | None:
        by_kernal = access.pc in KERNAL and self._bus.is_rom(access.pc)
        in_scan = by_kernal and self._cpu.p & INTERRUPT
        if access.address in KEY_RESULTS:
            if in_scan and not (access.address == KEY_COUNT and self._in_getin()):
                return None
            is_due = access.address != STOP_ROW and (by_kernal or self._is_scan_due())
            return Switches(ALL_KEYS) if is_due or self._scan_has_run() else None
        register = access.address & 0x0F
        if in_scan or register > 1 or not self._bus.is_io(access.address):
            return None
        cia = self._c64.board.chips.cia1
        if register == 0:
            return Switches(ALL_KEYS if cia.ddrb & ~cia.prb else 0, joy2=ALL_SWITCHES)
        rows = cia.ddra & ~cia.pra
        keys = sum(0xFF << 8 * row for row in range(8) if rows >> row & 1)
        return Switches(keys, joy1=ALL_SWITCHES)

    def _in_getin(self) -> bool:
        return KERNAL_CALLS["GETIN"] in recent_addresses(self._c64.board, _GETIN_TO_ITS_READ)

    def _scan_has_run(self) -> bool:
        """Without it, the KERNAL's workspace is only RAM."""
        return bool(self._c64.record.executions[self._scan])

    def _is_scan_due(self) -> bool:
        """The record may have been cleared since the last one."""
        handlers = map(self._c64.peek_word, (IRQ_VECTOR, IRQ_HANDLER))
        return not self._cpu.p & INTERRUPT and all(map(self._bus.is_rom, handlers))


def key_scan_of(c64: C64) -> int:
    return int.from_bytes(c64.peek_bytes(KERNAL_CALLS["SCNKEY"] + 1, 2, "rom"), "little")
