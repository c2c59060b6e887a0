"""Putting the wedge beside a program that is already loaded."""

import roms
from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.harness.symbols import is_cartridge
from emulator.input.switches import checked_ports

_IRQ_HANDLER, _DEFAULT_HANDLER = 0x0314, 0xEA31


def why_no_wedge(c64: C64) -> str | None:
    """What keeps the wedge from running first, if anything does."""
    board, home = c64.board, _home()
    if any(map(is_cartridge, c64.programs)):
        return "a cartridge starts by reset, before any other program can run"
    if c64.peek_word(_IRQ_HANDLER) != _DEFAULT_HANDLER:
        return "the program has its own IRQ handler"
    if any(map(board.bus.holds_code, home)):
        return f"the program uses the wedge's memory, ${home[0]:04X}-${home[-1]:04X}"
    return None


def install_wedge(c64: C64, ports: int) -> None:
    """As if it had been run before the program was loaded."""
    wedge, home = roms.build("wedge"), _home()
    if reason := why_no_wedge(c64):
        raise MachineInputError(f"the wedge will not do, since {reason}")
    c64.poke_bytes(home.start, wedge.data[wedge.symbols["wedge_image"] - wedge.origin :])
    c64.poke(wedge.symbols["wedge_ports"], checked_ports(ports))
    c64.call(wedge.symbols["wedge_on"])


def _home() -> range:
    symbols = roms.build("wedge").symbols
    return range(symbols["wedge_on"], symbols["wedge_end"])
