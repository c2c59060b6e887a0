"""`matchbox64 sweep`"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from learner.games.naming import describe_game
from learner.learners import SIDES
from learner.learners.settings import side_named
from learner.learners.source import is_source_name
from learner.own import is_own_name
from learner.sweeps import Cell, Sweep, sweep
from learner.training.plan import check_games, parse_beads, parse_rewards
from matchbox64.cli.options.common import (
    Cpu,
    CpuOption,
    JsonOption,
    PlotOption,
    option,
)
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.game import (
    GameArgument,
    GameOptions,
    JobsOption,
    SchedulerOption,
    takes_game_options,
)
from matchbox64.cli.options.training import (
    ALPHA_HELP,
    EPSILON_HELP,
    GAMMA_HELP,
    LEARNER_HELP,
    OPPONENT_HELP,
    PRESET_HELP,
    OnOption,
    RandomStartsOption,
    SetOption,
    TrainingBudgetOption,
    read_parameters,
)
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.progress import progress_bar
from matchbox64.plots.figure import save_figure
from matchbox64.views.sweep import sweep_csv, sweep_view
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import counted
from matchbox64_common.workers import open_executor

_SUMMED_UP = ("games", "unbeatable_after", "win_chance", "loss_chance")


@takes_game_options
def command(
    game_name: GameArgument,
    learner: Annotated[list[str] | None, option("NAMES", f"Any of {LEARNER_HELP}")] = None,
    opponent: Annotated[list[str] | None, option("NAMES", f"Any of {OPPONENT_HELP}")] = None,
    side: Annotated[list[str] | None, option("NAMES", f"Any of {','.join(SIDES)}.")] = None,
    games: Annotated[list[str] | None, option("N", "Games in a run, like 500 or 1k,10k.")] = None,
    beads: Annotated[list[str] | None, option("LIST", "MENACE's beads, like 4,3,2,1.")] = None,
    rewards: Annotated[list[str] | None, option("LIST", "MENACE's rewards, like 3,1,-1.")] = None,
    preset: Annotated[list[str] | None, option("NAMES", PRESET_HELP)] = None,
    alpha: Annotated[list[str] | None, option("LIST", ALPHA_HELP)] = None,
    epsilon: Annotated[list[str] | None, option("LIST", EPSILON_HELP)] = None,
    gamma: Annotated[list[str] | None, option("LIST", GAMMA_HELP)] = None,
    settings: SetOption = None,
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Runs at each setting.")] = 10,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The first of their seeds.")] = 0,
    until_unbeatable: Annotated[
        bool, typer.Option("--until-unbeatable", help="Stop each run then, or at --games.")
    ] = False,
    random_starts: RandomStartsOption = None,
    on: OnOption = None,
    cpu: CpuOption = Cpu.FAST,
    budget: TrainingBudgetOption = None,
    csv: Annotated[Path | None, option("FILE", "Write a row for each run.")] = None,
    plot: PlotOption = None,
    checkpoint: Annotated[
        Path | None,
        option("FILE", "Keep finished runs here, and reuse those it holds."),
    ] = None,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    *,
    options: GameOptions,
) -> None:
    """Train at every combination of the settings, with several seeds each.

    Give --learner, --opponent, --side, --games, --preset, --beads or --rewards again for each
    value. If the sweep is interrupted, the same command goes on from where it stopped.
    """
    game = options.game(game_name)
    axes: dict[str, list[Any]] = {
        "learner": _names(learner),
        "opponent": _names(opponent),
        "side": [side_named(game, name) for name in _names(side)],
        "preset": _names(preset),
        "beads": [parse_beads(text) for text in beads or ()],
        "rewards": [parse_rewards(text) for text in rewards or ()],
        "games": [number for text in games or () for number in _counts(text)],
        "random_starts": [] if random_starts is None else [random_starts],
        **read_parameters(settings, alpha=alpha, epsilon=epsilon, gamma=gamma),
    }
    grid = {name: values for name, values in axes.items() if values}
    check_destinations({"--checkpoint": checkpoint, "--csv": csv, "--plot": plot})
    identity = (describe_game(game), grid, seed, seeds, until_unbeatable, on)
    with _resumable(checkpoint, identity) as kept_in:
        with open_executor(jobs, scheduler) as executor, progress_bar("runs") as progress:
            results = sweep(
                game,
                grid,
                range(seed, seed + seeds),
                until_unbeatable=until_unbeatable,
                on=on,
                cpu=cpu.value,
                budget=budget,
                checkpoint=kept_in,
                executor=executor,
                progress=progress,
            )
        if csv:
            write_atomically(csv, sweep_csv(results), build=True)
        if plot:
            from matchbox64.plots.sweep import sweep_figure

            save_figure(sweep_figure(results), plot)
    _report(results, as_json)


def _names(given: list[str] | None) -> list[str]:
    """A file's name keeps its capitals and its spaces."""
    names = []
    for text in given or ():
        for part in [each for each in text.split(",") if each.strip()] or [""]:
            is_file = is_own_name(part) or is_source_name(part) or os.path.lexists(part)
            names += [part.strip()] if is_file else part.lower().split() or [""]
    return names


def _counts(text: str) -> list[int]:
    """A comma splits the list, unless it can only be grouping thousands, as in 20,000."""
    text = text.strip()
    if re.fullmatch(r"[0-9]{1,3}(,[1-9][0-9]{2})+", text):
        raise InputError(
            f"--games {text} could be one number or several; "
            f"write {text.replace(',', '')}, or --games {text.replace(',', ' --games ')}"
        )
    return [check_games(part) for part in re.split(r",(?!0[0-9]{2}\b)", text)]


@contextmanager
def _resumable(named: Path | None, identity: object) -> Iterator[Path | None]:
    """The checkpoint. Unless the user named one, it is named for the sweep and goes at the end."""
    own = Path(f"sweep-{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}.checkpoint")
    path = named or (own if os.access(os.curdir, os.W_OK) else None)
    if path is None:
        print_note("Note: this folder is read-only; give --checkpoint FILE to be able to resume.")
    try:
        yield path
    except KeyboardInterrupt:
        if path and path.exists():
            print_note(f"Interrupted. The same command goes on from the runs kept in {path}.")
        raise typer.Exit(130) from None
    if path is own:
        own.unlink(missing_ok=True)


def _report(results: Sweep, as_json: bool) -> None:
    if as_json:
        cells = [_cell_report(cell) for cell in results.cells]
        print_json(
            {"game": describe_game(results.game), "resumed": results.resumed, "cells": cells}
        )
    else:
        console().print(sweep_view(results))
    if results.resumed:
        print_note(f"{counted(results.resumed, 'run')} came from the checkpoint.")
    for note in dict.fromkeys(note for cell in results.cells for note in cell.notes):
        print_note(f"Note: {note}.")


def _cell_report(cell: Cell) -> dict[str, object]:
    spreads = {figure: cell.spread(figure) for figure in _SUMMED_UP}
    return {
        "settings": cell.settings,
        "taught": cell.taught,
        "unbeatable": cell.unbeatable,
        "died": cell.died,
        **{figure: spread and spread._asdict() for figure, spread in spreads.items()},
        "runs": [run.as_json() for run in cell.runs],
    }
