cimport cython

from emulator.board.clock cimport cycle as time
from emulator.board.vic.raster cimport Raster

cdef int CONTROL_1, DEN, SPRITE_ENABLE, BADLINE_FROM, BADLINE_UNTIL
cdef int SCROLL, FIRST_BADLINE, LAST_BADLINE
cdef long long NEVER

@cython.locals(cycle=int)
cdef int cycles_low(Raster raster) noexcept
@cython.locals(line=int, began=time, first=int, fetching=int, start=int, soonest=time, ahead=int)
cdef time next_sprite(Raster raster) noexcept
@cython.locals(line=int, began=time, first=int, control=int, ahead=int)
cdef time next_badline(Raster raster) noexcept
