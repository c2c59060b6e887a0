"""What a game is called, and the plain data that stands for it in a file."""

from typing import Any

from learner.games.rules import own_member
from learner.games.written import WrittenGame


def is_built_in(game: object) -> bool:
    """A subclass may have changed the rules, so it counts as a user's own game."""
    return bool(own_member(game, "built_in"))


def game_name(game: object) -> str:
    return str(getattr(game, "name", type(game).__name__))


def game_title(game: object) -> str:
    return game.title if isinstance(game, WrittenGame) else game_name(game)


def describe_game(game: Any) -> dict[str, Any]:
    """The game as JSON data. Of a user's own game only the name can be kept."""
    if not is_built_in(game):
        return {"name": game_name(game), "custom": True}
    values = {key: getattr(game, key) for key in ("name", *game.options)}
    return {key: list(each) if isinstance(each, tuple) else each for key, each in values.items()}
