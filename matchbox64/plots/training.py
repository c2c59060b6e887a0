"""A training run as a picture: exact odds against games, and Michie's bead graph."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from learner.learner import SOUND_GAMES
from learner.training import CurvePoint, SideOdds, Training
from learner.training.curve import MICHIES_TOURNAMENT
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.views.learning import as_side, percent
from matchbox64.views.training import training_title
from matchbox64_common.numbers import counted

_MOST_GAMES_ON_A_PLAIN_AXIS = 200
_RESULTS = (("win", COLOURS[0], "-"), ("draw", COLOURS[1], "--"), ("loss", COLOURS[3], ":"))


def training_figure(training: Training) -> Figure:
    brain = training.brain
    sides = training.curve[0].sides_that_matter(training.lost_sides)
    layout = [[f"{side} {opponent}" for opponent in SideOdds._fields] for side in sides]
    if brain.kind.has_beads:
        layout.append(["beads"] * len(SideOdds._fields))
    figure = new_figure(9, 0.9 + 2.5 * len(layout), fill(training_title(training), 80))
    axes = figure.subplot_mosaic(layout)  # type: ignore[arg-type]
    how = ", drawing beads" if brain.draws_by_chance else " play"
    for side in sides:
        for opponent in SideOdds._fields:
            panel = axes[f"{side} {opponent}"]
            _draw_odds(panel, training.curve, side, opponent)
            _mark_unbeatable(panel, training.unbeatable_after)
            dress(panel, f"Exact odds {as_side(brain.game, side)} against {opponent}{how}")
    if "beads" in axes:
        _draw_beads(axes["beads"], training)
    handles, labels = next(iter(axes.values())).get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=4, frameon=False)
    return figure


def _draw_odds(axes: Axes, curve: Sequence[CurvePoint], side: int, opponent: str) -> None:
    games = [point.games for point in curve]
    for result, colour, dashes in _RESULTS:
        chances = [getattr(getattr(point.odds[side], opponent), result) for point in curve]
        axes.plot(games, chances, dashes, color=colour, linewidth=2, label=result)
    final = getattr(curve[-1].odds[side], opponent)
    heights = _spread(final, gap=0.08)
    for (_, colour, _), chance, height in zip(_RESULTS, final, heights, strict=True):
        place = axes.get_yaxis_transform()
        axes.text(1.02, height, percent(chance), color=colour, va="center", transform=place)
    scale_games(axes, games[-1])


def scale_games(axes: Axes, games: int) -> None:
    """Axes for a chance against so many games."""
    if games > _MOST_GAMES_ON_A_PLAIN_AXIS:
        axes.set_xscale("symlog", linthresh=10, linscale=0.5)
    else:
        axes.locator_params(axis="x", integer=True)
    axes.set(xlim=(0, max(games, 1)), ylim=(-0.04, 1.04))
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.xaxis.set_major_formatter(lambda games, _: _short(games))


def _mark_unbeatable(axes: Axes, games: int | None) -> None:
    if games:
        label = f"best moves unbeatable after {counted(games, 'game')}"
        axes.axvline(
            games, color=COLOURS[2], linewidth=1.2, linestyle="-.", label=label, clip_on=False
        )


def _draw_beads(axes: Axes, training: Training) -> None:
    """Game by game, for as long as Michie's tournament."""
    graph, settings = training.bead_graph[: MICHIES_TOURNAMENT + 1], training.brain.settings
    games, beads = [point.games for point in graph], [point.beads for point in graph]
    axes.plot(games, beads, ".", color=COLOURS[7], markersize=3, clip_on=False)
    halved = [point for before, point in pairwise(graph) if point.halvings > before.halvings]
    if halved:
        places = zip(*((point.games, point.beads) for point in halved), strict=True)
        axes.plot(*places, "v", color=COLOURS[1], label="a box was halved")
    if (died := training.died_after) is not None and died <= games[-1]:
        axes.plot(died, 0, "X", color=COLOURS[3], label=f"died in game {died}", clip_on=False)
    turn = SOUND_GAMES - (training.brain.games - training.tally.games)
    if settings.opponent == "michie" and 0 < turn < games[-1]:
        axes.axvline(turn, color=COLOURS[4], linewidth=1, label="the opponent turns unsound")
    if axes.get_legend_handles_labels()[0]:
        axes.legend(frameon=False, fontsize=8)
    axes.set(xlim=(0, max(games[-1], 1)), ylim=(0, None), ylabel="beads for its first move")
    axes.locator_params(integer=True)
    dress(axes, "Michie's bead graph: win {:+}, draw {:+}, loss {:+}".format(*settings.rewards))


def dress(axes: Axes, title: str) -> None:
    axes.set_title(literal(title), loc="left", fontsize=9.5)
    axes.set_xlabel("games")
    axes.grid(color="#e6e6e6")
    axes.spines[["top", "right"]].set_visible(False)


def _spread(heights: Sequence[float], gap: float) -> list[float]:
    """The same heights, pushed up as far as keeps their labels apart."""
    spread, floor = list(heights), 0.0
    for index in sorted(range(len(heights)), key=heights.__getitem__):
        spread[index] = max(heights[index], floor)
        floor = spread[index] + gap
    return spread


def _short(number: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(number) >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"
