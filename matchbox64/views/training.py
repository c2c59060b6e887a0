"""A training run in the terminal: the learning curve, and what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from learner.games.naming import game_title
from learner.games.rules import AnyGame
from learner.rally.training import RallyPoint
from learner.training import CurvePoint, Progress, Training
from learner.training.curve import BeadCount
from matchbox64.views.learning import (
    TAUGHT,
    as_side,
    as_sides,
    csv_text,
    odds_bar,
    odds_legend,
    percent,
    results,
)
from matchbox64_common.numbers import counted

_Point = TypeVar("_Point", bound=CurvePoint | RallyPoint)

_MOST_ROWS = 11
_BAR_WIDTH = 16
_PROGRESS_WIDTH = 20
_OPPONENTS = {
    "random": " against random play",
    "perfect": ", taught by perfect play",
    "self": " by self-play",
    "adversary": ", taught by the adversary",
    "michie": ", taught by perfect play and then by unsound openings",
}


def training_title(training: Training) -> str:
    brain = training.brain
    rival = brain.settings.rival
    opponent = f" against {rival}" if rival else _OPPONENTS[brain.settings.opponent]
    starts = " from random starts" if brain.settings.random_starts else ""
    place = ", on the 6502" if training.on == "6502" else ""
    return f"{brain.name} learning {game_title(brain.game)}{opponent}{starts}{place}"


def training_view(training: Training) -> RenderableType:
    parts: list[RenderableType] = [Text(training_title(training), "bold"), ""]
    if training.tally.games and training.curve:
        how = ", drawing beads" if training.brain.draws_by_chance else ""
        parts.append(Text.assemble(f"Its exact odds as it learned{how}:  ", odds_legend()))
        parts += ["", curve_view(training.brain.game, training.curve, training.lost_sides), ""]
    return Group(*parts, summary_table(_summary(training)))


def summary_table(rows: Iterable[tuple[str, Text]]) -> Table:
    summary = Table.grid(padding=(0, 2))
    summary.add_column(style="bold", no_wrap=True)
    for label, text in rows:
        summary.add_row(label, text)
    return summary


def progress_view(game: AnyGame, progress: Progress) -> RenderableType:
    curve = curve_view(game, progress.curve, progress.lost_sides)
    return Group(curve, "", progress_bar_line(progress, "game"))


def progress_bar_line(progress: Progress, unit: str) -> Text:
    line = Text(progress_line(progress, unit))
    if progress.limit:
        done = _PROGRESS_WIDTH * progress.tally.games // progress.limit
        line = Text.assemble(
            ("█" * done, "cyan"), ("·" * (_PROGRESS_WIDTH - done), "dim"), " ", line
        )
    return line


def progress_line(progress: Progress, unit: str) -> str:
    goal = f" of {progress.limit:,}" if progress.limit else ""
    return f"{progress.tally.games:,}{goal} {unit}s played"


def curve_view(game: AnyGame, curve: Sequence[CurvePoint], lost_sides: Sequence[int]) -> Table:
    """Both sides against random play; or, if only one side matters, that against perfect too."""
    sides = curve[0].sides_that_matter(lost_sides)
    opponents = ["random"] if len(sides) == 2 else ["random", "perfect"]
    panels = [(side, opponent) for side in sides for opponent in opponents]
    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1), header_style="dim")
    table.add_column("games", justify="right", no_wrap=True, min_width=7)
    for side, opponent in panels:
        table.add_column(f"  {as_side(game, side)}\n  against {opponent}", no_wrap=True)
        for result in ("win", "loss"):
            table.add_column(result, justify="right", no_wrap=True, min_width=6)
    for point in rows_to_show(curve):
        cells: list[Text | str] = [f"{point.games:,}"]
        for side, opponent in panels:
            odds = getattr(point.odds[side], opponent)
            bar = Text.assemble("  ", odds_bar(odds, _BAR_WIDTH))
            cells += [bar, percent(odds.win), percent(odds.loss)]
        table.add_row(*cells)
    return table


def curve_csv(curve: Sequence[CurvePoint | RallyPoint]) -> str:
    rows = (point.as_json().items() for point in curve)
    return csv_text([{name: round(value, 12) for name, value in row} for row in rows])


def rows_to_show(curve: Sequence[_Point], most: int = _MOST_ROWS) -> Sequence[_Point]:
    """The first and last points, and between them the latest at round numbers of games."""
    if len(curve) <= most:
        return curve
    leading_digits = ("1",) if curve[-1].games > 200_000 else ("1", "2", "5")
    between = [point for point in curve[1:-1] if str(point.games).rstrip("0") in leading_digits]
    return [curve[0], *between[2 - most :], curve[-1]]


def _summary(training: Training) -> Iterator[tuple[str, Text]]:
    brain = training.brain
    yield "Played", Text(_played(training))
    yield "Result", _verdict(training)
    if training.dead_sides:
        sides = as_sides(brain.game, training.dead_sides)
        when = _when(training.bead_graph, lambda point: not point.beads)
        yield "Died", Text(f"out of beads for its first move {sides}{when}", "bold red")
    if training.halvings:
        when = _when(training.bead_graph, lambda point: point.halvings > 0)
        times = "once" if training.halvings == 1 else f"{training.halvings:,} times"
        first = ", first" * bool(when and training.halvings > 1)
        yield "Halved", Text(f"a box, to keep its counts in bytes: {times}{first}{when}")
    if brain.taught:
        yield "Taught", Text(TAUGHT)
    if training.cycles and training.tally.games:
        each = round(training.cycles / training.tally.games)
        yield "6502", Text(f"{training.cycles:,} cycles, {each:,} a game")
    if parameters := brain.settings.parameters:
        yield "With", Text(", ".join(f"{name} {value:g}" for name, value in parameters))
    if training.bytes_needed is None:
        yield "Memory", Text("it runs only on the host, so no budget holds it")
        return
    # The deepest stack on any path, which the run that `memory` measures may not reach.
    memory = f"at most {training.bytes_needed:,} of {training.budget:,} bytes on a C64"
    if brain.bytes_needed is None:
        memory = f"about {training.bytes_needed:,} of {training.budget:,} bytes with 6502 rules"
    yield "Memory", Text(f"{memory}, of which the brain is {len(brain.table):,}")


def _when(graph: Sequence[BeadCount], happened: Callable[[BeadCount], bool]) -> str:
    """As closely as the graph can tell, since a long run's has gaps."""
    if graph and happened(graph[0]):
        return " before this run"
    for before, point in pairwise(graph):
        if happened(point):
            return f" {'in' if point.games == before.games + 1 else 'by'} game {point.games:,}"
    return ""


