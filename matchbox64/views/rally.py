"""Rally in the terminal: a training run, a verdict, and a sample of serves."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from learner.rally import RallyBrain, RallyEvaluation, RallyTraining, Sample
from learner.rally.evaluation import shot_count
from learner.rally.training import SAMPLE_SERVES, RallyPoint
from learner.training import Progress
from matchbox64.views.learning import odds_bar, percent
from matchbox64.views.tables import plain_table
from matchbox64.views.training import progress_bar_line, rows_to_show, summary_table
from matchbox64_common.numbers import counted

_BAR_WIDTH = 32
_PROVED = "unbeatable: whichever beads it draws, it cannot miss"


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


def evaluation_view(brain: RallyBrain, evaluation: RallyEvaluation) -> RenderableType:
    rows = [("Returns", Text(shots_returned(evaluation.missed)))]
    if evaluation.unbeatable:
        rows.append(("Proved", Text(_PROVED)))
    columns = ["won", "lost", "unfinished", "points"]
    table = plain_table(["against"], columns, padding=(0, 0, 0, 2))
    for each in evaluation.matches:
        points = f"{each.points_won:,}-{each.points_lost:,}"
        table.add_row(each.opponent, f"{each.won}", f"{each.lost}", f"{each.unfinished}", points)
    heading = f"Matches, a sample from seed {evaluation.seed}, with nothing learned:"
    return Group(Text(brain.title, "bold"), "", summary_table(rows), "", heading, "", table)


def shots_returned(missed: Fraction) -> str:
    """The share is rounded down, so that only a table that misses none is given 100%."""
    shots = shot_count()
    if not missed:
        return f"all {shots:,} shots"
    share = math.floor(10_000 * (1 - missed / shots)) / 100
    tenths = math.ceil(10 * missed) / 10
    misses = f"{missed.numerator:,}" if missed.denominator == 1 else f"{tenths:,.1f} on average"
    return f"{share:.2f}% of all {shots:,} shots, missing {misses}"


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
    yield "Result", Text(f"returns {shots_returned(brain.shots_missed())}")
    if training.unbeatable:
        yield "Proved", Text(_PROVED)
    if tally.games:
        each = round(training.cycles / tally.games)
        time = f"{training.c64_seconds:,.{int(training.c64_seconds < 10)}f} s on a PAL C64"
        yield "6502", Text(f"{training.cycles:,} cycles, {each:,} a serve: {time}, screen off")
    memory = f"{training.bytes_needed:,} of {training.budget:,} bytes on a C64"
    yield "Memory", Text(f"{memory}, of which the brain is {len(brain.table):,}")
