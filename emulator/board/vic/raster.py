# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The course of a line: badlines, the counters VC and RC, the borders, and the fetches."""

import cython

from emulator.board.constants import AS_BITMAP, AS_FONT, AS_SCREEN, LAST_CYCLE
from emulator.board.state import BIT, BYTE, Layout, State
from emulator.board.timing import Timing
from emulator.board.vic.beam import Beam
from emulator.board.vic.line import (
    FIRST_BADLINE,
    FIRST_CODE,
    FIRST_PATTERN,
    FIRST_REFRESH,
    IDLE_ADDRESS,
    LAST_BADLINE,
    LAST_CODE,
    LAST_PATTERN,
    RC_CYCLE,
    VC_CYCLE,
    WARNING,
)
from emulator.board.vic.memory import VideoMemory
from emulator.board.vic.octets import LOWEST_BIT, ONES
from emulator.board.vic.registers import (
    BMM,
    CONTROL_1,
    CONTROL_2,
    CSEL,
    DEN,
    ECM,
    MEMORY_SETUP,
    RSEL,
    SCROLL,
    SPRITE_ENABLE,
)
from emulator.board.vic.sprite_dma import SpriteDma

if not cython.compiled:
    from emulator.board.vic.octets import copy, fill, get, look_up, window

# By line: how many follow before one on which a comparison with the raster counter may come true.
_COMPARED = (FIRST_BADLINE, FIRST_BADLINE + 1, 51, 55, LAST_BADLINE, LAST_BADLINE + 1, 251, 504)
PLAIN_LINES = bytes(
    min(each - line - 1 for each in _COMPARED if each > line) for line in range(312)
)
ECM_ADDRESS_LINES = 0x39FF
CELLS = LAST_PATTERN + 1 - FIRST_PATTERN
CELLS_IN_FLIGHT = 3  # fetched, and not yet all drawn

_STATE = Layout(
    2,
    ("codes", "colours"),
    done=LAST_CYCLE,
    vc=0x3FF,
    vc_base=0x3FF,
    vmli=63,
    shown=63,
    bad_from=BYTE,
    last_control=BYTE,
    idle=BIT,
    badlines=BIT,
    border=BIT,
    vertical_border=BIT,
    at_bottom=BIT,
    wanted=BIT,
    rc=7,
)


