# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The graphics sequencer: it turns a line's forty cells into pixels, in any of the eight modes.

A pixel is first a choice of four inks. The upper two are the foreground, which sprites collide
with and can pass behind.
"""

import cython

from emulator.board.state import BIT, BYTE, Layout, State
from emulator.board.vic.line import GRAPHICS_LEFT
from emulator.board.vic.octets import MASKS, ONES
from emulator.board.vic.registers import BACKGROUND_COLOUR, BMM, ECM, MCM, SCROLL

if not cython.compiled:
    from emulator.board.vic.octets import fill, get, put

COLUMNS = 40
FIRST_COLUMN = 16  # in eights of pixels
UNFETCHED = 0x80  # in place of a cell's colour: it shows no pattern, in the last cell's colours

# At 16 times a pattern, plus 4096 if it is in pairs: masks of its inks' high bits and low bits.
INK_MASKS = b"".join(
    [MASKS[8 * byte : 8 * byte + 8] * 2 for byte in range(256)]
    + [MASKS[24 * (byte >> bit & 0x55) :][:8] for byte in range(256) for bit in (1, 0)]
)

_STATE = Layout(
    1,
    ("patterns", "codes", "colours"),
    mode=ECM | BMM | MCM,
    in_pairs=BIT,
    scroll=SCROLL,
    pattern=BYTE,
    code=BYTE,
    colour=0x0F,
    ink=3,
    first_of_pair=BIT,
)


class Graphics:
    """`mode` picks the inks. `in_pairs` is MCM too, as the shift register has it a little later."""

    def __init__(self, registers: bytearray, foreground: bytearray) -> None:
        self.registers, self.foreground = registers, foreground
        self.patterns, self.codes, self.colours = (bytearray(COLUMNS) for _ in range(3))
        self.mode = self.scroll = self.pattern = self.code = self.colour = self.ink = 0
        self.in_pairs = self.first_of_pair = False

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)

    def clear(self) -> None:
        fill(self.colours, 0, COLUMNS, UNFETCHED)
        self.pattern = self.ink = 0

    def draw(self, canvas: bytearray, row: int, x: int, stop: int) -> None:
        while x < stop:
            if x & 7 == self.scroll:
                if x + 8 <= stop:
                    if not self.mode & (BMM | ECM):
                        x = self._draw_text(canvas, row, x, stop)
                    x = self._draw_cells(canvas, row, x, stop)
                    continue
                self._load((x >> 3) - FIRST_COLUMN)
            self._shift()
            canvas[row + x] = self._colour_of(self.ink, self.code, self.colour)
            self.foreground[x] = 0xFF if self.ink & 2 else 0
            x += 1

    def draw_line(self, canvas: bytearray, row: int) -> None:
        """All that shows between the usual borders."""
        put(canvas, row + GRAPHICS_LEFT, ONES * self._colour_of(0, self.code, self.colour))
        x, marks = GRAPHICS_LEFT + self.scroll, 0
        for column in range(0, COLUMNS, 8):
            marks |= get(self.colours, column)
        if self.mode & (BMM | ECM) or marks & ONES * UNFETCHED:
            self._draw_cells(canvas, row, x, x + 8 * COLUMNS)
        else:
            for column in range(0, COLUMNS, 8):
                if get(self.patterns, column):
                    self._draw_columns(canvas, row + x + 8 * column, column, column + 8)
                else:
                    at = row + x + 8 * column
                    fill(canvas, at, at + 64, self._background(0))
            self.code, self.colour = self.codes[COLUMNS - 1], self.colours[COLUMNS - 1] & 0x0F

    def foreground_from(self, x: int, cells: int) -> int:
        """As a sprite's run of pixels, as far as so many cells reach."""
        first, run = (x - self.scroll >> 3) - FIRST_COLUMN, 0
        patterns, colours, pairs_from = self.patterns, self.colours, self.pairs_from()
        for column in range(max(first, 0), min(first + cells, COLUMNS)):
            pattern, colour = patterns[column], colours[column]
            if colour != UNFETCHED:
                pattern = (pattern >> 1 & 0x55) * 3 if colour & 0x0F >= pairs_from else pattern
                run |= pattern << 48 - 8 * (column - first)
        return run << (x - self.scroll & 7)

    def pairs_from(self) -> int:
        """A cell is multicolour if its colour is at least this."""
        return 16 if not self.mode & MCM else 0 if self.mode & BMM else 8

    def _load(self, column: int) -> None:
        self.pattern, self.first_of_pair = 0, True
        if 0 <= column < COLUMNS and self.colours[column] != UNFETCHED:
            self.pattern, self.code = self.patterns[column], self.codes[column]
            self.colour = self.colours[column] & 0x0F

    def _shift(self) -> None:
        may_pair = self.mode & BMM or self.colour & 8
        if not (may_pair and self.in_pairs):
            self.ink = (2 if may_pair else 3) if self.pattern & 0x80 else 0
        elif self.first_of_pair:
            self.ink = self.pattern >> 6
        self.pattern = self.pattern << 1 & 0xFF
        self.first_of_pair = not self.first_of_pair

    def _draw_text(self, canvas: bytearray, row: int, x: int, stop: int) -> int:
        """A quicker `_draw_cells` for the two commonest modes, as far as its cells were fetched."""
        colours = self.colours
        column = (x >> 3) - FIRST_COLUMN
        # The last is left to `_draw_cells`, which notes what it leaves in the shift register.
        last = min(column + (stop - x >> 3), COLUMNS) - 1
        if not 0 <= column < last:
            return x
        fetched = column
        while fetched + 8 <= COLUMNS and not get(colours, fetched) & ONES * UNFETCHED:
            fetched += 8
        while fetched <= last and colours[fetched] != UNFETCHED:
            fetched += 1
        last = min(last, fetched - 1)
        self._draw_columns(canvas, row + x, column, last)
        masks, foreground, patterns = INK_MASKS, self.foreground, self.patterns
        in_pairs = 8 if self.mode else 0
        while column < last:
            put(
                foreground, x, get(masks, (colours[column] & in_pairs) << 9 | patterns[column] << 4)
            )
            column, x = column + 1, x + 8
        return x

    def _draw_columns(self, canvas: bytearray, at: int, first: int, last: int) -> None:
        """The colours of some cells of text."""
        masks, patterns, colours = INK_MASKS, self.patterns, self.colours
        ones, paper = ONES, ONES * self._background(0)
        if not self.mode:
            for column in range(first, last):
                highs = get(masks, patterns[column] << 4)
                put(canvas, at, paper ^ highs & (paper ^ ones * (colours[column] & 0x0F)))
                at += 8
            return
        # Each pair's ink is the paper, changed by its low bit, by its high bit and by both.
        by_low, by_high = paper ^ ones * self._background(1), paper ^ ones * self._background(2)
        all_three = paper ^ by_low ^ by_high
        for column in range(first, last):
            entry = (colours[column] & 8) << 9 | patterns[column] << 4
            highs, lows = get(masks, entry), get(masks, entry + 8)
            by_both = all_three ^ ones * (colours[column] & 7)
            put(canvas, at, paper ^ lows & by_low ^ highs & (by_high ^ lows & by_both))
            at += 8

    def _draw_cells(self, canvas: bytearray, row: int, x: int, stop: int) -> int:
        """As many whole cells as there is room for. Gives the pixel after them."""
        masks, foreground, mode = MASKS, self.foreground, self.mode
        patterns, codes, colours = self.patterns, self.codes, self.colours
        code, colour, ink = self.code, self.colour, self.ink
        # Text has the same first three inks in every cell.
        is_text, own_bits = not mode & (BMM | ECM), 7 if mode & MCM else 15
        pairs_from = self.pairs_from()
        paper, ink_1, ink_2 = self._background(0), self._background(1), self._background(2)
        ones, first, unfetched = ONES, FIRST_COLUMN, UNFETCHED
        while x + 8 <= stop:
            column, pattern = (x >> 3) - first, 0
            if 0 <= column < COLUMNS and colours[column] != unfetched:
                pattern, code, colour = patterns[column], codes[column], colours[column] & 0x0F
            back = ones * (paper if is_text else self._colour_of(0, code, colour))
            front = ones * (colour & own_bits if is_text else self._colour_of(3, code, colour))
            if colour >= pairs_from:
                highs = get(masks, 24 * (pattern >> 1 & 0x55))
                lows, ink = get(masks, 24 * (pattern & 0x55)), pattern & 3
                if not is_text:
                    ink_1, ink_2 = (
                        self._colour_of(1, code, colour),
                        self._colour_of(2, code, colour),
                    )
                back ^= lows & (back ^ ones * ink_1)
                front ^= ~lows & (front ^ ones * ink_2)
            else:
                highs, ink = get(masks, 8 * pattern), 3 * (pattern & 1)
            put(canvas, row + x, back ^ highs & (back ^ front))
            put(foreground, x, highs)
            x += 8
        self.pattern, self.code, self.colour, self.ink = 0, code, colour, ink
        self.first_of_pair = True
        return x

    def _colour_of(self, ink: int, code: int, colour: int) -> int:
        mode = self.mode
        if mode == 0:
            return colour if ink & 2 else self._background(0)
        if mode == MCM:
            return colour & 7 if ink == 3 else self._background(ink)
        if mode == BMM:
            return code >> 4 if ink & 2 else code & 15
        if mode == BMM | MCM and ink:
            return colour if ink == 3 else code & 15 if ink == 2 else code >> 4
        if mode == BMM | MCM:
            return self._background(0)
        if mode == ECM:
            return colour if ink & 2 else self._background(code >> 6)
        return 0  # the other three modes are black

    def _background(self, number: int) -> int:
        return self.registers[BACKGROUND_COLOUR + number] & 15
