# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""Every stall to come if no register changes, worked out without running the raster.

A line's stalls are its badline's, and then its sprites', which go on into the next line.
"""

from emulator.board.constants import NEVER
from emulator.board.vic.line import BADLINE_FROM, BADLINE_UNTIL, FIRST_BADLINE, LAST_BADLINE
from emulator.board.vic.octets import LOWEST_BIT
from emulator.board.vic.raster import Raster
from emulator.board.vic.registers import CONTROL_1, DEN, SCROLL, SPRITE_ENABLE, SPRITE_TALL
from emulator.board.vic.sprite_dma import SpriteDma

SPRITE_ROWS = 21


class Forecast:
    """While it is `known`, BA is next low from the cycle `low_from` and high again at `low_until`.

    That is in `line`, which `began` after that cycle and fetches `sprites`. So does every line
    before `changes_on`. Each sprite is fetched no more from its line in `ends`.
    """

    def __init__(self, registers: bytearray, dma: SpriteDma, raster: Raster) -> None:
        self.registers, self.dma, self.raster = registers, dma, raster
        self.known = self.badlines = False
        self.low_from = self.low_until = self.began = 0
        self.line = self.sprites = self.changes_on = 0
        self.ends = [0] * 8

    def begin(self) -> None:
        """The raster has just done the last cycle of a line."""
        self.known, self.line, self.sprites = True, self.raster.line, self.dma.fetching
        self.began, self.low_until = self.raster.done - self.raster.cycle, self.raster.done + 1
        shown = self.line <= FIRST_BADLINE and self.registers[CONTROL_1] & DEN != 0
        self.badlines = self.raster.badlines or shown
        sprites = self.sprites
        while sprites:
            sprite = LOWEST_BIT[sprites]
            sprites &= sprites - 1
            self.ends[sprite] = self.line + self.dma.lines_left(sprite)
        self.changes_on = self.line + 1
        self._advance()

    def free_from(self, cycle: int) -> int:
        """The first cycle from that one on in which BA is high."""
        while self.low_from <= cycle:
            cycle = max(cycle, self.low_until)
            self._advance()
        return cycle

    def _advance(self) -> None:
        at, length = self.low_until - self.began, self.dma.cycles_per_line
        while True:
            if self.sprites:
                at = max(at, BADLINE_UNTIL)
                cycle = at if at <= length else at - length
                if not self.dma.wanting_bus[cycle] & self.sprites:
                    at += self.dma.bus_runs[self.sprites << 7 | cycle]
                    cycle = at if at <= length else at - length
                if at < length + BADLINE_FROM:
                    self.low_from = self.began + at
                    self.low_until = self.low_from + self.dma.bus_runs[self.sprites << 7 | cycle]
                    return
            elif not (
                self.badlines or self.registers[CONTROL_1] & DEN or self.registers[SPRITE_ENABLE]
            ):
                self.low_from = self.low_until = NEVER
                return
            if self._next_line():
                self.low_from = self.began + BADLINE_FROM
                self.low_until = self.began + BADLINE_UNTIL
                return
            at = 0

    def _next_line(self) -> bool:
        """Go to the next that may have a stall, and say whether it is a badline."""
        control, lines = self.registers[CONTROL_1], 1
        if not self.sprites:
            lines = min(1 + (control - self.line - 1 & SCROLL), self.changes_on - self.line)
        self.line += lines
        self.began += lines * self.dma.cycles_per_line
        if self.line == self.changes_on:
            self._change()
        in_step = not (self.line ^ control) & SCROLL
        return in_step and self.badlines and FIRST_BADLINE <= self.line <= LAST_BADLINE

    def _change(self) -> None:
        if self.line == self.raster.lines:
            self.line, self.badlines = 0, self.registers[CONTROL_1] & DEN != 0
            for sprite in range(8):
                self.ends[sprite] = max(self.ends[sprite] - self.raster.lines, 0)
        fetched, soonest = 0, self.raster.lines
        left = self.sprites | self.registers[SPRITE_ENABLE]
        while left:
            sprite = LOWEST_BIT[left]
            left &= left - 1
            if not self.sprites >> sprite & 1 or self.ends[sprite] == self.line:
                if not self.registers[SPRITE_ENABLE] >> sprite & 1:
                    continue
                if ahead := self.registers[2 * sprite + 1] - self.line & 0xFF:
                    soonest = min(soonest, self.line + ahead)
                    continue
                tall = self.registers[SPRITE_TALL] >> sprite & 1
                self.ends[sprite] = self.line + (SPRITE_ROWS << tall)
            fetched |= 1 << sprite
            soonest = min(soonest, self.ends[sprite])
        self.sprites, self.changes_on = fetched, soonest
