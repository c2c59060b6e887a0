"""Where a program looks for input: its reads of the ports, and of what the KERNAL made of them."""

import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from asm.disassembler import decode
from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64
from emulator.harness.history import recent_addresses
from emulator.harness.hooks import Access
from emulator.input.controls import ALL_KEYS, ALL_SWITCHES
from emulator.input.switches import Switches
from emulator.joystick.audit.trials import PORT_B, SCAN, Reader, Trials, driven_columns
from emulator.joystick.wedge import results_of_wedge
from emulator.media.romset import BASIC, KERNAL_CALLS
from emulator.playtest.listener import KEY_RESULTS, STOP_ROW
from emulator.playtest.stops import calls_on_stack

LINES = 8
_KEY_BUFFER = 0x277
_LOOK_BACK = 256  # instructions, in which to look for the call that led into a ROM
_INTO_STOP = 6  # from BASIC's call of STOP to its read

# LDA, LDX, LDY, AND, BIT, CMP or EOR $DC01, and JSR GETIN.
_LOOKS_LIKE_A_READ = re.compile(rb"[\xad\xae\xac\x2d\x2c\xcd\x4d]\x01\xdc|\x20\xe4\xff")
# "joy", the version of the interface, the library's reference, three other routines, and READ.
_CC65_DRIVER = re.compile(rb"joy\x05.{8}(..)", re.DOTALL)


class Read(NamedTuple):
    """`port` is PORT_A or PORT_B. `rows` are those selected, or SCAN, and `columns` those driven.

    If it is not the program's `own`, it is the KERNAL's or the wedge's.
    """

    reader: Reader
    port: int
    rows: int
    columns: int
    own: bool


@dataclass
class Reads:
    """In the order first met, with each instruction's text.

    `takers` are the program's instructions that found a key in the KERNAL's workspace, or called a
    routine that did, by the address read.
    """

    ports: dict[Read, str] = field(default_factory=dict)
    takers: dict[int, tuple[Reader, str]] = field(default_factory=dict)
    asks_kernal: bool = False

    @property
    def own(self) -> list[Read]:
        return [read for read in self.ports if read.own]

    @property
    def any(self) -> bool:
        return self.asks_kernal or bool(self.own)

    @property
    def in_sight(self) -> Switches:
        """What could change one of these reads, if it were held alone."""
        keys = ALL_KEYS * self.asks_kernal
        for read in self.own:
            for line in range(LINES):
                if read.port == PORT_B:
                    keys |= (read.rows >> line & 1) * 0xFF << LINES * line
                else:
                    keys |= read.columns << LINES * line
        return Switches(keys, ALL_SWITCHES, ALL_SWITCHES)


def survey(trials: Trials, held: Switches, frames: int) -> Reads:
    c64, bus, reads = trials.c64, trials.board.bus, Reads()

    def note_port(access: Access) -> None:
        reader, own = trials.reader_at(access.pc), trials.is_own(access.pc)
        read = Read(reader, access.address & PORT_B, trials.rows, driven_columns(c64), own)
        if read not in reads.ports:
            reads.ports[read] = _text(trials, reader, access)

    def note_result(access: Access) -> None:
        if trials.rows == SCAN or not (trials.scan_has_run or bus.is_rom(0xFFFF)):
            return
        if access.address == STOP_ROW and _is_basics_own(trials, access):
            return
        reads.asks_kernal = True
        is_key = access.value != KEY_RESULTS.get(access.address, access.value)
        if is_key and access.address not in reads.takers:
            caller = _caller(trials, access)
            reads.takers[access.address] = caller, _text(trials, caller, access)

    results = (*KEY_RESULTS, _KEY_BUFFER, *(results_of_wedge() if trials.has_wedge else ()))
    with trials.trial(held), trials.watch_ports(note_port), ExitStack() as hooks:
        for address in results:
            hooks.enter_context(c64.watch(address, note_result, read=True, write=False))
        trials.run(frames)
    return reads


def _is_basics_own(trials: Trials, access: Access) -> bool:
    """BASIC asks for STOP after each statement, which no stick can press."""
    if access.pc in BASIC or not trials.board.bus.is_rom(access.pc):
        return False
    recent = recent_addresses(trials.board, _INTO_STOP)
    return any(each in BASIC and trials.board.bus.is_rom(each) for each in recent)


def _caller(trials: Trials, access: Access) -> Reader:
    calls = calls_on_stack(trials.c64, trials.board.cpu.sp + 1)
    way_here = (*calls, *recent_addresses(trials.board, _LOOK_BACK))
    return trials.reader_at(next(filter(trials.is_own, reversed(way_here)), access.pc))


def _text(trials: Trials, reader: Reader, access: Access) -> str:
    if reader.line is None:
        return decode(trials.c64.peek, reader.address).text(trials.names)
    if reader.address == access.pc:
        return f"PEEK({access.address})"
    return "GET" if KERNAL_CALLS["GETIN"] in recent_addresses(trials.board, 16) else "INPUT"


def possible_reads(c64: C64) -> list[int]:
    """The places whose bytes spell a read of stick 1's port, or a call of GETIN."""
    return [match.start() for match in _LOOKS_LIKE_A_READ.finditer(own_memory(c64))]


def cc65_driver_entries(c64: C64) -> list[int]:
    """Where the READ routine of each of cc65's joystick drivers begins."""
    return [int.from_bytes(entry, "little") for entry in _CC65_DRIVER.findall(own_memory(c64))]


def own_memory(c64: C64) -> bytes:
    """The RAM, with the present bank of any cartridge over it."""
    return b"".join(
        c64.peek_bytes(page, 0x100, "cpu" if c64.board.bus.is_cartridge(page) else "ram")
        for page in range(0, MEMORY_SIZE, 0x100)
    )
