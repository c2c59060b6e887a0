cimport cython

from emulator.board.clock cimport cycle

cdef int CONTROL_1, INTERRUPT_ENABLE, PEN_FLAG, RAISED, RASTER, RASTER_BIT_8, RASTER_FLAG
cdef long long NEVER

@cython.final
cdef class Interrupts:
    cdef unsigned char *registers
    cdef int cycles_per_line, lines
    cdef cycle frame_began
    cdef public cycle match_at, interrupt_at, pen_at, pen_ready_at
    cdef public int flags, pen_x, pen_y
    cdef public bint pen_low

    @cython.locals(in_frame=int)
    cpdef int line(self, cycle now) noexcept
    @cython.locals(frame=int)
    cdef int _in_frame(self, cycle now) noexcept
    @cython.locals(length=int, frame=int, in_frame=int)
    cdef cycle next_line(self, cycle now) noexcept
    @cython.locals(in_frame=cycle, rises=int)
    cdef cycle next_bit_8(self, cycle now) noexcept
    @cython.locals(matches=cycle)
    cdef cycle next_change(self, cycle now) noexcept
    cdef int wanted_line(self) noexcept
    @cython.locals(raster=int)
    cdef int read(self, cycle now) noexcept
    cdef void acknowledge(self, int flags, cycle now) noexcept
    cdef void set_flags(self, int flags, cycle now) noexcept
    @cython.locals(edge=bint)
    cdef void compare_anew(self, int wanted_before, cycle now) noexcept
    @cython.locals(enabled=int, due=cycle)
    cdef void update(self, cycle now) noexcept
    @cython.locals(too_late=bint)
    cdef void set_pen(self, bint low, cycle now) noexcept
    cdef void latch_pen(self, cycle now) noexcept
    @cython.locals(x=int)
    cdef int _pen_x(self, cycle pulse) noexcept
    @cython.locals(frame=int)
    cdef cycle _next_frame(self, cycle now) noexcept
    @cython.locals(wanted=int, frame=int, match=cycle)
    cdef cycle _next_match(self, cycle after) noexcept
