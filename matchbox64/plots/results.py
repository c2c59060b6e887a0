"""What each result's `plot()` draws."""

import io
from collections.abc import Sequence
from functools import partial, singledispatch
from itertools import islice

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from learner.analysis import Analysis
from learner.brain import Brain
from learner.display import Displayable, Row
from learner.exact.boxes import boxes_in_use
from learner.exact.report import Evaluation
from learner.matches import Match
from learner.rally import RallyBrain, RallyEvaluation, RallyTraining, Sample
from learner.sweeps import Sweep
from learner.training import Training, TrainingResult
from matchbox64.plots import rally
from matchbox64.plots.brain import brain_figure
from matchbox64.plots.figure import COLOURS, literal, new_figure
from matchbox64.plots.sweep import sweep_figure
from matchbox64.plots.training import training_figure
from matchbox64.views.brain import USUAL_BOXES
from matchbox64_common.errors import InputError

_MOST_BARS = 100
_RESULTS = {"win": COLOURS[0], "draw": COLOURS[1], "loss": COLOURS[3]}


def plot(result: Displayable) -> Figure:
    if isinstance(result, TrainingResult) and not result.curve:
        raise InputError("this run kept no curve to plot; train with curve=True")
    figure = _figure(result)
    # Without this, a notebook shows a figure only once pyplot has drawn one.
    vars(figure)["_repr_png_"] = partial(_png, figure)
    return figure


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=90)
    return picture.getvalue()


@singledispatch
def _figure(result: Displayable) -> Figure:
    raise NotImplementedError


_figure.register(Sweep, sweep_figure)
_figure.register(Training, training_figure)
_figure.register(RallyTraining, rally.training_figure)
_figure.register(RallyBrain, rally.brain_figure)
_figure.register(RallyEvaluation, rally.evaluation_figure)
_figure.register(Sample, rally.sample_figure)


@_figure.register(Brain)
def _boxes(brain: Brain) -> Figure:
    return brain_figure(brain, list(islice(boxes_in_use(brain), USUAL_BOXES)))


@_figure.register(Evaluation)
def _odds(evaluation: Evaluation) -> Figure:
    return _shares("Exact odds", "{side}, {moves} moves, v {against}", list(evaluation))


@_figure.register(Match)
def _pairings(match: Match) -> Figure:
    rows = [{**row, "how": "exact" if row["exact"] else f"{row['games']:,} games"} for row in match]
    return _shares("The match", "{player}, {side}, v {opponent} ({how})", rows)


@_figure.register(Analysis)
def _values(analysis: Analysis) -> Figure:
    moves = analysis.moves[:_MOST_BARS]
    figure, axes = _bars("Each move's value", analysis.texts)
    colours = [COLOURS[2 if each.move == analysis.best_move else 0] for each in moves]
    bars = axes.barh(range(len(moves)), [float(each.value) for each in moves], color=colours)
    axes.bar_label(bars, [literal(each.label) for each in moves], padding=3)
    axes.set_xlabel(literal(analysis.scale), wrap=True)
    axes.margins(x=0.15)
    return figure


def _shares(title: str, label: str, rows: Sequence[Row]) -> Figure:
    figure, axes = _bars(title, [label.format_map(row) for row in rows])
    rows = rows[:_MOST_BARS]
    left = [0.0] * len(rows)
    for result, colour in _RESULTS.items():
        shares = [row[result] for row in rows]
        axes.barh(range(len(rows)), shares, left=left, color=colour, label=result)
        left = [edge + share for edge, share in zip(left, shares, strict=True)]
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter("{x:.0%}")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _bars(title: str, labels: Sequence[str]) -> tuple[Figure, Axes]:
    drawn = [literal(label) for label in labels[:_MOST_BARS]]
    part = f" (the first {len(drawn)} are drawn)" * (len(drawn) < len(labels))
    figure = new_figure(8, 1.4 + 0.3 * len(drawn), title + part)
    axes = figure.add_subplot(ylim=(len(drawn) - 0.5, -0.5))
    axes.set_yticks(range(len(drawn)), drawn)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
