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


class _Ply(NamedTuple):
    position: Any
    move: Any = None
    before: "_Ply | None" = None
    depth: int = 0

    def then(self, game: AnyGame, move: Any) -> "_Ply":
        return _Ply(game.play(self.position, move), move, self, self.depth + 1)

    def line(self, mistake: int, resigned: bool) -> Line:
        plies = [self]
        while (before := plies[-1].before) is not None:
            plies.append(before)
        plies.reverse()
        moves = tuple(ply.move for ply in plies[1:])
        return Line(tuple(ply.position for ply in plies), moves, mistake, resigned)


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

    for ply in _every_line(game, player, side):
        tick()
        lost = sign_of(side) * solver.value(ply.position) < 0
        if lost or gives_up(ply.position):
            mistake = ply.depth - lost
            while game.outcome(ply.position) is None and not gives_up(ply.position):
                chooser = player if game.turn(ply.position) == side else solver
                ply = ply.then(game, best_move(game, chooser, ply.position))
            return ply.line(mistake, gives_up(ply.position))
    return None


def positions_met(game: AnyGame, player: Player, side: int) -> Iterator[tuple[int, Any]]:
    """Where `best_move` can come to be asked for, after how many moves, the earliest first."""
    for ply in _every_line(game, player, side):
        if game.outcome(ply.position) is None and game.turn(ply.position) == side:
            yield ply.depth, ply.position


def _every_line(game: AnyGame, player: Player, side: int) -> Iterator[_Ply]:
    """Breadth first, and only once through each position."""
    symmetric = is_symmetric(player)
    seen: list[set[Any]] = [set(), set()]  # by turn, which a canonical position need not say
    moves_met = 0
    queue = deque([_Ply(game.start)])
    while queue:
        ply = queue.popleft()
        yield ply
        if game.outcome(ply.position) is not None:
            continue
        if game.turn(ply.position) == side:
            if resigns_at(player, ply.position):
                continue
            moves: Sequence[Any] = [best_move(game, player, ply.position)]
        else:
            moves = legal_moves(game, ply.position)
            moves_met += len(moves)
        for move in moves:
            child = ply.then(game, move)
            if game.outcome(child.position) is None:
                key = position_key(game, child.position, symmetric)
                met = seen[game.turn(child.position)]
                if key in met:
                    continue
                met.add(key)
                check_size(len(met), moves_met)
            queue.append(child)
