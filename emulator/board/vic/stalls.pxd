cimport cython

from emulator.board.clock cimport cycle as time
from emulator.board.vic.raster cimport Raster

cdef int CONTROL_1, DEN, SPRITE_ENABLE, BADLINE_FROM, BADLINE_UNTIL
cdef int SCROLL, FIRST_BADLINE, LAST_BADLINE, ADVANCE_CYCLE, CRUNCH_CYCLE
cdef long long NEVER

@cython.locals(cycle=int)
cdef int cycles_low(Raster raster) noexcept
@cython.locals(line=int, began=time, length=int, rows=int, ends=time, ahead=int)
cdef time sprites_steady_until(Raster raster) noexcept
@cython.locals(control=int, length=int, since_line_began=time, line=time, cycle=int)
cdef int cycles_low_later(Raster raster, time moment, time steady_until) noexcept
cdef bint began_late(Raster raster) noexcept
@cython.locals(line=time, began=time, length=int, first=time, ahead=time)
cdef time next_stall(Raster raster, time moment) noexcept
cdef time next_sprite(Raster raster) noexcept
cdef time next_badline(Raster raster) noexcept
@cython.locals(control=int, ahead=int)
cdef time _next_badline(Raster raster, int line, time began, int first) noexcept
@cython.locals(fetching=int, start=int, soonest=time, ahead=int)
cdef time _next_sprite(Raster raster, int line, time began, int first) noexcept
