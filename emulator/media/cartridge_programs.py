"""A cartridge's `Program`: its names and what the CPU sees of it, with no bytes for RAM."""

from dataclasses import replace

from asm import Program
from emulator.board.cartridge import Cartridge
from emulator.board.constants import BANK_SIZE, MODE_8K, MODE_16K, MODE_ULTIMAX, OCEAN
from emulator.errors import MachineInputError
from emulator.media.crt import Crt

ROML, ROMH_ULTIMAX = 0x8000, 0xE000
SIGNATURE = slice(4, 9)  # where in ROML a KERNAL looks for CBM80
CBM80 = b"\xc3\xc2\xcd80"


def as_seen_at_reset(cartridge: Cartridge | Crt) -> Program:
    low, high = cartridge.roml[:BANK_SIZE], cartridge.romh[:BANK_SIZE]
    if cartridge.wiring == MODE_ULTIMAX:
        data, vector = low + bytes(2 * BANK_SIZE) + high, high[-4:-2]
    else:
        data = low if cartridge.wiring == MODE_8K else low + high
        vector = low[:2] if low[SIGNATURE] == CBM80 else high[:2]
    return Program(ROML, data, entry=int.from_bytes(vector, "little"))


def bank_of(crt: Crt, bank: int) -> Program:
    """One bank, to be read. Only the first has a start, or is seen in Ultimax mode."""
    if bank not in range(crt.banks):
        last = f"its last is {crt.banks - 1}" if crt.banks > 1 else "it has only bank 0"
        raise MachineInputError(f"the cartridge has no bank {bank}; {last}")
    wiring = MODE_8K if crt.kind == OCEAN else crt.wiring  # both of Ocean's windows are alike
    wiring = MODE_16K if bank and wiring == MODE_ULTIMAX else wiring
    start = bank * BANK_SIZE
    seen = as_seen_at_reset(Crt(crt.kind, wiring, crt.roml[start:], crt.romh[start:]))
    origin = ROMH_ULTIMAX if wiring == MODE_ULTIMAX and not any(seen.data[:BANK_SIZE]) else ROML
    starts = not bank and origin <= seen.start < seen.end
    return Program(origin, seen.data[origin - ROML :], entry=seen.entry if starts else None)


def in_cartridge(program: Program) -> Program:
    return replace(program, segments=(range(ROML, ROML),), parts=(), source_map={})
