"""The top of a game tree, small enough to draw."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from learner.errors import GameTooLargeError
from learner.games.rules import AnyGame, canonical
from matchbox64_common.arguments import whole_number

MAX_TREE_DEPTH = 9
MAX_LEAVES = 64


@dataclass
class Node:
    position: Any
    moves: list[Any] = field(default_factory=list)  # those that lead here, or to a position alike
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]


def top_of_tree(game: AnyGame, position: Any, depth: int | None = None) -> Node:
    """The next `depth` moves, with alike positions merged. By default two, or one if that fits."""
    if depth is None:
        try:
            return top_of_tree(game, position, 2)
        except GameTooLargeError:
            depth = 1
    root = Node(position)
    for _ in range(whole_number(depth, "the depth of the tree", 1, MAX_TREE_DEPTH)):
        for leaf in root.leaves():
            leaf.children = _children(game, leaf.position)
            if len(root.leaves()) > MAX_LEAVES:
                raise _too_wide()
    return root


def _children(game: AnyGame, position: Any) -> list[Node]:
    if game.outcome(position) is not None:
        return []
    kinds: dict[Any, Node] = {}
    for move in game.moves(position):
        after = game.play(position, move)
        kinds.setdefault((canonical(game, after), game.turn(after)), Node(after)).moves.append(move)
        if len(kinds) > MAX_LEAVES:
            raise _too_wide()
    return list(kinds.values())


def _too_wide() -> GameTooLargeError:
    return GameTooLargeError(
        f"the tree is more than {MAX_LEAVES} positions wide, too many to draw; "
        "ask for less depth, or start from a later position"
    )
