"""A memory report in a terminal: a table of regions, a map keyed to it, and the totals."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import inf
from string import ascii_uppercase

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from emulator.memory import MemoryReport, Region
from emulator.tools.profile import Routine
from matchbox64.views.tables import plain_table
from matchbox64.views.text import printable
from roms.budget import SCREEN_BYTES

_STYLES = {
    "code": "blue",
    "data": "yellow",
    "variables": "green",
    "screen": "cyan",
    "font": "bright_yellow",
    "sprites": "bright_magenta",
    "bitmap": "bright_cyan",
    "stack": "red",
    "system": "magenta",
    "unknown": "bright_black",
}
_MAP_COLUMNS = 64
_CELL_BYTES = 32
_ROW_BYTES = _MAP_COLUMNS * _CELL_BYTES
_FOLDED = "+"
_FEW_REGIONS = 20  # with more than this, the small ones share lines
_SMALL_SHARE = 0.008  # of the program's bytes
_COSTLIEST = 10
_plain_table = partial(plain_table, header_style="bold")


def memory_view(report: MemoryReport, *, everything: bool = False) -> Group:
    """There is a letter for each of the largest regions. The rest share a line for each kind,
    unless all are asked for."""
    largest = sorted(report.regions, key=_prominence, reverse=True)
    if len(largest) > _FEW_REGIONS:
        small = _SMALL_SHARE * (report.used - SCREEN_BYTES)
        largest = [region for region in largest if _prominence(region) >= small]
    lettered = sorted(largest[: len(ascii_uppercase)], key=lambda region: region.address)
    listed = report.regions if everything else lettered
    keys = dict(zip(lettered, ascii_uppercase, strict=False))
    return Group(
        Text(f"Run: {printable(report.run)}"),
        *(
            [Text(f"Unpacking took {report.unpacking:,} frames, and is left out.")]
            if report.unpacking is not None
            else []
        ),
        "",
        _table(report, listed, keys),
        "",
        *_map(report, keys),
        "",
        *_totals(report),
    )


def _prominence(region: Region) -> float:
    return inf if region.kind in ("stack", "system") or region.name == region.kind else region.size


def _table(report: MemoryReport, listed: Sequence[Region], keys: dict[Region, str]) -> Table:
    table = _plain_table(["", "Region", "Kind"], ["Address", "Bytes", "Budget", "Untouched"])

    def figures(regions: Sequence[Region]) -> list[str]:
        size = sum(region.size for region in regions)
        untouched = sum(region.untouched for region in regions)
        return [f"{size:,}", f"{size / report.budget:.1%}", f"{untouched:,}" if untouched else ""]

    for region in listed:
        key = Text(keys.get(region, _FOLDED), f"bold {_STYLES[region.kind]}")
        address = f"${region.address:04X}"
        table.add_row(key, Text(printable(region.name)), region.kind, address, *figures([region]))
    unlisted = set(report.regions) - set(listed)
    for kind, style in _STYLES.items():
        if rest := [region for region in unlisted if region.kind == kind]:
            key = Text(_FOLDED, f"bold {style}")
            table.add_row(key, f"{len(rest):,} smaller", kind, "", *figures(rest))
    table.add_row("", "Used", "", "", *figures(report.regions), style="bold")
    return table


def _map(report: MemoryReport, keys: dict[Region, str]) -> list[Text]:
    """Each cell shows the region with most of its bytes."""
    cells: dict[int, Counter[Region]] = {}
    for region in report.regions:
        for cell, count in Counter(at // _CELL_BYTES for s in region.spans for at in s).items():
            cells.setdefault(cell, Counter())[region] = count
    lines = []
    for row in range(-(-report.ram // _ROW_BYTES)):
        line = Text(f"${row * _ROW_BYTES:04X} ")
        for cell in range(row * _MAP_COLUMNS, (row + 1) * _MAP_COLUMNS):
            if cell in cells:
                [(region, _)] = cells[cell].most_common(1)
                line.append(keys.get(region, _FOLDED), _STYLES[region.kind])
            else:
                line.append("·", "dim")
        lines.append(line)
    legend = f"      A character is {_CELL_BYTES} bytes; · is free."
    if len(keys) < len(report.regions):
        legend += f" `memory --all` lists each {_FOLDED}."
    return [*lines, Text(legend, "dim")]


def _totals(report: MemoryReport) -> list[Text]:
    detail = (
        f"Peak stack {report.peak_stack:,}, zero page {report.zero_page:,}, "
        f"reserved but never touched {report.untouched:,}, code not run {report.code_not_run:,}"
        f"{f', unknown {report.unknown:,}' if report.unknown else ''}."
    )
    return [Text(detail), Text(verdict(report), "bold green" if report.fits else "bold red")]


def verdict(report: MemoryReport) -> str:
    used = f"{report.used:,} of {report.budget:,} bytes used ({report.used / report.budget:.1%})"
    if report.free < 0:
        return f"Does not fit: {used}, {-report.free:,} over."
    if report.growth:
        return f"Still growing: {used}, and {report.growth:,} were new in the last quarter."
    return (
        f"Cut short by a fault: {used}." if report.fault else f"Fits: {used}, {report.free:,} free."
    )


def profile_view(
    routines: Sequence[Routine], *, everything: bool = False, stolen: int = 0
) -> Group:
    parts: list[RenderableType] = [_totals_table(routines, everything)]
    if busy := [routine for routine in routines if routine.frame_worst]:
        parts += ["", _frames_table(busy, everything)]
    if stolen:
        own = sum(routine.cycles for routine in routines)
        share = f"{stolen / (own + stolen):.1%} of the time"
        parts += [
            "",
            Text(f"These are the CPU's own cycles. The VIC stole {stolen:,} more, {share}."),
        ]
    return Group(*parts)


def _frames_table(routines: Sequence[Routine], everything: bool) -> Table:
    is_numbered = routines[0].worst_frame is not None  # a playtest has many lines of frames
    table = _plain_table(["Routine"], ["Mean frame", "Worst frame", *["Which"] * is_numbered])
    ranked = sorted(routines, key=lambda routine: -(routine.frame_worst or 0))
    for each in ranked if everything else ranked[:_COSTLIEST]:
        figures = f"{each.frame_mean:,.0f}", f"{each.frame_worst:,}"
        which = [f"{each.worst_frame:,}"] if is_numbered else []
        table.add_row(Text(printable(each.name)), *figures, *which)
    return table


def _totals_table(routines: Sequence[Routine], everything: bool) -> Table:
    table = _plain_table(["Routine"], ["Address", "Calls", "Own cycles", "Per call", "Share"])
    total = sum(routine.cycles for routine in routines) or 1
    shown = routines if everything else routines[:_COSTLIEST]
    for routine in shown:
        calls, cycles = routine.calls, routine.cycles
        table.add_row(
            Text(printable(routine.name)),
            f"${routine.address:04X}",
            f"{calls:,}" if calls else "",
            f"{cycles:,}",
            f"{cycles / calls:,.0f}" if calls else "",
            f"{cycles / total:.1%}",
        )
    if rest := routines[len(shown) :]:
        cycles = sum(routine.cycles for routine in rest)
        table.add_row(f"{len(rest):,} others", "", "", f"{cycles:,}", "", f"{cycles / total:.1%}")
    return table
