"""`matchbox64 disasm`: turn a program back into source."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from asm import Program, disassemble
from asm.labels import with_labels
from emulator.media.cartridge_programs import bank_of
from emulator.media.crt import Crt
from emulator.media.opening import open_file
from matchbox64.cli.options.common import JsonOption
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.machine import AddressOption, LabelsOption, ProgramArgument
from matchbox64.cli.output import print_json, print_note
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import parse_address


class InstructionSet(StrEnum):
    DOCUMENTED = "6502"
    ALL = "6510"


def command(
    file: ProgramArgument,
    outfile: Annotated[
        Path | None, typer.Option("-o", "--outfile", metavar="FILE", help="Write the source here.")
    ] = None,
    labels: LabelsOption = None,
    address: AddressOption = None,
    bank: Annotated[
        int | None, typer.Option(metavar="N", help="Which bank of a cartridge, from 0.")
    ] = None,
    cpu: Annotated[
        InstructionSet, typer.Option(help="6510 shows undocumented opcodes as instructions.")
    ] = InstructionSet.DOCUMENTED,
    as_json: JsonOption = False,
) -> None:
    """Turn a program into ACME source that assembles back to the same bytes."""
    check_destinations({"-o": outfile}, keep={"the program": Path(file), "--labels": labels})
    origin = None if address is None else parse_address(address)
    opened = open_file(file, labels, origin)
    program = opened.program
    if opened.cartridge:
        program = with_labels(_bank(opened.cartridge, bank), labels)
    elif bank is not None:
        raise InputError(f"--bank is for a cartridge, and {file} is not a .crt")
    source = disassemble(program, undocumented=cpu is InstructionSet.ALL)
    if outfile:
        write_atomically(outfile, source)
    if as_json:
        print_json({"origin": program.origin, "size": len(program.data), "source": source})
    elif not outfile:
        sys.stdout.write(source)


def _bank(crt: Crt, bank: int | None) -> Program:
    if bank is None and crt.banks > 1:
        print_note(f"Note: this is bank 0 of 0 to {crt.banks - 1}; choose another with --bank N.")
    return bank_of(crt, bank or 0)
