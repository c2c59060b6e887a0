"""`matchbox64 playtest`."""

from pathlib import Path
from typing import Annotated

import typer

from emulator.playtest.result import Playtest
from emulator.playtest.run import MINUTES
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import JsonOption, SeedOption, option
from matchbox64.cli.options.playing import JobsOption, MinutesOption, played
from matchbox64.cli.output import console, print_error, print_json, print_note
from matchbox64.cli.progress import progress_bar
from matchbox64.views.playtest import playtest_view
from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, write_atomically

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
    report: Annotated[
        Path | None, option("FILE.html", "Write one page with pictures, mix-ups and memory too.")
    ] = None,
    json: JsonOption = False,
    *,
    machine: options.Machine,
) -> None:
    """Play a game with no help, after any steps, and report its scenes and its faults.

    Exits with 1 if there are faults, or if it could not be played.
    """
    steps = options.given_script(script, do)
    if report:
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"cannot write a report as {report}: the name must end in .html")
        check_writable(report)
    with machine.session(file) as c64:
        found, is_whole = played(c64, steps, entry, minutes=minutes, seed=seed, jobs=jobs)
    if not json:
        console().print(playtest_view(found), soft_wrap=True)
    if json or report:
        _tell_all(found, Path(file).name, report, json=json)
    if found.obstacle:
        print_error(found.obstacle)
    if not is_whole:
        raise typer.Exit(_INTERRUPTED)
    if found.faults or found.obstacle:
        raise typer.Exit(1)


def _tell_all(found: Playtest, name: str, page: Path | None, *, json: bool) -> None:
    """With the audit and the memory report, which go over the same play again."""
    from emulator.joystick.audit.search import audit_playtest
    from emulator.memory.played import playtest_report

    with progress_bar("audited", counted=False) as progress:
        audit = audit_playtest(found, progress=progress)
    with progress_bar("measured", counted=False) as progress:
        memory = playtest_report(found, progress=progress)
    if page:
        from matchbox64.report.page import report_page

        write_atomically(page, report_page(name, found, audit, memory).encode(), build=True)
        print_note(f"Wrote {page}.")
    if json:
        more = {"mixups": audit.as_json()["mixups"], "memory": memory.as_json()}
        print_json(found.as_json() | more)
