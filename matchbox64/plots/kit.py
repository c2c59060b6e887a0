"""A classroom MENACE to print: a page of rules, then the labels. Lengths are in millimetres."""

import io
from collections import Counter
from collections.abc import Iterator
from textwrap import fill
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from learner.brain.kit import Kit, Label
from learner.games.written import AnyWrittenGame
from matchbox64_common.numbers import counted

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

# For each square, a colour that beads are sold in, and an ink that shows on it.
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


def rules(kit: Kit) -> list[str]:
    settings = kit.brain.settings
    win, draw, loss = map(_change, settings.rewards)
    stock = ", ".join(map(str, settings.beads))
    if len(settings.beads) > 1:
        stock += " by turn, the last number serving for any later turn"
    return [
        "Stick each label on a matchbox. Each coloured disc on it says how many beads of that "
        "colour go in. Squares that are alike by symmetry share one disc.",
        "On the machine's turn, find the box that shows the board. You may have to turn the board "
        "round or take its mirror image. With one square left, just play it.",
        "Shake the box, draw a bead without looking, and play the square of that colour on the "
        "board as the label shows it. Leave the box open, with the bead on top.",
        "When the game ends, put each bead back. Then, in "
        f"{'the last open box only' if settings.last_only else 'every open box'}, using the colour "
        f"that was drawn: for a win, {win}; for a draw, {draw}; for a loss, {loss}.",
        "If the machine comes to an empty box, it resigns, which is a loss."
        if settings.resigns
        else f"If that empties a box, refill it with this many beads for each disc: {stock}.",
    ]


def _change(beads: int) -> str:
    if beads < -1:
        return f"take out {-beads} beads, or all if there are fewer"
    return (
        f"{'add' if beads > 0 else 'take out'} {counted(abs(beads), 'bead')}"
        if beads
        else "do nothing"
    )


def _title(kit: Kit) -> str:
    return f"MENACE, playing {cast(AnyWrittenGame, kit.brain.game).sides[kit.side]}"


def _new_page(paper: str) -> tuple[Figure, Axes]:
    width, height = PAPERS[paper]
    page = Figure(figsize=(width / _MILLIMETRES_AN_INCH, height / _MILLIMETRES_AN_INCH))
    axes = page.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return page, axes


def _draw_rules(axes: Axes, kit: Kit) -> None:
    turns = Counter(label.turn for label in kit.labels)
    games = kit.brain.games
    _write(axes, _MARGIN, _TOP, _title(kit), fontsize=22, fontweight="bold")
    needs = (
        "A machine of matchboxes that learns noughts and crosses, after Donald Michie (1961). "
        f"You need {len(kit.labels)} boxes ({' + '.join(map(str, turns.values()))}, by turn) and "
        f"{kit.beads.total():,} beads, with spares for rewards. "
        + (f"The beads are those that it holds after {counted(games, 'game')}. " if games else "")
        + "Print at actual size."
    )
    y = _paragraph(axes, _MARGIN, _TOP + 10, needs)
    _write(axes, _MARGIN, y + 4, "The colours", fontsize=13, fontweight="bold")
    grid, cell, top = kit.labels[0].grid, 20.0, y + 11
    _draw_lines(axes, grid.columns, len(grid.rows), _MARGIN, top, cell)
    for square, name in enumerate(grid.names):
        row, column = divmod(square, grid.columns)
        _draw_disc(
            axes, square, name, _MARGIN + (column + 0.5) * cell, top + (row + 0.5) * cell, cell
        )
        line = f"Square {name}: {SQUARE_COLOURS[square][0]}, {counted(kit.beads[square], 'bead')}"
        _write(axes, _MARGIN + 75, top + 4 + 6.5 * square, line, fontsize=10.5)
    y = top + len(grid.rows) * cell + 12
    _write(axes, _MARGIN, y, "The rules", fontsize=13, fontweight="bold")
    y += 7
    for number, rule in enumerate(rules(kit), 1):
        _paragraph(axes, _MARGIN, y, f"{number}.")
        y = _paragraph(axes, _MARGIN + 7, y, rule)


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
    _draw_lines(axes, grid.columns, len(grid.rows), left, top, _CELL)
    for square, piece in enumerate(grid.pieces):
        row, column = divmod(square, grid.columns)
        x, y = left + (column + 0.5) * _CELL, top + (row + 0.5) * _CELL
        if piece:
            _write(axes, x, y + 0.5, piece.letter, ha="center", fontsize=20, fontweight="bold")
        elif square in label.beads:
            _draw_disc(axes, square, str(label.beads[square]), x, y, _CELL)


def _draw_lines(axes: Axes, columns: int, rows: int, left: float, top: float, cell: float) -> None:
    right, bottom = left + columns * cell, top + rows * cell
    across = [[(left, top + at * cell), (right, top + at * cell)] for at in range(1, rows)]
    down = [[(left + at * cell, top), (left + at * cell, bottom)] for at in range(1, columns)]
    axes.add_artist(LineCollection(across + down, colors="black", linewidths=0.8))


def _draw_disc(axes: Axes, square: int, text: str, x: float, y: float, cell: float) -> None:
    _, colour, ink = SQUARE_COLOURS[square]
    axes.add_artist(Circle((x, y), 0.34 * cell, fc=colour, ec="black", lw=0.3))
    _write(axes, x, y + 0.02 * cell, text, ha="center", color=ink, fontsize=0.8 * cell)


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    axes.text(x, y, text, **{"va": "center", "fontsize": 9, **style})
