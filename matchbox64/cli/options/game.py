"""How commands name a game, its players and the workers that play it."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, cast

import typer

from learner.antichess import Engine, load_weights
from learner.antichess.weights_file import is_weights_file
from learner.brain import Brain, load
from learner.brain.brain import board_brain
from learner.games.catalogue import (
    GAMES,
    USUAL_GAME,
    all_games,
    game_title,
    game_with_options,
    given_options,
    is_game_name,
    named_game,
)
from learner.games.notation import quoted
from learner.games.own import own_game
from learner.games.rules import Player
from learner.games.video import VIDEO_GAMES, VideoBrain, video_game
from learner.games.written import AnyWrittenGame
from learner.named_players import game_of_player, is_player_name, player, player_names
from learner.own import is_own_name, named_object
from learner.rally import Rally, RallyBrain
from matchbox64.cli.output import print_note
from matchbox64_common.errors import InputError

_NAMES = [
    game.name + "".join(f" (or {alias})" for alias in game.aliases[:1]) for game in all_games()
]
_GAMES = f"{', '.join(_NAMES[:-1])} or {_NAMES[-1]}; or file.py:Name."
_TAKES_WEIGHTS = "engine"

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=_GAMES, show_default=False)]
OptionalGameArgument = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help=f"{_GAMES} By default the brain's.")
]
AnyGameArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]", help=f"{', '.join(VIDEO_GAMES)}, {_GAMES} By default the brain's."
    ),
]
GameOption = Annotated[
    str | None,
    typer.Option(
        "--game", metavar="GAME", help=f"{_GAMES} By default the brain's, or {USUAL_GAME}."
    ),
]
PilesOption = Annotated[
    str | None,
    typer.Option(metavar="SIZES", help="Like 3,4,5. Nine piles of six by default."),
]
TakeOption = Annotated[
    int | None,
    typer.Option(
        min=0,
        metavar="N",
        help="Most matches a move; 0 for no limit. 3 by default.",
    ),
]
MisereOption = Annotated[bool, typer.Option("--misere", help="Taking the last match loses.")]
JobsOption = Annotated[int, typer.Option(metavar="N", help="Local processes to use.")]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Use the Dask cluster at tcp://HOST:PORT."),
]


def resolve_game(
    name: str, piles: str | None = None, take: int | None = None, misere: bool = False
) -> AnyWrittenGame:
    if not is_own_name(name):
        return named_game(name, piles, take, misere)
    _refuse_options(name, piles, take, misere)
    return own_game(name)


def resolve_players(
    specs: Sequence[str],
    game_name: str | None = None,
    piles: str | None = None,
    take: int | None = None,
    misere: bool = False,
    seed: int = 0,
    opened: Mapping[str, Brain] | None = None,
) -> tuple[AnyWrittenGame, list[Player]]:
    """The game, and a player for each name or file. A brain supplies any rule not given.

    Give any that is already `opened`, since a pipe can be read only once.
    """
    files = [spec for spec in specs if not (is_player_name(spec) or is_own_name(spec))]
    if game_name is not None and is_own_name(game_name):
        own = resolve_game(game_name, piles, take, misere)
        return own, [
            _load_brain(spec, None, own) if spec in files else _player(spec, own, seed)
            for spec in specs
        ]
    engines = {spec: Engine(load_weights(spec)) for spec in files if is_weights_file(spec)}
    brains = {
        spec: (opened or {}).get(spec) or _load_brain(spec, game_name)
        for spec in files
        if spec not in engines
    }
    options = given_options(piles, take, misere)
    if brains:
        usual = cast(AnyWrittenGame, next(iter(brains.values())).game)  # only built-in games load
    elif options:
        usual = game_with_options(options)
    else:
        owners = map(game_of_player, [_TAKES_WEIGHTS] if engines else specs)
        usual = next(filter(None, owners), named_game(USUAL_GAME))
    game = named_game(usual.name if game_name is None else game_name, piles, take, misere)
    if game.name == usual.name:
        game = usual.with_options(**options)
    for spec, brain in brains.items():
        if brain.game != game:
            raise InputError(
                f"the brain {spec} is for another game: it plays {game_title(brain.game)}, "
                f"not {game_title(game)}"
            )
    if engines and _TAKES_WEIGHTS not in game.players:
        raise InputError(f"the weights {min(engines)} are for Antichess, not {game_title(game)}")
    loaded: dict[str, Player] = {**brains, **engines}
    return game, [loaded[spec] if spec in loaded else _player(spec, game, seed) for spec in specs]


def resolve_any_game(
    name: str, piles: str | None, take: int | None, misere: bool
) -> AnyWrittenGame | Rally:
    """For a command that takes a video game too."""
    if video := video_game(name):
        _refuse_options(video.name, piles, take, misere)
        return cast(Rally, video)
    if not (is_own_name(name) or is_game_name(name)):
        names = ", ".join([*GAMES, *VIDEO_GAMES])
        raise InputError(f"there is no game {quoted(name)}; choose from {names}")
    return resolve_game(name, piles, take, misere)


def resolve_any_player(
    spec: str, game_name: str | None, piles: str | None, take: int | None, misere: bool
) -> tuple[AnyWrittenGame, Player] | RallyBrain:
    """Likewise. A video game is played only by a brain, which holds its game."""
    video, opened = video_game(game_name), {}
    is_file = not (is_player_name(spec) or is_own_name(spec) or is_weights_file(spec))
    if video and not is_file:
        raise InputError(
            f"{video.name} is played only by a brain, not by {spec}; "
            f"`matchbox64 train {video.name} --games 0` saves a blank one"
        )
    if is_file and (video or os.path.lexists(spec)) and not is_own_name(game_name):
        opened[spec] = brain = load(spec, video)
        if isinstance(brain, VideoBrain):
            if game_name is not None and not video:
                raise InputError(
                    f"the brain {spec} is for another game: it plays {brain.game.name}, "
                    f"not {game_title(named_game(game_name))}"
                )
            _refuse_options(brain.game.name, piles, take, misere)
            return cast(RallyBrain, brain)
    game, (found,) = resolve_players([spec], game_name, piles, take, misere, opened=opened)
    return game, found


def _refuse_options(name: str, piles: str | None, take: int | None, misere: bool) -> None:
    if given_options(piles, take, misere):
        raise InputError(f"--piles, --take and --misere are not rules of {name}; leave them out")


def _player(spec: str, game: AnyWrittenGame, seed: int) -> Player:
    found = player(spec, game, seed)
    if hasattr(found, "learn") and is_own_name(spec) and isinstance(named_object(spec), type):
        print_note(f"Note: {spec} is a learner, and plays untrained; `train` gives its brain.")
    return found


def _load_brain(spec: str, game_name: str | None, game: AnyWrittenGame | None = None) -> Brain:
    if re.fullmatch(r"[\w-]*(\.[0-9]+)?", spec) and not os.path.lexists(spec):
        mend = "the players are " + ", ".join(player_names(named_game(game_name or USUAL_GAME)))
        if os.path.lexists(f"{spec}.json"):
            mend = f"for the brain, write {spec}.json"
        elif video := video_game(spec):
            mend = f"{video.name} is a video game, whose player is the brain that `train` saves"
        raise InputError(f"there is no player or brain file {quoted(spec)}; {mend}")
    return board_brain(load(spec, game), spec)
