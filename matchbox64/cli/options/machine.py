"""What `run`, `debug` and `memory` share: which machine, which program, and what input."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from asm.assembler.passes import Options
from emulator import C64, EmulationError
from emulator.board.timing import MODELS
from emulator.input.script import Script, parse_script, read_script
from emulator.media.opening import open_file
from matchbox64.cli.options.assembly import DefineOption, IncludeOption, definitions
from matchbox64.cli.options.common import Command, Cpu, CpuOption, RamOption, option, takes_group
from matchbox64.cli.output import print_error, print_note
from matchbox64.cli.termination import unwinding_when_killed
from matchbox64.views.caveats import caveats, strictness_hint
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_address, parse_count, parse_size


class Model(StrEnum):
    PAL = "pal"
    NTSC = "ntsc"


PROGRAM_KINDS = (
    "ACME or BASIC text, a .prg, a disk, tape or cartridge, a zip of one, or a ROM's name."
)
ProgramArgument = Annotated[str, typer.Argument(metavar="FILE", help=PROGRAM_KINDS)]
LabelsOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Labels from any assembler, or a debug file or map."),
]
AddressOption = Annotated[
    str | None, typer.Option("--address", metavar="ADDRESS", help="Where a raw binary loads.")
]
EntryOption = Annotated[
    str | None,
    typer.Option(metavar="LABEL", help="Start here, not at the SYS line or the first instruction."),
]
RomsOption = Annotated[
    Path | None,
    typer.Option("--roms", metavar="DIR", help="Your own KERNAL, BASIC and character ROMs."),
]
CyclesOption = Annotated[str | None, typer.Option(metavar="N", help="Stop after this many cycles.")]
DoOption = Annotated[
    list[str] | None,
    typer.Option(metavar="STEPS", help="Input, such as 'press W; joy1 up; wait 5; type HI\\n'."),
]
ScriptOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Such steps, from a file, before any --do.")
]
ModelOption = Annotated[Model, typer.Option(case_sensitive=False, help="The television standard.")]
StrictOption = Annotated[
    bool, typer.Option(help="Stop at what is nearly always a bug, or do as the hardware does.")
]
DiskOption = Annotated[
    Path | None, option("PATH", "Device 8: a folder, or an image such as a .d64.")
]
WriteDiskOption = Annotated[
    bool, typer.Option("--write-disk", help="Keep what the program writes to its disk.")
]


@dataclass(frozen=True)
class Machine:
    """The options that build and load a machine. A command gets them all by `takes_machine`."""

    labels: LabelsOption = None
    address: AddressOption = None
    include: IncludeOption = None
    define: DefineOption = None
    disk: DiskOption = None
    write_disk: WriteDiskOption = False
    roms: RomsOption = None
    ram: RamOption = None
    model: ModelOption = Model.PAL
    strict: StrictOption = True
    cpu: CpuOption = Cpu.FAST

    @contextmanager
    def session(self, target: str | None, told: set[str] | None = None) -> Iterator[C64]:
        """The loaded machine. Afterwards, report any fault, and what else the user should know.

        A CPU that is left halted is a failure, whatever the command made of it.
        """
        c64 = self.loaded(target)
        disk = _unkept_disk(c64)
        try:
            with unwinding_when_killed():
                yield c64
        except typer.Exit as leaving:
            if leaving.exit_code or not c64.halted:
                raise
        except EmulationError as fault:
            print_fault(fault)
            raise typer.Exit(1) from None
        finally:
            print_caveats(c64, told or set())
            if disk and _unkept_disk(c64) not in (disk, None):
                print_note("Note: The changes to the disk were not kept; add --write-disk.")
        if c64.halted:
            raise typer.Exit(1)

    def loaded(self, target: str | None) -> C64:
        c64 = C64(
            cpu=self.cpu.value,
            ram=parse_size(self.ram or "64K"),
            roms=self.roms,
            model=self.model.value,
            strict=self.strict,
        )
        own_disk = None
        if target is not None:
            address = parse_address(self.address) if self.address else None
            assembly = Options(self.include or (), definitions(self.define))
            opened = open_file(target, self.labels, address, assembly)
            c64.load(opened)
            own_disk = None if opened.disk is None else target
        disk = self.disk or own_disk
        if self.write_disk and not disk:
            raise InputError("--write-disk needs a disk; give --disk PATH, or run a disk image")
        if disk and (self.disk or self.write_disk):
            c64.insert(disk, write=self.write_disk)
        return c64


def takes_machine(**defaults: Any) -> Callable[[Command], Command]:
    return takes_group("machine", Machine, **defaults)


def print_fault(error: Exception) -> None:
    print_error(str(error))
    for hint in strictness_hint(error, "--no-strict"):
        print_note(hint)


def print_caveats(c64: C64, told: set[str]) -> None:
    """Those that are not yet in `told`, which gains them."""
    for caveat in caveats(c64):
        if caveat not in told:
            print_note(f"Note: {caveat}")
            told.add(caveat)


def _unkept_disk(c64: C64) -> object:
    """All that is on the disk, if there is one and its changes stay in memory."""
    drive = c64.drive
    if not drive or drive.write_back:
        return None
    saved = drive.disk.volume.save()
    return [saved.get("image"), saved.get("files")]


def given_script(file: Path | None, steps: list[str] | None) -> Script:
    script = read_script(file) if file else ()
    for text in steps or ():
        script += parse_script(text, "--do")
    return script


def cycle_limit(
    cycles: str | None, frames: str | None = None, model: Model = Model.PAL
) -> int | None:
    if cycles is not None and frames is not None:
        raise InputError("give --cycles or --frames, not both")
    if frames is not None:
        return parse_count(frames) * MODELS[model].cycles_per_frame
    return None if cycles is None else parse_count(cycles)
