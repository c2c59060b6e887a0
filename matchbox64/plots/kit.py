"""A classroom MENACE to print: rules, labels and a score sheet. Lengths are in millimetres."""

import io
from collections.abc import Iterator
from itertools import accumulate
from textwrap import fill
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrow, Rectangle

from learner.brain.kit import Kit, Label
from learner.games.grid import Grid
from matchbox64.views.kit import SCORING, needs, rules, score_columns
from matchbox64_common.numbers import counted

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

# Colours that beads are sold in, each with an ink that shows on it.
SQUARE_COLOURS = (
    ("red", "#d62728", "white"),
    ("orange", "#ff9a1f", "black"),
    ("yellow", "#ffe733", "black"),
    ("green", "#1e8c3a", "white"),
    ("blue", "#1f5fd6", "white"),
    ("purple", "#7b3fb3", "white"),
    ("pink", "#ffb3d1", "black"),
    ("white", "#ffffff", "black"),
    ("black", "#111111", "white"),
)

_ACROSS, _DOWN = 5, 6
_LABEL_WIDTH, _LABEL_HEIGHT, _CELL = 35.0, 40.0, 10.0  # for the top of a 36 by 53 matchbox
_TOP, _MARGIN = 22.0, 20.0
_SHEET_GAMES, _SHEET_HEIGHT = 40, 210.0
_STEPS_GRAPHED, _GRAPH_STEP = 21, 4.0
_PAWNS = "♙♟"
_MILLIMETRES_AN_INCH = 25.4


def kit_pdf(kit: Kit, paper: str = "a4") -> bytes:
    content = io.BytesIO()
    with PdfPages(content, metadata={"Title": _title(kit), "CreationDate": None}) as pdf:
        for page in kit_pages(kit, paper):
            pdf.savefig(page)
    return content.getvalue()


def kit_pages(kit: Kit, paper: str) -> Iterator[Figure]:
    page, axes = _new_page(paper)
    _draw_rules(axes, kit)
    yield page
    left = (PAPERS[paper][0] - _ACROSS * _LABEL_WIDTH) / 2
    for first in range(0, len(kit.labels), _ACROSS * _DOWN):
        page, axes = _new_page(paper)
        labels = kit.labels[first : first + _ACROSS * _DOWN]
        _write(axes, left, _TOP - 5, f"{_title(kit)}: boxes {first + 1} to {first + len(labels)}")
        for place, label in enumerate(labels):
            row, column = divmod(place, _ACROSS)
            corner = left + column * _LABEL_WIDTH, _TOP + row * _LABEL_HEIGHT
            _draw_label(axes, label, first + place + 1, *corner)
        yield page
    page, axes = _new_page(paper)
    _draw_score_sheet(axes, kit)
    yield page


def _title(kit: Kit) -> str:
    return f"MENACE, playing {kit.game.name} as {kit.game.sides[kit.side]}"


def _new_page(paper: str) -> tuple[Figure, Axes]:
    width, height = PAPERS[paper]
    page = Figure(figsize=(width / _MILLIMETRES_AN_INCH, height / _MILLIMETRES_AN_INCH))
    axes = page.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return page, axes


def _draw_rules(axes: Axes, kit: Kit) -> None:
    _write(axes, _MARGIN, _TOP, _title(kit), fontsize=22, fontweight="bold")
    y = _paragraph(axes, _MARGIN, _TOP + 8, needs(kit))
    _write(axes, _MARGIN, y + 2, "The board and the beads", fontsize=13, fontweight="bold")
    grid, cell, top = cast(Grid, kit.game.grid(kit.game.start)), 16.0, y + 8
    _draw_board(axes, grid, _MARGIN, top, cell)
    for row, colour in enumerate(sorted({each for label in kit.labels for each in label.beads})):
        line = f"{SQUARE_COLOURS[colour][0]}, {counted(kit.beads[colour], 'bead')}"
        if not kit.has_arrows:
            line = f"Square {grid.names[colour]}: {line}"
            centre = _centre(grid, colour, _MARGIN, top, cell)
            _draw_disc(axes, colour, grid.names[colour], *centre, cell)
        _write(axes, _MARGIN + 65, top + 3 + 5.3 * row, line.capitalize(), fontsize=10.5)
    y = top + len(grid.rows) * cell + 9
    _write(axes, _MARGIN, y, "The rules", fontsize=13, fontweight="bold")
    y += 6
    for number, rule in enumerate(rules(kit), 1):
        _paragraph(axes, _MARGIN, y, f"{number}.")
        y = _paragraph(axes, _MARGIN + 7, y, rule)


