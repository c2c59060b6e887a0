"""Where a program's memory goes, from its symbols and from what a run of it really did."""

from emulator.memory.measuring import measure
from emulator.memory.regions import Region
from emulator.memory.report import MemoryReport
from emulator.memory.runs import assert_no_overruns, program_report, rom_report
from roms.budget import DEFAULT_BUDGET

__all__ = [
    "DEFAULT_BUDGET",
    "MemoryReport",
    "Region",
    "assert_no_overruns",
    "measure",
    "program_report",
    "rom_report",
]
