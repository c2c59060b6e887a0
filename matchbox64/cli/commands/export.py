"""`matchbox64 export`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from emulator import Disk
from emulator.media.disk.host import is_image
from emulator.media.disk.names import to_text
from emulator.media.kinds import SOURCE_SUFFIXES
from emulator.media.opening import is_brain, rom_named
from learner.api.loading import load
from learner.api.machine import export
from learner.brain import Brain
from learner.brain.base import BaseBrain
from learner.catalogue import any_named_game, is_game_name
from learner.games.notation import quoted
from learner.learners.source import is_learner_file
from learner.on6502.export import Export
from matchbox64.cli.options.common import JsonOption, option
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.newest_brain import newest_brain
from matchbox64.cli.options.reader import HelpersOption, SyntaxOption, VariablesOption, reader_files
from matchbox64.cli.output import console, print_json
from matchbox64.views.text import printable
from matchbox64_common.errors import InputError
from matchbox64_common.files import is_stream, write_atomically
from roms.linking import how_to_train
from roms.reader import ReaderSource

_FINISHED = "noughts, nim, rally, wedge or joystick-demo"
_BLOCK_BYTES = 254
_CONTAINERS = (".g64", ".t64", ".tap", ".crt")


def command(
    source: Annotated[
        str, typer.Argument(metavar="ROM|BRAIN", help=f"{_FINISHED}; a brain file; or demux.")
    ],
    out: Annotated[
        Path | None,
        option("FILE", "A .prg, by default, or a .d64; for demux, a source.", "--out", "-o"),
    ] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="A game that knows only the rules, whatever is here.")
    ] = False,
    syntax: SyntaxOption = None,
    variables: VariablesOption = None,
    helpers: HelpersOption = None,
    json: JsonOption = False,
) -> None:
    """Write a .prg or a disk that a real C64 can LOAD and RUN, or the joystick reader's source.

    A brain becomes a finished game of noughts, Nim or Rally with that brain in it. A game's name
    means its newest brain in this folder, or a blank one. On a disk, it keeps what it learns.

    demux is the reader, to go in a program of your own, in assembly or in C.
    """
    rom = _rom_meant(source)
    if blank and not (rom and is_game_name(rom)):
        raise InputError(f"--blank is for noughts, nim or rally, not {source}; leave it out")
    if rom == "demux":
        _write_reader(*reader_files(out, syntax, variables, helpers), json=json)
    elif syntax is not None or variables is not None or helpers:
        raise InputError(f"--syntax, --variables and --with are for demux, not {source}")
    else:
        is_named, out = bool(out), out or Path(f"{rom or Path(source).stem}.prg")
        brain = None if rom else Path(source)
        if rom and is_game_name(rom) and not blank:
            brain = newest_brain(any_named_game(rom), _has_program, "--blank leaves it out")
        _write_program(brain or str(rom), out, is_named=is_named, json=json)


def _has_program(brain: BaseBrain) -> bool:
    return not (isinstance(brain, Brain) and brain.kind.host_only)


def _write_reader(reader: ReaderSource, files: dict[Path, str], *, json: bool) -> None:
    for path in files:
        check_destinations({"--out": path})
    streamed = any(map(is_stream, files))
    if json and streamed:
        raise InputError("--json would be mixed with the source; name a file")
    for path, text in files.items():
        write_atomically(path, text)
    names = [str(path) for path in files]
    if json:
        print_json({"files": names, "syntax": reader.syntax, "notes": list(reader.notes)})
        return
    use = f"Add {names[0]} to cl65's files" if reader.header else "Include it, and call demux_poll"
    summary = [f"Wrote {' and '.join(names)} for {reader.title}. {use}.", *reader.notes]
    console(stderr=streamed).print(*map(printable, summary), sep="\n", soft_wrap=True)


def _write_program(source: Path | str, out: Path, *, is_named: bool, json: bool) -> None:
    """From a brain's file, or a ROM's name."""
    brain = source if isinstance(source, Path) else None
    exported = export(load(brain) if brain else str(source), on_disk=is_image(out))
    check_destinations({"--out": out}, keep={"the brain": brain})
    if out.suffix.lower() in _CONTAINERS:
        raise InputError(f"export cannot write a {out.suffix} image; name it .prg or .d64")
    if json and is_stream(out):
        raise InputError(f"--json would be mixed with the program in {out}; name a file")
    if is_image(out):
        _check_nothing_lost(out, exported)
        exported.disk(out.suffix).save(out)
    else:
        write_atomically(out, exported.prg, build=is_named)
    if json:
        print_json({"file": str(out), "brain": brain and str(brain), **exported.as_json()})
    else:
        summary = map(printable, _summary(exported, out))
        console(stderr=is_stream(out)).print(*summary, sep="\n", soft_wrap=True)


def _rom_meant(source: str) -> str | None:
    """None if a brain file is meant."""
    if rom := rom_named(source):
        return rom
    if re.fullmatch(r"[\w-]*", source) and not os.path.lexists(source):
        if not is_game_name(source):
            raise InputError(f"there is no ROM or brain file {quoted(source)}; try {_FINISHED}")
        if rom := rom_named(any_named_game(source).name):
            return rom
        raise InputError(f"{source} has no board on the C64; try {_FINISHED}")
    if Path(source).suffix.lower() in SOURCE_SUFFIXES and not is_brain(source):
        if is_learner_file(source):
            raise InputError(how_to_train(source))
        raise InputError(f"{source} is a source file; `matchbox64 asm` makes a .prg of one")
    return None


def _check_nothing_lost(out: Path, exported: Export) -> None:
    """A disk is replaced only if it holds no more than the new one will."""
    if not out.is_file() or not out.stat().st_size:
        return
    old, new = Disk.open(out), exported.disk()
    names = [to_text(entry.name) for entry in old.volume.entries()]
    if lost := [name for name in names if name not in new or old.get(name) != new[name]]:
        raise InputError(
            f"{out} holds other files, which would be lost: {', '.join(lost)}; "
            "give --out another name, or delete it"
        )


def _summary(exported: Export, out: Path) -> list[str]:
    size, program = len(exported.prg), exported.program
    written = (
        f"Wrote {out}: {size:,} bytes ({-(-size // _BLOCK_BYTES)} disk blocks), "
        f"${program.origin:04X}-${program.end - 1:04X}. LOAD it and RUN."
    )
    keeps = [f"It saves what it learns there, and {out} will do wherever a brain is wanted."]
    return [exported.title, written, *keeps * bool(exported.files), *exported.notes]
