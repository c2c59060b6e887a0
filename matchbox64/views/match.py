"""A match in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from learner.games.written import AnyWrittenGame
from learner.matches import Match, Pairing, Results
from matchbox64.views.learning import percent
from matchbox64.views.tables import plain_table
from matchbox64.views.text import printable
from matchbox64_common.numbers import counted


def match_view(game: AnyWrittenGame, match: Match) -> RenderableType:
    parts: list[RenderableType] = [Text(game.title, style="bold")]
    if any(pairing.exact for pairing in match.pairings):
        parts += ["", "Exact odds, over every possible game:", _exact_table(game, match)]
    if played := [pairing for pairing in match.pairings if pairing.played]:
        heading = f"Played, {counted(played[0].total.games, 'game')} a pair:"
        parts += ["", heading, _played_table(game, played)]
    if opening := max(pairing.opening for pairing in match.pairings):
        which = "Games" if all(pairing.opening for pairing in played) else "Some pairs' games"
        parts.append(Text(f"{which} open with {counted(opening, 'random move')}.", style="dim"))
    standings = plain_table(["", "player"], ["score"])
    scores = {name: percent(score, places=2) for name, score in match.standings}
    for name, score in scores.items():
        place = list(scores.values()).index(score) + 1
        standings.add_row(str(place), printable(name), score)
    return Group(*parts, "", "Standings, where a win is 100% and a draw 50%:", standings)


def _exact_table(game: AnyWrittenGame, match: Match) -> Table:
    table = _pairs_table("wins", "draws", "loses")
    for pairing in match.pairings:
        for names, (side, odds) in zip(_names(pairing), pairing.exact.items(), strict=False):
            table.add_row(*names, game.sides[side], *(percent(each, places=2) for each in odds))
    return table


def _played_table(game: AnyWrittenGame, pairings: list[Pairing]) -> Table:
    table = _pairs_table("won", "drawn", "lost", "score", "95% interval")
    for pairing in pairings:
        rows = {game.sides[side]: results for side, results in pairing.played.items()}
        if len(rows) > 1:
            rows["both"] = pairing.total
        for names, (side, results) in zip(_names(pairing), rows.items(), strict=False):
            table.add_row(*names, side, *_figures(results))
    return table


def _figures(results: Results) -> list[str]:
    low, high = results.interval
    counts = [f"{count:,}" for count in results]
    return [*counts, f"{results.score:.1%}", f"{100 * low:.1f}-{high:.1%}"]


def _names(pairing: Pairing) -> Iterator[tuple[str, str]]:
    """The names for a pairing's first row, and blanks for the rest."""
    yield printable(pairing.player), printable(pairing.opponent)
    while True:
        yield "", ""


def _pairs_table(*figures: str) -> Table:
    table = plain_table(["player", "against", "as"], figures)
    table.columns[2].no_wrap = True
    return table
