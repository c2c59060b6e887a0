"""A memory report as a picture: the address space, the size of each region, and the frames."""

from typing import TYPE_CHECKING, NamedTuple

from emulator.memory import MemoryReport, Region
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.plots.raster import draw_frames, short_name
from matchbox64.views.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, SubFigure

_KINDS = ("code", "data", "variables", "stack", "screen", "system", "font", "sprites", "bitmap")
_COLOURS = dict(zip(_KINDS, (*COLOURS, "#8fd8c4"), strict=True))
_ROW_BYTES = 1024
_LEAST_ROWS = 16
_MOST_BARS = 20
_BYTES_A_LETTER = 13  # how much of a row one letter of a name covers


class _Piece(NamedTuple):
    """The part of a region that lies in one row of the map."""

    region: Region
    left: int
    width: int


def memory_figure(report: MemoryReport, subject: str) -> "Figure":
    from matplotlib.patches import Patch

    room = f"{report.free:,} free" if report.fits else f"{-report.free:,} over"
    title = f"{printable(subject)}: {report.used:,} of {report.budget:,} bytes, {room}"
    figure = new_figure(11, 9.6 if report.samples else 5.6, title)
    upper: Figure | SubFigure = figure
    if report.samples:
        rows = figure.add_gridspec(2, height_ratios=(5.4, 4))
        upper, lower = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
        beam, costs = lower.subplots(1, 2, width_ratios=(3, 2))
        draw_frames(beam, costs, report.samples, report.routines)
    addresses, sizes = upper.subplots(1, 2, width_ratios=(3, 2))
    _draw_map(addresses, report)
    _draw_sizes(sizes, report)
    present = {region.kind for region in report.regions}
    key = [Patch(color=_COLOURS[kind], label=kind) for kind in _KINDS if kind in present]
    key.append(Patch(facecolor="white", edgecolor="grey", hatch="////", label="never touched"))
    upper.legend(handles=key, loc="outside lower center", ncols=len(key), frameon=False)
    return figure


def _draw_map(axes: "Axes", report: MemoryReport) -> None:
    """A row for each of the first 16K, and for any other kilobyte in use."""
    pieces: dict[int, list[_Piece]] = {row: [] for row in range(_LEAST_ROWS)}
    for region in report.regions:
        for span in region.spans:
            for row in range(span.start // _ROW_BYTES, span[-1] // _ROW_BYTES + 1):
                left = max(span.start - row * _ROW_BYTES, 0)
                right = min(span.stop - row * _ROW_BYTES, _ROW_BYTES)
                pieces.setdefault(row, []).append(_Piece(region, left, right - left))
    rows = sorted(pieces)
    axes.barh(range(len(rows)), _ROW_BYTES, color="#eeeeee")
    named: set[Region] = set()
    for place, row in enumerate(rows):
        axes.broken_barh(
            [(piece.left, piece.width) for piece in pieces[row]],
            (place - 0.4, 0.8),
            facecolors=[_COLOURS[piece.region.kind] for piece in pieces[row]],
            edgecolors="white",
            linewidths=[0.5 if piece.width > 4 else 0 for piece in pieces[row]],
        )
        for region, left, width in pieces[row] if len(rows) <= 2 * _LEAST_ROWS else ():
            if region not in named and width > _BYTES_A_LETTER * len(region.name):
                named.add(region)
                ink = "white" if region.kind in ("code", "variables", "sprites") else "black"
                style = {"ha": "center", "va": "center", "fontsize": 8, "color": ink}
                axes.text(left + width / 2, place, short_name(region.name), style)
    labels = [literal(f"${row * _ROW_BYTES:04X}") for row in rows]
    axes.set_yticks(range(len(rows)), labels, family="monospace", fontsize=min(9, 280 / len(rows)))
    axes.set(xlim=(0, _ROW_BYTES), ylim=(len(rows) - 0.5, -0.5), xticks=[])
    axes.set_title("Where it lies, 1K a row", fontsize=10)
    axes.tick_params(length=0)
    axes.set_frame_on(False)


def _draw_sizes(axes: "Axes", report: MemoryReport) -> None:
    regions = sorted(report.regions, key=lambda region: -region.size)[:_MOST_BARS]
    places = range(len(regions))
    sizes = [region.size for region in regions]
    bars = axes.barh(places, sizes, color=[_COLOURS[region.kind] for region in regions])
    idle = [region.untouched for region in regions]
    starts = [size - untouched for size, untouched in zip(sizes, idle, strict=True)]
    axes.barh(places, idle, left=starts, fill=False, hatch="////", edgecolor="white", linewidth=0)
    notes = [f"{size:,} ({size / report.budget:.1%})" for size in sizes]
    axes.bar_label(bars, notes, padding=3, fontsize=8)
    axes.set_yticks(places, [short_name(region.name) for region in regions], fontsize=9)
    axes.set(xlim=(0, 1.35 * sizes[0]), ylim=(max(len(regions), 12) - 0.5, -0.5), xticks=[])
    which = "The largest" if len(regions) < len(report.regions) else "Each region"
    axes.set_title(f"{which}: bytes (share of budget)", fontsize=10, loc="left")
    axes.tick_params(length=0)
    axes.set_frame_on(False)
