"""Where a program looks for input: its reads of the ports, and of what the KERNAL made of them."""

import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from asm.disassembler import decode
from emulator.harness.history import recent_addresses
from emulator.harness.hooks import Access
from emulator.input.switches import Switches
from emulator.joystick.audit.trials import PORT_B, SCAN, Trials

STOP_ROW = 0x91
# What the KERNAL leaves for programs, and what each holds with no key down: the number of
# characters waiting, the key now and before, the modifiers, and the row that holds STOP.
_KEY_RESULTS = {0xC6: 0, 0xCB: 0x40, 0xC5: 0x40, 0x28D: 0, STOP_ROW: 0xFF}
_LOOK_BACK = 256  # instructions, in which to look for the call that led into a ROM

# LDA, LDX, LDY, AND, BIT, CMP or EOR $DC01, and JSR GETIN.
_LOOKS_LIKE_A_READ = re.compile(rb"[\xad\xae\xac\x2d\x2c\xcd\x4d]\x01\xdc|\x20\xe4\xff")
# "joy", the version of the interface, the library's reference, three other routines, and READ.
_CC65_DRIVER = re.compile(rb"joy\x05.{8}(..)", re.DOTALL)


class Read(NamedTuple):
    """`port` is PORT_A or PORT_B, and `rows` those selected, or SCAN."""

    address: int
    port: int
    rows: int
    in_rom: bool


@dataclass
class Reads:
    """In the order first met, with each instruction's text.

    `takers` are the program's instructions that found a key in the KERNAL's workspace, or called a
    routine that did, by the address read.
    """

    ports: dict[Read, str] = field(default_factory=dict)
    takers: dict[int, tuple[int, str]] = field(default_factory=dict)
    asks_kernal: bool = False

    @property
    def own(self) -> list[Read]:
        return [read for read in self.ports if not read.in_rom]

    @property
    def any(self) -> bool:
        return self.asks_kernal or bool(self.own)


def survey(trials: Trials, held: Switches, frames: int) -> Reads:
    c64, bus, reads = trials.c64, trials.board.bus, Reads()

    def text(address: int) -> str:
        return decode(c64.peek, address).text(trials.names)

    def note_port(access: Access) -> None:
        read = Read(access.pc, access.address & PORT_B, trials.rows, bus.is_rom(access.pc))
        if read not in reads.ports:
            reads.ports[read] = text(access.pc)

    def note_result(access: Access) -> None:
        if trials.rows == SCAN or not (trials.scan_has_run or bus.is_rom(0xFFFF)):
            return
        reads.asks_kernal = True
        if access.value != _KEY_RESULTS[access.address] and access.address not in reads.takers:
            recent = reversed(recent_addresses(trials.board, _LOOK_BACK))
            caller = next((each for each in recent if not bus.is_rom(each)), access.pc)
            reads.takers[access.address] = caller, text(caller)

    with trials.trial(held), trials.watch_ports(note_port), ExitStack() as hooks:
        for address in _KEY_RESULTS:
            hooks.enter_context(c64.watch(address, note_result, read=True, write=False))
        for _ in range(frames):
            trials.run_frame()
    return reads


def possible_reads(trials: Trials) -> list[int]:
    """The places whose bytes spell a read of stick 1's port, or a call of GETIN."""
    return [match.start() for match in _LOOKS_LIKE_A_READ.finditer(_own_memory(trials))]


def cc65_driver_entries(trials: Trials) -> list[int]:
    """Where the READ routine of each of cc65's joystick drivers begins."""
    return [int.from_bytes(entry, "little") for entry in _CC65_DRIVER.findall(_own_memory(trials))]


def _own_memory(trials: Trials) -> bytes:
    """The RAM at the start, with the present bank of any cartridge over it."""
    trials.rewind()
    return b"".join(
        trials.c64.peek_bytes(page << 8, 0x100, "cpu" if in_cartridge else "ram")
        for page, in_cartridge in enumerate(trials.cartridge_pages)
    )
