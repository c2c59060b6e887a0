"""What it takes to build a MENACE from real matchboxes."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from learner.brain.boxes import all_boxes
from learner.brain.brain import Brain
from learner.games.grid import Grid
from learner.games.naming import game_title
from learner.games.written import AnyWrittenGame
from matchbox64_common.errors import InputError

MOST_SQUARES = 9


@dataclass(frozen=True)
class Label:
    grid: Grid
    turn: int  # the machine's, from 1
    beads: dict[int, int]  # by square; of squares that are alike, only the first has beads


@dataclass(frozen=True)
class Kit:
    brain: Brain
    side: int
    labels: tuple[Label, ...]

    @property
    def beads(self) -> Counter[int]:
        """How many there are in all the boxes, by square."""
        return sum((Counter(label.beads) for label in self.labels), Counter())


def kit_for(brain: Brain, side: int) -> Kit:
    """A label for each box of that side, with its present beads. A forced move needs no box."""
    game = cast(AnyWrittenGame, brain.game)
    if not brain.kind.has_beads:
        raise InputError(
            f"a kit is made of beads, and {brain.name} has none; give a MENACE's brain"
        )
    board = game.grid(game.start)
    if board is None or board.style != "marks" or len(board.names) > MOST_SQUARES:
        raise InputError(
            "a kit has a colour for each square, which does not name a move of "
            f"{game_title(game)}; give a brain for noughts"
        )
    labels = []
    for box in all_boxes(brain):
        position = box.position
        if game.turn(position) == side and len(game.moves(position)) > 1:
            grid = cast(Grid, game.grid(position))
            turn = 1 + sum(piece.side == side for piece in grid.pieces if piece)
            beads = {game.move_cells(position, c.moves[0]).target: c.amount for c in box.choices}
            labels.append(Label(grid, turn, beads))
    return Kit(brain, side, tuple(labels))
