"""`matchbox64 disasm`: turn a program back into source."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from asm import Program, disassemble, load_program
from asm.labels import with_labels
from emulator.media.crt import is_crt, read_crt
from emulator.media.disk.disk import Disk
from emulator.media.disk.host import is_image
from matchbox64.cli.options.common import JsonOption
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.output import print_json, print_note
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import parse_address


class InstructionSet(StrEnum):
    DOCUMENTED = "6502"
    ALL = "6510"


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A .prg, a raw binary, a source, a cartridge, or a disk's first program.",
        ),
    ],
    outfile: Annotated[
        Path | None, typer.Option("-o", "--outfile", metavar="FILE", help="Write the source here.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take names from a label file.")
    ] = None,
    address: Annotated[
        str | None, typer.Option("--address", metavar="ADDRESS", help="Where a raw binary belongs.")
    ] = None,
    bank: Annotated[
        int | None, typer.Option(metavar="N", help="Which bank of a cartridge, from 0.")
    ] = None,
    cpu: Annotated[
        InstructionSet, typer.Option(help="6510 shows undocumented opcodes as instructions.")
    ] = InstructionSet.DOCUMENTED,
    as_json: JsonOption = False,
) -> None:
    """Turn a program into ACME source that assembles back to the same bytes."""
    check_destinations({"-o": outfile}, keep={"the program": file, "--labels": labels})
    origin = None if address is None else parse_address(address)
    if is_crt(file):
        program = with_labels(_cartridge(file, bank, origin), labels)
    elif bank is not None:
        raise InputError(f"--bank is for a cartridge, and {file} is not a .crt")
    elif is_image(file):
        program = with_labels(Disk.open(file).first_program(origin), labels)
    else:
        program = load_program(file, labels, origin)
    source = disassemble(program, undocumented=cpu is InstructionSet.ALL)
    if outfile:
        write_atomically(outfile, source, build="disasm")
    if as_json:
        print_json({"origin": program.origin, "size": len(program.data), "source": source})
    elif not outfile:
        sys.stdout.write(source)


def _cartridge(file: Path, bank: int | None, origin: int | None) -> Program:
    from emulator.harness.cartridges import bank_of

    if origin is not None:
        raise InputError(f"{file} is a cartridge, which has its own addresses; give none")
    crt = read_crt(file)
    if bank is None and crt.banks > 1:
        print_note(f"Note: this is bank 0 of 0 to {crt.banks - 1}; choose another with --bank N.")
    return bank_of(crt, bank or 0)
