"""The programs that the view runs. An upload stays in memory, and can name no file."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NoReturn

import roms
from asm import Program
from asm.archives import prg_in_p00, prg_in_t64
from asm.assembler.errors import SourceError
from asm.assembler.includes import Includes
from asm.assembler.passes import Options, Passes
from asm.assembler.result import program_of
from asm.assembler.source import SourceFile
from asm.loading import SOURCE_SUFFIXES, parse_prg
from emulator import C64, Snapshot
from emulator.c64 import supervisor_of
from emulator.harness.cartridges import plug
from emulator.media.crt import CartridgeError, is_crt, parse_crt
from emulator.media.disk.disk import Disk
from emulator.media.disk.errors import DiskError
from emulator.media.disk.host import is_image
from matchbox64.lab.cpu import CPU
from matchbox64_common.errors import InputError

USUAL_ROM = "rally"
_ARCHIVES = {".t64": prg_in_t64, ".p00": prg_in_p00}


@dataclass(frozen=True)
class Started:
    """A program, as it is just before its first instruction."""

    name: str
    snapshot: Snapshot


@dataclass(frozen=True)
class Setup:
    """From the command line: the machine that programs are loaded into, and the first of them."""

    empty: Snapshot | None = None
    given: Started | None = None

    def first(self) -> Started:
        return self.given or self.usual()

    def usual(self) -> Started:
        c64 = self._machine()
        c64.load(roms.build(USUAL_ROM))
        return started(USUAL_ROM.title(), c64)

    def uploaded(self, name: str, content: bytes) -> Started:
        c64 = self._machine()
        if is_image(name):
            program = _insert(c64, name, content)
        elif is_crt(name):
            program = _plug_in(c64, name, content)
        else:
            program = _program(name, content)
        if not program.data:
            raise InputError(f"{name} has no bytes to run")
        c64.load(program)
        return started(name, c64)

    def _machine(self) -> C64:
        return machine_from(self.empty) if self.empty else C64(CPU, strict=False)


def started(name: str, c64: C64, entry: str | None = None) -> Started:
    c64.start(entry)
    return Started(name, c64.snapshot())


def machine_from(snapshot: Snapshot) -> C64:
    """It is not strict, since real games do what would otherwise be a fault."""
    c64 = C64(CPU, model=snapshot.model, strict=False)
    c64.restore(snapshot)
    return c64


def _insert(c64: C64, name: str, content: bytes) -> Program:
    try:
        disk = Disk(Disk.from_bytes(content).volume, name)
    except DiskError as error:
        raise DiskError(f"{name} is a damaged disk image: {error}") from None
    c64.insert(disk)
    return disk.first_program()


def _plug_in(c64: C64, name: str, content: bytes) -> Program:
    try:
        crt = parse_crt(content)
    except CartridgeError as error:
        raise CartridgeError(f"{name} {error}") from None
    return plug(supervisor_of(c64).board.bus, crt)


def _program(name: str, content: bytes) -> Program:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in SOURCE_SUFFIXES:
        passes = Passes([(name, content)], Options())
        passes.state.includes = _NoFiles(Path(), ())
        return program_of(passes.run())
    if suffix in _ARCHIVES:
        return parse_prg(_ARCHIVES[suffix](content, name), name)
    if suffix == ".prg":
        return parse_prg(content, name)
    raise InputError(
        f"{name} is not a kind of file that runs here; give a .prg, .t64 or .p00, "
        "a .d64, .d71 or .d81, a .crt, or an ACME source such as a .asm"
    )


class _NoFiles(Includes):
    """Every directive that reads a file has to find it first."""

    def find(self, name: str, library: bool, wanted_by: SourceFile) -> NoReturn:
        raise SourceError(
            "an uploaded source cannot include files; run it with `matchbox64 lab FILE`, "
            "or upload the .prg"
        )
