# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""Putting a line together: the graphics, the sprites over them, and the border over both.

Nothing is done for a line unless it is being filmed or has a sprite, whose collisions count.
"""

import cython

from emulator.board.state import Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.graphics import Graphics
from emulator.board.vic.line import GRAPHICS_LEFT, GRAPHICS_RIGHT, LEFT, LONGEST_LINE, RIGHT, STRIDE
from emulator.board.vic.octets import LOWEST_BIT
from emulator.board.vic.plain_sprites import PlainSprites
from emulator.board.vic.registers import BORDER_COLOUR
from emulator.board.vic.sprite_dma import SpriteDma
from emulator.board.vic.sprites import LONGEST_RUN, Sprites

if not cython.compiled:
    from emulator.board.vic.octets import fill

_STATE = Layout(
    1, parts=("graphics", "sprites"), drawn=LONGEST_LINE, opens=LONGEST_LINE, closes=LONGEST_LINE
)


class Beam:
    """The line is `drawn` up to that pixel. Its border lies before `opens`, and from `closes`.

    The canvas has a row for each line of a picture, after a spare one for all other lines.
    """

    def __init__(self, registers: bytearray, dma: SpriteDma, timing: Timing) -> None:
        self.registers = registers
        self.width, self.lines = 8 * timing.cycles_per_line, timing.lines_per_frame
        self.top, self.height = timing.first_line_shown, timing.lines_shown
        foreground = bytearray(STRIDE)
        self.graphics = Graphics(registers, foreground)
        self.sprites = Sprites(registers, dma, foreground, timing)
        self.plain = PlainSprites(registers, dma, self.sprites, self.graphics)
        self.canvas = self.sprites.canvas
        self.filming = False
        self.row = self.drawn = self.bordered = self.needed_from = self.needed_until = 0
        self.opens = self.closes = self.width

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self.row = self.sprites.row = 0
        self.plain.placed = False

    def film(self, on: bool) -> None:
        """From the next line on."""
        if on and len(self.canvas) == STRIDE:
            self.canvas = self.sprites.canvas = bytearray((1 + self.height) * STRIDE)
        self.filming = on

    def begin_line(self, line: int, border: bool) -> bool:
        """Says whether the line's cells are wanted."""
        row = line - self.top if line >= self.top else line - self.top + self.lines
        self.row = self.sprites.row = (
            (1 + row) * STRIDE if self.filming and row < self.height else 0
        )
        self.drawn = self.bordered = 0
        self.opens, self.closes = self.width if border else 0, self.width
        if not self.row and not self.sprites.busy():
            return False
        self.graphics.clear()
        return True

    def finish_line(self) -> None:
        sprites = self.sprites.busy()
        if self.drawn or not self.plain.allows(sprites):
            self.draw_to(self.width)
        else:
            if self.row and self.opens and self.closes < self.width:
                self.graphics.draw_line(self.canvas, self.row)
            elif self.row and (sprites or self.opens < self.width):
                self.graphics.draw(self.canvas, self.row, self._left(), self._right())
            if sprites:
                self.plain.draw(self.canvas, self.row)
        self.draw_border_to(self.width)

    def _left(self) -> int:
        return GRAPHICS_LEFT if self.opens else LEFT

    def _right(self) -> int:
        return GRAPHICS_RIGHT if self.closes < self.width else RIGHT

    def draw_to(self, stop: int) -> None:
        start = self.drawn
        if start >= stop:
            return
        self.drawn, sprites = stop, self.sprites.busy()
        if sprites or (self.row and not (self.opens == stop == self.width)):
            start_at, stop_at = max(start, self._left()), min(stop, self._right())
            self.find_needed(start)
            # The last cells leave the shift register right, whatever is needed later.
            last_cells = stop_at if self.row else max(start_at, stop - 16)
            needed_until = min(stop_at, self.needed_until, last_cells)
            self.graphics.draw(self.canvas, self.row, max(start_at, self.needed_from), needed_until)
            self.graphics.draw(self.canvas, self.row, last_cells, stop_at)
        if sprites:
            self.sprites.draw(start, stop)

    def find_needed(self, start: int) -> None:
        """The graphics that count: all if filmed, or those under a sprite yet to touch any.

        The sprites have been drawn up to `start`.
        """
        unsettled = 0 if self.row else self.sprites.busy() & ~self.sprites.with_background
        self.needed_until = self.width if self.row else 0
        self.needed_from = self.width - self.needed_until
        if unsettled & self.sprites.active:
            self._need(start)
        while unsettled:
            self._need(self.sprites.first_pixel(LOWEST_BIT[unsettled], 0))
            unsettled &= unsettled - 1

    def _need(self, first: int) -> None:
        if GRAPHICS_LEFT - LONGEST_RUN < first < GRAPHICS_RIGHT:
            # A sprite that is under way may have begun in the cell before, and so may its ink.
            self.needed_from = min(self.needed_from, first - 8 - (first - self.graphics.scroll & 7))
            self.needed_until = max(self.needed_until, first + LONGEST_RUN)

    def draw_border_to(self, stop: int) -> None:
        if self.row and stop > self.bordered:
            row, colour = self.row, self.registers[BORDER_COLOUR] & 15
            fill(self.canvas, row + self.bordered, row + min(stop, self.opens), colour)
            fill(self.canvas, row + max(self.bordered, self.closes), row + stop, colour)
            self.bordered = stop
