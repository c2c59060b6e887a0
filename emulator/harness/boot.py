"""Switching on. Each set of ROMs boots once in a process, and later machines start from there."""

from functools import lru_cache

from emulator.board.board import Board
from emulator.board.constants import MEMORY_SIZE, RESET_VECTOR
from emulator.board.timing import Timing
from emulator.cpu.fast import FastCpu
from emulator.errors import MachineInputError
from emulator.harness.calls import RETURN_ADDRESS, is_idle
from emulator.harness.diagnosis import Diagnosis
from emulator.harness.snapshot import Snapshot, capture
from emulator.harness.supervisor import Supervisor
from emulator.harness.symbols import Symbols
from emulator.media.romset import BASIC, RomSet

MAX_BOOT_FRAMES = 250  # twice what Commodore's ROMs need for their memory test

SCREEN = slice(0x0400, 0x07E8)
READY = bytes(letter & 0x3F for letter in b"READY.")  # in screen codes
MEMORY_TOPS = (0x0283, 0x37, 0x33)  # the KERNAL's, BASIC's, and that of BASIC's strings
# What BASIC sets up and ours does not: two vectors, three constants, CHRGET, RND's seed and USR.
BASIC_CONSTANTS = (*range(0x03, 0x07), 0x16, 0x53, 0x54, *range(0x73, 0x90), *range(0x310, 0x313))

# What VICE's RAM holds at power-on, without its random bits: a pattern that each 16K inverts.
POWER_ON_PATTERN = (b"\0\0\xff\xff\xff\xff\0\0" * 0x800 + b"\xff\xff\0\0\0\0\xff\xff" * 0x800) * 2


@lru_cache(maxsize=8)
def booted(roms: RomSet, fitted: int, timing: Timing, strict: bool) -> Snapshot:
    """The machine once it is idle, or shows READY, or has had long enough to do either."""
    board = Board(FastCpu, timing)
    supervisor = Supervisor(board, Symbols(roms.kernal))
    supervisor.rom_folder = roms.folder
    bus = board.bus
    bus.fit(roms.image)
    bus.fitted = fitted
    if not strict:
        bus.ram[:fitted] = POWER_ON_PATTERN[:fitted]
    bus.refresh(0, MEMORY_SIZE)
    board.chips.resume()
    board.cpu.pc = int.from_bytes(roms.image[RESET_VECTOR : RESET_VECTOR + 2], "little")
    for _ in range(MAX_BOOT_FRAMES):
        was_ready = READY in bus.ram[SCREEN]
        _run_frame(supervisor)
        if was_ready or is_idle(board, board.cpu.pc):
            break
    if roms.kernal:  # ours does not measure the RAM
        for pointer in MEMORY_TOPS:
            bus.poke_bytes(pointer, min(fitted, BASIC.start).to_bytes(2, "little"))
        blank = bytearray(bus.save()["blank"])
        for address in BASIC_CONSTANTS:  # so that it shows whether a program has written them
            blank[address] = True
        bus.load(bus.save() | {"blank": bytes(blank)})
    return capture(supervisor)


def _run_frame(supervisor: Supervisor) -> None:
    board = supervisor.board
    end, approved = board.clock.now + board.timing.cycles_per_frame, False
    while board.clock.now < end:
        approved = not board.run(end, RETURN_ADDRESS, approved)
        board.bus.events.clear()  # a KERNAL finds the end of RAM by going past it
        if approved and (fault := Diagnosis(board, supervisor.symbols).of_next_instruction()):
            raise MachineInputError(f"these ROMs do not start: {fault.summary}")
