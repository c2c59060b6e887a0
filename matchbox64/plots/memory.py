"""A memory report as a picture: the address space, the size of each region, and the frames."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from emulator.memory import MemoryReport, Region
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.plots.raster import draw_busy_time, draw_frames, short_name
from matchbox64.views.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, SubFigure

_KINDS = ("code", "data", "variables", "stack", "screen", "system", "font", "sprites", "bitmap")
_COLOURS = {**dict(zip(_KINDS, (*COLOURS, "#8fd8c4"), strict=True)), "unknown": "#aaaaaa"}
_HATCHED: dict[str, Any] = {"hatch": "////", "edgecolor": "white", "linewidth": 0}
_MOST_ROWS = 32
_MOST_BARS = 20
_LETTERS_A_ROW = 78


class _Piece(NamedTuple):
    """The part of a region that lies in one row of the map."""

    region: Region
    left: int
    width: int


def memory_figure(report: MemoryReport, subject: str) -> "Figure":
    room = f"{report.free:,} free" if report.free >= 0 else f"{-report.free:,} over"
    room = "still growing" if report.growth else room
    title = f"{printable(subject)}: {report.used:,} of {report.budget:,} bytes, {room}"
    busy = report.busy if report.samples and report.busy and report.busy.frames else None
    heights = [5.4, *[4] * bool(report.samples), *[2] * bool(busy)]
    figure = new_figure(11, sum(heights) + 0.2, title)
    upper: Figure | SubFigure = figure
    if report.samples:
        rows = figure.add_gridspec(len(heights), height_ratios=heights)
        upper, lower = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
        beam, costs = lower.subplots(1, 2, width_ratios=(3, 2))
        draw_frames(beam, costs, report.samples, report.routines)
        if busy:
            draw_busy_time(figure.add_subfigure(rows[2]).subplots(), busy)
    _draw_memory(upper, report)
    return figure


def map_figure(report: MemoryReport) -> "Figure":
    """With no title, and no frames."""
    _draw_memory(figure := new_figure(11, 5.4, ""), report)
    return figure


def _draw_memory(upper: "Figure | SubFigure", report: MemoryReport) -> None:
    from matplotlib.patches import Patch

    addresses, sizes = upper.subplots(1, 2, width_ratios=(3, 2))
    _draw_map(addresses, report)
    _draw_sizes(sizes, report)
    present = {region.kind for region in report.regions}
    key = [Patch(color=_COLOURS[kind], label=kind) for kind in _COLOURS if kind in present]
    key.append(Patch(facecolor="white", edgecolor="grey", hatch="////", label="never touched"))
    spacing: dict[str, Any] = {"columnspacing": 1, "handlelength": 1.2, "handletextpad": 0.4}
    upper.legend(handles=key, loc="outside lower center", ncols=len(key), frameon=False, **spacing)


def _draw_map(axes: "Axes", report: MemoryReport) -> None:
    """All the RAM that is fitted."""
    row_bytes = 1024 if report.ram <= _MOST_ROWS * 1024 else 2048
    rows = range(-(-report.ram // row_bytes))
    pieces: defaultdict[int, list[_Piece]] = defaultdict(list)
    idle: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for region in report.regions:
        for row, left, width in _in_rows(region.spans, row_bytes):
            pieces[row].append(_Piece(region, left, width))
        for row, left, width in _in_rows(region.idle, row_bytes):
            idle[row].append((left, width))
    axes.barh(rows, row_bytes, color="#eeeeee")
    named: set[Region] = set()
    for row in rows:
        axes.broken_barh(
            [(piece.left, piece.width) for piece in pieces[row]],
            (row - 0.4, 0.8),
            facecolors=[_COLOURS[piece.region.kind] for piece in pieces[row]],
            edgecolors="white",
            linewidths=[0.5 if piece.width > row_bytes / 256 else 0 for piece in pieces[row]],
        )
        axes.broken_barh(idle[row], (row - 0.4, 0.8), facecolor="none", **_HATCHED)
        for region, left, width in pieces[row]:
            if region not in named and width * _LETTERS_A_ROW > row_bytes * len(region.name):
                named.add(region)
                ink = "white" if region.kind in ("code", "variables", "sprites") else "black"
                plate = {"facecolor": _COLOURS[region.kind], "linewidth": 0, "pad": 0}
                style = {"ha": "center", "va": "center", "fontsize": 7, "color": ink, "bbox": plate}
                axes.text(left + width / 2, row, short_name(region.name), style)
    labels = [literal(f"${row * row_bytes:04X}") for row in rows]
    axes.set_yticks(rows, labels, family="monospace", fontsize=min(9, 280 / len(rows)))
    axes.set(xlim=(0, row_bytes), ylim=(len(rows) - 0.5, -0.5), xticks=[])
    axes.set_title(f"Where it lies, {row_bytes // 1024}K a row", fontsize=10)
    axes.tick_params(length=0)
    axes.set_frame_on(False)


def _in_rows(spans: Iterable[range], row_bytes: int) -> Iterator[tuple[int, int, int]]:
    """The row, left edge and width of each piece."""
    for span in spans:
        for row in range(span.start // row_bytes, span[-1] // row_bytes + 1):
            left = max(span.start - row * row_bytes, 0)
            yield row, left, min(span.stop - row * row_bytes, row_bytes) - left


def _draw_sizes(axes: "Axes", report: MemoryReport) -> None:
    regions = sorted(report.regions, key=lambda region: -region.size)[:_MOST_BARS]
    places = range(len(regions))
    sizes = [region.size for region in regions]
    bars = axes.barh(places, sizes, color=[_COLOURS[region.kind] for region in regions])
    idle = [region.untouched for region in regions]
    starts = [size - untouched for size, untouched in zip(sizes, idle, strict=True)]
    axes.barh(places, idle, left=starts, fill=False, **_HATCHED)
    notes = [f"{size:,} ({size / report.budget:.1%})" for size in sizes]
    axes.bar_label(bars, notes, padding=3, fontsize=8)
    axes.set_yticks(places, [short_name(region.name) for region in regions], fontsize=9)
    axes.set(xlim=(0, 1.35 * sizes[0]), ylim=(max(len(regions), 12) - 0.5, -0.5), xticks=[])
    which = "The largest" if len(regions) < len(report.regions) else "Each region"
    axes.set_title(f"{which}: bytes (share of budget)", fontsize=10, loc="left")
    axes.tick_params(length=0)
    axes.set_frame_on(False)
