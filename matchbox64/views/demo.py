"""The words that lead a reader through `matchbox64 demo`. Every figure comes from the run."""

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from learner import Noughts
from learner.brain.boxes import open_box
from learner.games.rules import FIRST
from learner.learners import bytes_needed
from learner.training import Training
from matchbox64.views.brain import box_view
from matchbox64.views.learning import as_sides, odds_legend
from matchbox64.views.training import curve_view, rows_to_show
from matchbox64_common.numbers import counted

WIDTH = 80

_CURVE_ROWS = 5
_BOXES = (".........", "XX./.O./...")
_NEXT_STEPS = {
    "lab": "all of this, live in a browser",
    "joystick --keys W --joy1 down": "hold your own keys and sticks",
    "joystick --prove": "try the reader on every state",
    "train noughts": "train a brain, noughts.json",
    "play noughts.json": "play against it",
    "memory noughts.json --plot map.png": "draw its memory",
    "export noughts.json -o game.prg": "take it to a real C64",
}


def joystick_opening() -> RenderableType:
    return _chapter(
        "1. The keyboard and the joystick share their wires",
        "Two emulated C64s get the same keys and the same stick. The left one scans its keyboard "
        "the stock way. The right one runs our 6502 reader.",
    )


def menace_opening(cpu: str, games: int) -> RenderableType:
    return _chapter(
        "2. A 6502 teaches itself, inside 16K",
        "MENACE keeps a matchbox of beads for each position of noughts and crosses. It draws a "
        "bead to move, gains a few when it wins, and forfeits many when it loses. Here it plays "
        f"{counted(games, 'game')} against a random opponent, all in 6502 code on the {cpu} CPU, "
        "with only 16K fitted.",
    )


def menace_result(training: Training) -> RenderableType:
    tally = training.tally
    each = round((training.cycles or 0) / tally.games)
    return (
        f"It won {tally.wins:,}, drew {tally.draws:,} and lost {tally.losses:,}, "
        f"at {each:,} cycles a game."
    )


def twin_result(agrees: bool) -> RenderableType:
    verdict = (
        Text("ends with the very same bytes", "bold green")
        if agrees
        else Text("ends with DIFFERENT bytes, which is a fault in matchbox64", "bold red")
    )
    return Group(Text.assemble("Its Python twin, given the same seed, ", verdict, "."))


def unbeatable_result(training: Training) -> RenderableType:
    game, later = Noughts(), training.brain
    games = counted(training.tally.games, "game")
    cost = f", which took {training.cycles:,} cycles" if training.cycles else ""
    sides = as_sides(game, training.unbeatable_sides)
    verdict = (
        Text(f"After {games} its best moves are unbeatable {sides}", "bold green")
        if training.unbeatable
        else Text(f"After {games} it can still be beaten", "bold red")
    )
    boxes = [open_box(later, game.parse(board)) for board in _BOXES]
    shelf = Table.grid(padding=(0, 1))
    shelf.add_row(*(box_view(later, box, max(len(b.choices) for b in boxes)) for box in boxes))
    story = Text.assemble(
        verdict,
        f"{cost}. Here are two of its {len(later.positions):,} boxes; "
        "← marks the move with most beads.",
    )
    return Group(
        f"Now the same run to its end, {_where(training)}, with no teacher and no looking ahead.",
        Text.assemble("Its exact odds as it learns, drawing beads:  ", odds_legend()),
        _short_curve(training),
        "",
        story,
        shelf,
    )


def nim_result(training: Training) -> RenderableType:
    game, brain = training.brain.game, training.brain
    games = counted(training.tally.games, "game")
    verdict = (
        Text(f"After {games} it beats every opponent, {as_sides(game, [FIRST])}.", "bold green")
        if training.unbeatable
        else Text(f"After {games} it can still be beaten.", "bold red")
    )
    return Group(
        f"Nim with nine piles of six would need {bytes_needed(game, 'menace'):,} bytes of MENACE. "
        f"The {brain.name} learner, which is real-time dynamic programming, fits in "
        f"{brain.bytes_needed:,}. Given only the rules, it plays itself {_where(training)}:",
        _short_curve(training),
        "",
        verdict,
    )


def memory_opening() -> RenderableType:
    return _chapter(
        "3. Where every byte goes",
        "This is the MENACE that learned above, measured from the bytes that a run really loads, "
        "reads, writes and executes.",
    )


def next_steps() -> RenderableType:
    steps = Table.grid(padding=(0, 2))
    for command, purpose in _NEXT_STEPS.items():
        steps.add_row(Text(f"matchbox64 {command}", "cyan"), Text(purpose, "dim"))
    return Group(_heading("Try next"), steps)


def _where(training: Training) -> str:
    return "on the 6502 with the fast CPU" if training.on == "6502" else "as its Python twin"


def _heading(title: str) -> Rule:
    return Rule(Text(title, "bold"), align="left", style="cyan")


def _chapter(title: str, opening: str) -> RenderableType:
    return Group(_heading(title), "", opening)


def _short_curve(training: Training) -> RenderableType:
    points = rows_to_show(training.curve, _CURVE_ROWS)
    return curve_view(training.brain.game, points, training.lost_sides)
