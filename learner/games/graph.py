"""A game's positions and the moves between them: what learners, solvers and searchers all read.

It is worked out from the rules alone, and holds no judgement of any position that is not finished.
"""

import math
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from learner.errors import GameTooLargeError, IllegalError
from learner.games.naming import is_built_in
from learner.games.rules import (
    MAX_GAME_LENGTH,
    AnyGame,
    checked_outcome,
    checked_turn,
    endless_game,
    legal_moves,
    own_member,
    position_key,
    sign_of,
)
from matchbox64_common.errors import InputError

MAX_POSITIONS = 200_000
MAX_MOVES = 2_000_000
"""Added up over all the positions."""

# A learner's tables have narrower limits.
MAX_NUMBERED_POSITIONS = 65_535
MAX_MOVES_IN_POSITION = 255
MAX_EXTRA_TURNS = 200
"""The most moves that one side may make in a row, after its first."""

# In place of the next position's number, how a move ends the game for the side that makes it.
WINS, DRAWS, LOSES = -1, -2, -3
RESIGNS = -1  # in place of a choice
NOBODY = 2  # in place of the winning side

State = TypeVar("State", bound=Hashable)
Value = TypeVar("Value")


class Effect(NamedTuple):
    """What a move does. Moves with the same effect are one choice."""

    position: Hashable
    ending: int | None
    moves_again: bool


class Node:
    """A kind of position, as the player about to move sees it, with one example."""

    __slots__ = ("edges", "position")

    def __init__(self, position: Any = None) -> None:
        self.position = position
        self.edges: tuple[Edge, ...] | None = None


ENDINGS = {1: Node(), 0: Node(), -1: Node()}
"""The ends of a game, by the result for the side that made the last move."""


class Edge:
    """Where an effect leads. `sign` is +1 if the mover sees that node, and -1 if the other side."""

    __slots__ = ("effect", "node", "sign")

    def __init__(self, effect: Effect, node: Node) -> None:
        self.effect = effect
        self.node = node
        self.sign = 1 if effect.ending or effect.moves_again else -1


