cimport cython

from emulator.board.vic.graphics cimport Graphics
from emulator.board.vic.octets cimport fill
from emulator.board.vic.plain_sprites cimport PlainSprites
from emulator.board.vic.sprites cimport Sprites

cdef int BORDER_COLOUR, LEFT, RIGHT, GRAPHICS_LEFT, GRAPHICS_RIGHT, STRIDE, LONGEST_RUN
cdef bytes LOWEST_BIT

@cython.final
cdef class Beam:
    cdef unsigned char *registers
    cdef readonly bytearray canvas
    cdef readonly Graphics graphics
    cdef readonly Sprites sprites
    cdef PlainSprites plain
    cdef int width, lines, top, height, row, bordered, needed_from, needed_until
    cdef public int drawn, opens, closes
    cdef readonly bint filming

    cdef film(self, bint on)
    @cython.locals(row=int)
    cdef bint begin_line(self, int line, bint border) noexcept
    @cython.locals(sprites=int)
    cdef void finish_line(self) noexcept
    cdef int _left(self) noexcept
    cdef int _right(self) noexcept
    @cython.locals(start=int, sprites=int, start_at=int, stop_at=int, last_cells=int, needed_until=int)
    cdef void draw_to(self, int stop) noexcept
    @cython.locals(unsettled=int)
    cdef void find_needed(self, int start) noexcept
    cdef void _need(self, int first) noexcept
    @cython.locals(row=int, colour=int)
    cdef void draw_border_to(self, int stop) noexcept
