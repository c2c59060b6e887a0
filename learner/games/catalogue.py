"""The built-in games by name, and as the plain data that a file can hold."""

from collections.abc import Iterator, Sequence
from pkgutil import resolve_name
from typing import Any

from learner.games.notation import quoted
from learner.games.rules import AnyGame
from learner.games.video import video_game
from learner.games.written import AnyWrittenGame, WrittenGame
from matchbox64_common.errors import InputError

GAMES = {
    "noughts": "learner.games.noughts:Noughts",
    "nim": "learner.games.nim:Nim",
    "hexapawn": "learner.games.hexapawn:Hexapawn",
    "antichess": "learner.antichess.game:Antichess",
}
"""Each is imported when it is wanted, so it may live in a package that imports this one."""
USUAL_GAME = next(iter(GAMES))


def all_games() -> Iterator[AnyWrittenGame]:
    """Each built-in game, with its usual rules."""
    return (resolve_name(path)() for path in GAMES.values())


def named_game(
    name: str,
    piles: str | Sequence[int] | None = None,
    take: int | None = None,
    misere: bool = False,
) -> AnyWrittenGame:
    """A built-in game. None leaves an option as it usually is, and `take=0` is no limit."""
    game = _find(name)
    if game is None:
        if video := video_game(name):
            raise InputError(video.refusal)
        raise InputError(f"there is no game {quoted(name)}; choose from {', '.join(GAMES)}")
    options = given_options(piles, take, misere)
    if not options.keys() <= set(game.options):
        owner = game_with_options(options)
        *others, last = (each for each in owner.options if each not in game.options)
        rules = f"{', '.join(others)} and {last} are rules" if others else f"{last} is a rule"
        them = "them" if others else "it"
        raise InputError(f"{rules} of {owner.name}, not of {game.name}; leave {them} out")
    return game.with_options(**options)


def given_options(
    piles: str | Sequence[int] | None, take: int | None, misere: bool
) -> dict[str, Any]:
    options = {"piles": piles, "take": take, "misere": misere or None}
    return {option: value for option, value in options.items() if value is not None}


def game_with_options(options: dict[str, Any]) -> AnyWrittenGame:
    """The first game that has them all."""
    return next(game for game in all_games() if options.keys() <= set(game.options))


def is_game_name(name: str) -> bool:
    return _find(name) is not None


def _find(name: str) -> AnyWrittenGame | None:
    key = name.strip().lower().replace("_", "-")
    return next((game for game in all_games() if key in (game.name, *game.aliases)), None)


def is_built_in(game: AnyGame) -> bool:
    """A subclass may have changed the rules, so it counts as a user's own game."""
    return f"{type(game).__module__}:{type(game).__qualname__}" in GAMES.values()


def game_name(game: AnyGame) -> str:
    return str(getattr(game, "name", type(game).__name__))


def game_title(game: AnyGame) -> str:
    return game.title if isinstance(game, WrittenGame) else game_name(game)


def describe_game(game: AnyGame) -> dict[str, Any]:
    """The game as JSON data. Of a user's own game only the name can be kept."""
    if not (isinstance(game, WrittenGame) and is_built_in(game)):
        return {"name": game_name(game), "custom": True}
    values = {key: getattr(game, key) for key in ("name", *game.options)}
    return {key: list(each) if isinstance(each, tuple) else each for key, each in values.items()}


def described_game(description: object) -> AnyWrittenGame:
    """The built-in game that `describe_game` described."""
    match description:
        case {"name": str(name), "custom": True}:
            raise InputError(f"{quoted(name)} is not a built-in game, so its rules must be given")
        case {"name": str(name), **stored} if name in GAMES:
            kind: type[AnyWrittenGame] = resolve_name(GAMES[name])
            if stored.keys() >= set(kind.options):
                return kind(**{option: stored[option] for option in kind.options})
    raise InputError("the description of the game is damaged, or names a game that is not known")