def _draw_score_sheet(axes: Axes, kit: Kit) -> None:
    _write(axes, _MARGIN, _TOP, "Score sheet", fontsize=22, fontweight="bold")
    top = _paragraph(axes, _MARGIN, _TOP + 8, SCORING) + 2.5
    columns, left = score_columns(kit), _MARGIN
    step = _SHEET_HEIGHT / (_SHEET_GAMES + 1)
    right = left + sum(columns.values()) + _STEPS_GRAPHED * _GRAPH_STEP
    edges = [left, *(left + width for width in accumulate(columns.values()))]
    for heading, edge in zip(columns, edges, strict=False):
        _write(axes, edge + 1.5, top + step / 2, heading, fontweight="bold")
    for lost in range(_STEPS_GRAPHED):
        x = edges[-1] + lost * _GRAPH_STEP
        _write(axes, x + _GRAPH_STEP / 2, top + step / 2, str(lost), ha="center", fontsize=7)
        edges.insert(-1, x + _GRAPH_STEP)
    _write(axes, edges[-1], top - 2.5, "Games that it has lost so far", fontweight="bold")
    for game in range(1, _SHEET_GAMES + 1):
        _write(axes, left + 1.5, top + (game + 0.5) * step, str(game))
    heights = [top + row * step for row in range(_SHEET_GAMES + 2)]
    lines = [[(left, y), (right, y)] for y in heights]
    lines += [[(x, top), (x, heights[-1])] for x in edges]
    axes.add_artist(LineCollection(lines, colors="#777777", linewidths=0.4))


def _paragraph(axes: Axes, x: float, y: float, text: str) -> float:
    """Gives the top of the next."""
    lines = fill(text, 82)
    _write(axes, x, y, lines, va="top", fontsize=10.5, linespacing=1.4)
    return y + 5.2 * len(lines.splitlines()) + 4


def _draw_label(axes: Axes, label: Label, number: int, left: float, top: float) -> None:
    axes.add_artist(
        Rectangle((left, top), _LABEL_WIDTH, _LABEL_HEIGHT, fill=False, ec="#999999", lw=0.4)
    )
    grid = label.grid
    left += (_LABEL_WIDTH - grid.columns * _CELL) / 2
    _write(axes, left, top + 4.2, f"Box {number}, turn {label.turn}", fontsize=8)
    top += 7.5
    _draw_board(axes, grid, left, top, _CELL)
    for colour, move in label.moves.items():
        beads, target = str(label.beads[colour]), _centre(grid, move.target, left, top, _CELL)
        if move.origin is None:
            _draw_disc(axes, colour, beads, *target, _CELL)
        else:
            _draw_arrow(axes, colour, beads, _centre(grid, move.origin, left, top, _CELL), target)


def _draw_board(axes: Axes, grid: Grid, left: float, top: float, cell: float) -> None:
    _draw_lines(axes, grid.columns, len(grid.rows), left, top, cell)
    for square, piece in enumerate(grid.pieces):
        x, y = _centre(grid, square, left, top, cell)
        if piece and grid.style == "marks":
            _write(axes, x, y + 0.5, piece.letter, ha="center", fontsize=20, fontweight="bold")
        elif piece:
            _write(axes, x, y + 0.3, _PAWNS[piece.side], ha="center", fontsize=1.9 * cell)


def _centre(grid: Grid, square: int, left: float, top: float, cell: float) -> tuple[float, float]:
    row, column = divmod(square, grid.columns)
    return left + (column + 0.5) * cell, top + (row + 0.5) * cell


def _draw_arrow(
    axes: Axes, colour: int, text: str, origin: tuple[float, float], target: tuple[float, float]
) -> None:
    """Its disc is near its tail, since two captures can cross."""
    across, down = target[0] - origin[0], target[1] - origin[1]
    x, y = origin[0] + 0.33 * across, origin[1] + 0.36 * down
    shape = {"width": 0.9, "head_width": 2.8, "head_length": 2.2, "length_includes_head": True}
    arrow = FancyArrow(x, y, 0.5 * across, 0.47 * down, **shape)  # type: ignore[arg-type]
    arrow.set(facecolor=SQUARE_COLOURS[colour][1], edgecolor="black", linewidth=0.3, zorder=4)
    axes.add_artist(arrow)
    _draw_disc(axes, colour, text, x, y, 0.52 * _CELL, zorder=5)


def _draw_lines(axes: Axes, columns: int, rows: int, left: float, top: float, cell: float) -> None:
    right, bottom = left + columns * cell, top + rows * cell
    across = [[(left, top + at * cell), (right, top + at * cell)] for at in range(1, rows)]
    down = [[(left + at * cell, top), (left + at * cell, bottom)] for at in range(1, columns)]
    axes.add_artist(LineCollection(across + down, colors="black", linewidths=0.8))


def _draw_disc(
    axes: Axes, colour: int, text: str, x: float, y: float, cell: float, zorder: int = 1
) -> None:
    _, paint, ink = SQUARE_COLOURS[colour]
    axes.add_artist(Circle((x, y), 0.34 * cell, fc=paint, ec="black", lw=0.3, zorder=zorder))
    style = {"ha": "center", "color": ink, "fontsize": max(0.8 * cell, 5.5), "zorder": zorder + 1}
    _write(axes, x, y + 0.02 * cell, text, **style)


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    axes.text(x, y, text, **{"va": "center", "fontsize": 9, **style})
