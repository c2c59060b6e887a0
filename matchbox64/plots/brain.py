"""A brain's matchboxes as a picture. Lengths are in rows of a box, with y running downwards."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from learner.brain import Brain
from learner.brain.boxes import Box
from learner.games.grid import Grid
from learner.games.own import written
from learner.games.written import AnyWrittenGame
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.views.brain import box_title, entries
from matchbox64.views.learning import brain_title

MOST_BOXES = 120

_ACROSS = 3
_INCHES_A_ROW = 0.17
_WIDTH, _GAP, _LID, _BOARD, _BEADS_A_ROW = 21.0, 0.8, 1.9, 5.4, 10
_MOST_MATCHES_DRAWN = 12
_PALETTE = (*COLOURS, "#8c6d31")
_CARD, _EDGE, _INK = "#fbf5e6", "#b9a27a", "#222222"
_MARKERS = {
    "X": ("x", _INK),
    "O": ("o", "white"),
    "white pawn": ("o", "white"),
    "black pawn": ("o", _INK),
}


def brain_figure(brain: Brain, boxes: Sequence[Box]) -> Figure:
    """The first `MOST_BOXES` of the boxes."""
    boxes = boxes[:MOST_BOXES]
    shelves = [boxes[at : at + _ACROSS] for at in range(0, len(boxes), _ACROSS)]
    heights = [_LID + 0.7 + max(_BOARD, *(len(box.choices) for box in shelf)) for shelf in shelves]
    width = min(len(boxes), _ACROSS) * (_WIDTH + _GAP)
    height = sum(heights) + _GAP * len(heights)
    letters, inches = int(width * 1.9), (width * _INCHES_A_ROW + 0.2, height * _INCHES_A_ROW + 0.75)
    figure = new_figure(*inches, fill(brain_title(brain), letters), fontsize=11)
    axes = figure.add_subplot(xlim=(0, width), ylim=(height, 0), aspect="equal")
    axes.set_title(fill(brain.kind.caption, letters), fontsize=9)
    axes.set_axis_off()
    top = _GAP / 2
    for shelf, shelf_height in zip(shelves, heights, strict=True):
        for column, box in enumerate(shelf):
            _draw_box(axes, brain, box, _GAP / 2 + column * (_WIDTH + _GAP), top, shelf_height)
        top += shelf_height + _GAP
    return figure


def _draw_box(axes: Axes, brain: Brain, box: Box, left: float, top: float, height: float) -> None:
    game = written(brain.game)
    corners = "round,pad=0,rounding_size=0.5"
    axes.add_patch(FancyBboxPatch((left, top), _WIDTH, height, corners, fc=_CARD, ec=_EDGE))
    _write(axes, left + 0.7, top + _LID / 2, box_title(game, box)[:40], fontweight="bold")
    grid = game.grid(box.position)
    if grid and grid.is_small_board:
        _draw_board(axes, game, grid, box, left + 0.7, top + _LID)
    elif grid and grid.style == "piles":
        _draw_piles(axes, grid.piles, left + 0.7, top + _LID)
    bar_left, bar_width = left + 12.0, 6.0
    for row, entry in enumerate(entries(brain, box, _BEADS_A_ROW)):
        y, colour = top + _LID + row + 0.5, _PALETTE[row % len(_PALETTE)]
        weight = "bold" if entry.best else "normal"
        _write(axes, bar_left - 0.3, y, entry.label, ha="right", fontweight=weight, fontsize=7)
        _write(axes, left + _WIDTH - 0.5, y, entry.figure, ha="right", fontweight=weight)
        if brain.kind.has_beads:
            beads = entry.length
            across = [bar_left + 0.35 + bead * 0.66 for bead in range(beads)]
            axes.plot(across, [y] * beads, "o", markersize=7, color=colour, mec="white", mew=0.5)
        else:
            axes.barh(y, entry.share * bar_width, 0.7, bar_left, color=colour)


def _draw_board(
    axes: Axes, game: AnyWrittenGame, grid: Grid, box: Box, left: float, top: float
) -> None:
    rows, columns = len(grid.rows), grid.columns
    cell = _BOARD / max(rows, columns)

    def centre(at: int) -> tuple[float, float]:
        return left + (at % columns + 0.5) * cell, top + (at // columns + 0.5) * cell

    def lines(start: float, cells: int) -> list[float]:
        ruled = range(1, cells) if grid.style == "marks" else range(cells + 1)
        return [start + at * cell for at in ruled]

    axes.hlines(lines(top, rows), left, left + columns * cell, _EDGE, linewidth=1)
    axes.vlines(lines(left, columns), top, top + rows * cell, _EDGE, linewidth=1)
    size = 36 / max(rows, columns, 3)
    for at, piece in enumerate(grid.pieces):
        if piece and piece.name in _MARKERS:
            shape, fill_colour = _MARKERS[piece.name]
            axes.plot(*centre(at), shape, markersize=size, mew=1.8, mec=_INK, mfc=fill_colour)
        elif piece:
            _write(axes, *centre(at), piece.letter, ha="center", fontsize=size)
    for row, choice in enumerate(box.choices):
        colour = _PALETTE[row % len(_PALETTE)]
        for move in choice.moves:
            origin, target, _ = game.move_cells(box.position, move)
            if origin is None:
                bead = {"boxstyle": "circle,pad=0.25", "fc": colour, "ec": "none", "alpha": 0.45}
                label = game.format_move(box.position, move)
                _write(axes, *centre(target), label, ha="center", fontsize=7, bbox=bead)
            else:
                arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": 5}
                axes.annotate("", centre(target), centre(origin), arrowprops=arrow)


def _draw_piles(axes: Axes, piles: Sequence[int], left: float, top: float) -> None:
    """A stack of matches for each pile, if they are few enough to count."""
    if max(len(piles), *piles) > _MOST_MATCHES_DRAWN:
        return
    apart, layer = _BOARD / max(len(piles), 4), min(0.6, (_BOARD - 1) / max(piles))
    floor = top + _BOARD - 1
    for pile, size in enumerate(piles):
        head, heights = left + pile * apart, [floor - match * layer for match in range(size)]
        axes.hlines(heights, head, head + apart * 0.62, _EDGE, linewidth=1.6)
        axes.plot([head] * size, heights, "o", markersize=2, color=COLOURS[3])
        _write(axes, head + apart * 0.3, floor + 0.7, str(pile + 1), ha="center", fontsize=6)


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    style.setdefault("fontsize", 8)
    axes.text(x, y, literal(text), va="center", color=_INK, **style)
