"""The top of a game tree as a picture."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from learner.analysis import analyse
from learner.games.rules import Player
from learner.games.written import AnyWrittenGame
from learner.search.tree import Node
from matchbox64.plots.figure import COLOURS, literal, new_figure

_CHOSEN, _OTHER = COLOURS[0], "#b0b0b0"
_FILLS = {"win": "#d5efe6", "loss": "#f8e0cf"}
_MOST_PILES_WRITTEN = 12

# In inches, for 9-point monospace.
_CHARACTER, _LINE = 0.076, 0.15
_GAP_ACROSS, _GAP_DOWN = 0.3, 0.7


class _Box(NamedTuple):
    text: str
    fill: str = "white"
    chosen: bool = False


def tree_figure(game: AnyWrittenGame, root: Node, player: Player, name: str) -> Figure:
    """Each box shows a move, the position that it makes, and its value to the side that made it."""
    boxes = {id(root): _Box(_sketch(game, root) or "now")}
    scale = ""
    for parent in (node for node in root.walk() if node.children):
        analysis = analyse(game, parent.position, player)
        scale, labels = analysis.scale, {each.move: each.label for each in analysis.moves}
        for child in parent.children:
            chosen = analysis.best_move in child.moves
            move = analysis.best_move if chosen else child.moves[0]
            lines = [
                _move_name(game, parent, child),
                _sketch(game, child),
                _value_line(labels[move]),
            ]
            text = "\n".join(filter(None, lines))
            boxes[id(child)] = _Box(text, _FILLS.get(labels[move].split()[0], "white"), chosen)

    rows = [box.text.splitlines() for box in boxes.values()]
    across = _CHARACTER * max(len(line) for lines in rows for line in lines) + _GAP_ACROSS
    down = _LINE * max(map(len, rows)) + _GAP_DOWN
    columns = {id(leaf): column for column, leaf in enumerate(root.leaves())}
    levels = _levels(game, root)
    width = max(across * len(columns) + 1, 8)
    figure = new_figure(width, down * len(levels) + 0.9, f"{game.title}, as {name} sees it")
    axes = figure.add_subplot()
    _draw(axes, root, 0, columns, boxes)
    axes.set(xlim=(-0.6, len(columns) - 0.4), ylim=(len(levels) - 0.5, -0.5), xticks=[])
    axes.set_yticks(range(len(levels)), levels)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    figure.supxlabel(
        f"Values are for the side that moved: {scale}.\n"
        "Heavy lines are the moves chosen. Alike positions are drawn once.",
        fontsize=9,
    )
    return figure


def _value_line(label: str) -> str:
    """A bare 0 under a board would pass for a nought."""
    return f"= {label}" if label.isdigit() else label


def _levels(game: AnyWrittenGame, root: Node) -> list[str]:
    names, level = [""], [root]
    while parents := [node for node in level if node.children]:
        names.append(f"{game.sides[game.turn(parents[0].position)]}\nmoves")
        level = [child for parent in parents for child in parent.children]
    return names


def _move_name(game: AnyWrittenGame, parent: Node, child: Node) -> str:
    """Where the position is drawn it shows the move well enough."""
    return "" if _sketch(game, child) else game.format_move(parent.position, child.moves[0])


def _sketch(game: AnyWrittenGame, node: Node) -> str:
    """The position, if it is small enough for a box."""
    grid = game.grid(node.position)
    if grid and grid.style == "piles" and len(piles := grid.piles) <= _MOST_PILES_WRITTEN:
        return "\n".join(" ".join(map(str, piles[at : at + 3])) for at in range(0, len(piles), 3))
    if grid and grid.is_small_board:
        letters = [piece.letter if piece else "." for piece in grid.pieces]
        return "\n".join(" ".join(letters[at] for at in row) for row in grid.rows)
    return ""


def _draw(
    axes: Axes, node: Node, level: int, columns: dict[int, int], boxes: dict[int, _Box]
) -> float:
    """Draw a node above the middle of its children, and give its place across the page."""
    places = [_draw(axes, child, level + 1, columns, boxes) for child in node.children]
    middle = (places[0] + places[-1]) / 2 if places else columns[id(node)]
    for child, place in zip(node.children, places, strict=True):
        chosen = boxes[id(child)].chosen
        axes.plot(
            [middle, middle, place, place],
            [level, level + 0.5, level + 0.5, level + 1],
            color=_CHOSEN if chosen else _OTHER,
            linewidth=2.5 if chosen else 1,
            zorder=2 if chosen else 1,
        )
    box = boxes[id(node)]
    frame = {
        "boxstyle": "round,pad=0.4",
        "facecolor": box.fill,
        "edgecolor": _CHOSEN if box.chosen else _OTHER,
        "linewidth": 2 if box.chosen else 1,
    }
    axes.text(
        middle,
        level,
        literal(box.text),
        family="monospace",
        fontsize=9,
        ha="center",
        va="center",
        bbox=frame,
    )
    return middle
