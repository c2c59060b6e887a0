# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The BA line, by which the VIC stops the CPU for a badline or a sprite.

These look ahead from wherever the raster has got to, so that it need not be run for every stall.
"""

from emulator.board.constants import NEVER
from emulator.board.vic.line import ADVANCE_CYCLE, CRUNCH_CYCLE, FIRST_BADLINE, LAST_BADLINE
from emulator.board.vic.raster import Raster
from emulator.board.vic.registers import CONTROL_1, DEN, SCROLL, SPRITE_ENABLE

BADLINE_FROM, BADLINE_UNTIL = 12, 55  # cycles


def cycles_low(raster: Raster) -> int:
    """For how long BA is sure to be low, from the cycle just done. 0 if it is high."""
    cycle = raster.cycle
    if raster.bad_from and BADLINE_FROM <= cycle < BADLINE_UNTIL:
        return BADLINE_UNTIL - cycle
    if raster.dma.wanting_bus[cycle] & raster.dma.fetching:
        return raster.dma.bus_runs[raster.dma.fetching << 7 | cycle]
    return 0


def sprites_steady_until(raster: Raster) -> int:
    """No sprite's fetches begin or end before this cycle, if no register changes."""
    line, began, length = raster.line, raster.done - raster.cycle, raster.cycles_per_line
    rows = 1 if raster.cycle == CRUNCH_CYCLE else raster.dma.rows_left()
    ends = began + (rows - (raster.cycle < ADVANCE_CYCLE)) * length + ADVANCE_CYCLE
    if raster.cycle > raster.dma.start_cycle:
        line, began = line + 1, began + length
    ahead = min(raster.dma.lines_to_start(line), raster.lines - line)
    return min(ends, began + ahead * length + raster.dma.start_cycle)


def cycles_low_later(raster: Raster, moment: int, steady_until: int) -> int:
    """As `cycles_low`, from a later cycle that sprites or an ordinary badline are sure of. Or 0."""
    control, length = raster.registers[CONTROL_1], raster.cycles_per_line
    if moment <= raster.done or (raster.dma.fetching and moment >= steady_until):
        return 0
    since_line_began = moment - raster.done + raster.cycle - 1
    line, cycle = raster.line + since_line_began // length, since_line_began % length + 1
    if raster.dma.wanting_bus[cycle] & raster.dma.fetching:
        return raster.dma.bus_runs[raster.dma.fetching << 7 | cycle]
    if not control & DEN or line == raster.line:
        return 0
    if not (raster.badlines or raster.line < FIRST_BADLINE or line >= raster.lines):
        return 0  # the screen was off when this frame's badlines were decided
    if line >= raster.lines:
        line %= raster.lines
    if (line ^ control) & SCROLL or not FIRST_BADLINE <= line <= LAST_BADLINE:
        return 0
    return BADLINE_UNTIL - cycle if BADLINE_FROM <= cycle < BADLINE_UNTIL else 0


def began_late(raster: Raster) -> bool:
    """Whether this is a badline whose first codes come from the CPU's side of the bus."""
    return raster.bad_from > BADLINE_FROM


def next_stall(raster: Raster, moment: int) -> int:
    """The first cycle from that one on in which BA may be low, if no register changes."""
    line, began, length = raster.line, raster.done - raster.cycle, raster.cycles_per_line
    first = max(moment, raster.done) - began
    if first > length:
        ahead = 1 if first <= 2 * length else (first - 1) // length
        line, began, first = line + ahead, began + ahead * length, first - ahead * length
        if line >= raster.lines:
            line %= raster.lines
    return min(_next_badline(raster, line, began, first), _next_sprite(raster, line, began, first))


def next_sprite(raster: Raster) -> int:
    """The same for sprites alone, from the raster's next cycle."""
    return _next_sprite(raster, raster.line, raster.done - raster.cycle, raster.cycle + 1)


def next_badline(raster: Raster) -> int:
    """And for badlines alone."""
    return _next_badline(raster, raster.line, raster.done - raster.cycle, raster.cycle + 1)


def _next_badline(raster: Raster, line: int, began: int, first: int) -> int:
    """From the cycle `first` of a line, which `began` after that moment."""
    control = raster.registers[CONTROL_1]
    if not (raster.badlines or control & DEN):
        return NEVER
    ahead = control - line & SCROLL
    if not ahead and (first >= BADLINE_UNTIL or (began < raster.done and not raster.is_bad(line))):
        ahead = 8
    if line + ahead < FIRST_BADLINE:
        ahead = FIRST_BADLINE + (control & SCROLL) - line
    elif line + ahead > LAST_BADLINE:
        ahead = raster.lines + FIRST_BADLINE + (control & SCROLL) - line
    return began + (
        ahead * raster.cycles_per_line + BADLINE_FROM if ahead else max(first, BADLINE_FROM)
    )


def _next_sprite(raster: Raster, line: int, began: int, first: int) -> int:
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
