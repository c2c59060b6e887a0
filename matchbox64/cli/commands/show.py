"""matchbox64 show"""

from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, cast

import typer

from learner.brain import Brain, load
from learner.brain.boxes import Box, all_boxes, open_box
from learner.brain.kit import kit_for
from learner.exact.boxes import boxes_in_use
from learner.games import Noughts
from learner.games.catalogue import describe_game
from learner.games.written import AnyWrittenGame
from learner.learners import SIDES, Settings
from learner.learners.settings import side_named
from learner.own import is_own_name, mistakes_named
from learner.rally import RallyBrain
from matchbox64.cli.options.common import JsonOption, PlotOption, option
from matchbox64.cli.options.destinations import check_destinations
from matchbox64.cli.options.game import resolve_game
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.plots.brain import MOST_BOXES, brain_figure
from matchbox64.plots.figure import check_picture_path, save_figure
from matchbox64.plots.kit import kit_pdf
from matchbox64.views import rally
from matchbox64.views.brain import brain_view
from matchbox64.views.learning import as_side, death_notes, move_json
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically

_USUAL_BOXES = 6


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@mistakes_named()
def command(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="[BRAIN]", help="A file that `train` saved. A kit needs none."),
    ] = None,
    position: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only this one, like X.O/X../..O or 6,6,5.")
    ] = None,
    boxes: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**6,
            metavar="N",
            help=f"How many, of those that its play meets. By default {_USUAL_BOXES}.",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every position.")] = False,
    plot: PlotOption = None,
    kit: Annotated[
        Path | None,
        option("FILE", "Write a classroom MENACE as a PDF: the brain's, or a new one of Michie's."),
    ] = None,
    side: Annotated[
        str | None, option("NAME", "The kit's side. By default the first that it has learned.")
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The kit's.")] = Paper.A4,
    rules: Annotated[
        str | None, option("GAME", "The brain's game, if it is file.py:Name.", "--game")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Draw what a brain has learned: its matchboxes and beads, or the values of its moves."""
    check_destinations({"--plot": plot, "--kit": kit}, keep={"the brain": path})
    if plot:
        check_picture_path(plot)
    if kit is None and path is None:
        raise InputError("name a brain to show, or give --kit kit.pdf for a new MENACE to print")
    if kit is None and side is not None:
        raise InputError("--side is for a kit; give --kit FILE too, or leave it out")
    own = resolve_game(rules) if rules and is_own_name(rules) else None
    if rules and not own:
        raise InputError("a brain knows its own built-in game; --game is for file.py:Name")
    brain = load(path, own) if path else Brain.blank(Noughts(), Settings.michie())
    if isinstance(brain, RallyBrain):
        unsuited = {"--position": position, "--boxes": boxes, "--kit": kit}
        if flags := [flag for flag, value in unsuited.items() if value is not None]:
            raise InputError(
                f"{flags[0]} is for a board game's brain; leave it out, and all of "
                f"{brain.game.name}'s boxes are drawn"
            )
        _show_every_box(brain, plot, json)
        return
    for note in death_notes(str(path), brain):
        print_note(note)
    if kit:
        _write_kit(brain, kit, side, paper)
        if not (json or plot or position or everything):
            return
    game = cast(AnyWrittenGame, brain.game)
    if position is not None:
        shown = [open_box(brain, game.parse(position))]
    else:
        some = boxes or _USUAL_BOXES
        shown = list(all_boxes(brain) if everything else islice(boxes_in_use(brain), some))
    if plot:
        save_figure(brain_figure(brain, shown), plot)
        if len(shown) > MOST_BOXES:
            print_note(f"Note: the picture holds the first {MOST_BOXES} positions.")
    if json:
        print_json(
            {
                "game": describe_game(game),
                **brain.settings.as_json(),
                "games": brain.games,
                "taught": brain.taught,
                "table_sha256": brain.table_sha256,
                "boxes": [_box_json(game, box) for box in shown],
            }
        )
    else:
        console().print(brain_view(brain, shown, console().width))


def _show_every_box(brain: RallyBrain, plot: Path | None, json: bool) -> None:
    if plot:
        save_figure(brain.plot(), plot)
    if json:
        print_json(brain.as_json())
    else:
        console().print(rally.brain_view(brain))


def _write_kit(brain: Brain, path: Path, side: str | None, paper: Paper) -> None:
    if path.suffix.lower() != ".pdf":
        raise InputError(f"cannot write a kit to {path}: the name must end in .pdf")
    plays = min(brain.sides or brain.settings.sides)
    if side is not None:
        plays = SIDES.index(side_named(brain.game, side, SIDES[:2]))
    kit = kit_for(brain, plays)
    write_atomically(path, kit_pdf(kit, paper), build="show --kit")
    print_note(
        f"Wrote {path}: the rules, and labels for {len(kit.labels):,} boxes holding "
        f"{kit.beads.total():,} beads, {as_side(brain.game, plays)}."
    )


def _box_json(game: AnyWrittenGame, box: Box) -> dict[str, object]:
    return {
        "position": game.format(box.position),
        "best_move": move_json(box.best_move),
        "choices": [
            {"moves": move_json(choice.moves), "amount": choice.amount, "settled": choice.settled}
            for choice in box.choices
        ],
    }
