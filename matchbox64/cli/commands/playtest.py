"""`matchbox64 playtest`."""

import typer

from emulator.joystick.audit.search import audit_playtest
from emulator.playtest.run import MINUTES
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import JsonOption, SeedOption
from matchbox64.cli.options.playing import JobsOption, MinutesOption, played
from matchbox64.cli.output import console, print_error, print_json
from matchbox64.views.playtest import playtest_view

_INTERRUPTED = 130


@options.takes_machine(without=("write_disk", "cpu"))
def command(
    file: options.ProgramArgument,
    do: options.DoOption = None,
    script: options.ScriptOption = None,
    entry: options.EntryOption = None,
    minutes: MinutesOption = MINUTES,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    json: JsonOption = False,
    *,
    machine: options.Machine,
) -> None:
    """Play a game with no help, after any steps, and report its scenes and its faults.

    Exits with 1 if there are faults, or if it could not be played.
    """
    steps = options.given_script(script, do)
    with machine.session(file) as c64:
        found, is_whole = played(c64, steps, entry, minutes=minutes, seed=seed, jobs=jobs)
    if json:
        print_json(found.as_json() | {"mixups": audit_playtest(found).as_json()["mixups"]})
    else:
        console().print(playtest_view(found), soft_wrap=True)
    if found.obstacle:
        print_error(found.obstacle)
    if not is_whole:
        raise typer.Exit(_INTERRUPTED)
    if found.faults or found.obstacle:
        raise typer.Exit(1)
