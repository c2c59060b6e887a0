"""What it takes to build a MENACE from real matchboxes."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from learner.brain.boxes import all_boxes
from learner.brain.brain import Brain
from learner.games import SMALL_GAMES
from learner.games.graph import graph_of
from learner.games.grid import Grid, MoveCells
from learner.games.naming import game_title
from learner.games.rules import AnyGame, check_rules
from learner.games.written import AnyWrittenGame
from learner.learners import PRESETS, Settings
from matchbox64_common.errors import InputError


@dataclass(frozen=True)
class Label:
    grid: Grid
    turn: int  # the machine's, from 1
    beads: dict[int, int]  # by colour; of moves that are alike, only the first has beads
    moves: dict[int, MoveCells]  # by colour, which is the square's where a move fills one


@dataclass(frozen=True)
class Kit:
    brain: Brain
    side: int
    labels: tuple[Label, ...]

    @property
    def game(self) -> AnyWrittenGame:
        return cast(AnyWrittenGame, self.brain.game)

    @property
    def has_arrows(self) -> bool:
        """Whether a move goes from one square to another, and so is drawn as an arrow."""
        return self.labels[0].grid.style != "marks"

    @property
    def beads(self) -> Counter[int]:
        """How many there are in all the boxes, by colour."""
        return sum((Counter(label.beads) for label in self.labels), Counter())


def new_machine(game: AnyGame) -> Brain:
    """A MENACE that has played no games, in the form that was first built for this one."""
    check_rules(game)
    if not (preset := getattr(game, "kit_preset", None)):
        raise _no_kit(game)
    return Brain.blank(game, Settings(**PRESETS[preset]))


def usual_side(brain: Brain) -> int:
    """That of the machine first built for its game, unless it has learned only the other."""
    learned = brain.sides or brain.settings.sides
    return learned[0] if len(learned) == 1 else new_machine(brain.game).settings.sides[0]


def kit_for(brain: Brain, side: int) -> Kit:
    """A label for each box of that side, with its present beads. The last square needs no box."""
    game = cast(AnyWrittenGame, brain.game)
    if not brain.kind.has_beads:
        raise InputError(
            f"a kit is made of beads, and {brain.name} has none; give a MENACE's brain"
        )
    if not getattr(game, "kit_preset", None):
        raise _no_kit(game)
    graph, labels = graph_of(game), []
    for box in all_boxes(brain):
        position, grid = box.position, cast(Grid, game.grid(box.position))
        is_marks = grid.style == "marks"
        if game.turn(position) != side or (is_marks and len(game.moves(position)) == 1):
            continue
        moves = [game.move_cells(position, choice.moves[0]) for choice in box.choices]
        colours = [move.target for move in moves] if is_marks else range(len(moves))
        beads = dict(zip(colours, (choice.amount for choice in box.choices), strict=True))
        turn = 1 + int(graph.depths[graph.number(position)]) // 2
        labels.append(Label(grid, turn, beads, dict(zip(colours, moves, strict=True))))
    return Kit(brain, side, tuple(labels))


def _no_kit(game: AnyGame) -> InputError:
    kits = " and ".join(kind.name for kind in SMALL_GAMES if kind.kit_preset)
    return InputError(f"there are kits for {kits}, and none for {game_title(game)}")
