"""`matchbox64 asm`: assemble, with ACME's flags."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from asm.assembler import reports, run_files
from asm.assembler.errors import AssemblyError
from asm.assembler.passes import Options
from asm.assembler.result import program_of
from asm.program import Program
from matchbox64.cli.options.assembly import DefineOption, IncludeOption, definitions
from matchbox64.cli.options.common import JsonOption, option
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.output import print_json, print_note
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import counted, parse_address, parse_number


class Format(StrEnum):
    PLAIN = "plain"
    CBM = "cbm"
    APPLE = "apple"


class WarningFlag(StrEnum):
    NO_LABEL_INDENT = "no-label-indent"
    NO_OLD_FOR = "no-old-for"
    NO_BIN_LEN = "no-bin-len"
    TYPE_MISMATCH = "type-mismatch"


_STYLE_FLAGS = ("-v", *(f"-v{level}" for level in range(10)), "--color", "--msvc", "--use-stdout")


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Sources, in order.")],
    outfile: Annotated[
        Path | None, option("FILE", "Write the program here, not to !to.", "-o", "--outfile")
    ] = None,
    file_format: Annotated[
        Format | None,
        typer.Option("-f", "--format", case_sensitive=False, help="cbm is a .prg; plain is bare."),
    ] = None,
    include: IncludeOption = None,
    define: DefineOption = None,
    symbollist: Annotated[
        Path | None,
        option("FILE", "Write the global symbols.", "-l", "--symbollist", "--labeldump"),
    ] = None,
    vicelabels: Annotated[Path | None, option("FILE", "Write labels for VICE.")] = None,
    report: Annotated[Path | None, option("FILE", "Write a listing.", "-r", "--report")] = None,
    cpu: Annotated[
        str, typer.Option(metavar="6502|6510", help="The 6510 has the undocumented opcodes.")
    ] = "6502",
    setpc: Annotated[str | None, option("ADDRESS", "Where to start, without a * = line.")] = None,
    initmem: Annotated[str | None, option("BYTE", "What fills the gaps between segments.")] = None,
    strict_segments: Annotated[
        bool, typer.Option("--strict-segments", help="Make overlapping segments an error.")
    ] = False,
    warning_flags: Annotated[
        list[WarningFlag] | None, option("no-label-indent", "Leave out that warning.", "-W")
    ] = None,
    # These shape ACME's messages, or its limits, and never its bytes.
    _style: Annotated[bool, typer.Option(*_STYLE_FLAGS, hidden=True)] = False,
    _limit: Annotated[int, typer.Option("--maxerrors", "--maxdepth", hidden=True)] = 0,
    as_json: JsonOption = False,
) -> None:
    """Assemble ACME source, to the same bytes as ACME 0.97, or tokenise BASIC as petcat does.

    Without -o or a !to line, the source is only checked.
    """
    options = Options(
        include_paths=include or (),
        defines=definitions(define),
        cpu=cpu,
        origin=None if setpc is None else parse_address(setpc),
        fill=None if initmem is None else parse_number(initmem),
        warns_of_indent=WarningFlag.NO_LABEL_INDENT not in (warning_flags or ()),
        strict_segments=strict_segments,
    )
    try:
        state = run_files(files, options)
    except AssemblyError:
        writes = any((outfile, symbollist, vicelabels, report))
        is_alone = not (files[1:] or include or define or setpc)
        if is_alone and _checked_as_learner(files[0], writes=writes, as_json=as_json):
            return
        is_plain = is_alone and not (symbollist or vicelabels or report)
        if is_plain and _tokenised(files[0], outfile, file_format, as_json=as_json):
            return
        raise
    program, warnings = program_of(state), list(state.warnings)
    if WarningFlag.TYPE_MISMATCH in (warning_flags or ()):
        warnings.append("-Wtype-mismatch checks nothing here")
    if outfile is None and state.output_file:
        outfile = Path(state.output_file)
        file_format = Format(state.output_format or file_format or Format.CBM)
    if outfile and file_format is None and outfile.suffix.lower() == ".prg":
        warnings.append(f"{outfile} has no load address; add -f cbm for a file that a C64 can load")
    if symbollist is None and state.symbol_file:
        symbollist = Path(state.symbol_file)

    check_destinations(
        {"-o": outfile, "-l": symbollist, "--vicelabels": vicelabels, "-r": report},
        keep={
            f"input file {number}": path for number, path in enumerate(state.includes.paths(), 1)
        },
    )
    if outfile:
        data = reports.program_file(program, file_format or Format.PLAIN)
        write_atomically(outfile, data, build=True)
    for path, text in (
        (symbollist, reports.symbol_list),
        (vicelabels, reports.vice_labels),
        (report, reports.listing),
    ):
        if path:
            write_atomically(path, text(state), build=True, continues=reports.is_symbol_list)

    for warning in warnings:
        print_note(f"Warning: {warning}")
    if as_json:
        print_json(_as_json(program, outfile, warnings))
    else:
        print_note(_summary(program, outfile))


def _checked_as_learner(path: Path, *, writes: bool, as_json: bool) -> bool:
    """Whether it is one. Imported only now, so that other sources need not wait for it."""
    from learner.games import Noughts
    from learner.learners.source import assembled, check_room, is_learner_file, read_files
    from roms.budget import DEFAULT_BUDGET
    from roms.linking import how_to_train

    if not is_learner_file(path):
        return False
    learner = assembled(Noughts(), read_files(path))
    check_room(learner, DEFAULT_BUDGET)
    if writes:
        raise InputError(how_to_train(str(path)))
    for note in learner.notes:
        print_note(f"Warning: {note}")
    if as_json:
        print_json(_as_json(learner.code, None, learner.notes))
    else:
        code = counted(learner.brain.start - learner.code.origin, "byte")
        print_note(f"{code}, and a brain of {len(learner.brain):,} at noughts.")
        print_note(f"{how_to_train(str(path))}.")
    return True


def _tokenised(path: Path, outfile: Path | None, form: Format | None, *, as_json: bool) -> bool:
    """Whether it is BASIC. As from petcat, the file is then a .prg unless `form` says not."""
    from emulator.media.opening import basic_program

    if (program := basic_program(path)) is None:
        return False
    check_destinations({"-o": outfile}, keep={"the input file": path})
    if outfile:
        write_atomically(outfile, reports.program_file(program, form or Format.CBM), build=True)
    if as_json:
        print_json(_as_json(program, outfile, []))
    else:
        print_note(_summary(program, outfile))
    return True


def _summary(program: Program, outfile: Path | None) -> str:
    size = len(program.data)
    span = f", ${program.origin:04X}-${program.end - 1:04X}" if size else ""
    made = f"{counted(size, 'byte')}{span}"
    return f"{outfile}: {made}" if outfile else f"{made}. Not saved: add -o FILE.prg -f cbm."


def _as_json(program: Program, outfile: Path | None, warnings: list[str]) -> dict[str, object]:
    return {
        "outfile": outfile and str(outfile),
        "origin": program.origin,
        "size": len(program.data),
        "entry": program.entry,
        "segments": [{"address": each.start, "size": len(each)} for each in program.segments],
        "symbols": dict(program.symbols),
        "warnings": warnings,
    }
