"""Who can sit opposite the person at a game, and why the others cannot."""

from functools import lru_cache
from typing import NamedTuple

from learner.errors import GameTooLargeError
from learner.games.written import AnyWrittenGame
from learner.learners import bytes_needed, fits
from learner.learners.catalogue import TEXTBOOK, USUAL, learners_for
from learner.named_players import player, player_names

_SLOW_THINKERS = ("engine-clock",)  # which would hold up every tab


class Opponents(NamedTuple):
    learners: list[str]
    searchers: list[str]
    barred: dict[str, str]  # the reason, in few enough words for a list

    @property
    def names(self) -> list[str]:
        """The usual opponent is the first that is not barred."""
        return self.learners + self.searchers


@lru_cache(maxsize=64)
def opponents_at(game: AnyWrittenGame) -> Opponents:
    searchers = [name for name in player_names(game) if name not in _SLOW_THINKERS]
    barred = {name: "game too large" for name in searchers if not _can_search(game, name)}
    if not game.enumerable:
        return Opponents([], searchers, barred)
    learners = learners_for(game)
    barred |= {name: why for name in learners if (why := misfit(game, name))}
    if USUAL.name in barred:  # those written in Python hold a value for each of its beads
        barred |= dict.fromkeys(TEXTBOOK, "game too large")
    return Opponents([*learners, *TEXTBOOK], searchers, barred)


def misfit(game: AnyWrittenGame, learner: str) -> str | None:
    """Why a learner that plays this game cannot do so on a C64 with 16K."""
    if fits(game, learner):
        return None
    needed = bytes_needed(game, learner)
    return f"needs {needed:,} bytes, over 16K" if needed < 10**7 else "far over 16K"


def _can_search(game: AnyWrittenGame, name: str) -> bool:
    try:
        player(name, game)
    except GameTooLargeError:
        return False
    return True
