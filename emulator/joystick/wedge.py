"""Putting the wedge beside a program that is already loaded."""

import re

import roms
from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.harness.starting import IRQ_HANDLER
from emulator.harness.symbols import is_cartridge
from emulator.input.switches import checked_ports

_DEFAULT_HANDLER = 0xEA31
# STA, STX or STY $0314, and a JSR or JMP to RESTOR, by its entry or where that leads.
_SETS_THE_VECTOR = re.compile(rb"[\x8c-\x8e]\x14\x03|[\x20\x4c](\x8a\xff|\x15\xfd)")
_OWN_HANDLER = "the program sets the IRQ vector itself"


def wedge_home() -> range:
    return range(_label("wedge_on"), _label("wedge_end"))


def handler_of_wedge() -> tuple[int, int]:
    """Where its work in an interrupt begins, and where it goes back into the KERNAL."""
    return _label("wedge_interrupt"), _label("IRQ_ACKNOWLEDGE")


def results_of_wedge() -> range:
    return range(_label("wedge_joy1"), _label("wedge_ports"))


def has_wedge(c64: C64) -> bool:
    """Whether it is in memory and switched on."""
    jumps = _image()[: results_of_wedge().start - wedge_home().start]
    is_on = c64.peek_word(IRQ_HANDLER) == _label("wedge_interrupt")
    return is_on and c64.peek_bytes(wedge_home().start, len(jumps)) == jumps


def why_no_wedge(c64: C64, marks: bytes = b"") -> str | None:
    """What keeps the wedge from running first. `marks` are those of a record of play without it."""
    home = wedge_home()
    if any(map(is_cartridge, c64.programs)):
        return "a cartridge starts by reset, before any other program can run"
    if has_wedge(c64):
        return None
    if any(map(c64.board.bus.holds_code, home)) or any(marks[home.start : home.stop]):
        return f"the program uses the wedge's memory, ${home[0]:04X}-${home[-1]:04X}"
    return _OWN_HANDLER if c64.peek_word(IRQ_HANDLER) != _DEFAULT_HANDLER else None


def why_wedge_is_lost(c64: C64) -> str | None:
    """A program that has put the usual vector back shows no sign of it, but for its code."""
    ram = c64.board.bus.ram
    is_lost = not has_wedge(c64) and _SETS_THE_VECTOR.search(ram)
    return _OWN_HANDLER if is_lost else None


def install_wedge(c64: C64, ports: int, marks: bytes = b"") -> None:
    """As if it had been run before the program was loaded."""
    if reason := why_no_wedge(c64, marks):
        raise MachineInputError(f"the wedge will not do, since {reason}")
    if not has_wedge(c64):
        c64.poke_bytes(wedge_home().start, _image())
        c64.call(_label("wedge_on"))
    c64.poke(_label("wedge_ports"), checked_ports(ports))


def _image() -> bytes:
    wedge = roms.build("wedge")
    return wedge.data[_label("wedge_image") - wedge.origin :]


def _label(name: str) -> int:
    return roms.build("wedge").symbols[name]
