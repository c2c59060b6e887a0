"""A brain's matchboxes in the terminal."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from learner.brain import Brain
from learner.brain.boxes import Box
from learner.games.own import written
from learner.games.written import AnyWrittenGame
from learner.learners import Choice
from matchbox64.views.learning import brain_title, move_json, small_board, small_grid
from matchbox64_common.numbers import counted

USUAL_BOXES = 6
_CARD_WIDTH = 39
_BEAD_STYLES = ("blue", "yellow", "green", "red", "cyan", "magenta")


class Entry(NamedTuple):
    """One choice in a box, ready to draw."""

    label: str
    share: float  # of a full row
    length: int  # the same in beads, of which any share at all gets one
    figure: str
    best: bool


def entries(brain: Brain, box: Box, beads_a_row: int) -> list[Entry]:
    game = written(brain.game)
    kind = brain.kind
    fullest = max(choice.amount for choice in box.choices)
    full = max(fullest, beads_a_row) if kind.has_beads else kind.full_amount
    grid = small_grid(game, box.position)

    def entry(choice: Choice) -> Entry:
        named = choice.moves if grid and grid.style == "marks" else choice.moves[:1]
        label = " ".join(game.format_move(box.position, move) for move in named)
        share = min(max(choice.amount / full, 0), 1)
        length = max(round(share * beads_a_row), share > 0)
        return Entry(label, share, length, kind.figure(choice), box.best_move in choice.moves)

    return list(map(entry, box.choices))


def box_title(game: AnyWrittenGame, box: Box) -> str:
    grid = game.grid(box.position)
    if grid and grid.is_small_board:
        return f"{game.sides[game.turn(box.position)]} to move"
    if grid and grid.style == "piles":
        return ",".join(map(str, grid.piles))
    return game.format(box.position)


def brain_view(brain: Brain, boxes: Sequence[Box], width: int = 80) -> RenderableType:
    across = max(1, (width + 1) // (_CARD_WIDTH + 1))
    grid = Table.grid(padding=(0, 1))
    for at in range(0, len(boxes), across):
        shelf = boxes[at : at + across]
        height = max(len(box.choices) for box in shelf)
        grid.add_row(*(box_view(brain, box, height) for box in shelf))
    size = f"{len(brain.positions):,} positions, in {counted(len(brain.table), 'byte')}"
    footer = Text(f"{len(boxes):,} of its {size}. ← marks its best move.", "dim")
    return Group(Text(brain_title(brain), "bold"), brain.kind.caption, "", grid, footer)


def box_view(brain: Brain, box: Box, least_rows: int = 0) -> Panel:
    game = written(brain.game)
    grid = small_grid(game, box.position)
    board = small_board(grid, named=True) if grid else []
    label_width, bar_width = (7, 17 - len(board[0])) if board else (14, 13)
    rows = []
    for index, entry in enumerate(entries(brain, box, bar_width)):
        bar = ("●" if brain.kind.has_beads else "█") * entry.length
        style = "bold" if entry.best else ""
        rows.append(
            Text.assemble(
                (f"{entry.label:<{label_width}} ", style),
                (f"{bar:<{bar_width}}", _BEAD_STYLES[index % len(_BEAD_STYLES)]),
                (f"{entry.figure:>6}{'←' * entry.best}", style),
            )
        )
    rows += [Text()] * (least_rows - len(rows))
    if board:
        pairs = zip_longest(board, rows)
        rows = [
            Text.assemble(left or " " * len(board[0]), "   ", right or "") for left, right in pairs
        ]
    title = Text(box_title(game, box), "not dim")
    content = Text("\n").join(rows)
    return Panel(content, title=title, title_align="left", width=_CARD_WIDTH, border_style="dim")


def box_json(game: AnyWrittenGame, box: Box) -> dict[str, object]:
    return {
        "position": game.format(box.position),
        "best_move": move_json(box.best_move),
        "choices": [
            {"moves": move_json(choice.moves), "amount": choice.amount, "settled": choice.settled}
            for choice in box.choices
        ],
    }
