"""`evaluate`, for any game."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

from learner.api.board_game import learnable
from learner.api.loading import brain_of
from learner.brain.base import BaseBrain
from learner.exact.report import Evaluation
from learner.games.rules import AnyGame
from learner.learnable import Learnable
from learner.players.adapters import PlayerLike
from learner.training import TrainingResult, plan


def evaluate(
    game: AnyGame | Learnable,
    player: PlayerLike | BaseBrain | TrainingResult | PathLike[str],
    sides: Sequence[int] | None = None,
    *,
    games: int | str | None = None,
    seed: int | str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Evaluation | Any:
    """Its odds from `game.start` on each of the sides, and a line that beats it if there is one.

    By default both sides are reported, and a brain is judged on those that it has learned.
    `progress` is given the work done and the work in all.

    `Rally()` gives the exact share of shots and matches from a `seed`, or samples `games` serves.
    """
    subject = learnable(game)
    if isinstance(player, BaseBrain | TrainingResult | PathLike):
        player = brain_of(player, game)
    games = None if games is None else plan.check_games(games)
    seed = None if seed is None else plan.check_seed(seed)
    return subject.evaluate(player, sides, games, seed, progress)
