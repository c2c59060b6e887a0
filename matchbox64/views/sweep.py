"""A sweep as a table, and as CSV."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text

from learner.games.naming import game_title
from learner.sweeps import Cell, Spread, Sweep
from matchbox64.views.learning import TAUGHT, csv_text, percent
from matchbox64.views.tables import plain_table
from matchbox64.views.text import spreadsheet_text
from matchbox64_common.numbers import counted


def sweep_title(sweep: Sweep) -> str:
    seeds = counted(len(sweep.cells[0].runs), "seed")
    shared = f"{_pairing(sweep.cells[0])}, " if _share_pairing(sweep) else ""
    return f"{game_title(sweep.game)}: {shared}{counted(len(sweep.cells), 'setting')} x {seeds}"


def cell_label(sweep: Sweep, cell: Cell) -> str:
    """What tells this cell from the others."""
    words = [] if _share_pairing(sweep) else [_pairing(cell)]
    for name in sweep.varied:
        value = cell.settings.get(name)
        if name not in ("learner", "opponent") and value is not None and value is not False:
            words.append(name.replace("_", " ") if value is True else f"{name} {_written(value)}")
    return ", ".join(words)


def _pairing(cell: Cell) -> str:
    return f"{cell.settings['learner']} v {cell.settings['opponent']}{'*' * cell.taught}"


def _share_pairing(sweep: Sweep) -> bool:
    return len(sweep.cells) > 1 and not {"learner", "opponent"} & set(sweep.varied)


def sweep_view(sweep: Sweep) -> RenderableType:
    to_goal = sweep.cells[0].settings["until_unbeatable"]
    deaths = any(run.died is not False for cell in sweep.cells for run in cell.runs)
    figures = ["unbeatable", "after games" if to_goal else "games", "wins", "loses"]
    table = plain_table(["setting"], figures + ["died"] * deaths)
    for cell in sweep.cells:
        table.add_row(
            cell_label(sweep, cell),
            f"{cell.unbeatable:,} of {len(cell.runs):,}",
            _spread(cell.spread("unbeatable_after" if to_goal else "games"), "{:,.0f}".format),
            _spread(cell.spread("win_chance"), percent),
            _spread(cell.spread("loss_chance"), percent),
            *[_deaths(cell)] * deaths,
        )
    notes = [
        "Each figure is the median over the seeds, with the range under it.",
        "Wins and loses: exact odds against random at the end.",
    ]
    notes += {
        f"{cell.settings['learner'].upper()}'s odds are for drawing beads; "
        "unbeatable is for its best moves."
        for cell in sweep.cells
        if cell.draws_by_chance
    }
    if deaths:
        notes.append("Died: out of beads for its first move, so that it resigns every game.")
    if any(cell.taught for cell in sweep.cells):
        notes.append(f"* Taught: {TAUGHT}.")
    return Group(Text(sweep_title(sweep), "bold"), "", table, "", Text("\n".join(notes), "dim"))


def _deaths(cell: Cell) -> str:
    known = len(cell.values("died"))
    return f"{cell.died:,} of {known:,}" if known else "-"


def sweep_csv(sweep: Sweep) -> str:
    """A row for each run. Lists are split by spaces, since 4,3,2,1 could be read as one number."""
    return csv_text(
        [
            {name: spreadsheet_text(v) if isinstance(v, str) else v for name, v in row.items()}
            for row in sweep
        ]
    )


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return f"{value:,}" if isinstance(value, int) else str(value)


def _spread(spread: Spread | None, write: Callable[[float], str]) -> Text:
    if spread is None:
        return Text("-")
    least, median, most = map(write, spread)
    if least == most:
        return Text(median)
    return Text.assemble(median, (f"\n{least.removesuffix('%')}-{most}", "dim"))
