"""Where in the frame each routine runs, as a programmer would show it in the border's colour."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from emulator.tools.frames import SampledFrame
from emulator.tools.profile import Key, Routine
from matchbox64.plots.figure import COLOURS, literal
from matchbox64.views.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from emulator.tools.busy import Busy

_BUSIEST, _OTHERS = "#e4e4e4", "#999999"  # the busiest is usually a wait for the beam
_LONGEST_NAME = 32


def short_name(text: str) -> str:
    text = printable(text)
    return literal(text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…")


def draw_frames(
    beam: "Axes", costs: "Axes", samples: Sequence[SampledFrame], routines: Sequence[Routine]
) -> None:
    """The bars of each routine's cost are the key to the colours beside them."""
    lines = Counter(key for frame in samples for key in frame.lines)
    shown = sorted(routines, key=lambda each: (-lines[each.name, each.address], -each.cycles))
    shown = [each for each in shown if each.frame_worst][: 1 + len(COLOURS)]
    keys = [(each.name, each.address) for each in shown]
    colours = [_BUSIEST, *COLOURS][: len(keys)]
    _draw_beam(beam, samples, keys, colours)
    _draw_costs(costs, shown, colours, has_others=not lines.keys() <= set(keys))


def draw_busy_time(axes: "Axes", busy: "Busy") -> None:
    """Every frame that was timed, with a mark on each that overran."""
    axes.plot(busy.cycles, color=COLOURS[0], linewidth=0.6, drawstyle="steps-mid")
    heights = [busy.cycles[place] for place in busy.overran]
    axes.plot(busy.overran, heights, "v", color=COLOURS[3], markersize=5, clip_on=False)
    axes.set(xlim=(-1, busy.frames), ylim=(0, 1.1 * busy.worst), xlabel="Frames timed")
    overran = f"{busy.overruns:,} overran" if busy.overruns else "none overran"
    axes.set_title(f"Busy cycles in each frame; {overran}", fontsize=10)
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_beam(
    axes: "Axes", samples: Sequence[SampledFrame], keys: list[Key], colours: list[str]
) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator

    numbers = {key: number for number, key in enumerate(keys)}
    columns = [[numbers.get(key, len(keys)) for key in frame.lines] for frame in samples]
    first, last = samples[0].number, samples[-1].number
    stride = samples[1].number - first if samples[1:] else 1
    axes.imshow(
        list(zip(*columns, strict=True)),
        cmap=ListedColormap([*colours, _OTHERS]),
        vmin=-0.5,
        vmax=len(keys) + 0.5,
        aspect="auto",
        interpolation="nearest",
        extent=(first - stride / 2, last + stride / 2, len(columns[0]), 0),
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="Frame" + f" (one in {stride})" * (stride > 1), ylabel="Raster line")
    axes.set_title("Where in the frame each routine runs, sampled once a line", fontsize=10)
    axes.tick_params(labelsize=9)
    axes.set_frame_on(False)


def _draw_costs(
    axes: "Axes", routines: Sequence[Routine], colours: list[str], *, has_others: bool
) -> None:
    places = range(len(routines))
    means = [each.frame_mean or 0 for each in routines]
    worsts = [each.frame_worst or 0 for each in routines]
    axes.barh(places, means, color=colours)
    bars = axes.barh(places, worsts, fill=False, edgecolor=colours, linewidth=1.2)
    notes = [f"{mean:,.0f} ({worst:,})" for mean, worst in zip(means, worsts, strict=True)]
    axes.bar_label(bars, notes, padding=3, fontsize=8)
    names = [short_name(each.name) for each in routines] + ["others"] * has_others
    axes.set_yticks(range(len(names)), names, fontsize=9)
    widest = max(worsts, default=1)
    # A swatch for each, since a short bar hardly shows its colour.
    swatches = [*colours, _OTHERS][: len(names)]
    axes.barh(range(len(names)), 0.05 * widest, left=-0.08 * widest, color=swatches)
    axes.set(xlim=(-0.08 * widest, 1.45 * widest), ylim=(len(COLOURS) + 1.5, -0.5), xticks=[])
    axes.set_title("Own cycles a frame: mean (worst)", fontsize=10, loc="left")
    axes.tick_params(length=0)
    axes.set_frame_on(False)
