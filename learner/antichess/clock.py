"""The engine against a clock: it measures its own speed, and turns seconds into nodes."""

import time
from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import dataclass

from learner.antichess.engine import MAX_NODES, Thought, deepen, forced_move, never
from learner.antichess.position import Position
from learner.antichess.search import MOST_MEGABYTES, Search
from learner.antichess.weights import Weights
from learner.antichess.weights_file import shipped_weights
from matchbox64_common.arguments import require, whole_number
from matchbox64_common.errors import InputError

GAME_SECONDS = 300.0
MAX_SECONDS = 1e7
FEWEST_MOVES_LEFT = 4
SLOW_MOVE = 2.0  # a move is cut off at this many times its planned time
RESERVE_SHARE = 0.1  # of the clock is never planned for...
LEAST_RESERVE, MOST_RESERVE = 0.05, 2.0  # ...within these seconds
FEWEST_NODES = 64  # what a move gets once only the reserve is left
TRIAL_NODES = 1000  # searched to take the first measure of speed


@dataclass(frozen=True)
class Plan:
    seconds: float  # what the move should take
    cutoff: float  # when to stop, however few nodes have been searched


def moves_left(game_length: int, move_number: int) -> int:
    """A game that outlasts its expected length is taken to have half as long again to run."""
    return max(game_length - move_number, move_number // 2, FEWEST_MOVES_LEFT)


def plan_move(remaining: float, increment: float, moves: int, overhead: float = 0.0) -> Plan:
    """Share the clock among that many moves. None may take over half of what can be spared.

    Each also loses `overhead` seconds on its way to the clock.
    """
    reserve = min(max(remaining * RESERVE_SHARE, LEAST_RESERVE), MOST_RESERVE)
    spare = max(remaining - reserve - overhead, 0)
    seconds = min(max(spare / moves + increment - overhead, 0), spare / 2)
    return Plan(seconds, min(seconds * SLOW_MOVE, spare / 2))


class ClockedEngine:
    """Plays one game with `seconds` on its clock, gaining `increment` a move.

    `now` reads the time in seconds. The moves depend on it, so they can differ from run to run.
    """

    def __init__(
        self,
        weights: Weights | None = None,
        seconds: float = GAME_SECONDS,
        increment: float = 0.0,
        now: Callable[[], float] = time.perf_counter,
        megabytes: int = MOST_MEGABYTES,
    ) -> None:
        require(weights, Weights | None, "weights")
        require(now, Callable, "now")
        if not (0 < seconds <= MAX_SECONDS and 0 <= increment <= MAX_SECONDS):
            raise InputError(f"a clock has more than 0 and at most {MAX_SECONDS:,.0f} seconds")
        self.weights = weights or shipped_weights()
        self.seconds = self.remaining = float(seconds)
        self.increment = float(increment)
        self.nodes_per_second = 0.0
        self._now = now
        self._megabytes = whole_number(megabytes, "megabytes", 1)
        self._search = Search(self.weights, megabytes=self._megabytes)

    def new_game(self) -> "ClockedEngine":
        """The same player with a full clock and no memory."""
        return copy(self)  # which goes through `__reduce__`

    def __reduce__(self) -> tuple[object, ...]:
        arguments = self.weights, self.seconds, self.increment, self._now, self._megabytes
        return ClockedEngine, arguments

    @property
    def nodes(self) -> int:
        """All the nodes searched in this game so far."""
        return self._search.nodes

    def best_move(self, position: Position) -> str:
        *_, last = self.thoughts(position)
        return last.move

    def thoughts(
        self,
        position: Position,
        moves_to_go: int | None = None,
        must_stop: Callable[[], bool] = never,
        among: Collection[str] = (),
        overhead: float = 0.0,
    ) -> Iterator[Thought]:
        """Ever better moves, the last of which is to be played. The time comes off `remaining`."""
        started, nodes_before = self._now(), self.nodes
        moves = moves_to_go or moves_left(self.weights.game_length, position.move_number)
        plan = plan_move(self.remaining, self.increment, moves, overhead)

        def out_of_time() -> bool:
            return self._now() - started >= plan.cutoff or must_stop()

        if forced := forced_move(position):
            yield forced
        else:
            if plan.seconds and not self.nodes_per_second:
                list(deepen(self._search, position, TRIAL_NODES))
                self._measure(started, nodes_before)
            nodes = min(max(int(plan.seconds * self.nodes_per_second), FEWEST_NODES), MAX_NODES)
            yield from deepen(self._search, position, nodes, out_of_time, among)
            self._measure(started, nodes_before)
        self.remaining -= self._now() - started
        if self.remaining >= 0:
            self.remaining += self.increment

    def _measure(self, started: float, nodes_before: int) -> None:
        """Move halfway from the speed believed so far to the speed just seen."""
        seconds = self._now() - started
        if seconds > 0:
            seen = (self.nodes - nodes_before) / seconds
            self.nodes_per_second = (seen + (self.nodes_per_second or seen)) / 2