class Raster:
    """It has `done` every cycle up to that one, which was `cycle` of `line`.

    `codes` and `colours` are the row that the last badline fetched. `bad_from` is the cycle since
    which this line has been one, or 0.
    """

    def __init__(
        self, registers: bytearray, memory: VideoMemory, dma: SpriteDma, beam: Beam, timing: Timing
    ) -> None:
        self.registers, self.memory, self.dma, self.beam = registers, memory, dma, beam
        self.cycles_per_line, self.lines = timing.cycles_per_line, timing.lines_per_frame
        self.codes, self.colours = bytearray(64), bytearray(64)
        self.vc = self.vc_base = self.vmli = self.shown = self.rc = 0
        self.bad_from = self.last_control = self.cpu_byte = 0
        self.idle = self.border = self.vertical_border = self.at_bottom = True
        self.badlines = self.wanted = False
        self.reaching = 0  # the last cycle of the stretch in hand
        self.changed_on = 0  # the last line on which it turned to other memory
        self.jump_to(0)

    def save(self) -> State:
        return _STATE.save(self)

    def load(self, state: State) -> None:
        _STATE.load(self, state)
        self.jump_to(self.done)

    def jump_to(self, now: int) -> None:
        self.done = now
        self.line = now // self.cycles_per_line % self.lines
        self.cycle = now % self.cycles_per_line + 1

    def run_to(self, now: int) -> None:
        while self.done < now:
            if self.cycle == self.cycles_per_line:
                self._next_line()
            last = min(self.cycle + now - self.done, self.cycles_per_line)
            if last - self.cycle == self.cycles_per_line and self._is_quiet():
                self._pass_quiet_lines(now)
            elif not self.cycle and now - self.done > last and self._is_plain():
                self._open_line()
                if not self._pass_resting_lines(now):
                    self._run_plain_line()
            else:
                self._run(self.cycle + 1, last)
            self.done += last - self.cycle
            self.cycle = last

    def is_bad(self, line: int) -> bool:
        """Whether a line is a badline, or for a later line whether it may be."""
        control = self.registers[CONTROL_1]
        if (line ^ control) & SCROLL or not FIRST_BADLINE <= line <= LAST_BADLINE:
            return False
        return self.badlines or (
            control & DEN != 0 and (line == FIRST_BADLINE or line != self.line)
        )

    def _next_line(self) -> None:
        if self.wanted or self.dma.showing:
            self.beam.finish_line()
        if not self.beam.row and not self.vertical_border:
            self._keep_last_cell()
        if self.line == FIRST_BADLINE and self.registers[CONTROL_1] & DEN:
            self.badlines = True
        self.line, self.cycle, self.bad_from = self.line + 1, 0, 0
        if self.line == LAST_BADLINE + 1:
            self.badlines = False
        elif self.line == self.lines:
            self.line = self.vc = self.vc_base = 0
        self.wanted = self.beam.begin_line(self.line, self.border)

    def _keep_last_cell(self) -> None:
        """Even undrawn, it colours the gap that scrolling leaves in the next line to be shown."""
        kept = 0xFF if self.shown else 0  # an idle line shows none
        self.beam.graphics.code = self.codes[self.shown - 1 & 63] & kept
        self.beam.graphics.colour = self.colours[self.shown - 1 & 63] & kept & 0x0F

    def _is_quiet(self) -> bool:
        """Whether no sprite is fetched in this line, and nobody is looking."""
        if self.wanted or self.dma.fetching or self.dma.starting(self.line):
            return False
        if self.memory.noting and (self.is_bad(self.line) or self._wants_noting()):
            return False
        return not self._has_scrolled()

    def _is_plain(self) -> bool:
        """Whether the line has its usual borders, and can be drawn in one piece."""
        sprites = self.beam.sprites.busy() | self.dma.fetching | self.dma.starting(self.line)
        return self.border and not self._has_scrolled() and self.beam.plain.allows(sprites)

    def _has_scrolled(self) -> bool:
        return self.beam.graphics.scroll != self.registers[CONTROL_2] & SCROLL

    def _wants_noting(self) -> bool:
        if not self.memory.noting or self.idle:
            return False
        return self.rc == 0 or 0 <= self.line - self.changed_on <= 1

    def _open_line(self) -> None:
        """The counters and the codes, for a line in which nothing changes."""
        self._heed_control(1)
        self.vc, self.vmli, self.shown = self.vc_base, 0, 0
        if self.bad_from:
            self.rc = 0
            self._fetch_codes(FIRST_CODE, LAST_CODE)

    def _run_plain_line(self) -> None:
        """What `_run` does for all of such a line, when the next is to begin before any write."""
        if self.dma.fetching:
            self.dma.fetch(1, VC_CYCLE)
        if not self.vertical_border:
            narrow = not self.registers[CONTROL_2] & CSEL
            self.beam.opens, self.beam.closes = (135, 439) if narrow else (128, 448)
            if self._wants_noting():
                self._note_cells(CELLS)
            if self.beam.row:
                self._fetch_row(self.last_control, 0, 0, CELLS)
            else:
                self._fetch_under_sprites()
        if not self.idle:
            self.vc, self.vmli = self.vc + CELLS & 0x3FF, CELLS
            self.shown = 0 if self.vertical_border else CELLS
        self._count_row()
        if self.dma.fetching or self.dma.showing or self.registers[SPRITE_ENABLE]:
            self.dma.run(self.line, 1, self.cycles_per_line)

    def _fetch_under_sprites(self) -> None:
        """Those that have yet to touch the foreground."""
        sprites = self.beam.sprites.waiting & ~self.beam.sprites.with_background
        while sprites:
            sprite = LOWEST_BIT[sprites]
            sprites &= sprites - 1
            patterns, colours = self.beam.graphics.patterns, self.beam.graphics.colours
            first = self._column_under(sprite)
            stop = min(first + 1 + (self.beam.plain.pixels(sprite) >> 3), CELLS)
            for column in range(max(first, 0), stop):
                patterns[column] = self.memory.read(
                    self._pattern_address(self.last_control, column)
                )
                colours[column] = 0 if self.idle else self.colours[column]

    def _column_under(self, sprite: int) -> int:
        return (self.beam.plain.firsts[sprite] - self.beam.graphics.scroll >> 3) - FIRST_PATTERN

    def _is_blank_under(self, sprites: int) -> bool:
        """Whether the cells beneath them have no foreground in this row's lines."""
        if self.idle:
            return not self.memory.read(self._pattern_address(self.last_control, 0))
        pairs_from = self.beam.graphics.pairs_from()
        while sprites:
            sprite = LOWEST_BIT[sprites]
            sprites &= sprites - 1
            first = self._column_under(sprite)
            stop = min(first + 1 + (self.beam.plain.pixels(sprite) >> 3), CELLS)
            for column in range(max(first, 0), stop):
                address = self._pattern_address(self.last_control, column) & ~7
                lines = get(self.memory.quarters[address >> 12], address & 0xFFF)
                if lines & ONES * (0xAA if self.colours[column] & 0x0F >= pairs_from else 0xFF):
                    return False
        return True

    def _pass_quiet_lines(self, now: int) -> None:
        """This one, and those after it that differ only in their counters."""
        self._open_line()
        self.border = True
        self._count_lines(0 if self.beam.filming else self._like_lines(now))

    def _pass_resting_lines(self, now: int) -> bool:
        """The same where sprites are fetched, if they can touch nothing new. Says if it did."""
        sprites = self.dma.fetching
        if self.beam.filming or not sprites or self._wants_noting():
            return False
        if not sprites == self.dma.showing == self.beam.sprites.waiting:
            return False
        if self.beam.plain.may_collide() or self.dma.starting(self.line) & ~sprites:
            return False
        untouched = 0 if self.vertical_border else sprites & ~self.beam.sprites.with_background
        if untouched and not self._is_blank_under(untouched):
            return False
        more = min(self._like_lines(now - 1), self.dma.steady_rows() - 1)
        if untouched and not self.idle:
            more = min(more, 7 - self.rc)
        if more < 1:
            return False
        self.dma.pass_rows(1 + more)
        self._count_lines(more)
        return True

    def _like_lines(self, now: int) -> int:
        """How many follow this one, up to `now`, with no badline, border or sprite beginning."""
        more = min(PLAIN_LINES[self.line], self.lines - 1 - self.line)
        if self.registers[SPRITE_ENABLE]:
            more = min(more, self.dma.lines_to_start(self.line + 1))
        if self.badlines:
            more = min(more, self.last_control - self.line - 1 & SCROLL)
        if now - self.done < (more + 1) * self.cycles_per_line:
            more = (now - self.done) // self.cycles_per_line - 1
        return more

    def _count_lines(self, more: int) -> None:
        """What this line and so many more do to the counters. Only this one may be a badline."""
        after_row = 1 if self.idle else self.rc + more - 7
        if not self.idle and after_row >= 0:
            self.vc_base, self.rc, self.idle = self.vc_base + CELLS & 0x3FF, 7, True
        elif not self.idle:
            self.rc += 1 + more
        self.vmli = self.shown = 0 if after_row > 0 else CELLS
        self.vc = self.vc_base + (CELLS if after_row < 0 else 0) & 0x3FF
        if more:
            self.bad_from = 0
        self.line += more
        self.done += more * self.cycles_per_line

    def _count_row(self) -> None:
        if self.rc == 7:
            self.vc_base, self.idle = self.vc, not self.bad_from
        if not self.idle:
            self.rc = self.rc + 1 & 7

    def _run(self, first: int, last: int) -> None:
        """Cycles of one line, with no write among them but perhaps one just before."""
        self.reaching = last
        if first < VC_CYCLE and self.dma.fetching:  # before anything in the line can be drawn
            self.dma.fetch(first, min(last, VC_CYCLE))
        if FIRST_PATTERN <= first < RC_CYCLE:
            self._first_halves(first, first, True)
        self._heed_control(first)
        if first <= VC_CYCLE <= last:
            self.vc, self.vmli, self.shown = self.vc_base, 0, 0
            if self.bad_from:
                self.rc = 0
        if self.bad_from and first <= LAST_CODE and last >= FIRST_CODE:
            self._fetch_codes(max(first, FIRST_CODE), min(last, LAST_CODE))
        if last >= FIRST_PATTERN and first < min(last, RC_CYCLE):
            self._first_halves(first + 1, last, False)
        if first <= RC_CYCLE <= last:
            self._count_row()
        if self.dma.fetching or self.dma.showing or self.registers[SPRITE_ENABLE]:
            self.dma.run(self.line, first, last)

    def _heed_control(self, cycle: int) -> None:
        """The comparisons with the raster counter, which the chip makes in every cycle."""
        control = self.last_control = self.registers[CONTROL_1]
        if self.line == FIRST_BADLINE and control & DEN:
            self.badlines = True
        if not self.badlines or (self.line ^ control) & SCROLL:
            self.bad_from = 0
        elif not self.bad_from:
            self.bad_from, self.idle = cycle, False
        if self.line == (51 if control & RSEL else 55) and control & DEN:
            self.vertical_border = self.at_bottom = False
        self._compare_bottom()
        if cycle == 1:
            self.vertical_border = self.at_bottom

    def _compare_bottom(self) -> None:
        if self.line == (251 if self.registers[CONTROL_1] & RSEL else 247):
            self.at_bottom = True

    def _first_halves(self, first: int, last: int, after_write: bool) -> None:
        """The side borders and the fetches of patterns."""
        narrow = not self.registers[CONTROL_2] & CSEL
        left, right = (18, 56) if narrow else (17, 57)
        if first <= left <= last:
            self._compare_bottom()
            if self.at_bottom and not self.vertical_border:
                self._fetch_patterns(first, left - 1, after_write)
                self.vertical_border, first = True, left
            if self.border and not self.vertical_border:
                self.border, self.beam.opens = False, 8 * (left - 1) - narrow
        self._fetch_patterns(first, last, after_write)
        if first <= right <= last and not self.border:
            self.border, self.beam.closes = True, 8 * (right - 1) - narrow

    def _fetch_codes(self, first: int, last: int) -> None:
        """Until BA has been low for long enough, the VIC gets what the CPU left on the bus."""
        matrix = (self.registers[MEMORY_SETUP] & 0xF0) << 6
        codes, colours, colour_ram = self.codes, self.colours, self.memory.colours
        source, start = self.memory.quarters[matrix >> 12], matrix & 0xFFF
        vc, vmli = self.vc - first, self.vmli - first
        if self.vc + last - first < 0x400 and self.vmli + last - first < 64:
            copy(codes, self.vmli, source, start + self.vc, last + 1 - first)
            copy(colours, self.vmli, colour_ram, self.vc, last + 1 - first)
        else:
            for cycle in range(first, last + 1):
                codes[vmli + cycle & 63] = source[start + (vc + cycle & 0x3FF)]
                colours[vmli + cycle & 63] = colour_ram[vc + cycle & 0x3FF]
        for cycle in range(first, min(last + 1, self.bad_from + WARNING)):
            codes[vmli + cycle & 63], colours[vmli + cycle & 63] = 0xFF, self.cpu_byte & 0x0F

    def _fetch_patterns(self, first: int, last: int, after_write: bool) -> None:
        first, last = max(first, FIRST_PATTERN), min(last, LAST_PATTERN)
        if first > last:
            return
        if not self.vertical_border:
            self._pass_on_cells(first, last, after_write)
        if not self.idle:
            self.vc = self.vc + last + 1 - first & 0x3FF
            self.vmli = self.vmli + last + 1 - first & 63
            self.shown = 0 if self.vertical_border else self.shown + last + 1 - first & 63

    def _pass_on_cells(self, first: int, last: int, after_write: bool) -> None:
        graphics, scroll = self.beam.graphics, self.registers[CONTROL_2] & SCROLL
        if graphics.scroll != scroll:
            self.beam.draw_to(8 * (first - 1))
            graphics.scroll = scroll
        if self._wants_noting():
            self._note_cells(last + 1 - first)
        if not self.wanted:
            return
        column, count = first - FIRST_PATTERN, last + 1 - first
        control, patterns = self.registers[CONTROL_1], graphics.patterns
        self.beam.find_needed(self.beam.drawn)
        start = max((self.beam.needed_from >> 3) - 1 - first, 0)
        stop = min((self.beam.needed_until >> 3) + 1 - first, count)
        in_flight = max(self.reaching - CELLS_IN_FLIGHT - first, 0)
        self._fetch_row(control, column, start, min(stop, in_flight))
        # A read of the collisions, or a sprite that is moved, can make the last few cells matter.
        self._fetch_row(control, column, in_flight, count)
        if after_write and (control ^ self.last_control) & BMM:
            patterns[column] = self.memory.read(self._address_between_modes(control))

    def _fetch_row(self, control: int, column: int, first: int, count: int) -> None:
        if first >= count:
            return
        graphics, memory = self.beam.graphics, self.memory
        patterns, row_codes, vmli = graphics.patterns, self.codes, self.vmli
        if self.idle:
            fill(graphics.codes, column + first, column + count, 0)
            fill(graphics.colours, column + first, column + count, 0)
            idle = memory.read(self._pattern_address(control, 0))
            fill(patterns, column + first, column + count, idle)
            return
        shown = min(self.shown, 64 - count) + first
        copy(graphics.codes, column + first, row_codes, shown, count - first)
        copy(graphics.colours, column + first, self.colours, shown, count - first)
        if control & (BMM | ECM) or vmli + count > 64:
            for step in range(first, count):
                address = self._pattern_address(control, step)
                patterns[column + step] = memory.quarters[address >> 12][address & 0xFFF]
            return
        font = (self.registers[MEMORY_SETUP] & 0x0E) << 10
        source = window(memory.quarters[font >> 12], (font & 0xFFF) + self.rc)
        look_up(patterns, column + first, source, row_codes, vmli + first, count - first)

    def _note_cells(self, count: int) -> None:
        """A cell counts whole, so one line of each row is enough."""
        control, matrix = self.registers[CONTROL_1], (self.registers[MEMORY_SETUP] & 0xF0) << 6
        kind, before_wrap = AS_BITMAP if control & BMM else AS_FONT, min(count, 0x400 - self.vc)
        self.memory.note(matrix | self.vc, before_wrap, AS_SCREEN)
        self.memory.note(matrix, count - before_wrap, AS_SCREEN)
        if control & (BMM | ECM) or self.vmli + count > 64:
            for step in range(count):
                self.memory.note(self._pattern_address(control, step) & ~7, 8, kind)
        else:
            font = (self.registers[MEMORY_SETUP] & 0x0E) << 10
            self.memory.note_characters(font, window(self.codes, self.vmli), count)

    def _pattern_address(self, control: int, step: int) -> int:
        setup = self.registers[MEMORY_SETUP]
        if self.idle:
            address = IDLE_ADDRESS
        elif control & BMM:
            address = (setup & 0x08) << 10 | (self.vc + step & 0x3FF) << 3 | self.rc
        else:
            address = (setup & 0x0E) << 10 | self.codes[self.vmli + step & 63] << 3 | self.rc
        return address & ECM_ADDRESS_LINES if control & ECM else address

    def _address_between_modes(self, control: int) -> int:
        """BMM is a cycle late in falling, and a change from RAM to ROM mixes the two addresses."""
        stale, fresh = (
            self._pattern_address(self.last_control, 0),
            self._pattern_address(control, 0),
        )
        if stale >> 12 != self.memory.rom_quarter and fresh >> 12 == self.memory.rom_quarter:
            return fresh & 0x3F00 | stale & 0xFF
        return self._pattern_address(control | BMM, 0)

    def last_fetch(self) -> int:
        """What the VIC read in the first half of this cycle, which lingers on the bus."""
        cycle = self.cycle
        if FIRST_PATTERN <= cycle <= LAST_PATTERN:
            return self.memory.read(self._pattern_address(self.registers[CONTROL_1], -1))
        if FIRST_REFRESH <= cycle < FIRST_PATTERN:
            return self.memory.read(0x3F00 | ~(5 * self.line + cycle - FIRST_REFRESH) & 0xFF)
        for sprite in range(8):
            if cycle == self.dma.slots[sprite]:
                return self.dma.pointer(sprite)
            if cycle == self.dma.second_slots[sprite] and self.dma.fetching >> sprite & 1:
                return self.dma.row(sprite) >> 8 & 0xFF
        return self.memory.read(IDLE_ADDRESS)
