"""A player's exact odds in the terminal, with the proof or the line that beats it."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from learner.exact.lines import Line
from learner.exact.report import Accuracy, Evaluation, Prospects, SideEvaluation
from learner.games.written import AnyWrittenGame
from matchbox64.views.learning import (
    as_side,
    move_json,
    odds_bar,
    odds_legend,
    percent,
    small_board,
    small_grid,
)

_BAR_WIDTH = 16
_LARGEST_DENOMINATOR_SHOWN = 99_999


def evaluation_view(
    game: AnyWrittenGame, evaluation: Evaluation, accuracy: Accuracy | None = None
) -> RenderableType:
    sides = evaluation.sides
    parts: list[RenderableType] = [Text.assemble("Exact odds:  ", odds_legend()), ""]
    drawing = {each.side: each.drawing for each in sides if each.drawing}
    heading = "Its best moves" if drawing else ""
    parts += [_odds_table(game, heading, {each.side: each.best for each in sides}), ""]
    if drawing:
        parts += [_odds_table(game, "Drawing its moves", drawing), ""]
    for side in sides:
        parts += _verdict(game, side)
    if accuracy:
        right, positions = accuracy
        share = "all" if right == positions else f"{right:,} of the"
        parts.append(f"Its best move is right in {share} {positions:,} positions that have a move.")
    return Group(*parts)


def _odds_table(game: AnyWrittenGame, heading: str, records: dict[int, Prospects]) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1), header_style="dim")
    table.add_column(Text(heading, "bold not dim"), no_wrap=True, min_width=24)
    table.add_column(no_wrap=True)
    for result in ("win", "draw", "loss"):
        table.add_column(result, justify="right", no_wrap=True, min_width=6)
    table.add_column(no_wrap=True, style="dim")
    for side, record in records.items():
        for opponent, odds in zip(("random", "perfect"), record, strict=True):
            chances = [float(chance) for chance in odds]
            table.add_row(
                f"{as_side(game, side)} v {opponent}",
                odds_bar(chances, _BAR_WIDTH),
                *map(percent, odds),
                f"wins {odds.win}"
                if 1 < odds.win.denominator <= _LARGEST_DENOMINATOR_SHOWN
                else "",
            )
    return table


def _verdict(game: AnyWrittenGame, side: SideEvaluation) -> Iterator[RenderableType]:
    where = as_side(game, side.side)
    if side.value < 0:
        yield f"Lost from the start {where}: perfect play beats anyone."
    elif (line := side.beaten_by) is None:
        proof = "it wins every line" if side.best.against_perfect.win == 1 else "it loses no line"
        yield Text.assemble(
            (f"Unbeatable {where}", "bold green"), f": {proof}, whatever is played."
        )
    else:
        yield Text.assemble((f"Beaten {where}", "bold red"), " by this line; ? marks its mistake.")
        yield Padding(_line_view(game, line), (1, 0, 1, 2), expand=False)


def _line_view(game: AnyWrittenGame, line: Line) -> RenderableType:
    """A strip of small boards, or else a list of moves."""
    steps: list[RenderableType] = []
    for index, move in enumerate(line.moves):
        before, after = line.positions[index : index + 2]
        words = game.format_move(before, move)
        mark, style = ("?", "bold red") if index == line.mistake else ("", "")
        if grid := small_grid(game, after):
            changed = game.move_cells(before, move).changed
            caption = Text(f"{words:^5}".rstrip() + mark, style)
            steps.append(Text("\n").join([*small_board(grid, changed=changed), caption]))
        else:
            steps.append(Text(f"{index + 1:>2}. {words}{mark}", style))
    if line.resigned:
        blamed = line.mistake == len(line.moves)
        steps.append(Text("resigns" + "?" * blamed, "bold red" * blamed))
    return Columns(steps, padding=(0, 3))


def side_json(game: AnyWrittenGame, side: SideEvaluation) -> dict[str, object]:
    return {
        "value": side.value,
        "unbeatable": side.unbeatable,
        **_record_json(side.best),
        "drawing": side.drawing and _record_json(side.drawing),
        "beaten_by": side.beaten_by and _line_json(game, side.beaten_by),
    }


def _record_json(record: Prospects) -> dict[str, object]:
    return {
        opponent: {
            **{result: float(chance) for result, chance in odds._asdict().items()},
            "exact": {result: _fraction(chance) for result, chance in odds._asdict().items()},
        }
        for opponent, odds in record._asdict().items()
    }


def _fraction(chance: Fraction) -> str:
    """By way of Decimal, since Python will not print an int of more than 4,300 digits."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}".removesuffix("/1")


def _line_json(game: AnyWrittenGame, line: Line) -> dict[str, object]:
    return {
        "moves": move_json(line.moves),
        "written": list(map(game.format_move, line.positions, line.moves)),
        "positions": list(map(game.format, line.positions)),
        "mistake": line.mistake,
        "resigned": line.resigned,
    }
