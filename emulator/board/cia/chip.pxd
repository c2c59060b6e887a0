cimport cython

from emulator.board.cia.counters cimport Counters
from emulator.board.cia.time_of_day cimport TimeOfDay
from emulator.board.cia.timer cimport Timer
from emulator.board.clock cimport cycle

cdef int PRA, PRB, DDRA, DDRB, TA_HI, TB_HI, TOD_10THS, SDR, ICR, CRA, CRB
cdef int START, PB_ON, SERIAL_OUT, TOD_50_HERTZ, SETS_ALARM, ALARM_FLAG, ALL_FLAGS, SET_OR_RAISED
cdef int PB6, PB7, ACKNOWLEDGE_CYCLES
cdef long long NEVER


@cython.final
cdef class Cia:
    cdef public int pra, prb, ddra, ddrb, enabled, acknowledged
    cdef public cycle high_until, interrupt_at
    cdef readonly Counters counters
    cdef Counters spare
    cdef readonly TimeOfDay time_of_day

    @cython.locals(written=cython.longlong)
    cpdef void load(self, state) except *
    cdef int b_outputs(self) noexcept
    @cython.locals(timer_lines=int, high=int)
    cdef int low_b_outputs(self, cycle now) noexcept
    cpdef int peek(self, int register, cycle now) noexcept
    @cython.locals(until=cycle, timer=Timer)
    cdef cycle holds_until(self, int register, cycle now) noexcept
    @cython.locals(value=int)
    cpdef int read(self, int register, cycle now) noexcept
    @cython.locals(raised=bint)
    cpdef void write(self, int register, int value, cycle now) noexcept
    @cython.locals(to_alarm=bint)
    cdef void _write_timing(self, int register, int value, cycle now) noexcept
    @cython.locals(count=int, lingering=int)
    cdef int _shown(self, Counters counters, int register, cycle now) noexcept
    @cython.locals(alarm=int)
    cdef int _flags(self, Counters counters, cycle now) noexcept
    cdef bint _is_raised(self, Counters counters, cycle now) noexcept
    cdef void _acknowledge(self, cycle now) noexcept
    @cython.locals(line_a=int)
    cdef int _timer_lines(self) noexcept
    cdef void _catch_up(self, cycle now) noexcept
    cdef void _look_ahead(self, cycle now) noexcept
    @cython.locals(due=cycle)
    cdef cycle _next_interrupt(self) noexcept
