"""matchbox64 evaluate"""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

import typer
from rich.text import Text

from learner.brain import Brain
from learner.exact.lines import Line
from learner.exact.report import Prospects, SideEvaluation, accuracy, evaluate
from learner.games.catalogue import describe_game
from learner.games.rules import FIRST, SECOND, Player
from learner.games.written import AnyWrittenGame
from learner.learners import SIDES, Settings
from learner.learners.settings import side_named
from learner.own import mistakes_named
from learner.rally import RallyBrain
from learner.rally.game import USUAL_SERVES
from matchbox64.cli.options.common import JsonOption, option
from matchbox64.cli.options.game import (
    GameOption,
    MisereOption,
    PilesOption,
    TakeOption,
    resolve_any_player,
)
from matchbox64.cli.output import console, print_json, print_note
from matchbox64.cli.progress import progress_bar
from matchbox64.views.evaluation import evaluation_view
from matchbox64.views.learning import TAUGHT, brain_title, death_notes, move_json
from matchbox64.views.rally import sample_view
from matchbox64.views.text import printable
from matchbox64_common.errors import InputError


@mistakes_named()
def command(
    name: Annotated[
        str, typer.Argument(metavar="PLAYER", help="A brain file, a player's name or file.py:Name.")
    ],
    game: GameOption = None,
    side: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{', '.join(SIDES)}. By default those it has learned."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if it can be beaten.")
    ] = False,
    games: Annotated[
        str | None, option("N", f"Rally: the serves to sample. By default {USUAL_SERVES:,}.")
    ] = None,
    seed: Annotated[int | None, option("S", "Rally: which serves. By default 0.")] = None,
    json: JsonOption = False,
    piles: PilesOption = None,
    take: TakeOption = None,
    misere: MisereOption = False,
) -> None:
    """Give a player's exact odds, and prove it unbeatable or print a line that beats it.

    Rally has no exact odds: its brain meets fresh serves, and the figure has an interval.
    """
    found = resolve_any_player(name, game, piles, take, misere)
    if isinstance(found, tuple):
        if games is not None or seed is not None:
            raise InputError(
                f"the odds at {found[0].title} are exact, and no games are played; "
                "leave out --games and --seed"
            )
        _judge(name, *found, side, check, json)
    elif check:
        raise InputError(
            "--check needs a proof, and a sample is none; "
            'leave it out, or test the "low" that --json gives'
        )
    else:
        _sample(name, found, side, games, seed, json)


def _sample(
    name: str, brain: RallyBrain, side: str | None, games: str | None, seed: int | None, json: bool
) -> None:
    with progress_bar("serves") as progress:
        sample = evaluate(brain.game, brain, side, games=games, seed=seed, progress=progress)
    if json:
        about = {"player": name, "game": {"name": brain.game.name}, "seed": sample.seed}
        print_json({**about, "exact": False, **sample.as_json()})
    else:
        console().print(sample_view(brain, sample))


def _judge(
    name: str, rules: AnyWrittenGame, player: Player, side: str | None, check: bool, json: bool
) -> None:
    brain = player if isinstance(player, Brain) else None
    sides = (brain and brain.sides) or (FIRST, SECOND)
    if side is not None:
        sides = Settings(side=side_named(rules, side)).sides
    with progress_bar("of the lines tried", counted=False) as progress:
        evaluation = evaluate(rules, player, sides, progress=progress)
        right = accuracy(rules, brain, sides) if brain else None
    taught = bool(brain and brain.taught)
    if json:
        print_json(
            {
                "player": name,
                "game": describe_game(rules),
                "taught": taught,
                "unbeatable": evaluation.unbeatable,
                "accuracy": right and right._asdict(),
                "sides": {SIDES[each.side]: _side_json(rules, each) for each in evaluation.sides},
            }
        )
    else:
        title = brain_title(brain) if brain else f"{name} at {rules.title}"
        console().print(Text(printable(title), "bold"), end="\n\n")
        console().print(evaluation_view(rules, evaluation, right))
        if taught:
            console().print(f"Taught: {TAUGHT}.")
    for note in death_notes(name, player):
        print_note(note)
    if check and not evaluation.unbeatable:
        raise typer.Exit(1)


def _side_json(game: AnyWrittenGame, side: SideEvaluation) -> dict[str, object]:
    return {
        "value": side.value,
        "unbeatable": side.unbeatable,
        **_record_json(side.best),
        "drawing": side.drawing and _record_json(side.drawing),
        "beaten_by": side.beaten_by and _line_json(game, side.beaten_by),
    }


def _record_json(record: Prospects) -> dict[str, object]:
    return {
        opponent: {
            **{result: float(chance) for result, chance in odds._asdict().items()},
            "exact": {result: _fraction(chance) for result, chance in odds._asdict().items()},
        }
        for opponent, odds in record._asdict().items()
    }


def _fraction(chance: Fraction) -> str:
    """By way of Decimal, since Python will not print an int of more than 4,300 digits."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}".removesuffix("/1")


def _line_json(game: AnyWrittenGame, line: Line) -> dict[str, object]:
    return {
        "moves": move_json(line.moves),
        "written": list(map(game.format_move, line.positions, line.moves)),
        "positions": list(map(game.format, line.positions)),
        "mistake": line.mistake,
        "resigned": line.resigned,
    }
