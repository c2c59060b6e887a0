"""`matchbox64 disasm`: turn a program back into source."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from asm import disassemble, load_program
from asm.labels import with_labels
from emulator.media.disk.disk import Disk
from emulator.media.disk.host import is_image
from matchbox64.cli.options.common import JsonOption
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.output import print_json
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import parse_address


class InstructionSet(StrEnum):
    DOCUMENTED = "6502"
    ALL = "6510"


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A .prg, a raw binary, a source, or a disk's first program."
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
    cpu: Annotated[
        InstructionSet, typer.Option(help="6510 shows undocumented opcodes as instructions.")
    ] = InstructionSet.DOCUMENTED,
    as_json: JsonOption = False,
) -> None:
    """Turn a program into ACME source that assembles back to the same bytes."""
    check_destinations({"-o": outfile}, keep={"the program": file, "--labels": labels})
    origin = None if address is None else parse_address(address)
    if is_image(file):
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
