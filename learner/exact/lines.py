"""Every line that an opponent can choose against a player's best moves."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from learner.exact.solver import Solver, solve
from learner.games.graph import check_size
from learner.games.rules import AnyGame, Player, legal_moves, position_key, sign_of
from learner.players.asking import best_move, is_symmetric, resigns_at


@dataclass(frozen=True)
class Line:
    """A whole game that a player loses. `positions` runs from the start to the end."""

    positions: tuple[Any, ...]
    moves: tuple[Any, ...]
    mistake: int  # the index in `moves` of the one that threw the game away
    resigned: bool = False  # it ends at an empty box; if that is the mistake, it is len(moves)


class _Step(NamedTuple):
    position: Any
    move: Any = None
    before: "_Step | None" = None
    depth: int = 0

    def then(self, game: AnyGame, move: Any) -> "_Step":
        return _Step(game.play(self.position, move), move, self, self.depth + 1)

    def line(self, mistake: int, resigned: bool) -> Line:
        steps = [self]
        while (before := steps[-1].before) is not None:
            steps.append(before)
        steps.reverse()
        moves = tuple(step.move for step in steps[1:])
        return Line(tuple(step.position for step in steps), moves, mistake, resigned)


def beating_line(
    game: AnyGame,
    player: Player,
    side: int,
    solver: Solver[Any, Any] | None = None,
    tick: Callable[[], None] = lambda: None,
) -> Line | None:
    """A game that `best_move` loses, with its mistake as early as can be.

    None if there is no such game, or if the side is lost from the start and so can make no mistake.
    """
    solver = solver or solve(game)
    if sign_of(side) * solver.value(game.start) < 0:
        return None

    def gives_up(position: Any) -> bool:
        its_turn = game.outcome(position) is None and game.turn(position) == side
        return its_turn and resigns_at(player, position)

    for step in _every_line(game, player, side):
        tick()
        lost = sign_of(side) * solver.value(step.position) < 0
        if lost or gives_up(step.position):
            mistake = step.depth - lost
            while game.outcome(step.position) is None and not gives_up(step.position):
                chooser = player if game.turn(step.position) == side else solver
                step = step.then(game, best_move(game, chooser, step.position))
            return step.line(mistake, gives_up(step.position))
    return None


def positions_met(game: AnyGame, player: Player, side: int) -> Iterator[tuple[int, Any]]:
    """Where `best_move` can come to be asked for, after how many moves, the earliest first."""
    for step in _every_line(game, player, side):
        if game.outcome(step.position) is None and game.turn(step.position) == side:
            yield step.depth, step.position


def _every_line(game: AnyGame, player: Player, side: int) -> Iterator[_Step]:
    """Breadth first, and only once through each position."""
    symmetric = is_symmetric(player)
    seen: list[set[Any]] = [set(), set()]  # by turn, which a canonical position need not say
    moves_met = 0
    queue = deque([_Step(game.start)])
    while queue:
        step = queue.popleft()
        yield step
        if game.outcome(step.position) is not None:
            continue
        if game.turn(step.position) == side:
            if resigns_at(player, step.position):
                continue
            moves: Sequence[Any] = [best_move(game, player, step.position)]
        else:
            moves = legal_moves(game, step.position)
            moves_met += len(moves)
        for move in moves:
            child = step.then(game, move)
            if game.outcome(child.position) is None:
                key = position_key(game, child.position, symmetric)
                met = seen[game.turn(child.position)]
                if key in met:
                    continue
                met.add(key)
                check_size(len(met), moves_met)
            queue.append(child)
