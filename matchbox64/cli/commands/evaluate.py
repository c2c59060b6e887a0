"""matchbox64 evaluate"""

import os
from typing import Annotated, Any

import typer

from learner.api.evaluation import evaluate
from learner.brain import Brain
from learner.games.naming import describe_game
from learner.learners import SIDES, Settings
from learner.learners.settings import side_named
from matchbox64.cli.options.common import JsonOption, option
from matchbox64.cli.options.game import GameOption, GameOptions, names_a_game, takes_game_options
from matchbox64.cli.options.newest_brain import no_brain_here
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.presenters import presenter_for
from matchbox64.cli.progress import progress_bar
from matchbox64.views.learning import death_notes
from matchbox64_common.errors import InputError


@takes_game_options
def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[PLAYER]",
            help="A brain file, a player's name or file.py:Name. A game's name, or nothing, means "
            "the newest brain in this folder.",
        ),
    ] = None,
    game: GameOption = None,
    side: Annotated[
        str | None, option("NAME", f"{', '.join(SIDES)}. By default those it has learned.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if it can be beaten.")
    ] = False,
    games: Annotated[str | None, option("N", "Rally: only sample so many serves.")] = None,
    seed: Annotated[
        int | None, option("S", "Rally: which matches or serves. By default 0.")
    ] = None,
    json: JsonOption = False,
    *,
    options: GameOptions,
) -> None:
    """Give a player's exact odds, and prove it unbeatable or print a line that beats it.

    A brain for Rally meets every shot that there is, and plays matches against four opponents.
    """
    if name is None or (game is None and names_a_game(name) and not os.path.lexists(name)):
        game = name or game
        if not (name := options.newest_brain(game, video=True)):
            raise no_brain_here(game, "name a brain file or a player")
    rules, (player,) = options.players([name], game, video=True)
    presenter = presenter_for(rules)
    if check and games is not None:
        raise InputError("--check needs a proof, and a sample is none; leave --games out")
    sides = (player.sides or None) if isinstance(player, Brain) else None
    if side is not None:
        sides = Settings(side=side_named(rules, side)).sides
    with progress_bar(presenter.judging, counted=False) as progress:
        evaluation: Any = evaluate(rules, player, sides, games=games, seed=seed, progress=progress)
        report = presenter.evaluation(name, player, evaluation, json)
    if json:
        print_json({"player": name, "game": describe_game(rules), **report})
    else:
        console().print(report)
    for note in death_notes(name, player):
        print_note(note)
    if check and not evaluation.unbeatable:
        raise typer.Exit(1)
