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
PLAIN_FROM, PLAIN_UNTIL = 80, 410  # a sprite that begins here is over before any is halted
SHOW_PIXEL = 8 * (SHOW_CYCLE - 1) + 4

DOUBLED = bytes(sum(3 * (nibble >> bit & 1) << 2 * bit for bit in range(4)) for nibble in range(16))

_SHIFTER_STATE = Layout(1, row=0xFFFFFF, pixel=3, first_half=BIT, first_of_pair=BIT)
_STATE = Layout(1, waiting=BYTE, active=BYTE, with_sprites=BYTE, with_background=BYTE, raised=0x0F)


class Shifter:
    """`first_half` is of a widened pixel, and `first_of_pair` of a multicolour one's two bits."""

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
        self.firsts, self.neighbours = [0] * 8, [0] * 8
        self.plain, self.placed = 0, False  # the chip unsets that when one moves or widens
        self.covering = bytearray(len(foreground))  # the sprites that have each pixel
        self.canvas, self.row = bytearray(len(foreground)), 0

    def save(self) -> State:
        shifters = {str(n): _SHIFTER_STATE.save(each) for n, each in enumerate(self.shifters)}
        return _STATE.save(self) | shifters

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self.placed = False
        for number, shifter in enumerate(self.shifters):
            _SHIFTER_STATE.load(shifter, field(state, str(number), dict))

    def busy(self) -> int:
        return self.waiting | self.active | self.dma.showing

    def change_multicolour(self, changed: int) -> None:
        for sprite in range(8):
            if changed >> sprite & 1:
                shifter = self.shifters[sprite]
                shifter.first_of_pair = False

    def draw(self, start: int, stop: int) -> None:
        """Lay them over the graphics, in `canvas` from `row`, the most important first."""
        if stop - start == self.width and self._draw_plainly():
            return
        fill(self.covering, start, stop + 8, 0)
        if start <= SHOW_PIXEL < stop and self.waiting != self.dma.showing:
            self._draw_each(start, SHOW_PIXEL)
            for sprite in range(8):
                if (self.dma.showing & ~self.waiting) >> sprite & 1:
                    shifter = self.shifters[sprite]
                    shifter.row = self.dma.idle_row()
            self.waiting, start = self.dma.showing, SHOW_PIXEL
        self._draw_each(start, stop)

    def plain_first_pixel(self, sprite: int) -> int:
        """Where it will begin, or 0 if it is under way or may be halted."""
        if not self.placed:
            self._place()
        return self.firsts[sprite] if (self.plain & ~self.active) >> sprite & 1 else 0

    def _place(self) -> None:
        """Which sprites are `plain`, where they begin, and the `neighbours` that each may touch."""
        self.placed, self.plain, wide = True, 0, self.registers[SPRITE_WIDE]
        for sprite in range(8):
            first = self.firsts[sprite] = self._first_pixel(sprite, 0)
            self.plain |= (PLAIN_FROM <= first < PLAIN_UNTIL) << sprite
            self.neighbours[sprite] = 0
            for other in range(sprite):
                gap = first - self.firsts[other]
                near = -(24 << (wide >> sprite & 1)) < gap < 24 << (wide >> other & 1)
                self.neighbours[sprite] |= near << other
                self.neighbours[other] |= near << sprite

    def _draw_plainly(self) -> bool:
        """A whole line at once, if each sprite is plain. Unseen, a lone one need not be drawn."""
        waiting, wide, dma = self.waiting, self.registers[SPRITE_WIDE], self.dma
        if self.active:
            return False
        if not self.placed:
            self._place()
        if (waiting | dma.showing) & ~self.plain:
            return False
        painted = 0xFF if self.row else ~self.with_background
        if waiting & ~self.with_sprites:
            for sprite in range(8):
                painted |= self.neighbours[sprite] if waiting >> sprite & 1 else 0
        if painted & waiting:
            fill(self.covering, 0, self.width + 8, 0)
        for sprite in range(8):
            if waiting >> sprite & 1:
                shifter = self.shifters[sprite]
                row, shifter.row = shifter.row, 0
                late = dma.second_slots[sprite] > SHOW_CYCLE  # its next row comes at the line's end
                if late:
                    shifter.row = dma.row(sprite)
                if painted >> sprite & 1:
                    multicolour = self.registers[SPRITE_MULTICOLOUR] >> sprite & 1 == 1
                    row, first = row if late else dma.row(sprite), self.firsts[sprite]
                    self._paint_row(sprite, first, row, wide >> sprite & 1 == 1, multicolour)
            elif dma.showing >> sprite & 1:
                shifter, late = self.shifters[sprite], dma.second_slots[sprite] > SHOW_CYCLE
                shifter.row = dma.row(sprite) if late else dma.idle_row()
        self.waiting = dma.showing
        return True

    def _draw_each(self, start: int, stop: int) -> None:
        for sprite in range(8):
            if (self.waiting | self.active) >> sprite & 1:
                self._draw_sprite(sprite, self.shifters[sprite], start, stop)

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
            first = self._first_pixel(sprite, start)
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

    def _first_pixel(self, sprite: int, start: int) -> int:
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
        if wide:
            self._paint(sprite, x, _doubled(high) << 8, _doubled(low) << 8)
        else:
            self._paint(sprite, x, high << 32, low << 32)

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
            left, x = _moved_on(left), x + 8
        if others:
            self.raised |= 0 if self.with_sprites else SPRITE_FLAG
            others |= others >> 32
            others |= others >> 16
            self.with_sprites |= (others | others >> 8) & 0xFF | 1 << sprite
        if graphics:
            self.raised |= 0 if self.with_background else BACKGROUND_FLAG
            self.with_background |= 1 << sprite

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
            high, low, x = _moved_on(high), _moved_on(low), x + 8


def _moved_on(run: int) -> int:
    """Without its first eight pixels."""
    return run << 8 & (ONES * 0xFF >> 8)


def _doubled(row: int) -> int:
    doubled = 0
    for bit in range(20, -4, -4):
        doubled = doubled << 8 | DOUBLED[row >> bit & 15]
    return doubled
