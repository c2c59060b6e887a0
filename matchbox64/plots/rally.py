"""Rally as pictures: the curve of a training run, a verdict, a sample, and the boxes."""

from collections.abc import Sequence
from functools import singledispatch
from itertools import groupby
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from learner.rally import (
    BoxesBrain,
    MenaceBrain,
    RallyBrain,
    RallyEvaluation,
    RallyTraining,
    Sample,
)
from learner.rally.boxes import Box, bands
from learner.rally.menace import most_beads, places
from learner.rally.rules import court_rules
from learner.rally.training import SAMPLE_SERVES
from matchbox64.plots.figure import COLOURS, new_figure
from matchbox64.plots.training import dress, scale_games
from matchbox64.views.rally import rate_with_interval, shots_returned, training_title
from matchbox64.views.rally_brains import BOXES_CAPTION, MARKS, MENACE_CAPTION, slope_name
from matchbox64_common.numbers import counted

_DARK_BEYOND = 0.3  # how far from an even chance a box's colour needs a white mark


def training_figure(training: RallyTraining) -> Figure:
    serves = [point.games for point in training.curve]
    samples = [point.sample for point in training.curve]
    figure = new_figure(8, 4.5, training_title(training))
    axes = figure.add_subplot()
    low, high = zip(*(sample.interval for sample in samples), strict=True)
    axes.fill_between(serves, low, high, color=COLOURS[4], alpha=0.4, lw=0, label="95% interval")
    rates = [sample.rate for sample in samples]
    label = f"returned, of {SAMPLE_SERVES:,} fresh serves"
    axes.plot(serves, rates, "o-", color=COLOURS[0], markersize=4, label=label, clip_on=False)
    scale_games(axes, serves[-1])
    dress(axes, f"After {counted(serves[-1], 'serve')}: {rate_with_interval(samples[-1])}")
    axes.set_xlabel("serves")
    axes.legend(loc="lower right", frameon=False)
    return figure


def sample_figure(sample: Sample) -> Figure:
    title = f"A sample of {counted(sample.games, 'serve')}: {rate_with_interval(sample)}"
    figure = new_figure(8, 1.6, title)
    axes = figure.add_subplot(xlim=(0, 1))
    low, high = sample.interval
    errors = [[sample.rate - low], [high - sample.rate]]
    axes.barh("returned", sample.rate, xerr=errors, capsize=6, color=COLOURS[4])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def evaluation_figure(evaluation: RallyEvaluation) -> Figure:
    figure = new_figure(8, 2.6, f"It returns {shots_returned(evaluation.missed)}")
    axes = figure.add_subplot(xlim=(0, 1), xlabel="matches won")
    records = evaluation.matches[::-1]
    shares = [each.won / each.played for each in records]
    axes.barh([each.opponent for each in records], shares, color=COLOURS[4])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


@singledispatch
def brain_figure(brain: RallyBrain) -> Figure:
    raise NotImplementedError


@brain_figure.register
def _matchboxes(brain: MenaceBrain) -> Figure:
    rules, boxes = court_rules(), brain.boxes
    figure = new_figure(10, 4.4, brain.title)
    panels = figure.subplots(1, len(rules.slopes), sharey=True)
    place_edges = np.arange(len(places()) + 1) * places().step - places().step / 2
    for slope, axes in zip(rules.slopes, panels, strict=True):
        own = [box for box in boxes if box.slope == slope]
        x_edges = [*(box.x.start for box in own), own[-1].x.stop]
        beads = np.ma.masked_equal([box.beads for box in own], 0)
        image = axes.pcolormesh(place_edges, x_edges, beads, vmin=0, vmax=most_beads())
        axes.set_title(slope_name(slope), fontsize=9.5)
        axes.set_xlabel("place for the bat", fontsize=9)
    panels[0].set_ylabel("x that the ball sets off from", fontsize=9)
    figure.colorbar(image, ax=panels, shrink=0.6, label="beads")
    figure.supxlabel(fill(f"{MENACE_CAPTION} White is a colour thrown out.", 130), fontsize=9)
    return figure


@brain_figure.register
def _boxes(brain: BoxesBrain) -> Figure:
    cut = bands()
    figure = new_figure(10, 10, brain.title)
    panels = figure.subplots(len(cut.slope), len(cut.wall), sharex=True, sharey=True)
    for (slope, wall), boxes in groupby(brain.boxes, lambda box: (box.slope, box.wall)):
        image = _draw_panel(panels[slope, wall], list(boxes))
    for axes, band in zip(panels[0], cut.wall, strict=True):
        axes.set_title(f"wall ahead: {band}", fontsize=9.5)
    for axes, slope in zip(panels[:, 0], cut.slope, strict=True):
        axes.set_ylabel(f"{slope_name(slope)}\npixels from the bat", fontsize=9)
    for axes in panels[-1]:
        axes.set_xlabel("pixels ahead of the bat", fontsize=9)
    scale = figure.colorbar(image, ax=panels, shrink=0.4, label="how its best move has gone")
    scale.set_ticks([0, 0.5, 1], labels=["missed", "even", "hit"])
    moves = ", ".join(f"{mark} {move}" for move, mark in MARKS.items())
    figure.supxlabel(
        fill(f"{BOXES_CAPTION} Its move: {moves}. Grey boxes are blank.", 130), fontsize=9
    )
    return figure


def _draw_panel(axes: Axes, boxes: Sequence[Box]) -> AxesImage:
    cut = bands()
    hopes = np.full((len(cut.depth), len(cut.side)), np.nan)
    for box in boxes:
        if not box.blank:
            hopes[box.depth, box.side] = box.hope
            colour = "white" if abs(box.hope - 0.5) > _DARK_BEYOND else "black"
            mark = axes.text(box.side, box.depth, MARKS[box.move], color=colour)
            mark.set(ha="center", va="center_baseline", in_layout=False)
    image = axes.imshow(hopes, cmap="RdBu", vmin=0, vmax=1)
    axes.set_facecolor("#d9d9d9")
    for axis, measure in (axes.xaxis, cut.side), (axes.yaxis, cut.depth):
        edges = {at - 0.5: str(band.low) for at, band in enumerate(measure) if band.low is not None}
        axis.set_ticks(list(edges), list(edges.values()), fontsize=7)
    return image
