"""A sweep as a picture: how fast each setting learns, and how much its seeds differ."""

from bisect import bisect_right

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from learner.sweeps import Cell, Run, Sweep
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.views.sweep import cell_label, sweep_title

MOST_SETTINGS_DRAWN = 32

_WIDEST_LINEAR_RATIO = 30
_DRAWING, _GREEDY = "drawing beads", "best moves"
_UNLIKE = "Drawing beads loses more than best moves would"
_DASHES = ("-", "--", ":", "-.")


def sweep_figure(sweep: Sweep) -> Figure:
    cells = sweep.cells[:MOST_SETTINGS_DRAWN]
    ways = [_DRAWING if cell.draws_by_chance else _GREEDY for cell in cells]
    mixed = len(set(ways)) > 1
    labels = [
        literal(cell_label(sweep, cell)) + f", {way}" * mixed
        for cell, way in zip(cells, ways, strict=True)
    ]
    rows_height = 0.9 + 0.35 * len(cells)
    legend_height = 0.12 * len(cells)
    part = f" (the first {len(cells)} are drawn)" * (len(cells) < len(sweep.cells))
    taught = "; * taught" * any(cell.taught for cell in cells)
    figure = new_figure(9, 4.2 + rows_height + legend_height, sweep_title(sweep) + part + taught)
    layout = figure.add_gridspec(2, 1, height_ratios=[3.8 + legend_height, rows_height])
    upper, lower = figure.add_subfigure(layout[0]), figure.add_subfigure(layout[1])
    curves, seeds = upper.add_subplot(), lower.add_subplot()
    to_goal = cells[0].settings["until_unbeatable"]
    for row, (cell, label) in enumerate(zip(cells, labels, strict=True)):
        colour = COLOURS[row % len(COLOURS)]
        _draw_curve(curves, cell, label, colour, _DASHES[row // len(COLOURS)])
        _draw_seeds(
            seeds, row, cell.values("unbeatable_after" if to_goal else "loss_chance"), colour
        )

    curves.set_xscale("symlog", linthresh=10, linscale=0.5)
    curves.set(xlabel="games", ylabel="chance to lose to random", xlim=0, ylim=0)
    how = _UNLIKE if mixed else ways[0].capitalize()
    curves.set_title(f"{how}. The median, and the middle 80% of the seeds", fontsize=10)
    curves.xaxis.set_major_formatter("{x:,.0f}")
    curves.yaxis.set_major_formatter(_percent)
    upper.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    if to_goal:
        labels = [  # without the way that it moves, since every proof is of best moves
            f"{literal(cell_label(sweep, cell))} ({cell.unbeatable} of {len(cell.runs)})"
            for cell in cells
        ]
        counts = [count for cell in cells for count in cell.values("unbeatable_after")]
        if counts and max(counts) > _WIDEST_LINEAR_RATIO * min(counts):
            seeds.set_xscale("symlog", linthresh=1)
    seeds.set_yticks(range(len(cells)), labels, fontsize=9)
    seeds.set_ylim(len(cells) - 0.5, -0.5)
    goal = "games to unbeatable" + ", for best moves" * (_DRAWING in ways)
    seeds.set_xlabel(goal if to_goal else "chance to lose to random at the end")
    seeds.xaxis.set_major_formatter("{x:,.0f}" if to_goal else _percent)
    seeds.set_title("A dot for each seed, and a bar at the median", fontsize=10)
    for axes in (curves, seeds):
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _percent(chance: float, _: object) -> str:
    return f"{100 * chance:.4g}%"


def _draw_curve(axes: Axes, cell: Cell, label: str, colour: str, dashes: str) -> None:
    shared = {point.games for run in cell.runs for point in run.curve[:-1]}
    games = sorted(shared | {max(run.games for run in cell.runs)})
    losses = [_losses(run, games) for run in cell.runs]
    low, middle, high = np.percentile(losses, [10, 50, 90], axis=0)
    axes.fill_between(games, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.plot(games, middle, dashes, color=colour, linewidth=2, label=label)


def _losses(run: Run, games: list[int]) -> list[float]:
    """A run that ended early keeps the odds that it ended with."""
    measured = [point.games for point in run.curve]
    return [run.curve[bisect_right(measured, count) - 1].loss for count in games]


def _draw_seeds(axes: Axes, row: int, values: list[float], colour: str) -> None:
    if values:
        heights = row + np.linspace(-0.22, 0.22, len(values) + 2)[1:-1]
        axes.scatter(values, heights, s=14, color=colour, alpha=0.7, linewidths=0)
        axes.vlines(np.median(values), row - 0.35, row + 0.35, color="black", linewidth=1.5)
