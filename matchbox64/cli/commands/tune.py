"""`matchbox64 tune`"""

from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from learner.antichess.tuning import Tuning, TuningSettings, tune
from matchbox64.cli.options.common import JsonOption
from matchbox64.cli.options.game import JobsOption, SchedulerOption
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.progress import progress_bar
from matchbox64.views.text import command_line, printable
from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable
from matchbox64_common.workers import open_executor

_HEADINGS = ("P", "N", "B", "R", "Q", "K", "advance", "mobility", "offers", "initiative", "length")
_MOST_ROWS = 10


def _setting(name: str, text: str) -> Any:
    return typer.Option(metavar="N", help=text, show_default=str(getattr(TuningSettings, name)))


def command(
    generations: Annotated[int | None, _setting("generations", "Generations in all.")] = None,
    population: Annotated[int | None, _setting("population", "Sets of weights in each.")] = None,
    games: Annotated[int | None, _setting("games", "Games for each set in a generation.")] = None,
    nodes: Annotated[int | None, _setting("nodes", "Nodes that a side's clock is worth.")] = None,
    seed: Annotated[int | None, _setting("seed", "The same seed gives the same run.")] = None,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="Where the weights go, after every generation. A run that is there is resumed.",
        ),
    ] = Path("antichess-weights.json"),
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Evolve the Antichess engine's weights and expected game length by self-play."""
    given = {"seed": seed, "population": population, "games": games, "nodes": nodes}
    check_writable(out)
    tuning = _first_state(out, generations, {k: v for k, v in given.items() if v is not None})
    with open_executor(jobs, scheduler) as executor, progress_bar("games") as progress:
        states = tune(tuning, executor, progress)
        try:
            for tuning in states:
                tuning.save(out)
        except KeyboardInterrupt:
            if tuning.champions:
                print_note(f"Stopped. The same command goes on from what is saved in {out}.")
            raise
    if as_json:
        print_json(_report(tuning, out))
    else:
        _print_summary(tuning, out)


def _first_state(out: Path, generations: int | None, given: dict[str, int]) -> Tuning:
    length = {} if generations is None else {"generations": generations}
    fresh = TuningSettings(**given, **length)
    if not out.is_file() or not out.stat().st_size:
        return Tuning.begin(fresh)
    try:
        saved = Tuning.load(out)
    except InputError as error:
        raise InputError(f"{error}. It is left alone; give --out another name") from None
    settings = replace(saved.settings, **length)
    if replace(settings, **given) != settings or settings.generations < len(saved.champions):
        raise InputError(
            f"{out} holds another run ({saved.settings.command}); give --out another name"
        )
    print_note(f"{out} holds {len(saved.champions)} of {settings.generations} generations.")
    return replace(saved, settings=settings)


def _report(tuning: Tuning, out: Path) -> dict[str, object]:
    return {
        "weights": asdict(tuning.weights),
        "settings": asdict(tuning.settings),
        "games": tuning.games_played,
        "champions": [asdict(weights) for weights in tuning.champions],
        "out": str(out),
    }


def _print_summary(tuning: Tuning, out: Path) -> None:
    table = Table(box=None, padding=(0, 0, 0, 1), header_style="bold")
    for heading in ("gen.", *_HEADINGS):
        table.add_column(heading, justify="right", min_width=4)
    last = len(tuning.champions)
    shown = {1, *(max(last * row // _MOST_ROWS, 1) for row in range(1, _MOST_ROWS + 1))}
    for number in sorted(shown):
        cells = map(str, (number, *astuple(tuning.champions[number - 1])))
        table.add_row(*cells, style="bold" if number == last else "")
    terminal, name = console(), printable(command_line(str(out)))
    terminal.print(
        f"The fitter half of each generation, averaged ({tuning.games_played:,} games)\n"
    )
    terminal.print(table)
    terminal.print(f"\nSaved in {name}. To try it against the shipped weights:", soft_wrap=True)
    terminal.print(f"  matchbox64 match antichess {name} engine", soft_wrap=True)
