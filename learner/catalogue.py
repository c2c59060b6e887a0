"""The built-in games by name."""

import shlex
from collections.abc import Iterator
from typing import Any

from learner.antichess import Antichess
from learner.games import SMALL_GAMES
from learner.games.notation import quoted
from learner.games.rules import check_rules
from learner.games.written import AnyWrittenGame
from learner.learners.source import is_source_name
from learner.rally import Rally
from matchbox64_common.errors import InputError

GAMES = {kind.name: kind for kind in SMALL_GAMES} | {Antichess.name: Antichess}
VIDEO_GAMES = {Rally.name: Rally}
USUAL_GAME = next(iter(GAMES))


def all_games() -> Iterator[AnyWrittenGame]:
    """Each built-in board game, with its usual rules."""
    return (kind() for kind in GAMES.values())


def named_game(name: str, **options: Any) -> AnyWrittenGame:
    """A built-in board game, with any of its options as a command gives them."""
    game = any_named_game(name, **options)
    check_rules(game)
    return game


def any_named_game(name: str, **options: Any) -> AnyWrittenGame | Any:
    """Likewise, but it may be a video game."""
    if (kind := _find(name)) is None:
        if is_source_name(name):
            raise InputError(
                f"there is no game {quoted(name)}; a learner in 6502 is given after the game, "
                f"as in `noughts --learner {shlex.quote(name)}`"
            )
        raise InputError(f"there is no game {quoted(name)}; choose from {', '.join(_kinds())}")
    game = kind()
    if not options.keys() <= set(game.options):
        owner = game_with_options(options)
        *others, last = (each for each in owner.options if each not in game.options)
        rules = f"{', '.join(others)} and {last} are rules" if others else f"{last} is a rule"
        them = "them" if others else "it"
        raise InputError(f"{rules} of {owner.name}, not of {game.name}; leave {them} out")
    return game.with_options(**options) if options else game


def game_with_options(options: dict[str, Any]) -> AnyWrittenGame:
    """The first game that has them all."""
    return next(game for game in all_games() if options.keys() <= set(game.options))


def is_game_name(name: str) -> bool:
    return _find(name) is not None


def described_game(description: object) -> AnyWrittenGame | Any:
    """The built-in game that `describe_game` described."""
    match description:
        case {"name": str(name), "custom": True}:
            raise InputError(f"{quoted(name)} is not a built-in game, so its rules must be given")
        case {"name": str(name), **stored} if kind := _kinds().get(name):
            if stored.keys() >= set(kind.options):
                return kind(**{option: stored[option] for option in kind.options})
    raise InputError("the description of the game is damaged, or names a game that is not known")


def _kinds() -> dict[str, Any]:
    return {**GAMES, **VIDEO_GAMES}


def _find(name: str) -> Any:
    key = name.strip().lower()
    return next((kind for kind in _kinds().values() if key in (kind.name, *kind.aliases)), None)
