cimport cython

from emulator.board.clock cimport cycle as moment
from emulator.board.vic.raster cimport Raster
from emulator.board.vic.sprite_dma cimport SpriteDma

cdef int CONTROL_1, DEN, SCROLL, SPRITE_ENABLE, SPRITE_TALL, SPRITE_ROWS
cdef int BADLINE_FROM, BADLINE_UNTIL, FIRST_BADLINE, LAST_BADLINE
cdef bytes LOWEST_BIT
cdef long long NEVER

@cython.final
cdef class Forecast:
    cdef unsigned char *registers
    cdef SpriteDma dma
    cdef Raster raster
    cdef bint known, badlines
    cdef moment low_from, low_until, began
    cdef int line, sprites, changes_on
    cdef int[8] ends

    @cython.locals(shown=bint, sprites=int, sprite=int)
    cdef void begin(self) noexcept
    cdef moment free_from(self, moment cycle) noexcept
    @cython.locals(at=int, length=int, cycle=int)
    cdef void _advance(self) noexcept
    @cython.locals(control=int, lines=int, in_step=bint)
    cdef bint _next_line(self) noexcept
    @cython.locals(sprite=int, fetched=int, soonest=int, left=int, ahead=int, tall=int)
    cdef void _change(self) noexcept
