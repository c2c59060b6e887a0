# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""A whole line of sprites at once, where nothing changes in it and none is halted while it shows.

That is nearly every line. Each sprite is then one run of pixels, as in sprites.py, and it collides
where its bits meet another's or the foreground's.
"""

import cython

from emulator.board.vic.graphics import Graphics
from emulator.board.vic.line import SHOW_CYCLE
from emulator.board.vic.octets import LOWEST_BIT, MASKS, ONES
from emulator.board.vic.registers import (
    SHARED_COLOUR,
    SPRITE_BEHIND,
    SPRITE_COLOUR,
    SPRITE_MULTICOLOUR,
    SPRITE_WIDE,
)
from emulator.board.vic.sprite_dma import SpriteDma
from emulator.board.vic.sprites import HALT_PIXEL, SHOW_PIXEL, Sprites, as_run, moved_on

if not cython.compiled:
    from emulator.board.vic.octets import get, put

PLAIN_FROM = 80  # by this pixel, no sprite is still halted


class PlainSprites:
    """`plain` are the sprites that allow it. Each begins at its pixel in `firsts`, and may touch
    its `neighbours`. The chip unsets `placed` when one moves or widens.
    """

    def __init__(
        self, registers: bytearray, dma: SpriteDma, sprites: Sprites, graphics: Graphics
    ) -> None:
        self.registers, self.dma, self.sprites, self.graphics = registers, dma, sprites, graphics
        self.firsts, self.neighbours, self.solids = [0] * 8, [0] * 8, [0] * 8
        self.plain, self.placed = 0, False
        # These have their next row fetched at the end of a line, and the rest at its start.
        self.late = sum(
            [1 << sprite for sprite in range(8) if self.dma.second_slots[sprite] > SHOW_CYCLE]
        )

    def allows(self, sprites: int) -> bool:
        if sprites and not self.placed:
            self._place()
        return not sprites & (self.sprites.active | ~self.plain)

    def pixels(self, sprite: int) -> int:
        return 24 << (self.registers[SPRITE_WIDE] >> sprite & 1)

    def _place(self) -> None:
        self.placed, self.plain = True, 0
        for sprite in range(8):
            first = self.firsts[sprite] = self.sprites.first_pixel(sprite, 0)
            slot, end = self.dma.slots[sprite], first + self.pixels(sprite)
            halt = 8 * (slot - 1) + HALT_PIXEL if slot >= SHOW_CYCLE else self.sprites.width
            self.plain |= (PLAIN_FROM <= first < SHOW_PIXEL and end + 8 <= halt) << sprite
            self.neighbours[sprite] = 0
            for other in range(sprite):
                near = (self.firsts[other] < end) & (
                    first < self.firsts[other] + self.pixels(other)
                )
                self.neighbours[sprite] |= near << other
                self.neighbours[other] |= near << sprite

    def may_collide(self) -> int:
        """The sprites that are near another, where either has yet to touch any."""
        waiting, near = self.sprites.waiting, 0
        untouched = waiting & ~self.sprites.with_sprites
        while untouched:
            sprite = LOWEST_BIT[untouched]
            untouched &= untouched - 1
            if self.neighbours[sprite] & waiting:
                near |= self.neighbours[sprite] & waiting | 1 << sprite
        return near

    def draw(self, canvas: bytearray, row: int) -> None:
        """Unseen, only a sprite that may collide for the first time is looked at."""
        wanted = self.sprites.waiting
        if not row:
            wanted = wanted & ~self.sprites.with_background | self.may_collide()
        drawn = 0
        while wanted:
            sprite = LOWEST_BIT[wanted]
            wanted &= wanted - 1
            bits = self.sprites.rows[sprite] if self.late >> sprite & 1 else self.dma.row(sprite)
            if bits:
                self._draw_sprite(canvas, row, sprite, bits, drawn & self.neighbours[sprite])
                drawn |= 1 << sprite
        self._end_line()

    def _draw_sprite(self, canvas: bytearray, row: int, sprite: int, bits: int, over: int) -> None:
        """`over` are the more important sprites that may cover it."""
        first, wide = self.firsts[sprite], self.registers[SPRITE_WIDE] >> sprite & 1 == 1
        if self.registers[SPRITE_MULTICOLOUR] >> sprite & 1:
            high, low = (
                as_run((bits >> 1 & 0x555555) * 3, wide),
                as_run((bits & 0x555555) * 3, wide),
            )
        else:
            high, low = as_run(bits, wide), 0
        solid = shown = self.solids[sprite] = high | low
        while over:
            other = LOWEST_BIT[over]
            over &= over - 1
            gap = first - self.firsts[other]
            covered = solid & (self.solids[other] << gap if gap > 0 else self.solids[other] >> -gap)
            if covered:
                self.sprites.collide(1 << sprite | 1 << other)
                shown &= ~covered
        behind = row != 0 and self.registers[SPRITE_BEHIND] >> sprite & 1 == 1
        if behind or not self.sprites.with_background >> sprite & 1:
            covered = solid & self.graphics.foreground_from(first, 7 if wide else 4)
            if covered:
                self.sprites.collide_with_background(sprite)
                shown &= ~covered if behind else shown
        if row:
            self._colour(canvas, row + first, sprite, high & shown, low & shown)

    def _colour(self, canvas: bytearray, at: int, sprite: int, high: int, low: int) -> None:
        masks, own = MASKS, ONES * (self.registers[SPRITE_COLOUR + sprite] & 15)
        shared_0 = ONES * (self.registers[SHARED_COLOUR] & 15)
        shared_1 = ONES * (self.registers[SHARED_COLOUR + 1] & 15)
        while high | low:
            highs, lows = get(masks, 8 * (high >> 48)), get(masks, 8 * (low >> 48))
            by_low = get(canvas, at) & ~lows | shared_0 & lows
            put(canvas, at, by_low & ~highs | highs & (lows & shared_1 | ~lows & own))
            high, low, at = moved_on(high), moved_on(low), at + 8

    def _end_line(self) -> None:
        """Leave the shift registers as the beam would."""
        waiting = self.sprites.waiting
        busy = waiting | self.dma.showing
        while busy:
            sprite = LOWEST_BIT[busy]
            busy &= busy - 1
            if self.late >> sprite & 1:
                self.sprites.rows[sprite] = self.dma.row(sprite)
            else:
                self.sprites.rows[sprite] = 0 if waiting >> sprite & 1 else self.dma.idle_row()
        self.sprites.waiting = self.dma.showing