class GameGraph:
    """Grows from whatever positions it is asked about, and asks the rules about each only once.

    If `symmetric`, alike positions are one node. If `numbered`, all that can follow the start is
    also laid out as the tables that a learner reads. There the choices of position `n` run from
    `first_choice[n]` up to `first_choice[n + 1]`. Each stands for some `ways` of moving, and is
    listed that many times in `move_choice`. Stored brains and the 6502 depend on this numbering.
    """

    def __init__(self, game: AnyGame, *, symmetric: bool = True, numbered: bool = False) -> None:
        self.game = game
        self._symmetric = symmetric
        self._numbered = numbered
        self._nodes: dict[Hashable, Node] = {}
        self._edges: dict[tuple[Any, ...], Edge] = {}
        self._moves = 0
        if numbered:
            self._lay_out(self._learnable_depths())

    def node(self, position: Any) -> Node:
        """That of an unfinished position."""
        return self._node(position_key(self.game, position, self._symmetric), position)

    def edge(self, position: Any, move: Any) -> Edge:
        return self._edge(checked_turn(self.game, position), self.game.play(position, move))

    def edges(self, node: Node) -> tuple[Edge, ...]:
        """One for each legal move of the node's position, in the same order."""
        if node.edges is None:
            game, position = self.game, node.position
            moves = legal_moves(game, position)
            self._moves += len(moves)
            self._check_size()
            mover = checked_turn(game, position)
            node.edges = tuple([self._edge(mover, game.play(position, move)) for move in moves])
        return node.edges

    def following(self, node: Node) -> list[Node]:
        return [edge.node for edge in self.edges(node)]

    def explore(self, root: Node, known: Container[Node]) -> Iterator[tuple[Node, int]]:
        """Each node from `root` on that is not `known`, with its depth. The endings must be known.

        Breadth first, which finds a game too large in far fewer moves than `work_back` would.
        """
        queue, depths = [root], {root: 0}
        for node in queue:
            if depths[node] >= MAX_GAME_LENGTH:
                raise _too_long()
            for after in self.following(node):
                if after not in depths and after not in known:
                    depths[after] = depths[node] + 1
                    queue.append(after)
            yield node, depths[node]

    def _node(self, key: Hashable, position: Any) -> Node:
        node = self._nodes.get(key)
        if node is None:
            # Choices are numbered in the order of the canonical position's moves.
            node = self._nodes.setdefault(key, Node(key if self._numbered else position))
            self._check_size()
        return node

    def _edge(self, mover: int, after: Any) -> Edge:
        effect = self._effect(mover, after)
        edge = self._edges.get(effect)
        if edge is None:
            key, ending, _ = effect
            node = ENDINGS[ending - DRAWS] if ending else self._node(key, after)
            edge = self._edges.setdefault(effect, Edge(Effect(*effect), node))
        return edge

    def _effect(self, mover: int, after: Any) -> tuple[Hashable, int | None, bool]:
        """An `Effect` as a plain tuple, which is quicker to make. Only tables tell ends apart."""
        game = self.game
        outcome = checked_outcome(game, after)
        if outcome is None:
            return position_key(game, after, self._symmetric), None, game.turn(after) == mover
        key = position_key(game, after, self._symmetric) if self._numbered else None
        return key, DRAWS + sign_of(mover) * int(outcome), False

    def _check_size(self) -> None:
        try:
            check_size(len(self._nodes), self._moves)
        except GameTooLargeError:
            self._nodes, self._edges, self._moves = {}, {}, 0  # a smaller question may follow
            raise

    # The rest is for a numbered graph.

    def number(self, position: Any) -> int:
        if self.game.outcome(position) is not None:
            raise IllegalError("the game is over, so there is no move to make")
        number = self._numbers.get(position_key(self.game, position, self._symmetric))
        if number is None:
            raise IllegalError("this position cannot arise from the start of the learner's game")
        return number

    def choices(self, number: int) -> range:
        return range(self.first_choice[number], self.first_choice[number + 1])

    def choice_of(self, position: Any, move: Any) -> int:
        for choice, moves in self.moves_by_choice(position).items():
            if move in moves:
                return choice
        raise IllegalError(f"{move!r} is not a legal move here")

    def move_for(self, position: Any, choice: int) -> Any:
        """The first of the position's own moves that makes this choice."""
        for move, effect in self._effects_in(position):
            if effect == self.effects[choice]:
                return move
        raise _unlike_positions()

    def moves_by_choice(self, position: Any) -> dict[int, list[Any]]:
        choices = self.choices(self.number(position))
        alike: dict[Hashable, list[Any]] = {}
        for move, effect in self._effects_in(position):
            alike.setdefault(effect, []).append(move)
        if alike.keys() != {self.effects[choice] for choice in choices}:
            raise _unlike_positions()
        return {choice: alike[self.effects[choice]] for choice in choices}

    def choices_by_move(self, position: Any) -> dict[Any, int]:
        """In the order of the position's moves."""
        alike = self.moves_by_choice(position).items()
        choices = {move: choice for choice, moves in alike for move in moves}
        return {move: choices[move] for move in self.game.moves(position)}

    def _effects_in(self, position: Any) -> Iterator[tuple[Any, Hashable]]:
        mover = checked_turn(self.game, position)
        for move in self.game.moves(position):
            yield move, self._effect(mover, self.game.play(position, move))

    def _learnable_depths(self) -> dict[Node, int]:
        too_many = _too_large_to_learn(f"{MAX_NUMBERED_POSITIONS:,} positions")
        if known_size(self.game, self.game.start)[0] > MAX_NUMBERED_POSITIONS:
            raise too_many
        if checked_outcome(self.game, self.game.start) is not None:
            raise InputError(
                "this game is over before its first move, so there is nothing to learn"
            )
        depths = {}
        for node, depth in self.explore(self.node(self.game.start), {*ENDINGS.values()}):
            if len(self.edges(node)) > MAX_MOVES_IN_POSITION:
                raise _too_large_to_learn(f"{MAX_MOVES_IN_POSITION} moves in a position")
            if len(self._nodes) > MAX_NUMBERED_POSITIONS:
                raise too_many
            depths[node] = depth
        return depths

    def _lay_out(self, depths: dict[Node, int]) -> None:
        game, nodes = self.game, list(depths)
        with suppress(TypeError):  # positions with no order stay in the order of discovery
            nodes = sorted(nodes, key=lambda node: node.position)
        numbers = {node: number for number, node in enumerate(nodes)}
        boxes = [Counter(self.edges(node)) for node in nodes]
        choices = [edge for box in boxes for edge in box]

        self.positions: list[Any] = [node.position for node in nodes]
        self._numbers = {position: number for number, position in enumerate(self.positions)}
        self.effects = [edge.effect for edge in choices]
        self.start = self.number(game.start)
        self.start_turn = game.turn(game.start)
        self.depths = [depths[node] for node in nodes]
        self.turn = _table([game.turn(position) for position in self.positions])
        self.first_choice = _table([0, *accumulate(len(box) for box in boxes)])
        self.move_count = _table([box.total() for box in boxes])
        self.ways = _table([ways for box in boxes for ways in box.values()])
        self.first_move = _table([0, *accumulate(self.move_count)])
        self.move_choice = np.arange(len(self.ways), dtype=np.intc).repeat(self.ways)
        self.moves_again = _table([effect.moves_again for effect in self.effects])
        self.child = _table([edge.effect.ending or numbers[edge.node] for edge in choices])

        plies = dict.fromkeys(ENDINGS.values(), 0)
        extra_turns: dict[Node, int] = {}  # filled endings first

        def longest_from(node: Node) -> int:
            box = boxes[numbers[node]]
            runs = [1 + extra_turns[edge.node] for edge in box if edge.effect.moves_again]
            extra_turns[node] = max(runs, default=0)
            return 1 + max([plies[edge.node] for edge in box])

        self.longest_game = work_back(nodes[self.start], plies, self.following, longest_from)
        self.endings_first = _table([numbers[node] for node in extra_turns])
        if max(extra_turns.values()) > MAX_EXTRA_TURNS:
            raise _too_large_to_learn(f"{MAX_EXTRA_TURNS} extra turns in a row")
        if self.longest_game > MAX_GAME_LENGTH:
            raise _too_long()


