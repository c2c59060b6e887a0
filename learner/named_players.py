"""The built-in players by name, and a user's own."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from learner.catalogue import all_games
from learner.errors import GameTooLargeError
from learner.exact.solver import PerfectPlayer, RandomPlayer
from learner.games.naming import game_name
from learner.games.notation import quoted
from learner.games.rules import AnyGame, Player, check_rules
from learner.games.written import AnyWrittenGame, WrittenGame
from learner.own import is_own_name, named_object
from learner.players.adapters import as_player
from learner.search import MCTS, AlphaBeta, Averaging10, Averaging11, Memoised, Minimax
from matchbox64_common.arguments import require
from matchbox64_common.errors import InputError

Maker = Callable[[Any], Player]

_EXHAUSTIVE: dict[str, Maker] = {
    "perfect": PerfectPlayer,
    **{kind.name: kind for kind in (Minimax, AlphaBeta, Memoised, Averaging10, Averaging11)},
}
_MCTS = re.compile(r"mcts(?:-([0-9]{1,9}))?")  # with its playouts


def player(name: str, game: AnyGame, seed: int = 0) -> Player:
    """A built-in player, or `file.py:Name`. The seed is for one that moves by chance."""
    check_rules(game)
    require(name, str, "name")
    require(seed, int, "seed")
    seed = int(seed)
    if is_own_name(name):
        return as_player(named_object(name), game, seed)
    key = _key(name)
    if (searcher := _MCTS.fullmatch(key)) and _makers(game) is _EXHAUSTIVE:
        return MCTS(game, seed, *map(int, filter(None, searcher.groups())))
    if key == "random":
        return RandomPlayer(game, seed)
    makers = _makers(game)
    if key in makers:
        return makers[key](game)
    choices = ", ".join(player_names(game))
    if key in _EXHAUSTIVE:
        raise GameTooLargeError(f"{game_name(game)} is too large for {key}; choose from {choices}")
    raise InputError(
        f"there is no player {quoted(name)} for {game_name(game)}; choose from {choices}"
    )


def player_names(game: AnyGame) -> list[str]:
    """The players for this kind of game, the usual opponent first. Each has a size limit."""
    makers = _makers(game)
    return [*makers, *[MCTS.name] * (makers is _EXHAUSTIVE), "random"]


def is_player_name(name: str) -> bool:
    """Whether this names a built-in player of any game."""
    key = _key(name)
    return (
        key == "random"
        or key in _EXHAUSTIVE
        or bool(_MCTS.fullmatch(key))
        or game_of_player(name) is not None
    )


def game_of_player(name: str) -> AnyWrittenGame | None:
    """The game that has a player of its own by this name."""
    return next((game for game in all_games() if _key(name) in game.players), None)


def _key(name: str) -> str:
    return name.strip().lower()


def _makers(game: AnyGame) -> Mapping[str, Maker]:
    return game.players if isinstance(game, WrittenGame) and game.players else _EXHAUSTIVE
