"""matchbox64 show"""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from learner.api.loading import load
from learner.brain import Brain
from learner.brain.kit import kit_for, new_machine, usual_side
from learner.games import Noughts
from learner.games.naming import describe_game
from learner.games.rules import check_rules
from learner.learners import SIDES
from learner.learners.settings import side_named
from learner.own import is_own_name, mistakes_named
from matchbox64.cli.options.common import JsonOption, PlotOption, option
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.game import GameOptions, names_a_game
from matchbox64.cli.options.newest_brain import newest_brain, no_brain_here
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.presenters import presenter_for
from matchbox64.plots.figure import save_figure
from matchbox64.views.brain import USUAL_BOXES
from matchbox64.views.learning import as_side, death_notes
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@mistakes_named()
def command(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[BRAIN|GAME]",
            help="A file that `train` saved. A game's name, or nothing, means the newest in this "
            "folder; or for a kit, a new MENACE.",
        ),
    ] = None,
    position: Annotated[
        str | None, option("TEXT", "Only this one, like X.O/X../..O or 6,6,5.")
    ] = None,
    boxes: Annotated[
        int | None,
        option(
            "N",
            f"How many, of those that its play meets. By default {USUAL_BOXES}.",
            min=1,
            max=10**6,
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every position.")] = False,
    plot: PlotOption = None,
    kit: Annotated[
        Path | None,
        option("FILE", "Write a classroom MENACE as a PDF: for noughts, or for hexapawn."),
    ] = None,
    side: Annotated[str | None, option("NAME", "The kit's side. By default X, or Black.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The kit's.")] = Paper.A4,
    rules: Annotated[
        str | None,
        option("GAME", "The game. A brain needs it only if it is file.py:Name.", "--game"),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Draw what a brain has learned: its matchboxes and beads, or the values of its moves."""
    if kit is None and side is not None:
        raise InputError("--side is for a kit; give --kit FILE too, or leave it out")
    if path and rules is None and not os.path.lexists(path) and names_a_game(str(path)):
        path, rules = None, str(path)
    if path and rules and not is_own_name(rules):
        raise InputError("a brain knows its own built-in game; --game is for file.py:Name")
    game = None if rules is None else GameOptions().game(rules, video=True)
    if path is None and kit is None and not (path := newest_brain(game)):
        raise no_brain_here(rules, "name a brain to show, give --kit kit.pdf for a MENACE to print")
    check_destinations({"--plot": plot, "--kit": kit}, keep={"the brain": path})
    own = game if is_own_name(rules) else None
    brain: Any = load(path, own) if path else new_machine(game or Noughts())
    presenter = presenter_for(brain.game)
    chosen = presenter.boxes(brain, position, boxes, everything)
    for note in death_notes(str(path), brain):
        print_note(note)
    if kit:
        _write_kit(brain, kit, side, paper)
        if not (json or plot or position or everything):
            return
    if plot:
        save_figure(presenter.figure(brain, chosen), plot)
    report = presenter.brain(brain, chosen, json)
    if json:
        about = {"games": brain.games, "table_sha256": brain.table_sha256}
        print_json({"game": describe_game(brain.game), **about, **report})
    else:
        console().print(report)


def _write_kit(brain: Brain, path: Path, side: str | None, paper: Paper) -> None:
    from matchbox64.plots.kit import kit_pdf

    check_rules(brain.game)
    if path.suffix.lower() != ".pdf":
        raise InputError(f"cannot write a kit to {path}: the name must end in .pdf")
    plays = usual_side(brain)
    if side is not None:
        plays = SIDES.index(side_named(brain.game, side, SIDES[:2]))
    kit = kit_for(brain, plays)
    write_atomically(path, kit_pdf(kit, paper), build=True)
    print_note(
        f"Wrote {path}: rules, a score sheet and labels for {len(kit.labels):,} boxes holding "
        f"{kit.beads.total():,} beads, {as_side(brain.game, plays)}."
    )
