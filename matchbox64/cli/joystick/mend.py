"""`joystick FILE --mend OUT`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from asm import SourceLine
from asm.assembler.passes import Options
from emulator import C64, EmulationError
from emulator.input.script import with_start
from emulator.joystick.mend.cures import Meanings, Meant
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.game import Game
from emulator.joystick.mend.run import Settings, mend
from emulator.media.compressed import MAX_BYTES
from emulator.media.disk_formats import READ_ONLY_SUFFIXES, SUFFIXES
from emulator.media.kinds import SOURCE_SUFFIXES, Kind, kind_of
from emulator.media.opening import open_file, rom_named
from matchbox64.cli.joystick.audit import Request
from matchbox64.cli.joystick.options import Auditing, refuse
from matchbox64.cli.options.assembly import definitions
from matchbox64.cli.options.common import Cpu
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.machine import Machine, print_fault
from matchbox64.cli.output import console, print_error, print_json
from matchbox64.cli.progress import progress_bar
from matchbox64.views.mend import mend_view
from matchbox64_common.errors import InputError
from matchbox64_common.files import read_bytes, write_atomically

_OF_PROGRAMS = {".prg", ".crt", ".t64", ".tap", *SUFFIXES, *READ_ONLY_SUFFIXES, *SOURCE_SUFFIXES}


def run_mend(
    machine: Machine,
    file: str,
    out: Path,
    asked: Auditing,
    entry: str | None,
    seed: int,
    as_json: bool,
) -> None:
    changing = {"wedge": asked.wedge, "write_disk": machine.write_disk, "address": machine.address}
    refuse("cannot go with --mend", **changing)
    request, game = Request.of(asked, entry, seed), _game(replace(machine, cpu=Cpu.FAST), file)
    _check_name(game, out)
    sources = {f"the source {each.file}": Path(each.file) for each in _source_lines(game)}
    given = {"--disk": machine.disk, "--labels": machine.labels, "--script": asked.script}
    check_destinations({"--mend": out}, sources | {"FILE": Path(file)} | given)
    if out.exists() and out.samefile(file):
        raise InputError(f"{out} is {file} by another name; give --mend a new one")
    steps = with_start(request.steps, request.entry) if request.entry else request.steps
    meanings = _meanings(asked.meant or (), game.loaded())
    try:
        with progress_bar("played", counted=False) as progress:
            playing = request.minutes, request.seed, request.frames, request.allow
            done = mend(game, Settings(steps, *playing, meanings, progress))
    except MendError as error:
        print_error(f"{error}. Nothing was written.")
        raise typer.Exit(1) from None
    except EmulationError as fault:
        print_fault(fault)
        raise typer.Exit(1) from None
    if done.content is not None:
        write_atomically(out, done.content, build=True)
    if as_json:
        print_json(done.as_json() | {"written": done.content and str(out)})
    else:
        console().print(mend_view(done, out), soft_wrap=True)
    if not done.passed:
        raise typer.Exit(1)


def _game(machine: Machine, file: str) -> Game:
    assembly = Options(machine.include or (), definitions(machine.define))
    opened = open_file(file, machine.labels, None, assembly)
    if rom_named(file) or not Path(file).is_file():
        raise InputError(f"--mend needs a file of your own, and {file} is not one")
    content = read_bytes(file, limit=MAX_BYTES, kind="program")
    kind = kind_of(file, content)
    is_plain_disk = opened.disk is not None and opened.disk.volume.save().get("image") == content
    if kind not in (Kind.PRG, Kind.SOURCE) and not (kind is Kind.DISK and is_plain_disk):
        disks = ", ".join(SUFFIXES)
        raise InputError(f"--mend takes a .prg, a disk ({disks}) or ACME source, and not {file}")
    return Game(file, content, kind, opened, machine.loaded(None), assembly)


def _source_lines(game: Game) -> list[SourceLine]:
    return list({each.file: each for each in game.opened.program.source_map.values()}.values())


def _check_name(game: Game, out: Path) -> None:
    own = ".patch" if game.kind is Kind.SOURCE else Path(game.name).suffix.lower()
    if own in _OF_PROGRAMS | {".patch"} and out.suffix.lower() in _OF_PROGRAMS - {own}:
        raise InputError(f"--mend makes a {own} of {game.name}, so it cannot be named {out.name}")


def _meanings(given: Sequence[str], c64: C64) -> Meanings:
    meanings: dict[int | None, Meant] = {}
    for item in re.findall(r"[^,\s]+", ",".join(given)):
        where, _, word = item.rpartition("=")
        if word.lower() not in tuple(Meant):
            raise InputError(
                f"--meant is stick or keys, or for one read like $4820=keys, not {item}"
            )
        meanings[c64.address_of(where) if where else None] = Meant(word.lower())
    return meanings
