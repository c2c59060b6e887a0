"""A headless Commodore 64."""

from emulator.board.timing import CYCLES_PER_FRAME, CYCLES_PER_SECOND
from emulator.c64 import C64
from emulator.cpu.fast import COMPILED
from emulator.harness.faults import (
    BreakError,
    CycleLimitError,
    DriveError,
    EmulationError,
    JamError,
    MissingRamError,
    MissingRomError,
    UnstableOpcodeError,
    WildJumpError,
)
from emulator.harness.hooks import Access, Hook
from emulator.harness.record import Mark
from emulator.harness.snapshot import Snapshot
from emulator.harness.supervisor import CallResult, RunResult
from emulator.input.keys import DIRECTIONS, KEYS
from emulator.media.disk.disk import Disk

__all__ = [
    "C64",
    "COMPILED",
    "CYCLES_PER_FRAME",
    "CYCLES_PER_SECOND",
    "DIRECTIONS",
    "KEYS",
    "Access",
    "BreakError",
    "CallResult",
    "CycleLimitError",
    "Disk",
    "DriveError",
    "EmulationError",
    "Hook",
    "JamError",
    "Mark",
    "MissingRamError",
    "MissingRomError",
    "RunResult",
    "Snapshot",
    "UnstableOpcodeError",
    "WildJumpError",
]
