"""Rally in the terminal: a training run, a sample of serves, and the boxes."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from learner.rally import RallyBrain, RallyTraining, Sample
from learner.rally.boxes import Band, Box, bands
from learner.rally.training import SAMPLE_SERVES, RallyPoint
from learner.training import Progress
from matchbox64.views.learning import odds_bar, percent
from matchbox64.views.tables import plain_table
from matchbox64.views.training import progress_bar_line, rows_to_show, summary_table
from matchbox64_common.numbers import counted

MARKS = {"ahead": "→", "back": "←", "stay": "○"}
CAPTION = (
    "The ball is drawn heading right; one that is heading left is seen in a mirror. In each panel "
    "the bat is at the top, in the middle, and a box is where the ball is."
)

_BLANK = "·"
_BAR_WIDTH = 32
_HOPES = ((0.75, "green", "mostly hit"), (0.5, "yellow", "mixed"), (0.0, "red", "mostly missed"))


def training_title(training: RallyTraining) -> str:
    return f"{training.brain.name} learning {training.brain.game.name}, on the 6502"


def training_view(training: RallyTraining) -> RenderableType:
    parts: list[RenderableType] = [Text(training_title(training), "bold"), ""]
    if training.tally.games and training.curve:
        parts += [f"Samples as it learned, of {SAMPLE_SERVES:,} fresh serves each:", ""]
        parts += [_curve_view(training.curve), ""]
    return Group(*parts, summary_table(_summary(training)))


def progress_view(progress: Progress) -> RenderableType:
    return Group(_curve_view(progress.curve), "", progress_bar_line(progress, "serve"))


def sample_view(brain: RallyBrain, sample: Sample) -> RenderableType:
    rows = [
        ("Served", Text(f"{counted(sample.games, 'fresh serve')}, from seed {sample.seed}")),
        ("Returned", Text(f"{sample.wins:,}: {rate_with_interval(sample)}")),
        ("", _bar(sample)),
    ]
    caveat = (
        "This is a sample, and no proof: other serves give another figure. "
        "The interval is Wilson's, and more --games narrow it."
    )
    return Group(Text(brain.title, "bold"), "", summary_table(rows), "", caveat)


def rate_with_interval(sample: Sample) -> str:
    return f"{percent(sample.rate, _places(sample))} (95% interval {_interval(sample)})"


def _places(sample: Sample) -> int:
    return 1 if sample.games < 10_000 else 2


def _interval(sample: Sample) -> str:
    """Rounded outward, so that it claims no more than was found."""
    places, (low, high) = _places(sample), sample.interval
    steps = 100 * 10**places
    ends = math.floor(low * steps) / steps, math.ceil(high * steps) / steps
    return " to ".join(percent(end, places) for end in ends)


def _bar(sample: Sample) -> Text:
    return odds_bar((sample.rate, 0, 1 - sample.rate), _BAR_WIDTH)


def _curve_view(curve: Sequence[RallyPoint]) -> Table:
    table = plain_table([], ["serves", "", "returned", "95% interval"], padding=(0, 0, 0, 2))
    for point in rows_to_show(curve):
        sample = point.sample
        table.add_row(f"{point.games:,}", _bar(sample), percent(sample.rate), _interval(sample))
    return table


def _summary(training: RallyTraining) -> Iterator[tuple[str, Text]]:
    brain, tally = training.brain, training.tally
    in_all = f" ({brain.games:,} in all)" if brain.games != tally.games else ""
    results = f"{tally.wins:,} returned, {tally.losses:,} missed"
    yield "Played", Text(f"{counted(tally.games, 'serve')}{in_all}: {results}")
    if training.curve:
        rate = rate_with_interval(training.curve[-1].sample)
        yield "Result", Text(f"returns {rate}: a sample, no proof")
    if tally.games:
        each = round(training.cycles / tally.games)
        time = f"{training.c64_seconds:,.{int(training.c64_seconds < 10)}f} s on a PAL C64"
        yield "6502", Text(f"{training.cycles:,} cycles, {each:,} a serve: {time}, screen off")
    memory = f"{training.bytes_needed:,} of {training.budget:,} bytes on a C64"
    yield "Memory", Text(f"{memory}, of which the brain is {len(brain.table):,}")


def brain_view(brain: RallyBrain) -> RenderableType:
    """A panel for each slope and wall, in which depth goes down and side goes across."""
    boxes, cut = brain.boxes, bands()
    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1), header_style="dim")
    table.add_column("wall ahead", no_wrap=True, style="dim")
    for wall in cut.wall:
        table.add_column(f" {wall}", no_wrap=True)
    for slope, shelf in groupby(boxes, lambda box: box.slope):
        panels = (_panel(list(panel)) for _, panel in groupby(shelf, lambda box: box.wall))
        table.add_row(slope_name(slope).replace(", ", "\n"), *panels)
        table.add_row()
    moves = "   ".join(f"{mark} {move}" for move, mark in MARKS.items())
    hopes = (Text(f"   {words}", colour) for _, colour, words in _HOPES)
    used = sum(not box.blank for box in boxes)
    footer = (
        f"Rows begin {_edges(cut.depth)} pixels from the bat.\n"
        f"Columns meet {_edges(cut.side)} pixels ahead of its middle.\n"
        f"It has used {used:,} of its {len(boxes):,} boxes, in {len(brain.table):,} bytes."
    )
    legend = Text.assemble(f"{moves}   {_BLANK} blank", *hopes)
    return Group(Text(brain.title, "bold"), CAPTION, legend, "", table, Text(footer, "dim"))


def slope_name(slope: int) -> str:
    slopes = bands().slope
    return f"slope {slope}" + {slopes[0]: ", straightest", slopes[-1]: ", widest"}.get(slope, "")


def _edges(cut: Sequence[Band]) -> str:
    return ", ".join(str(band.low) for band in cut if band.low is not None)


def _panel(boxes: Sequence[Box]) -> Text:
    rows = groupby(boxes, lambda box: box.depth)
    return Text("\n").join(Text.assemble(*map(_mark, row)) for _, row in rows)


def _mark(box: Box) -> tuple[str, str]:
    if box.blank:
        return f" {_BLANK}", "dim"
    return f" {MARKS[box.move]}", next(colour for least, colour, _ in _HOPES if box.hope >= least)
