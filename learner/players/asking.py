"""How a player is asked for its moves.

A player may say that it treats alike positions alike, with `symmetric = True` (or, for its
`move_odds` alone, `symmetric_odds = True`). One of each kind is then enough to look at. It may say
whether `best_move` always gives one answer, with `deterministic`; otherwise that is tested.
"""

import inspect
import time
from functools import lru_cache
from math import lcm
from typing import Any

from learner.brain.base import BaseBrain, check_game
from learner.errors import IllegalError, VaryingPlayerError
from learner.games.rules import AnyGame, Player, check_rules, legal_moves, own_member
from learner.own.mistakes import is_ours, place_of
from matchbox64_common.errors import InputError

_REMEMBERED_MOVES = 20_000
_FEWEST_ASKS, _MOST_ASKS = 3, 64
_ASKING_SECONDS = 0.005  # for each position, after which a slow player is asked no more


class BestMoves:
    """A player's `best_move` alone, for exact work, which needs one answer for each position.

    The latest answers are remembered, since openings recur.
    """

    deterministic = True

    def __init__(self, player: Player) -> None:
        self.__wrapped__ = player
        self.symmetric = is_symmetric(player)
        self.best_move = lru_cache(_REMEMBERED_MOVES)(self._only_answer)
        if getattr(getattr(player, "settings", None), "resigns", False):
            self.move_odds = self._certain_odds

    def __reduce__(self) -> tuple[Any, ...]:
        return BestMoves, (self.__wrapped__,)

    def resigns_at(self, position: Any) -> bool:
        return resigns_at(self.__wrapped__, position)

    def _certain_odds(self, position: Any) -> dict[Any, int]:
        return {} if self.resigns_at(position) else {self.best_move(position): 1}

    def _only_answer(self, position: Any) -> Any:
        if not getattr(self.__wrapped__, "deterministic", True):
            raise _varies("it says that it is not deterministic")
        patience = time.process_time() + _ASKING_SECONDS
        move = self.__wrapped__.best_move(position)
        for asked in range(1, 1 if is_deterministic(self.__wrapped__) else _MOST_ASKS):
            if asked >= _FEWEST_ASKS and time.process_time() > patience:
                break
            if (other := self.__wrapped__.best_move(position)) != move:
                raise _varies(f"in {position!r} it chose {move!r} and then {other!r}")
        return move


def _varies(evidence: str) -> VaryingPlayerError:
    return VaryingPlayerError(
        f"this player's moves vary ({evidence}), so it has no exact odds and no proof; play it in "
        "a match, or have best_move give one move and move_odds the chance of each"
    )


def resigns_at(player: Player, position: Any) -> bool:
    return hasattr(player, "resigns_at") and player.resigns_at(position)


def check_player(game: AnyGame, player: Player) -> None:
    """Refuse what is not a game, what is not a player, and a brain that learned another game."""
    check_rules(game)
    if isinstance(player, BaseBrain):
        check_game(player, game)
    elif not hasattr(player, "best_move"):
        raise InputError(
            f"a {type(player).__name__} is not a player: it has no best_move; "
            "give a brain, or player(name, game)"
        )
    elif _knows_only_canonical(game, player):
        raise InputError(
            f"{type(player).__name__} is a symmetric learner, which knows only canonical "
            "positions, so it is not a player; give its brain: training.brain, or the saved file"
        )


def _knows_only_canonical(game: AnyGame, player: Player) -> bool:
    """A learner's `symmetric` asks to be spared the other positions, and promises nothing."""
    is_learner = hasattr(player, "choose") and hasattr(player, "learn")
    return is_learner and is_symmetric(player) and hasattr(game, "canonical")


def best_move(game: AnyGame, player: Player, position: Any) -> Any:
    """Checked, since a game's `play` need not notice a player that cheats."""
    move = player.best_move(position)
    if move not in legal_moves(game, position):
        raise _illegal(player, "best_move", move, position)
    return move


def move_weights(game: AnyGame, player: Any, position: Any) -> dict[Any, int]:
    """Its `move_odds` as whole numbers in the same proportion. None at all is a resignation."""
    odds = {move: odds.as_integer_ratio() for move, odds in player.move_odds(position).items()}
    scale = lcm(*{whole for _, whole in odds.values()})
    weights = {move: part * scale // whole for move, (part, whole) in odds.items() if part > 0}
    if strays := weights.keys() - legal_moves(game, position):
        raise _illegal(player, "move_odds", strays.pop(), position)
    return weights


def _illegal(player: Any, method: str, move: Any, position: Any) -> IllegalError:
    player = inspect.unwrap(player)
    owner = getattr(getattr(player, method, None), "__module__", "")
    place = "" if is_ours(owner) else f"{place_of(player, method)}: "
    return IllegalError(
        f"{place}the player chose {move!r}, which is not a legal move in {position!r}"
    )


def is_deterministic(player: Player) -> bool:
    """Whether its own class says so. A subclass may have brought in chance."""
    return bool(own_member(player, "deterministic"))


def is_symmetric(player: Player) -> bool:
    return bool(getattr(player, "symmetric", False))


def has_symmetric_odds(player: Player) -> bool:
    return is_symmetric(player) or bool(getattr(player, "symmetric_odds", False))
