"""The games, learners and uploaded brains that the Learn view has room for."""

from dataclasses import replace
from typing import cast

from learner.api.loading import loads
from learner.brain.brain import Brain
from learner.brain.file import unseal
from learner.catalogue import described_game
from learner.games.naming import game_title
from learner.games.rules import check_rules, own_member
from learner.games.written import AnyWrittenGame
from learner.learners import OPPONENTS, check_budget
from learner.learners.catalogue import FRUGAL, kind_named
from matchbox64.lab import limits
from matchbox64.lab.opponents import opponents_at
from matchbox64_common.errors import InputError


def uploaded_brain(data: bytes, name: str) -> Brain:
    _refuse_large_game(data)
    brain = loads(data, name=name)
    if why := getattr(brain.game, "why_no_rules", None):
        raise InputError(f"{name} is a brain for {game_title(brain.game)}, and {why}")
    if brain.settings.is_users:
        raise InputError(
            f"the lab runs no code of yours, which {brain.name} needs; "
            "use the show and play commands"
        )
    if brain.settings.rival:  # whom the lab cannot call up
        brain = replace(brain, settings=replace(brain.settings, opponent=OPPONENTS[0]))
    check_learner(cast(AnyWrittenGame, brain.game), brain.name)
    return brain


def check_learner(game: AnyWrittenGame, name: str) -> None:
    if not kind_named(name).host_only:
        check_budget(game, name)
    elif name in opponents_at(game).barred:
        raise InputError(f"this game is too large for {name} in the lab; use the commands")


def _refuse_large_game(brain_file: bytes) -> None:
    """Before the brain is opened, which lists every position of its game."""
    try:
        game = described_game(unseal(brain_file).get("game"))
        check_rules(game)
    except InputError:
        return  # opening it will say what is wrong
    check_size(game)
    if own_member(game, "size_from"):
        check_budget(game, FRUGAL.name)


def check_size(game: AnyWrittenGame) -> None:
    grid = game.grid(game.start)
    if grid is None or grid.style != "piles":
        return
    if len(grid.rows) > limits.MAX_PILES or grid.columns > limits.MAX_MATCHES:
        raise InputError(
            f"the lab has room for {limits.MAX_PILES} piles of {limits.MAX_MATCHES} matches; "
            f"play a larger {game.name.capitalize()} with `matchbox64 play`"
        )