# A user's game may be changed between calls, so only a built-in game's graph is shared.
_in_use: WeakValueDictionary[tuple[AnyGame, bool], GameGraph] = WeakValueDictionary()


def graph_of(game: AnyGame, symmetric: bool = True) -> GameGraph:
    """The numbered graph that a learner reads."""
    if is_built_in(game):
        return _remembered(cast(Hashable, game), symmetric)
    return GameGraph(game, symmetric=symmetric, numbered=True)


@lru_cache(maxsize=8)
def _remembered(game: Any, symmetric: bool) -> GameGraph:
    graph = _in_use[game, symmetric] = GameGraph(game, symmetric=symmetric, numbered=True)
    return graph


def shared_graph(game: AnyGame, symmetric: bool = True) -> GameGraph:
    """The graph that a learner or anyone else already holds, or else one still to be grown."""
    graph = GameGraph(game, symmetric=symmetric)
    return _in_use.setdefault((game, symmetric), graph) if is_built_in(game) else graph


def work_back(
    root: State,
    known: dict[State, Value],
    following: Callable[[State], Iterable[State]],
    combine: Callable[[State], Value],
) -> Value:
    """Backward induction: `combine` a state once all those `following` it are `known`.

    The stack is our own, since a game may be longer than Python's.
    """
    line: dict[State, Iterator[State]] = {} if root in known else {root: iter(following(root))}
    while line:
        last = next(reversed(line))
        for state in line[last]:
            if state not in known:
                if state in line:
                    raise endless_game()
                if len(line) >= MAX_GAME_LENGTH:
                    raise _too_long()
                line[state] = iter(following(state))
                break
        else:
            known[last] = combine(last)
            line.popitem()
    return known[root]


def check_size(positions: float, moves: float) -> None:
    if positions > MAX_POSITIONS:
        raise _too_large(f"{MAX_POSITIONS:,} positions")
    if moves > MAX_MOVES:
        raise _too_large(f"{MAX_MOVES:,} moves")


def known_size(game: AnyGame, position: Any) -> tuple[float, float]:
    """The positions and moves from here on, as far as the game can tell without a walk."""
    if size_from := own_member(game, "size_from"):
        return tuple(size_from(position)[:2])
    return (0, 0) if getattr(game, "enumerable", True) else (math.inf, math.inf)


def check_reach(game: AnyGame, position: Any) -> None:
    """Refuse at once a game that is known to be too large from here."""
    check_size(*known_size(game, position))


def _too_large(limit: str) -> GameTooLargeError:
    return GameTooLargeError(
        f"the game has more than the {limit} that can be worked out exactly; "
        "make it smaller, or measure its players in a match"
    )


def _too_long() -> GameTooLargeError:
    return GameTooLargeError(
        f"the game can last more than {MAX_GAME_LENGTH:,} moves; "
        "make it shorter, or call a long game drawn"
    )


def _too_large_to_learn(limit: str) -> GameTooLargeError:
    return GameTooLargeError(f"this game is too large to learn: a learner takes up to {limit}")


def _unlike_positions() -> InputError:
    return InputError("the game's canonical() joins positions whose moves are not alike")


def _table(values: list[int]) -> "np.ndarray[Any, np.dtype[np.intc]]":
    return np.array(values, dtype=np.intc)
