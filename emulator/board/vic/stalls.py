# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The BA line, by which the VIC stops the CPU for a badline or a sprite.

These look from wherever the raster has got to, as far as the next stall.
"""

from emulator.board.constants import NEVER
from emulator.board.vic.line import BADLINE_FROM, BADLINE_UNTIL, FIRST_BADLINE, LAST_BADLINE
from emulator.board.vic.raster import Raster
from emulator.board.vic.registers import CONTROL_1, DEN, SCROLL, SPRITE_ENABLE


def cycles_low(raster: Raster) -> int:
    """For how long BA is sure to be low, from the cycle just done. 0 if it is high."""
    cycle = raster.cycle
    if raster.bad_from and BADLINE_FROM <= cycle < BADLINE_UNTIL:
        return BADLINE_UNTIL - cycle
    if raster.dma.wanting_bus[cycle] & raster.dma.fetching:
        return raster.dma.bus_runs[raster.dma.fetching << 7 | cycle]
    return 0


def next_sprite(raster: Raster) -> int:
    """The first cycle yet to be done in which one may hold BA low, if no register changes."""
    line, began, first = raster.line, raster.done - raster.cycle, raster.cycle + 1
    fetching, start, soonest = raster.dma.fetching, raster.dma.start_cycle, NEVER
    if fetching:
        if raster.dma.wanting_bus[first] & fetching:
            return began + first
        soonest = began + first + raster.dma.bus_runs[fetching << 7 | first]
    elif not raster.registers[SPRITE_ENABLE]:
        return NEVER
    if first > start + 1:
        line = line + 1 if line + 1 < raster.lines else 0
        began, first = began + raster.cycles_per_line, 1
    if raster.dma.starting(line) & ~fetching:
        return min(soonest, began + max(first, start))
    if fetching:
        return soonest
    ahead = min(raster.dma.lines_to_start(line), raster.lines - line)
    return began + ahead * raster.cycles_per_line + start


def next_badline(raster: Raster) -> int:
    """The same for a badline."""
    line, began, first = raster.line, raster.done - raster.cycle, raster.cycle + 1
    control = raster.registers[CONTROL_1]
    if not (raster.badlines or control & DEN):
        return NEVER
    ahead = control - line & SCROLL
    if not ahead and (first >= BADLINE_UNTIL or not raster.is_bad(line)):
        ahead = 8
    if line + ahead < FIRST_BADLINE:
        ahead = FIRST_BADLINE + (control & SCROLL) - line
    elif line + ahead > LAST_BADLINE:
        ahead = raster.lines + FIRST_BADLINE + (control & SCROLL) - line
    return began + (
        ahead * raster.cycles_per_line + BADLINE_FROM if ahead else max(first, BADLINE_FROM)
    )
