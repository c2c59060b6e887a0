"""What the commands that rest on a playtest share."""

from typing import Annotated

import typer

from emulator import C64
from emulator.input.script import Script, with_start
from emulator.playtest.result import Playtest
from emulator.playtest.run import MINUTES, PlaytestInterrupted, playtest
from matchbox64.cli.output import print_note
from matchbox64.cli.progress import progress_bar

MinutesOption = Annotated[
    float, typer.Option(metavar="M", help="How long to play, in a C64's minutes.")
]
JobsOption = Annotated[int, typer.Option(metavar="N", help="Worker processes.")]


def played(
    c64: C64,
    steps: Script = (),
    entry: str | None = None,
    *,
    minutes: float = MINUTES,
    seed: int = 0,
    jobs: int = 1,
) -> tuple[Playtest, bool]:
    """A playtest of the loaded program after the steps, and whether Ctrl-C let it finish."""
    first = with_start(steps, entry) if entry else steps
    c64.do(first)
    try:
        with progress_bar("played", counted=False) as progress:
            found = playtest(
                c64, minutes=minutes, seed=seed, jobs=jobs, progress=progress, steps=first
            )
    except PlaytestInterrupted as interrupted:
        print_note("Interrupted. This is what had been found.")
        return interrupted.found, False
    return found, True
