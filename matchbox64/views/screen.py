"""The C64's screen in a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from rich import box
from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.panel import Panel
from rich.style import Style
from rich.text import Text

from emulator.board.timing import MODELS
from emulator.screen.display import COLUMNS, PALETTE, ROWS
from emulator.screen.glyphs import with_sprites
from emulator.screen.sprites import Sprite
from emulator.screen.view import Screen

_WINDOW_LEFT, _WINDOW_WIDTH, _WINDOW_HEIGHT = 32, 320, 200
_WINDOW_LINE = 51
_WINDOW_TOP = {each.lines_shown: _WINDOW_LINE - each.first_line_shown for each in MODELS.values()}


def screen_text(screen: Screen) -> str:
    """For a pipe: no colour, and nothing trailing."""
    characters = "".join(glyph.character for glyph in screen.glyphs())
    rows = (characters[at : at + COLUMNS].rstrip() for at in range(0, len(characters), COLUMNS))
    return "\n".join(rows).rstrip()


def screen_rows(screen: Screen, sprites: Iterable[Sprite] = ()) -> list[Text]:
    """The 25 rows in the machine's own colours, with these sprites over any text."""
    if screen.bitmap:
        return _pixel_rows(screen, COLUMNS)
    display = screen.display()
    glyphs, colours = with_sprites(screen.glyphs(), display.colours, sprites)
    paper = PALETTE[display.backgrounds[0]]
    rows = []
    for start in range(0, len(glyphs), COLUMNS):
        row = Text(no_wrap=True)
        looks = groupby(
            range(start, start + COLUMNS),
            key=lambda cell: (colours[cell], glyphs[cell].reverse),
        )
        for (colour, reverse), cells in looks:
            style = Style(color=PALETTE[colour], bgcolor=paper, reverse=reverse)
            row.append("".join(glyphs[cell].character for cell in cells), style)
        rows.append(row)
    return rows


def _pixel_rows(screen: Screen, columns: int) -> list[Text]:
    """What is inside the border, shrunk to two blocks of colour a character."""
    from PIL.Image import Resampling

    image = screen.image().convert("RGB")
    top = _WINDOW_TOP[image.height]
    window = _WINDOW_LEFT, top, _WINDOW_LEFT + _WINDOW_WIDTH, top + _WINDOW_HEIGHT
    data = image.resize((columns, 2 * ROWS), Resampling.BOX, window).tobytes()
    colours = [Color.from_rgb(*data[at : at + 3]) for at in range(0, len(data), 3)]
    rows = [Text(no_wrap=True) for _ in range(ROWS)]
    for number, row in enumerate(rows):
        for upper in range(2 * number * columns, (2 * number + 1) * columns):
            row.append("▀", Style(color=colours[upper], bgcolor=colours[upper + columns]))
    return rows


@dataclass(frozen=True)
class _Bitmap:
    screen: Screen

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if console.color_system and not console.no_color:
            yield from _pixel_rows(self.screen, min(2 * COLUMNS, options.max_width))
        else:
            yield Text("(a bitmap)")


def screen_view(screen: Screen, title: str | None = None) -> RenderableType:
    """Text in a frame, without the blank rows at its foot; or a bitmap, if there is colour."""
    if screen.bitmap:
        return _Bitmap(screen)
    rows = screen_rows(screen)
    while len(rows) > 1 and not rows[-1].plain.strip():
        rows.pop()
    return Panel(
        Text("\n").join(rows),
        box.SQUARE,
        title=title and Text(title),
        border_style=PALETTE[screen.display().border],
        padding=0,
        width=COLUMNS + 2,
    )
