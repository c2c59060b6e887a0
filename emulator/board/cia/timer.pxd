cimport cython

from emulator.board.clock cimport cycle

cdef int START, TOGGLES, ONE_SHOT, FORCE_LOAD, COUNTS_TIMER_A, LOAD_NOW, LOAD_NEXT
cdef long long NEVER


@cython.final
cdef class Timer:
    cdef int source_bits
    cdef public int counter, latch, control, loads_due
    cdef public bint pulse_due, decrement_due, was_one_shot, loaded, underflowed, toggle
    cdef public bint start_written

    @cython.locals(behind=cycle)
    cpdef bint load_first_version(self, state, cycle now) except *
    cdef void copy(self, Timer other) noexcept
    cdef bint counts_cycles(self) noexcept
    cdef bint counts_timer_a(self) noexcept
    cdef bint output(self) noexcept
    cdef void write_latch(self, bint high, int value) noexcept
    cdef void write_control(self, int value) noexcept
    cdef void step(self) noexcept
    cdef bint is_steady(self) noexcept
    cdef cycle pulses_until(self, cycle underflows) noexcept
    @cython.locals(underflows=cycle)
    cdef cycle count(self, cycle pulses) noexcept
    cdef int _remaining(self) noexcept
