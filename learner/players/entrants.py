"""A player as it sits down to a game, in a match or as a learner's opponent."""

from random import Random
from types import SimpleNamespace
from typing import Any

from learner.games.rules import AnyGame, Player
from learner.own.seeding import generators_of, reseed
from learner.players.asking import (
    BestMoves,
    best_move,
    is_deterministic,
    is_symmetric,
    move_weights,
)

RESIGNATION = object()


def entrant(player: Player) -> Player:
    """A learner draws its moves by chance only to explore, so as an entrant it plays its best.

    Only a player known to be deterministic has its answers remembered.
    """
    if hasattr(player, "new_game") or (
        hasattr(player, "move_odds") and not hasattr(player, "holds")
    ):
        return player
    if is_deterministic(player):
        return BestMoves(player)
    return Asked(player)


class Asked:
    """A player's `best_move` alone, asked afresh every time."""

    def __init__(self, player: Player) -> None:
        self.__wrapped__ = player
        self.symmetric = is_symmetric(player)

    def best_move(self, position: Any) -> Any:
        return self.__wrapped__.best_move(position)


def ready(player: Player, seed: str) -> Player:
    """For a new game: with a full clock, and with any generator that it holds seeded.

    Otherwise each worker's copy of a player would make the same "random" moves.
    """
    inner = getattr(player, "__wrapped__", player)
    reseed(generators_of(inner.best_move if type(inner) is SimpleNamespace else inner), seed)
    for name, held in getattr(inner, "__dict__", {}).items():
        if type(held) is Random:
            held.seed(f"{seed} {name}")
    return player.new_game() if hasattr(player, "new_game") else player


def draw_move(game: AnyGame, player: Player, position: Any, chance: Random) -> Any:
    """Its move, or RESIGNATION."""
    if not hasattr(player, "move_odds"):
        return best_move(game, player, position)
    weights = move_weights(game, player, position)
    if not weights:
        return RESIGNATION
    total = sum(weights.values())
    return chance.choices(list(weights), [weight / total for weight in weights.values()])[0]
