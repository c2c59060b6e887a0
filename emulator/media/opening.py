"""The one way from a file to something that a C64 can run."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import roms
from asm import Program
from asm.assembler.errors import AssemblyError
from asm.assembler.limits import MAX_SOURCE_BYTES
from asm.assembler.passes import Options, Passes
from asm.assembler.result import program_of
from asm.basic_text import tokenised
from asm.labels import with_files_beside, with_labels
from asm.prg import parse_prg, placed
from asm.program import ProgramError
from emulator.media.archives import prg_in_p00, programs_in_t64
from emulator.media.cartridge_programs import as_seen_at_reset, in_cartridge
from emulator.media.compressed import MAX_BYTES, uncompressed
from emulator.media.crt import CartridgeError, Crt, parse_crt
from emulator.media.disk.disk import Disk
from emulator.media.disk.host import image_in
from emulator.media.kinds import Kind, has_usual_address, kind_named, kind_of
from emulator.media.tape import programs_in_tap
from matchbox64_common.files import FileError, PathLike, decode_text, read_bytes
from matchbox64_common.keeping import note_input
from roms.linking import how_to_train, is_learner


@dataclass(frozen=True)
class Opened:
    """A program, and the disk that it is first on or the cartridge that it is in."""

    program: Program
    disk: Disk | None = None
    cartridge: Crt | None = None
    path: PathLike | None = None


def open_bytes(
    name: str, content: bytes, address: int | None = None, assembly: Options | None = None
) -> Opened:
    """Open a file of any kind. A source may include others only if it has `assembly` options."""
    inner, content, kind = uncompressed(name, content, placed=address is not None)
    if kind is Kind.SOURCE:
        if address is not None:
            raise ProgramError(f"{inner} is a source, which sets its own address; give none")
        return Opened(_assembled(inner, content, assembly if inner == name else None))
    if assembly and (assembly.include_paths or assembly.defines):
        raise ProgramError(f"-I and -D are for a source, such as a .asm file, and {inner} is not")
    match kind:
        case Kind.DISK:
            disk = Disk(image_in(inner, content), inner)
            return Opened(disk.first_program(address), disk)
        case Kind.CARTRIDGE:
            return _cartridge(inner, content, address)
        case Kind.RAW:
            return Opened(_raw(inner, content, address))
        case Kind.P00:
            content = prg_in_p00(content, inner)
        case Kind.T64 | Kind.TAP:
            programs = (programs_in_t64 if kind is Kind.T64 else programs_in_tap)(content, inner)
            others = Disk.of_tape(programs, inner) if programs[1:] else None
            return Opened(parse_prg(programs[0][1], inner, address), others)
        case Kind.BASIC:
            if address is not None:
                raise ProgramError(f"{inner} is BASIC, which goes at $0801; give no address")
            content = tokenised(decode_text(content), inner)
        case Kind.PRG if not (kind_named(inner) or has_usual_address(content)) and content[2:]:
            raise ProgramError(
                f"{inner} is not a kind of file that is known; if it is a program, name it .prg, "
                "or if it is raw bytes, give their address"
            )
        case Kind.BRAIN:
            raise ProgramError(f"{inner} is a brain; `matchbox64 export` makes a program of one")
    return Opened(parse_prg(content, inner, address))


def open_file(
    path: PathLike,
    labels: PathLike | None = None,
    address: int | None = None,
    assembly: Options | None = None,
) -> Opened:
    """Open a file, or one of our ROMs by name, with a label file or a debug file beside it."""
    name, assembly = os.fspath(path), assembly or Options()
    if rom := rom_named(name):
        if labels or address is not None or assembly != Options():
            raise ProgramError(f"labels, an address, -I and -D are for files; {rom} has its own")
        return Opened(rom_in_ram(rom))
    content = _read(name)
    opened = open_bytes(name, content, address, assembly)
    if opened.disk is None or opened.disk.tape:
        note_input(Path(name))  # whereas a drive may be told to write to its image
    if labels is None and not opened.cartridge:
        program = with_files_beside(opened.program, name)
    else:
        program = with_labels(opened.program, labels)
    return replace(
        opened, program=in_cartridge(program) if opened.cartridge else program, path=path
    )


def load_program(
    path: PathLike, labels: PathLike | None = None, address: int | None = None
) -> Program:
    """The program in a file, or the first on a disk or tape, with the names in a label file.

    A raw binary needs an `address`, and any other program is moved there, as LOAD can move it.
    """
    opened = open_file(path, labels, address)
    if opened.cartridge:
        raise ProgramError(f"{path} is a cartridge, which is not loaded; give it to C64.load")
    return opened.program


def rom_named(target: str) -> str | None:
    """The ROM that is meant, unless there is a file of that name."""
    name = target.lower().replace("_", "-")
    is_meant = name in roms.names() and (Path(target).is_dir() or not Path(target).exists())
    return name if is_meant else None


def is_brain(target: str) -> bool:
    """A pipe is taken not to be, since it can be read only once."""
    return os.path.isfile(target) and kind_of(target, _read(target)) is Kind.BRAIN  # noqa: PTH113


def basic_program(path: PathLike) -> Program | None:
    """If the file is BASIC as text. A pipe is taken not to be."""
    name = os.fspath(path)
    is_named = os.path.isfile(name) and kind_named(name) is Kind.BASIC  # noqa: PTH113
    return load_program(name) if is_named and kind_of(name, _read(name)) is Kind.BASIC else None


def rom_in_ram(rom: str) -> Program:
    if rom == "kernal":
        raise ProgramError(
            "the KERNAL is always there, in ROM, which no budget counts; "
            "the workspace that it touches is in the report of any program that uses it"
        )
    return roms.build(rom)


def _read(name: str) -> bytes:
    if os.path.isdir(name):  # noqa: PTH112, since Path("") would be the present folder
        raise FileError(
            f"{name} is a folder; name the program in it, and if that needs the other files, "
            f"give the folder as its disk, as with --disk {name}"
        )
    if not os.path.lexists(name):
        others = f", and it is not one of the ROMs: {', '.join(roms.names())}"
        raise FileError(f"there is no file {name}{'' if Path(name).suffix else others}")
    return read_bytes(name, limit=MAX_BYTES, kind="program", is_input=False)


def _assembled(name: str, content: bytes, assembly: Options | None) -> Program:
    if len(content) > MAX_SOURCE_BYTES:
        raise FileError(f"the source {name} is larger than the limit of {MAX_SOURCE_BYTES:,} bytes")
    try:
        return program_of(Passes([(name, content)], assembly or Options(directory=None)).run())
    except AssemblyError:
        if is_learner(content) and not (assembly and assembly.include_paths):  # to a trainer
            raise ProgramError(how_to_train(name)) from None
        raise


def _raw(name: str, content: bytes, address: int | None) -> Program:
    if address is None:
        raise ProgramError(
            f"{name} is a raw binary, so give its address; if it starts with one, name it .prg"
        )
    if not content:
        raise ProgramError(f"{name} is empty")
    return placed(content, address, name)


def _cartridge(name: str, content: bytes, address: int | None) -> Opened:
    if address is not None:
        raise CartridgeError(f"{name} is a cartridge, which has its own addresses; give none")
    try:
        crt = parse_crt(content)
    except CartridgeError as error:
        raise CartridgeError(f"{name} {error}") from None
    return Opened(in_cartridge(as_seen_at_reset(crt)), cartridge=crt)
