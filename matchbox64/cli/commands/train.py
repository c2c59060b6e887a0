"""matchbox64 train"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.live import Live

from learner.api.training import train
from learner.brain.base import BaseBrain
from learner.learners import SIDES
from learner.learners.catalogue import FRUGAL, KINDS, USUAL
from learner.own import is_own_name
from learner.rally import BoxesBrain, MenaceBrain, Rally
from learner.training import Ending, Progress, TrainingInterrupted, TrainingResult
from learner.training.plan import USUAL_GAMES
from matchbox64.cli.options.common import (
    Cpu,
    CpuOption,
    JsonOption,
    PlotOption,
    RamOption,
    option,
    takes_group,
)
from matchbox64.cli.options.destinations import check_destinations, unused_name
from matchbox64.cli.options.game import AnyGameArgument, GameOptions, takes_game_options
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
from matchbox64.cli.presenters import Presenter, presenter_for
from matchbox64.plots.figure import save_figure
from matchbox64.views.learning import csv_text
from matchbox64.views.text import command_line, printable
from matchbox64.views.training import curve_csv, progress_line
from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, is_stream, write_atomically
from matchbox64_common.numbers import counted

_SECONDS_BETWEEN_LINES = 5
_INTERRUPTED = 130

_USUAL_LEARNERS = (
    f"{USUAL.name} or, for Nim and large games, {FRUGAL.name}. "
    f"{Rally.name.title()} has {MenaceBrain.name}, and also {BoxesBrain.name}"
)
_OTHER_OPPONENTS = ", ".join(
    f"{kind.usual_opponent} for {kind.name}" for kind in KINDS if kind.usual_opponent != "random"
)
_SETTLERS = " or ".join(kind.name for kind in KINDS if kind.settles)


@dataclass(frozen=True)
class _Keywords:
    """The options that go to `train` just as they are given."""

    learner: Annotated[
        str | None,
        option("NAME", f"{LEARNER_HELP} By default {_USUAL_LEARNERS}."),
    ] = None
    opponent: Annotated[
        str | None,
        option(
            "NAME",
            f"{OPPONENT_HELP} By default random; {_OTHER_OPPONENTS}.",
        ),
    ] = None
    side: Annotated[str | None, option("NAME", f"{', '.join(SIDES)}. By default both.")] = None
    games: Annotated[
        str | None,
        option(
            "N",
            f"Like 500 or 1M. By default {USUAL_GAMES:,}; {_SETTLERS} stops when settled. "
            f"In {Rally.name} a game is one serve, and the default is {MenaceBrain.usual_serves:,} "
            f"({BoxesBrain.usual_serves:,} for {BoxesBrain.name}).",
        ),
    ] = None
    until_unbeatable: Annotated[
        bool, typer.Option("--until-unbeatable", help="Stop then, and within --games if given.")
    ] = False
    seed: Annotated[int | None, option("S", "The same seed gives the same run. By default 0.")] = (
        None
    )
    random_starts: RandomStartsOption = None
    on: OnOption = None
    cpu: CpuOption = Cpu.FAST
    budget: TrainingBudgetOption = None
    ram: RamOption = None
    preset: Annotated[str | None, option("NAME", PRESET_HELP)] = None
    beads: Annotated[
        str | None, option("LIST", "MENACE: beads a move in a new box, by turn, like 4,3,2,1.")
    ] = None
    rewards: Annotated[
        str | None, option("LIST", "MENACE: beads for a win, a draw and a loss, like 3,1,-1.")
    ] = None
    alpha: Annotated[float | None, option("X", ALPHA_HELP)] = None
    epsilon: Annotated[float | None, option("X", EPSILON_HELP)] = None
    gamma: Annotated[float | None, option("X", GAMMA_HELP)] = None


@takes_game_options
@takes_group("keywords", _Keywords)
def command(
    context: typer.Context,
    game: AnyGameArgument = None,
    *,
    keywords: _Keywords,
    resume: Annotated[
        Path | None, option("BRAIN", "Go on from this brain. Only --out replaces it.")
    ] = None,
    out: Annotated[
        Path | None, option("BRAIN", "Where to save. By default a new file, like noughts.json.")
    ] = None,
    plot: PlotOption = None,
    csv: Annotated[Path | None, option("FILE", "Write the learning curve as CSV.")] = None,
    bead_graph: Annotated[
        Path | None, option("FILE", "MENACE: write Michie's bead graph as CSV.")
    ] = None,
    json: JsonOption = False,
    settings: SetOption = None,
    options: GameOptions,
) -> None:
    """Teach a learner a game, on the host or on the 6502, and save its brain.

    A resumed brain keeps the settings that you do not give. Ctrl-C saves what was learned.
    """
    parameters = read_parameters(settings)
    if several := [name for name, values in parameters.items() if len(values) > 1]:
        raise InputError(f"{several[0]} has several values; give one, or use sweep")
    earlier = None
    if resume is not None:
        rules, (player,) = options.players([str(resume)], game, video=True)
        if isinstance(player, BaseBrain):
            earlier = player
    elif game is not None:
        rules = options.game(game, video=True)
    else:
        raise InputError("name a game to learn, like `matchbox64 train noughts`, or give --resume")
    if out is None:
        stem = rules.name if resume is None or is_stream(resume) else resume.stem
        out = context.with_resource(unused_name(re.sub(r"-[0-9]{1,3}$", "", stem), ".json"))
    check_writable(out)
    presenter = presenter_for(rules)
    outputs = {"--plot": plot, "--csv": csv, "--bead-graph": bead_graph}
    check_destinations(outputs, keep={"--resume": resume, "--out": out})
    try:
        with _live_progress(presenter) as show_progress:
            training: Any = train(
                rules,
                parameters={name: value for name, (value,) in parameters.items()},
                resume=earlier or resume,
                out=out,
                progress=show_progress,
                **vars(keywords),
            )
    except TrainingInterrupted as interruption:
        training = interruption.training
    try:
        _write_curves(training, csv, bead_graph, plot)
    finally:  # the report cannot be had again without training again
        if json:
            print_json({**training.as_json(), "out": str(out) if training.saved else None})
        else:
            console().print(presenter.training(training))
            if training.saved and not is_stream(out):
                for line in _what_next(presenter, game or rules.name, out, resume):
                    console().print(printable(line), soft_wrap=True)
        for note in _notes(training, presenter.unit, out):
            print_note(note)
    raise typer.Exit({Ending.STOPPED: _INTERRUPTED, Ending.GAVE_UP: 1}.get(training.ending, 0))


def _write_curves(
    training: TrainingResult, csv: Path | None, bead_graph: Path | None, plot: Path | None
) -> None:
    if csv:
        write_atomically(csv, curve_csv(training.curve), build=True)
    if bead_graph and (points := [point._asdict() for point in training.bead_graph]):
        write_atomically(bead_graph, csv_text(points), build=True)
    elif bead_graph:
        print_note(f"Note: {training.brain.name} has no beads, so {bead_graph} is not written.")
    if plot:
        from matchbox64.plots import results

        save_figure(results.plot(training), plot)


def _notes(training: TrainingResult, unit: str, out: Path) -> Iterator[str]:
    yield from (f"Note: {note}." for note in training.notes)
    if training.ending is Ending.GAVE_UP:
        yield f"Gave up: {training.reason}."
    if training.ending is Ending.STOPPED:
        saved = f"saved; go on with --resume {out}" if training.resumable else "its moves are saved"
        after = counted(training.tally.games, unit)
        yield f"Interrupted after {after}: {saved if training.saved else 'nothing to save'}."


def _what_next(presenter: Presenter, game: str, out: Path, resume: Path | None) -> Iterator[str]:
    if resume is None or is_stream(resume) or resume.resolve() == out.resolve():
        yield f"\nSaved {out}. Next:"
    else:
        yield f"\nSaved {out}. {resume} is as it was; only --out replaces a brain."
        yield "Next:"
    rules = ["--game", game] * is_own_name(game)
    commands = [[name, str(out), *rules] for name in ("evaluate", "show")]
    for words in *commands, presenter.last_command(game, out):
        yield f"  matchbox64 {command_line(*words)}"


@contextmanager
def _live_progress(presenter: Presenter) -> Iterator[Callable[[Progress], None]]:
    """The growing curve on a terminal; elsewhere a line now and then."""
    stderr = console(stderr=True)
    if stderr.is_terminal:
        with Live(console=stderr, transient=True, refresh_per_second=8) as live:
            yield lambda progress: live.update(presenter.progress(progress))
        return
    next_line = time.monotonic() + _SECONDS_BETWEEN_LINES

    def print_line(progress: Progress) -> None:
        nonlocal next_line
        if time.monotonic() >= next_line:
            print_note(progress_line(progress, presenter.unit))
            next_line = time.monotonic() + _SECONDS_BETWEEN_LINES

    yield print_line
