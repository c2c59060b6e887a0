"""`matchbox64 run`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from emulator import C64, EmulationError
from emulator.input.script import Script, parse_step
from emulator.screen.gif import MOST_BYTES
from emulator.screen.picture import Pixels
from emulator.tools.audio import MOST_MINUTES, Audio, as_wav
from emulator.tools.filming import Film, bitmap_in_frame, coming_frame, save_screenshot
from emulator.tools.frames import Profiler
from emulator.tools.runner import Outcome, run_script, until_exit
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import JsonOption
from matchbox64.cli.output import console, print_error, print_json, print_note
from matchbox64.views.memory import profile_view
from matchbox64.views.screen import screen_text, screen_view
from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, write_atomically

_FRAMES_BEFORE_TYPING = 5


@options.takes_machine()
def command(
    machine: options.Machine,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help=f"{options.PROGRAM_KINDS} None with --roms.",
            show_default=False,
        ),
    ] = None,
    type_: Annotated[
        str | None,
        typer.Option("--type", metavar="TEXT", help="Type this; \\n is RETURN and {F1} a key."),
    ] = None,
    do: options.DoOption = None,
    script: options.ScriptOption = None,
    until: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Stop here; fail if it is not reached.")
    ] = None,
    frames: Annotated[
        str | None,
        typer.Option(metavar="N", help="Stop after this many frames, 50 a second on PAL."),
    ] = None,
    cycles: options.CyclesOption = None,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="Save the last screen as the beam draws it."),
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the whole run: a .gif film, or .wav sound."),
    ] = None,
    debugcart: Annotated[
        bool,
        typer.Option("--debugcart", help="End at a write to $D7FF, and exit with that value."),
    ] = False,
    profile: Annotated[bool, typer.Option("--profile", help="Count cycles by routine.")] = False,
    live: Annotated[
        bool, typer.Option("--live", help="Run in this terminal at real speed, with its keys.")
    ] = False,
    entry: options.EntryOption = None,
    json: JsonOption = False,
) -> None:
    """Run a C64 program and print its screen.

    With no limit, it runs until it returns, or for 2,000,000 cycles after the last input
    (50,000,000 with --debugcart). With no input, it first waits out any unpacking.
    """
    if file is None and machine.roms is None:
        raise InputError("name a program to run, or give --roms DIR to start your own ROMs alone")
    steps = options.given_script(script, do) + _shorthand_steps(type_, until)
    limit = options.cycle_limit(cycles, frames, machine.model)
    if live and (steps or json):
        raise InputError("--live takes its input from you; leave out the script and --json")
    _check_path(screenshot, "screenshot", ".png")
    _check_path(record, "recording", ".gif", ".wav")
    wav, gif = (record, None) if record and record.suffix.lower() == ".wav" else (None, record)
    with machine.session(file) as c64:
        began = c64.cpu_cycles
        if profile:
            c64.record.start()
        profiler = Profiler(c64) if profile else None
        try:
            with _sound(c64, wav, live=live), _pictures(c64, screenshot, gif, live=live):
                if live:
                    outcome = _run_live(c64, entry, limit, debugcart=debugcart)
                elif steps or limit is not None or debugcart or not c64.programs:
                    outcome = run_script(c64, steps, entry=entry, cycles=limit, debugcart=debugcart)
                else:
                    outcome = _run_until_shown(c64, entry)
        finally:  # after a fault, the screen is often the best clue
            if not json:
                _print_screen(c64)
        _print_results(c64, outcome, c64.cpu_cycles - began, profiler, json=json)
        raise typer.Exit(_conclude(c64, outcome, debugcart=debugcart, quiet=json))


def _run_until_shown(c64: C64, entry: str | None) -> Outcome:
    from emulator.playtest.readiness import frames_until_ready

    return run_script(c64, entry=entry, start_up=frames_until_ready(c64, entry))


def _run_live(c64: C64, entry: str | None, limit: int | None, *, debugcart: bool) -> Outcome:
    from matchbox64.cli.interactive.live import run_live

    run = partial(run_live, c64, entry, limit)
    return until_exit(c64, run) if debugcart else run()


def _shorthand_steps(text: str | None, label: str | None) -> Script:
    steps = []
    if text:
        quoted = '"{}"'.format(text.replace('"', r"\""))
        steps += [("wait", str(_FRAMES_BEFORE_TYPING)), ("type", quoted)]
    steps += [("until", label)] if label else []
    return tuple(parse_step(verb, rest) for verb, rest in steps)


def _check_path(path: Path | None, kind: str, *suffixes: str) -> None:
    if path:
        if path.suffix.lower() not in suffixes:
            endings = " or ".join(suffixes)
            raise InputError(f"cannot save a {kind} as {path}: the name must end in {endings}")
        check_writable(path)


@contextmanager
def _sound(c64: C64, path: Path | None, *, live: bool) -> Iterator[None]:
    """Save it however the block ends, unless nothing ran."""
    audio, began = Audio(c64) if path else None, c64.cycles
    try:
        yield
    finally:
        if audio and path and c64.cycles > began:
            cut_short = audio.full
            write_atomically(path, as_wav(audio.take()), build=not live)
            if cut_short:
                print_note(f"Note: {path} holds only the first {MOST_MINUTES} minutes.")


@contextmanager
def _pictures(
    c64: C64, screenshot: Path | None, record: Path | None, *, live: bool
) -> Iterator[None]:
    """Save them however the block ends, unless it was refused before anything ran."""
    film, began = Film(c64) if record else None, c64.cycles
    take: Callable[[], Pixels] | None = partial(coming_frame, c64) if screenshot or film else None
    try:
        yield
    except EmulationError:  # there is no next frame
        take = take and c64.screen.pixels
        raise
    except InputError:
        take = take if c64.cycles > began else None
        raise
    finally:
        if take:
            last = take()
            if screenshot:
                save_screenshot(last, screenshot)
            if film and record:
                _save_film(film, last, record, live=live)


def _save_film(film: Film, last: Pixels, path: Path, *, live: bool) -> None:
    cut_short = film.gif.full
    write_atomically(path, film.finish(last), build=not live)
    if cut_short:
        print_note(
            f"Note: {path} holds only the first {film.gif.seconds:,.0f} seconds, "
            f"which reached the limit of {MOST_BYTES >> 20} MB."
        )


def _print_screen(c64: C64) -> None:
    output, bitmap = console(), c64.screen.bitmap
    if output.is_terminal:
        output.print(screen_view(c64.screen))
    elif not bitmap and (text := screen_text(c64.screen)):
        output.print(text, soft_wrap=True)
    if bitmap_in_frame(c64):
        what = "The screen" if bitmap else "Part of the screen"
        print_note(f"Note: {what} is a bitmap, and not text; see it with --screenshot FILE.png.")


def _print_results(
    c64: C64, outcome: Outcome, cpu_cycles: int, profiler: Profiler | None, *, json: bool
) -> None:
    routines = profiler.routines() if profiler else ()
    if json:
        print_json(
            {
                "ending": outcome.ending,
                "cycles": outcome.cycles,
                "cpu_cycles": cpu_cycles,
                "unfinished": str(outcome.unfinished) if outcome.unfinished else None,
                "registers": c64.registers.values()._asdict(),
                "screen": c64.screen.lines,
                "bitmap": bitmap_in_frame(c64),
                "unmodelled": c64.unmodelled,
                "exit_code": outcome.exit_code,
                **({"routines": [asdict(routine) for routine in routines]} if profiler else {}),
            }
        )
    elif profiler:
        console().print("", profile_view(routines, stolen=outcome.cycles - cpu_cycles))


def _conclude(c64: C64, outcome: Outcome, *, debugcart: bool, quiet: bool) -> int:
    """Say how the run ended, and give the exit code."""
    place = c64.locate(c64.registers.pc)
    if outcome.unfinished:
        print_error(f"{outcome}, at {place}")
        return 1
    if debugcart and outcome.exit_code is None:
        print_error(f"the program wrote no exit code to $D7FF: {outcome}, at {place}")
        return 1
    if not quiet:
        print_note(f"{str(outcome).capitalize()}.")
    return outcome.exit_code or 0
