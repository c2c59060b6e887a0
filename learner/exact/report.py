"""All that can be said exactly about a player."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from learner.brain import Brain
from learner.display import Displayable, Row
from learner.exact.lines import Line, beating_line
from learner.exact.meter import Meter
from learner.exact.odds import Contest, Odds
from learner.exact.solver import PerfectPlayer, RandomPlayer, solve
from learner.games.graph import ENDINGS, check_reach, shared_graph
from learner.games.rules import FIRST, SECOND, AnyGame, Player, sign_of
from learner.learners import SIDES
from learner.players.adapters import PlayerLike, checked_player
from learner.players.asking import BestMoves, best_move, is_symmetric
from matchbox64_common.errors import InputError


class Prospects(NamedTuple):
    """How one way of choosing moves fares on one side."""

    against_random: Odds
    against_perfect: Odds


@dataclass(frozen=True)
class SideEvaluation:
    side: int
    value: int  # what perfect play gives this side: +1, 0 or -1
    best: Prospects  # playing `best_move`
    drawing: Prospects | None  # drawing moves by chance, for a player that can
    beaten_by: Line | None  # None too where the side is lost whatever it does

    @property
    def unbeatable(self) -> bool:
        return self.value >= 0 and self.beaten_by is None

    @property
    def verdict(self) -> str:
        if self.value < 0:
            return "lost from the start"
        return "unbeatable" if self.unbeatable else "can be beaten"


@dataclass(frozen=True)
class Evaluation(Displayable):
    sides: tuple[SideEvaluation, ...]
    judged: tuple[int, ...] = (FIRST, SECOND)  # the sides that `unbeatable` speaks of

    @property
    def unbeatable(self) -> bool:
        """It loses no line on the `judged` sides not lost from the start, and there is one."""
        contested = [side for side in self.sides if side.side in self.judged and side.value >= 0]
        return bool(contested) and all(side.unbeatable for side in contested)

    def __repr__(self) -> str:
        verdicts = (f"{each.verdict} moving {SIDES[each.side]}" for each in self.sides)
        return f"<Evaluation: {', '.join(verdicts)}>"

    def __iter__(self) -> Iterator[Row]:
        """A row for each side, way of choosing moves, and opponent."""
        for each in self.sides:
            for moves, prospects in ("best", each.best), ("sampled", each.drawing):
                for against, odds in zip(("random", "perfect"), prospects or (), strict=False):
                    yield {
                        "side": SIDES[each.side],
                        "moves": moves,
                        "against": against,
                        **{result: float(chance) for result, chance in odds._asdict().items()},
                        "unbeatable": each.unbeatable if moves == "best" else None,
                    }


class Accuracy(NamedTuple):
    """In how many of the positions with a move to make `best_move` is an optimal move."""

    right: int
    positions: int


def evaluate_exactly(
    game: AnyGame,
    player: PlayerLike,
    sides: Sequence[int] | None,
    progress: Callable[[int, int], None] | None,
) -> Evaluation:
    player = checked_player(game, player)
    learned = player.sides if sides is None and isinstance(player, Brain) else ()
    sides = (FIRST, SECOND) if sides is None else _checked_sides(sides)
    perfect = PerfectPlayer(game)
    value = perfect.solver.value(game.start)
    best = player if type(player) is RandomPlayer else BestMoves(player)  # it has no best
    by_chance = best is not player and getattr(
        player, "draws_by_chance", hasattr(player, "move_odds")
    )

    # A contest can meet each position with either to move; a search for a line, about as many.
    walks = (4 if by_chance else 2) + 1
    meter = Meter(walks, 2 * perfect.solver.size(), progress)

    def odds(chooser: Player, other: Player) -> dict[int, Odds]:
        with meter.walk() as tick:
            contest = Contest(game, chooser, other, tick=tick)
            return {side: contest.odds(side) for side in sides}

    def records(chooser: Player) -> dict[int, Prospects]:
        both = [odds(chooser, other) for other in (RandomPlayer(game), perfect)]
        return {side: Prospects(*(each[side] for each in both)) for side in sides}

    playing_best, drawing = records(best), records(player) if by_chance else {}
    with meter.walk() as tick:
        lines = {side: beating_line(game, best, side, perfect.solver, tick) for side in sides}
    return Evaluation(
        tuple(
            SideEvaluation(
                side=side,
                value=sign_of(side) * value,
                best=playing_best[side],
                drawing=drawing.get(side),
                beaten_by=lines[side],
            )
            for side in sides
        ),
        judged=learned or sides,
    )


def accuracy(game: AnyGame, player: PlayerLike, sides: Sequence[int] = (FIRST, SECOND)) -> Accuracy:
    """Check `best_move` in every position, even those that its own play would never reach."""
    player = checked_player(game, player)
    sides, best = _checked_sides(sides), BestMoves(player)
    check_reach(game, game.start)
    solver, graph = solve(game), shared_graph(game, is_symmetric(player))
    turns = [(graph.node(game.start), game.turn(game.start))]
    seen = {*turns, *product(ENDINGS.values(), (FIRST, SECOND))}
    for node, side in turns:
        for edge in graph.edges(node):
            if (turn := (edge.node, side if edge.sign > 0 else 1 - side)) not in seen:
                seen.add(turn)
                turns.append(turn)
    positions = [node.position for node in {node for node, side in turns if side in sides}]
    right = sum(
        not best.resigns_at(each) and best_move(game, best, each) in solver.optimal_moves(each)
        for each in positions
    )
    return Accuracy(right, len(positions))


def _checked_sides(sides: Sequence[int]) -> tuple[int, ...]:
    if isinstance(sides, np.ndarray):
        sides = sides.tolist()
    if not isinstance(sides, Sequence) or not sides or any(s not in (FIRST, SECOND) for s in sides):
        raise InputError(f"the sides must be (0,), (1,) or (0, 1), not {sides!r}")
    return tuple(map(int, sides))
