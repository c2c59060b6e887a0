"""Who takes part in a run, when that is more than a name: a user's learner, or any player."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from learner.api.loading import load
from learner.brain import Brain
from learner.exact.solver import PerfectPlayer
from learner.games.rules import AnyGame, Player
from learner.learners import OPPONENTS, SIDES, Settings
from learner.learners.scripted import parameters_of, traits_of
from learner.learners.source import Source, is_source_name, read_files
from learner.named_players import is_player_name, player
from learner.own import is_own_name, named_object
from learner.players.adapters import as_player
from learner.players.asking import check_player
from learner.search.searcher import Searcher
from learner.training import TrainingResult
from learner.training.plan import word
from matchbox64_common.errors import InputError
from matchbox64_common.files import legible

PARAMETERS = ("alpha", "epsilon", "gamma")  # those that have keywords of their own


def own_learner(learner: object) -> type | None:
    """The user's class, if that is what is given or named."""
    script: Any = named_object(str(learner)) if is_own_name(learner) else learner
    if script is None or isinstance(script, str | Source) or is_source_name(script):
        return None
    traits_of(script)
    return script  # type: ignore[no-any-return]


def own_source(game: AnyGame, learner: Any) -> Source | None:
    """The user's learner in 6502, if that is what is given or named."""
    if isinstance(learner, Source):
        return learner
    return Source.of(game, read_files(learner)) if is_source_name(learner) else None


def rival_for(game: AnyGame, opponent: Any, seed: int) -> tuple[str | None, Player | None]:
    """The opponent as `Settings` has it, and the player unless it is one of `OPPONENTS`."""
    if isinstance(opponent, TrainingResult):
        opponent = opponent.brain
    if opponent is None or (isinstance(opponent, str) and word(opponent) in OPPONENTS):
        return opponent and word(opponent), None
    if isinstance(opponent, str) and (is_player_name(opponent) or is_own_name(opponent)):
        name, rival = opponent.strip(), player(opponent, game, seed)
    elif isinstance(opponent, str | os.PathLike):
        if not os.path.lexists(opponent):
            raise InputError(
                f"there is no opponent {str(opponent)!r}; choose from {', '.join(OPPONENTS)}, "
                "or give a player's name, a brain file or file.py:Name"
            )
        name, rival = f"the brain {opponent}", load(opponent, game)
    else:
        rival = as_player(opponent, game, seed)
        kind = getattr(opponent, "__name__", type(opponent).__name__)
        name = f"a brain of {rival.name}" if isinstance(rival, Brain) else f"{kind}()"
    check_player(game, rival)
    knows = isinstance(rival, PerfectPlayer | Searcher) or getattr(rival, "taught", False)
    name = "".join(each if each.isprintable() else " " for each in legible(name))
    return f"{'teacher' if knows else 'player'} {name}", rival


def earlier_rival(game: AnyGame, name: str, seed: int) -> Player:
    """Only a built-in player is called up by a brain's word for it, since no file is to be run."""
    if not is_player_name(name):
        raise InputError(
            f"this brain last trained against {name}, which it does not hold; "
            "give that opponent again, or another"
        )
    return player(name, game, seed)


def rival_cautions(settings: Settings, rival: Player | None) -> list[str]:
    learned = rival.sides if isinstance(rival, Brain) else ()
    return [
        f"its opponent has not learned to move {SIDES[1 - side]}, so there it plays untrained"
        for side in settings.sides
        if learned and 1 - side not in learned
    ]


def with_parameters(
    settings: Settings, script: type | None, options: Mapping[str, Any]
) -> Settings:
    """Each is as given, or as it was, or else the class's default."""
    named = {name: options[name] for name in PARAMETERS if name in options}
    given = {**options.get("parameters", {}), **named}
    script = script or settings.kind.script
    if settings.own and script is None:
        return settings  # which cannot train, and will say so
    usual = parameters_of(script) if script else {}
    if strays := given.keys() - usual.keys():
        has = f"it has {', '.join(usual)}" if usual else "leave it out"
        raise InputError(f"{settings.learner} has no parameter {min(strays)}; {has}")
    chosen = {**usual, **dict(settings.parameters), **given}
    return replace(settings, parameters=tuple((name, chosen[name]) for name in usual))
