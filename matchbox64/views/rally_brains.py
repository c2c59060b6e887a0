"""Rally's brains in the terminal."""

from collections.abc import Sequence
from functools import singledispatch
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from learner.rally import BoxesBrain, MenaceBrain, RallyBrain
from learner.rally.boxes import Band, Box, bands
from learner.rally.menace import most_beads, places
from learner.rally.rules import court_rules

MENACE_CAPTION = (
    "There is a box for each slope of the ball and each x that it sets off from, heading right; "
    "one that is heading left is seen in a mirror. A bead is a place for the bat."
)
MARKS = {"ahead": "→", "back": "←", "stay": "○"}
BOXES_CAPTION = (
    "The ball is drawn heading right; one that is heading left is seen in a mirror. In each panel "
    "the bat is at the top, in the middle, and a box is where the ball is."
)

_BLANK = "·"
_PILES = "·▁▂▃▄▅▆▇█"
_HOPES = ((0.75, "green", "mostly hit"), (0.5, "yellow", "mixed"), (0.0, "red", "mostly missed"))


@singledispatch
def brain_view(brain: RallyBrain) -> RenderableType:
    raise NotImplementedError


@brain_view.register
def _matchboxes(brain: MenaceBrain) -> RenderableType:
    """Two slopes side by side. A box is a line, with a pile of beads for each place."""
    boxes, slopes = brain.boxes, court_rules().slopes
    parts: list[RenderableType] = [Text(brain.title, "bold"), MENACE_CAPTION, ""]
    for pair in zip(slopes[::2], slopes[1::2], strict=True):
        table = Table(box=None, pad_edge=False, header_style="dim")
        table.add_column("x", justify="right", style="dim")
        for slope in pair:
            table.add_column(slope_name(slope), no_wrap=True)
        for x, row in groupby(boxes, lambda box: box.x):
            piles = (_piles(box.beads) for box in row if box.slope in pair)
            table.add_row(f"{x[0]}-{x[-1]}", *piles)
        parts += [table, ""]
    footer = (
        f"The {len(places())} places run from the left wall to the right, {places().step} pixels "
        f"apart.\n{_PILES[-1]} is {most_beads()} beads, and {_PILES[0]} a colour thrown out."
    )
    waiting = Text.assemble("Where it waits: ", _piles(brain.waiting_beads))
    return Group(*parts, waiting, Text(footer, "dim"))


def _piles(beads: Sequence[int]) -> Text:
    heights = (-(-count * (len(_PILES) - 1) // most_beads()) for count in beads)
    return Text.assemble(*((_PILES[height], "cyan" if height else "dim") for height in heights))


@brain_view.register
def _boxes(brain: BoxesBrain) -> RenderableType:
    """A panel for each slope and wall, in which depth goes down and side goes across."""
    boxes, cut = brain.boxes, bands()
    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1), header_style="dim")
    table.add_column("wall ahead", no_wrap=True, style="dim")
    for wall in cut.wall:
        table.add_column(f" {wall}", no_wrap=True)
    for slope, shelf in groupby(boxes, lambda box: box.slope):
        panels = (_panel(list(panel)) for _, panel in groupby(shelf, lambda box: box.wall))
        table.add_row(slope_name(slope).replace(", ", "\n"), *panels)
        table.add_row()
    moves = "   ".join(f"{mark} {move}" for move, mark in MARKS.items())
    hopes = (Text(f"   {words}", colour) for _, colour, words in _HOPES)
    used = sum(not box.blank for box in boxes)
    footer = (
        f"Rows begin {_edges(cut.depth)} pixels from the bat.\n"
        f"Columns meet {_edges(cut.side)} pixels ahead of its middle.\n"
        f"It has used {used:,} of its {len(boxes):,} boxes, in {len(brain.table):,} bytes."
    )
    legend = Text.assemble(f"{moves}   {_BLANK} blank", *hopes)
    return Group(Text(brain.title, "bold"), BOXES_CAPTION, legend, "", table, Text(footer, "dim"))


def slope_name(slope: int) -> str:
    slopes = court_rules().slopes
    return f"slope {slope}" + {slopes[0]: ", straightest", slopes[-1]: ", widest"}.get(slope, "")


def _edges(cut: Sequence[Band]) -> str:
    return ", ".join(str(band.low) for band in cut if band.low is not None)


def _panel(boxes: Sequence[Box]) -> Text:
    rows = groupby(boxes, lambda box: box.depth)
    return Text("\n").join(Text.assemble(*map(_mark, row)) for _, row in rows)


def _mark(box: Box) -> tuple[str, str]:
    if box.blank:
        return f" {_BLANK}", "dim"
    return f" {MARKS[box.move]}", next(colour for least, colour, _ in _HOPES if box.hope >= least)
