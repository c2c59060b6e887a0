"""How commands name a game, its players and the workers that play it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from learner.antichess import Engine, load_weights
from learner.antichess.weights_file import is_weights_file
from learner.api.loading import load
from learner.brain.base import BaseBrain
from learner.catalogue import (
    USUAL_GAME,
    VIDEO_GAMES,
    all_games,
    any_named_game,
    game_with_options,
    is_game_name,
    named_game,
)
from learner.games.naming import game_title
from learner.games.notation import quoted
from learner.games.own import own_game
from learner.games.rules import Player, check_rules
from learner.games.written import AnyWrittenGame
from learner.named_players import game_of_player, is_player_name, player, player_names
from learner.own import is_own_name, mistakes_named, named_object
from matchbox64.cli.options.common import Command, option, takes_group
from matchbox64.cli.options.newest_brain import newest_brain
from matchbox64.cli.output import print_note
from matchbox64_common.errors import InputError

_NAMES = [
    game.name + "".join(f" (or {alias})" for alias in game.aliases[:1]) for game in all_games()
]
_GAMES = f"{', '.join(_NAMES[:-1])} or {_NAMES[-1]}; or file.py:Name."
_TAKES_WEIGHTS = "engine"

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=_GAMES, show_default=False)]
GameOrBrainArgument = Annotated[
    str | None, typer.Argument(metavar="[GAME|BRAIN]", help=f"A brain file; or {_GAMES}")
]
AnyGameArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]", help=f"{', '.join(VIDEO_GAMES)}, {_GAMES} By default the brain's."
    ),
]
GameOption = Annotated[
    str | None, option("GAME", f"{_GAMES} By default the brain's, or {USUAL_GAME}.", "--game")
]
JobsOption = Annotated[int, typer.Option(metavar="N", help="Local processes to use.")]
SchedulerOption = Annotated[
    str | None, option("ADDRESS", "Use the Dask cluster at tcp://HOST:PORT.")
]


@dataclass(frozen=True)
class GameOptions:
    """The rules that may be varied. A command gets them all by `takes_game_options`.

    Its methods refuse a video game, unless they are told that `video` is welcome.
    """

    piles: Annotated[str | None, option("SIZES", "Like 3,4,5. By default 9 piles of 6.")] = None
    take: Annotated[
        int | None, option("N", "Most matches a move; 0 for no limit. 3 by default.", min=0)
    ] = None
    misere: Annotated[bool, typer.Option("--misere", help="Taking the last match loses.")] = False

    @property
    def given(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if v is not None and v is not False}

    def game(self, name: str, *, video: bool = False) -> AnyWrittenGame | Any:
        if not is_own_name(name):
            return (any_named_game if video else named_game)(name, **self.given)
        if self.given:
            raise InputError(
                f"--piles, --take and --misere are not rules of {name}; leave them out"
            )
        return own_game(name)

    def newest_brain(self, game_name: str | None, otherwise: str = "", video: bool = False) -> str:
        """The last saved here for that game, or for any, with these rules. Empty if none is."""

        def suits(brain: BaseBrain) -> bool:
            game = brain.game
            if not self.given.keys() <= set(game.options) or (game.name in VIDEO_GAMES) > video:
                return False
            return not self.given or bool(game.with_options(**self.given) == game)

        game = None if game_name is None else self.game(game_name, video=video)
        return str(newest_brain(game, suits, otherwise) or "")

    def players(
        self, specs: Sequence[str], game_name: str | None, seed: int = 0, *, video: bool = False
    ) -> tuple[AnyWrittenGame | Any, list[Any]]:
        """The game, and a player for each name or file. A brain supplies any rule not given."""
        files = [spec for spec in specs if not (is_player_name(spec) or is_own_name(spec))]
        if game_name is not None and is_own_name(game_name):
            own = self.game(game_name)
            return own, [
                _load_brain(spec, None, own) if spec in files else _player(spec, own, seed)
                for spec in specs
            ]
        engines = {spec: Engine(load_weights(spec)) for spec in files if is_weights_file(spec)}
        brains = {spec: _load_brain(spec, game_name) for spec in files if spec not in engines}
        options = self.given
        if brains:
            usual = next(iter(brains.values())).game
        elif options:
            usual = game_with_options(options)
        else:
            owners = map(game_of_player, [_TAKES_WEIGHTS] if engines else specs)
            usual = next(filter(None, owners), named_game(USUAL_GAME))
        game = any_named_game(usual.name if game_name is None else game_name, **options)
        if game.name == usual.name:
            game = usual.with_options(**options) if options else usual
        for spec, brain in brains.items():
            if brain.game != game:
                raise InputError(
                    f"the brain {spec} is for another game: it plays {game_title(brain.game)}, "
                    f"not {game_title(game)}"
                )
        if engines and game != game_of_player(_TAKES_WEIGHTS):
            raise InputError(
                f"the weights {min(engines)} are for Antichess, not {game_title(game)}"
            )
        if not video:
            check_rules(game)
        loaded = {**brains, **engines}
        return game, [loaded.get(spec) or _player(spec, game, seed) for spec in specs]


def names_a_game(word: str) -> bool:
    """As against a player or a brain."""
    if is_own_name(word):
        thing = named_object(word)
        return hasattr(thing, "outcome") and not hasattr(thing, "best_move")
    return is_game_name(word)


def takes_game_options(command: Command) -> Command:
    """As its `options`. Such a command may run a user's code, so mistakes there are named."""
    return takes_group("options", GameOptions)(mistakes_named()(command))


def _player(spec: str, game: AnyWrittenGame, seed: int) -> Player:
    found = player(spec, game, seed)
    if hasattr(found, "learn") and is_own_name(spec) and isinstance(named_object(spec), type):
        print_note(f"Note: {spec} is a learner, and plays untrained; `train` gives its brain.")
    return found


def _load_brain(spec: str, game_name: str | None, game: AnyWrittenGame | None = None) -> BaseBrain:
    if re.fullmatch(r"[\w-]*(\.[0-9]+)?", spec) and not os.path.lexists(spec):
        played = any_named_game(game_name or USUAL_GAME)
        if os.path.lexists(f"{spec}.json"):
            mend = f"for the brain, write {spec}.json"
        elif videos := VIDEO_GAMES.keys() & {spec.lower(), played.name}:
            mend = f"{min(videos)} is a video game, whose player is the brain that `train` saves"
        else:
            mend = "the players are " + ", ".join(player_names(played))
        raise InputError(f"there is no player or brain file {quoted(spec)}; {mend}")
    return load(spec, game)
