cimport cython

from emulator.board.clock cimport cycle

ctypedef long long wide

cdef int TENTHS, HOURS, HOUR_SHIFT, HOUR_BITS, PM, DIGITS
cdef int HOURS_IN_A_DAY, HOURS_TO_SETTLE, DIVIDER_STATES
cdef long long TIME_BITS, POWER_ON_TIME, DIGIT_SHIFTS, DIGIT_BASES, DIGIT_MASKS
cdef long long NEVER


@cython.final
cdef class TimeOfDay:
    cdef cycle cycles_per_second, mains_hertz
    cdef public wide time, alarm, latch
    cdef public bint latched, running, expects_50_hertz
    cdef public int divider
    cdef public cycle since
    cdef readonly cycle alarm_at

    @cython.locals(time=wide)
    cdef int peek(self, int register, cycle now) noexcept
    @cython.locals(value=int)
    cdef int read(self, int register, cycle now) noexcept
    cdef cycle holds_until(self, int register, cycle now) noexcept
    @cython.locals(differed=bint)
    cdef bint write(self, int register, int value, bint to_alarm, cycle now) noexcept
    cdef void expect_50_hertz(self, bint expected, cycle now) noexcept
    cdef void pass_alarm(self, cycle now) noexcept
    @cython.locals(pulses=wide)
    cdef void _catch_up(self, cycle now) noexcept
    @cython.locals(pulses=wide)
    cdef wide _time_at(self, cycle now) noexcept
    @cython.locals(tenths=wide, pulse=wide)
    cdef void _find_alarm(self) noexcept
    cdef int _pulses_per_tenth(self) noexcept
    cdef int _pulses_to_first_tenth(self) noexcept
    @cython.locals(seconds=wide, rest=wide)
    cdef wide _pulses_by(self, cycle now) noexcept
    @cython.locals(seconds=wide, rest=wide, rounded_up=cycle)
    cdef cycle _cycle_of(self, wide pulse) noexcept


cdef wide _with_register(wide time, int register, int value) noexcept
@cython.locals(
    carry=wide, digit=int, shift=int, base=int, mask=int, old=wide, total=wide, hours=int, _=wide
)
cdef wide _later(wide time, wide tenths) noexcept
cdef int _next_hour(int hours) noexcept
@cython.locals(tenths=wide, stride=wide, digit=int, bits=wide, _=int)
cdef wide _tenths_until(wide time, wide alarm) noexcept
cdef int _entry(wide table, int digit) noexcept
