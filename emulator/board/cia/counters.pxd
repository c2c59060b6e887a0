cimport cython

from emulator.board.cia.serial cimport SerialPort
from emulator.board.cia.timer cimport Timer
from emulator.board.clock cimport cycle

cdef int TIMER_A_FLAG, TIMER_B_FLAG, SERIAL_FLAG, ALL_FLAGS
cdef long long NEVER


@cython.final
cdef class Counters:
    cdef readonly Timer timer_a, timer_b
    cdef readonly SerialPort serial
    cdef public int flags
    cdef public cycle now

    @cython.locals(timer_a=dict, timer_b=dict)
    cpdef void load_first_version(self, chip) except *
    cdef void copy(self, Counters other) noexcept
    cdef void run_to(self, cycle now) noexcept
    cdef cycle next_flag(self, int wanted, Counters spare) noexcept
    cdef cycle calm_until(self) noexcept
    cdef cycle _run_to_flag(self, int wanted) noexcept
    cdef void _step(self) noexcept
    @cython.locals(underflows=cycle, pulses=cycle)
    cdef void _skip(self, cycle cycles) noexcept
    cdef bint _is_steady(self) noexcept
    @cython.locals(stuck=bint)
    cdef cycle _next_shift(self) noexcept
    @cython.locals(due=cycle)
    cdef cycle _next_underflow(self, int wanted) noexcept
    @cython.locals(cycles=cycle)
    cdef cycle _underflow_of_a(self, cycle count) noexcept
    @cython.locals(pulses=cycle)
    cdef cycle _underflow_of_b(self) noexcept