def _played(training: Training) -> str:
    tally, brain = training.tally, training.brain
    in_all = f" ({brain.games:,} in all)" if brain.games != tally.games else ""
    whose = " by the first player" if brain.settings.opponent == "self" else ""
    return f"{counted(tally.games, 'game')}{in_all}: {results(tally)}{whose}"


def _verdict(training: Training) -> Text:
    game, settings = training.brain.game, training.brain.settings
    unbeatable = "its best moves are unbeatable" if training.brain.draws_by_chance else "unbeatable"
    if settings.own:
        unbeatable = "its brain is unbeatable"
    verdicts = []
    if training.unbeatable:
        where = as_sides(game, training.unbeatable_sides)
        if settings.random_starts:
            where = "from every position that is not already lost"
        when = f" after {counted(after, 'game')}" if (after := training.unbeatable_after) else ""
        verdicts.append(Text(f"{unbeatable} {where}{when}", "bold green"))
    elif settings.random_starts:
        verdicts.append(Text("it still goes wrong in some positions"))
    else:
        if training.unbeatable_sides:
            safe = as_sides(game, training.unbeatable_sides)
            verdicts.append(Text(f"{unbeatable} {safe}", "green"))
        decided = training.unbeatable_sides + training.lost_sides
        if weak := [side for side in settings.sides if side not in decided]:
            verdicts.append(Text(f"it can still be beaten {as_sides(game, weak)}"))
    if training.settled:
        verdicts.append(Text("settled: more such games would teach it nothing"))
    if training.lost_sides and not settings.random_starts:
        verdicts.append(Text(f"{as_sides(game, training.lost_sides)} even perfect play loses"))
    return Text("\n").join(verdicts)
