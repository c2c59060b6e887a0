"""The pictures of a playtest's report: code reached against time, and busy time."""

from typing import TYPE_CHECKING

from emulator.playtest.result import Playtest
from emulator.tools.busy import Busy
from matchbox64.plots.figure import COLOURS, new_figure
from matchbox64.plots.raster import draw_busy_time

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def growth_figure(found: Playtest) -> "Figure":
    axes = (figure := new_figure(11, 2.8, "")).subplots()
    minutes_a_frame = found.seconds / 60 / max(found.frames, 1)
    minutes = [0, *(frames * minutes_a_frame for frames, _ in found.growth)]
    axes.plot(minutes, [0, *(count for _, count in found.growth)], color=COLOURS[0])
    axes.set(xlabel="Minutes of play", ylabel="Distinct instructions")
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def busy_figure(busy: Busy) -> "Figure":
    draw_busy_time((figure := new_figure(11, 2.8, "")).subplots(), busy)
    return figure
