"""Words and marks that the views of training, evaluation and brains share."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rich.text import Text

from learner.brain import Brain
from learner.display import plain
from learner.games.grid import Grid
from learner.games.naming import game_title
from learner.games.rules import AnyGame
from learner.games.written import SIDE_STYLES, AnyWrittenGame
from learner.learners import SIDES, Tally
from matchbox64_common.numbers import counted

TAUGHT = "it has learned from an opponent who knows the solved game"

_RESULTS = (("win", "█", "green"), ("draw", "▒", "yellow"), ("loss", "░", "red"))


def results(tally: Tally) -> str:
    return f"{tally.wins:,} won, {tally.draws:,} drawn, {tally.losses:,} lost"


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Never rounded to 0% or 100% unless it is that: exactly, or as near as floats can add up."""
    if chance <= 0 or chance >= (1 if isinstance(chance, Fraction) else 1 - 1e-12):
        return f"{float(chance):.0%}"
    step = 0.01 / 10**places
    if chance < step / 2:
        return f"<{step:.{places}%}"
    if chance >= 1 - step / 2:
        return f">{1 - step:.{places}%}"
    return f"{float(chance):.{places}%}"


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list({name: None for row in rows for name in row}), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def move_json(move: object) -> object:
    """A user's game may have moves that JSON has no form for, and those are given as text."""
    if isinstance(move, tuple | list):
        return [move_json(part) for part in move]
    return plain(move)


def as_side(game: AnyGame, side: int) -> str:
    """Such as "as X", or "moving first" in a game whose sides have no other names."""
    name = getattr(game, "sides", SIDES)[side]
    return f"moving {name}" if name in SIDES else f"as {name}"


def as_sides(game: AnyGame, sides: Iterable[int]) -> str:
    return " and ".join(as_side(game, side) for side in sides)


def brain_title(brain: Brain) -> str:
    taught = ", taught" if brain.taught else ""
    return f"{brain.name} at {game_title(brain.game)} after {counted(brain.games, 'game')}{taught}"


def death_notes(name: str, player: object) -> list[str]:
    """A line if this is a brain that has died, since its results alone look like bad play."""
    if not isinstance(player, Brain) or not (dead := player.dead_sides):
        return []
    return [
        f"Note: {name} has died: it is out of beads for its first move "
        f"{as_sides(player.game, dead)}, so there it resigns every game."
    ]


def odds_bar(odds: Sequence[float], width: int) -> Text:
    """Wins, draws and losses as shares of one bar."""
    win, _, loss = odds
    wins = round(win * width)
    losses = min(round(loss * width), width - wins)
    cells = (wins, width - wins - losses, losses)
    parts = zip(_RESULTS, cells, strict=True)
    return Text.assemble(*((mark * count, style) for (_, mark, style), count in parts))


def odds_legend() -> Text:
    return Text("  ").join(
        Text.assemble((mark, style), f" {name}") for name, mark, style in _RESULTS
    )


def small_grid(game: AnyWrittenGame, position: Any) -> Grid | None:
    grid = game.grid(position)
    return grid if grid and grid.is_small_board else None


def small_board(grid: Grid, *, named: bool = False, changed: Sequence[int] = ()) -> list[Text]:
    """A line for each row. If `named`, an empty cell shows its name where that is one character."""
    cells = [
        Text(piece.letter, SIDE_STYLES[piece.side] + " underline" * (at in changed))
        if piece
        else Text(name if named and len(name) == 1 else "·", "dim")
        for at, (name, piece) in enumerate(zip(grid.names, grid.pieces, strict=True))
    ]
    return [Text(" ").join(cells[at] for at in row) for row in grid.rows]
