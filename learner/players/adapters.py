"""A player, from whatever a user gives for one."""

import inspect
from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any

from learner.brain.base import BaseBrain, check_game
from learner.games.own import PlainlyWritten
from learner.games.rules import AnyGame, Player, check_rules
from learner.own import OwnCodeError, place_of
from learner.own.arguments import arguments_for, check_takes
from learner.own.seeding import shared_random
from learner.players.asking import check_player

PlayerLike = Player | Callable[..., Any]
"""A player, a class of player, or a function from position to move."""


def checked_player(game: AnyGame, given: PlayerLike, seed: int = 0) -> Player:
    check_rules(game)
    player: Any = given
    if inspect.isclass(given) or inspect.isroutine(given):
        player = as_player(given, game, seed)
    check_player(game, player)
    return player  # type: ignore[no-any-return]


def as_player(thing: Any, game: AnyGame, seed: int = 0) -> Player:
    """A player, a function from position to move, or a class that takes (game, random) or less."""
    if inspect.isroutine(thing):
        return SimpleNamespace(best_move=thing)
    if isinstance(thing, BaseBrain):
        check_game(thing, game)
    if not hasattr(thing, "best_move"):
        raise OwnCodeError(f"{place_of(thing, '')}: a player needs `def best_move(self, position)`")
    check_takes(thing, "best_move", "position")
    if isinstance(thing, type):
        rules = game.rules if isinstance(game, PlainlyWritten) else game
        given = arguments_for(thing, rules, Random(int(seed)))
        with shared_random(f"{seed} shared"):
            thing = thing(*given.args, **given.kwargs)
    return thing  # type: ignore[no-any-return]
