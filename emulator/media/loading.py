"""Putting a program into RAM as LOAD would."""

from collections.abc import Sequence

from asm import Program
from asm.basic import BASIC_START
from emulator.board.bus import Bus
from emulator.errors import MachineInputError
from emulator.media.crt import Crt

# BASIC's variables, arrays and free space begin where its program ends, as does LOAD's own pointer.
END_POINTERS = (0x2D, 0x2F, 0x31, 0xAE)
LAST_DEVICE, DISK_DRIVE = 0xBA, 8  # programs look there for the drive that they came from


def load(bus: Bus, program: Program, cartridge: Crt | None = None) -> None:
    """Only the segments are loaded. What lies in the gaps between them is left alone."""
    if any(program.segments) and program.end > bus.fitted:
        raise no_ram_for(f"a program that ends at ${program.end - 1:04X}", bus)
    if cartridge:
        bus.chips.cartridge.plug(cartridge.kind, cartridge.wiring, cartridge.roml, cartridge.romh)
        bus.follow_cartridge()
    bus.poke(LAST_DEVICE, DISK_DRIVE)
    for segment in program.segments:
        offset = segment.start - program.origin
        bus.load_ram(segment.start, bytes(program.data[offset : offset + len(segment)]))
    set_end_pointers(bus, program)


def set_end_pointers(bus: Bus, program: Program) -> None:
    if program.origin == BASIC_START:
        for pointer in END_POINTERS:
            bus.poke_bytes(pointer, (program.end & 0xFFFF).to_bytes(2, "little"))


def last_loaded(programs: Sequence[Program]) -> Program:
    if not programs:
        raise MachineInputError("there is nothing to start; load a program, or give an address")
    if not programs[-1].data:
        raise MachineInputError("the program has no bytes to run")
    return programs[-1]


def no_ram_for(what: str, bus: Bus) -> MachineInputError:
    return MachineInputError(
        f"there is no RAM for {what}; the RAM fitted ends at ${bus.fitted - 1:04X}"
    )
