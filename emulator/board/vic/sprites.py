# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The sprites' shift registers: their pixels, their priorities and their collisions.

A run of pixels is two numbers, for the high and the low bit of each, with the first at bit 55.
"""

import cython

from emulator.board.state import BIT, BYTE, Layout, State, field
from emulator.board.timing import Timing
from emulator.board.vic.line import SHOW_CYCLE
from emulator.board.vic.octets import MASKS, ONES
from emulator.board.vic.registers import (
    BACKGROUND_FLAG,
    SHARED_COLOUR,
    SPRITE_BEHIND,
    SPRITE_COLOUR,
    SPRITE_FLAG,
    SPRITE_MULTICOLOUR,
    SPRITE_WIDE,
    SPRITE_X_HIGH,
)
from emulator.board.vic.sprite_dma import SpriteDma

if not cython.compiled:
    from emulator.board.vic.octets import fill, get, put

LONGEST_RUN = 56
# A sprite stands still while its next row comes in. For the first few pixels it repeats its last.
HALT_PIXEL, REPEATING, HALTED = 3, 7, 12
SHOW_PIXEL = 8 * (SHOW_CYCLE - 1) + 4

DOUBLED = bytes(sum(3 * (nibble >> bit & 1) << 2 * bit for bit in range(4)) for nibble in range(16))

_SHIFTER_STATE = Layout(1, row=0xFFFFFF, pixel=3, first_half=BIT, first_of_pair=BIT)
_STATE = Layout(1, waiting=BYTE, active=BYTE, with_sprites=BYTE, with_background=BYTE, raised=0x0F)


class Shifter:
    """`first_half` is of a widened pixel, and `first_of_pair` of a multicolour one's two bits.

    Between calls, its `row` is kept in the sprites' `rows`, where a plain line finds it sooner.
    """

    def __init__(self) -> None:
        self.row = self.pixel = 0
        self.first_half = self.first_of_pair = True

    def step(self, wide: bool, multicolour: bool) -> None:
        if self.first_half:
            if not multicolour:
                self.pixel = self.row >> 22 & 2
            elif self.first_of_pair:
                self.pixel = self.row >> 22
            self.first_of_pair ^= multicolour
            self.row = self.row << 1 & 0xFFFFFF
        self.first_half = not (wide and self.first_half)


class Sprites:
    """`waiting` are those that begin when the beam reaches their X, and `active` those that have.

    `raised` gathers the interrupt flags of collisions, until the chip takes them.
    """

    def __init__(
        self, registers: bytearray, dma: SpriteDma, foreground: bytearray, timing: Timing
    ) -> None:
        self.registers, self.dma, self.foreground = registers, dma, foreground
        self.width = 8 * timing.cycles_per_line
        self.shifters = [Shifter() for _ in range(8)]
        self.waiting = self.active = self.with_sprites = self.with_background = self.raised = 0
        self.rows = [0] * 8
        self.covering = bytearray(len(foreground))  # the sprites that have each pixel
        self.canvas, self.row = bytearray(len(foreground)), 0

    def save(self) -> State:
        for number, shifter in enumerate(self.shifters):
            shifter.row = self.rows[number]
        shifters = {str(n): _SHIFTER_STATE.save(each) for n, each in enumerate(self.shifters)}
        return _STATE.save(self) | shifters

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        for number, shifter in enumerate(self.shifters):
            _SHIFTER_STATE.load(shifter, field(state, str(number), dict))
            self.rows[number] = shifter.row

    def busy(self) -> int:
        return self.waiting | self.active | self.dma.showing

    def change_multicolour(self, changed: int) -> None:
        for sprite in range(8):
            if changed >> sprite & 1:
                shifter = self.shifters[sprite]
                shifter.first_of_pair = False

    def draw(self, start: int, stop: int) -> None:
        """Lay them over the graphics, in `canvas` from `row`, the most important first."""
        fill(self.covering, start, stop + 8, 0)
        if start <= SHOW_PIXEL < stop and self.waiting != self.dma.showing:
            self._draw_each(start, SHOW_PIXEL)
            for sprite in range(8):
                if (self.dma.showing & ~self.waiting) >> sprite & 1:
                    self.rows[sprite] = self.dma.idle_row()
            self.waiting, start = self.dma.showing, SHOW_PIXEL
        self._draw_each(start, stop)

    def collide(self, sprites: int) -> None:
        self.raised |= 0 if self.with_sprites else SPRITE_FLAG
        self.with_sprites |= sprites

    def collide_with_background(self, sprite: int) -> None:
        self.raised |= 0 if self.with_background else BACKGROUND_FLAG
        self.with_background |= 1 << sprite

    def _draw_each(self, start: int, stop: int) -> None:
        for sprite in range(8):
            if (self.waiting | self.active) >> sprite & 1:
                shifter = self.shifters[sprite]
                shifter.row = self.rows[sprite]
                self._draw_sprite(sprite, shifter, start, stop)
                self.rows[sprite] = shifter.row

    def _draw_sprite(self, sprite: int, shifter: Shifter, start: int, stop: int) -> None:
        halt = 8 * (self.dma.slots[sprite] - 1) + HALT_PIXEL
        if halt > start:
            halt -= self.width
        while start < stop:
            if start < halt + HALTED:
                self._stand_still(sprite, shifter, start, min(stop, halt + REPEATING), halt)
                start = halt + HALTED
                if start <= stop:
                    shifter.row = self.dma.row(sprite)
            halt += self.width
            if start < stop:
                self._shift_out(sprite, shifter, start, min(stop, halt))
            start = halt

    def _stand_still(self, sprite: int, shifter: Shifter, start: int, stop: int, halt: int) -> None:
        if self.active >> sprite & 1 and start < stop:
            run = (1 << stop - start) - 1
            run <<= LONGEST_RUN - (stop - start)
            self._paint(sprite, start, run * (shifter.pixel >> 1), run * (shifter.pixel & 1))
        if stop == halt + REPEATING:
            self.active &= ~(1 << sprite)

    def _shift_out(self, sprite: int, shifter: Shifter, start: int, stop: int) -> None:
        wide = self.registers[SPRITE_WIDE] >> sprite & 1 == 1
        multicolour = self.registers[SPRITE_MULTICOLOUR] >> sprite & 1 == 1
        if not self.active >> sprite & 1:
            first = self.first_pixel(sprite, start)
            if not start <= first < stop:
                return
            start = first
            if start + (48 if wide else 24) < stop:
                self._paint_row(sprite, start, shifter.row, wide, multicolour)
                shifter.row = shifter.pixel = 0
                return
            self.active |= 1 << sprite
            shifter.first_half = shifter.first_of_pair = True
        high = low = 0
        for bit in range(LONGEST_RUN - 1, max(LONGEST_RUN - 1 - (stop - start), -1), -1):
            if not shifter.row and not shifter.pixel:
                self.active &= ~(1 << sprite)
                break
            shifter.step(wide, multicolour)
            pixel = shifter.pixel
            high |= pixel >> 1 << bit
            low |= (pixel & 1) << bit
        self._paint(sprite, start, high, low)

    def first_pixel(self, sprite: int, start: int) -> int:
        """PAL's line is too short to have every X, and NTSC's so long that it has eight twice."""
        x = self.registers[2 * sprite] | (self.registers[SPRITE_X_HIGH] >> sprite & 1) << 8
        if x >= self.width:
            return -1
        if self.width > 512 and (x >= 0x188 or 0x180 <= x < start - 104):
            x += 8
        x += 104
        return x if x < self.width else x - self.width

    def _paint_row(self, sprite: int, x: int, row: int, wide: bool, multicolour: bool) -> None:
        high, low = row, 0
        if multicolour:
            high, low = (row >> 1 & 0x555555) * 3, (row & 0x555555) * 3
        self._paint(sprite, x, as_run(high, wide), as_run(low, wide))

    def _paint(self, sprite: int, x: int, high: int, low: int) -> None:
        if self.row:
            self._colour(sprite, x, high, low)
        masks, covering, foreground = MASKS, self.covering, self.foreground
        left, bit = high | low, ONES << sprite
        others = graphics = 0
        while left:
            solid, there = get(masks, 8 * (left >> 48)), get(covering, x)
            put(covering, x, there | solid & bit)
            others |= there & solid
            graphics |= get(foreground, x) & solid
            left, x = moved_on(left), x + 8
        if others:
            others |= others >> 32
            others |= others >> 16
            self.collide((others | others >> 8) & 0xFF | 1 << sprite)
        if graphics:
            self.collide_with_background(sprite)

    def _colour(self, sprite: int, x: int, high: int, low: int) -> None:
        """A sprite hides the later ones even where the graphics hide it."""
        masks, covering, foreground, canvas = MASKS, self.covering, self.foreground, self.canvas
        ones, row, behind = ONES, self.row, self.registers[SPRITE_BEHIND] >> sprite & 1
        own = ones * (self.registers[SPRITE_COLOUR + sprite] & 15)
        shared_0 = ones * (self.registers[SHARED_COLOUR] & 15)
        shared_1 = ones * (self.registers[SHARED_COLOUR + 1] & 15)
        while high | low:
            highs, lows = get(masks, 8 * (high >> 48)), get(masks, 8 * (low >> 48))
            there = get(covering, x)
            taken = ((there >> 1 & ones * 0x7F | there & ones) + ones * 0x7F) >> 7 & ones
            shown = (highs | lows) & ~(taken * 0xFF | (get(foreground, x) if behind else 0))
            colours = highs & (lows & shared_1 | ~lows & own) | ~highs & shared_0
            put(canvas, row + x, get(canvas, row + x) & ~shown | colours & shown)
            high, low, x = moved_on(high), moved_on(low), x + 8


def moved_on(run: int) -> int:
    """Without its first eight pixels."""
    return run << 8 & (ONES * 0xFF >> 8)


def as_run(row: int, wide: bool) -> int:
    if not wide:
        return row << 32
    doubled = 0
    for bit in range(20, -4, -4):
        doubled = doubled << 8 | DOUBLED[row >> bit & 15]
    return doubled << 8
