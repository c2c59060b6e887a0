"""Playing out the games of a match, here or in a worker."""

import random
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple

from learner.errors import GameTooLargeError, VaryingPlayerError
from learner.exact.odds import Contest, Odds
from learner.games.naming import is_built_in
from learner.games.rules import (
    FIRST,
    AnyGame,
    Player,
    checked_outcome,
    checked_turn,
    legal_moves,
    sign_of,
)
from learner.own.mistakes import is_ours, mistakes_named
from learner.own.seeding import seed_shared, shared_random
from learner.players.asking import BestMoves
from learner.players.entrants import RESIGNATION, Asked, draw_move, ready
from matchbox64_common.processes import pack, unpack

MAX_GAME_LENGTH = 10_000


class Meeting(NamedTuple):
    names: tuple[str, str]
    sides: tuple[int, ...]
    exact: bool
    games: int
    opening: int


class Job(NamedTuple):
    """The exact odds of a meeting if `numbers` is None, or else those of its games."""

    meeting: Meeting
    numbers: range | None


@dataclass(frozen=True)
class Referee:
    game: AnyGame
    players: Mapping[str, Player]
    seed: int

    def work(self, job: Job) -> Any:
        meeting, numbers = job
        has_own_code = self._has_own_code(meeting)
        with shared_random(f"{self.seed} shared") if has_own_code else nullcontext():
            if numbers is None:
                return self._exact_odds(meeting)
            return Counter(self._play(meeting, number, has_own_code) for number in numbers)

    def portable_work(self) -> Callable[[Job], Any]:
        """`work`, in a form that is sent to other processes and unpacked once in each."""
        return partial(_work_elsewhere, pack(self))

    def _has_own_code(self, meeting: Meeting) -> bool:
        """Only a user's code draws on the `random` module, which other threads may be using."""
        players = [getattr(each, "__wrapped__", each) for each in self._seated(meeting, FIRST)]
        return not is_built_in(self.game) or any(
            not is_ours(type(player).__module__)
            or getattr(getattr(player, "settings", None), "own", None)
            or not is_built_in(getattr(player, "game", self.game))
            for player in players
        )

    def _exact_odds(self, meeting: Meeting) -> dict[int, Odds]:
        """None at all if a player's moves turn out to vary."""
        seated = self._seated(meeting, FIRST)
        first, second = (BestMoves(p.__wrapped__) if isinstance(p, Asked) else p for p in seated)
        contest = Contest(self.game, first, second)
        try:
            return {side: contest.odds(side) for side in meeting.sides}
        except VaryingPlayerError:
            return {}

    def _seated(self, meeting: Meeting, side: int) -> tuple[Player, Player]:
        return self.players[meeting.names[side]], self.players[meeting.names[1 - side]]

    def _play(self, meeting: Meeting, number: int, reseeds: bool) -> tuple[int, int]:
        """The side that the first-named player took, and its result.

        A game's chances come from the seed and its number alone, whoever plays it out.
        """
        round_number, place = divmod(number, len(meeting.sides))
        game, side = self.game, meeting.sides[place]
        if reseeds:
            seed_shared(f"{self.seed} game {number} shared")  # `work` restores it
        seated = [
            ready(player, f"{self.seed} game {number} seat {seat}")
            for seat, player in enumerate(self._seated(meeting, side))
        ]
        opener = random.Random(f"{self.seed} opening {round_number}")
        chance = random.Random(f"{self.seed} game {number}")
        position = game.start
        for length in range(MAX_GAME_LENGTH):
            if (outcome := checked_outcome(game, position)) is not None:
                return side, sign_of(side) * outcome
            if length < meeting.opening:
                move = opener.choice(legal_moves(game, position))
            else:
                mover = checked_turn(game, position)
                move = draw_move(game, seated[mover], position, chance)
                out_of_time = getattr(seated[mover], "remaining", 0) < 0
                if move is RESIGNATION or out_of_time:
                    return side, -1 if mover == side else 1
            position = game.play(position, move)
        raise GameTooLargeError(f"a game has lasted {MAX_GAME_LENGTH:,} moves without ending")


@lru_cache(maxsize=16)
def _referee_in(parcel: bytes, _thread: int) -> Referee:
    """Each thread of a worker keeps its own players between jobs, and so their memos."""
    referee: Referee = unpack(parcel)
    return referee


@mistakes_named()  # here, since a traceback does not leave its process
def _work_elsewhere(parcel: bytes, job: Job) -> Any:
    return _referee_in(parcel, threading.get_ident()).work(job)
