"""A playtest in a terminal: its scenes, its faults, and how far it got."""

from collections.abc import Iterator
from textwrap import indent

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from emulator.playtest.result import Playtest
from matchbox64.views.tables import plain_table
from matchbox64.views.text import printable

_GAPS_SHOWN = 5
_LONGEST_SCRIPT = 200  # characters, for a scene


def playtest_view(found: Playtest) -> Group:
    parts: list[RenderableType] = [_scenes(found), ""] if found.scenes else []
    if (play := found.play) and len(play.script) <= _LONGEST_SCRIPT:
        parts += [Text(f"Into play: {printable(play.script)}"), ""]
    for fault in found.faults:
        parts += [
            Text.assemble(("Fault: ", "bold red"), printable(str(fault))),
            Text(indent(printable(fault.script), "  ")),
            "",
        ]
    parts += [Text(printable(sentence)) for sentence in reach(found)]
    if found.faults or not found.obstacle:
        parts.append(Text(verdict(found), "bold red" if found.faults else "bold"))
    return Group(*parts)


def reach(found: Playtest, gaps_shown: int = _GAPS_SHOWN) -> Iterator[str]:
    """How far the play got, in sentences."""
    yield f"{clock(found.seconds)} of play ran {found.instructions:,} distinct instructions."
    if found.unpacking:
        yield f"Unpacking ends at frame {found.unpacking.frames:,}."
    if found.scenes and not (found.play or found.obstacle):
        yield "No scene looked like play, for no input steered anything on the screen."
    if found.ends:
        yield "The program can end, by going back to BASIC."
    if coverage := found.coverage:
        yield f"It ran {coverage.lines_run:,} of {coverage.lines:,} lines ({coverage.percent}%)."
        if gaps_shown and (gaps := coverage.never_run):
            more = f", and {len(gaps) - gaps_shown:,} more" * (len(gaps) > gaps_shown)
            yield f"Never run: {', '.join(map(str, gaps[:gaps_shown]))}{more}."


def verdict(found: Playtest) -> str:
    if count := len(found.faults):
        return f"{count} fault{'s' * (count > 1)}."
    return "It met no fault in what it reached."


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _scenes(found: Playtest) -> Table:
    table = plain_table(["Scene", "Kind", "Text on the screen"], [], header_style="bold")
    for scene in found.scenes:
        cells = str(scene.number), scene.kind, Text(printable(scene.caption))
        table.add_row(*cells, style="bold" * scene.is_play)
    return table
