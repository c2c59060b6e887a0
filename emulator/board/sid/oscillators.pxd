cimport cython

from emulator.board.clock cimport cycle
from emulator.board.sid.waveform cimport Waveform

cdef long long NEVER
cdef int CONTROL, FREQ_HI, FREQ_LO, PHASES, PW_HI, PW_LO, SAWTOOTH, SYNC, TEST, TOP_BIT, WAVEFORMS
cdef int TRIANGLE, LOWEST_LINE, NOISE_CLOCK, SHIFT_DELAY, SETTLING, MOST_LAPS


@cython.final
cdef class Oscillator:
    cdef public int phase, frequency, control

    cdef int speed(self) noexcept
    @cython.locals(before=int)
    cdef int count(self, cycle cycles) noexcept
    cdef cycle before_rise(self, int bit) noexcept
    cdef cycle before_carry(self, int bit) noexcept
    cdef bint is_mixing_sawtooth(self) noexcept
    @cython.locals(mixing=bint)
    cdef cycle quiet_for(self, Oscillator follower) noexcept


@cython.final
cdef class Oscillators:
    cdef readonly Oscillator first, second, third
    cdef readonly Waveform waveform
    cdef public cycle updated_at
    cdef public int shifts_in
    cdef public bint adrift
    cdef cycle shifts

    cpdef int read(self, cycle now) noexcept
    @cython.locals(oscillator=Oscillator)
    cpdef void write(self, int voice, int register, int value, cycle now) noexcept
    cdef void _select(self, int control) noexcept
    @cython.locals(cycles=cycle)
    cdef void _catch_up(self, cycle now) noexcept
    @cython.locals(_=int, first=int, second=int, third=int, noise=int, shifts_in=int, losing=bint)
    cdef cycle _skip_laps(self, cycle cycles) noexcept
    @cython.locals(quiet=cycle)
    cdef void _run(self, cycle cycles) noexcept
    @cython.locals(quiet=cycle)
    cdef cycle _quiet_for(self) noexcept
    @cython.locals(speed=int, since_rise=int, travelled=cycle, rises=cycle, waited=int)
    cdef void _coast(self, cycle cycles) noexcept
    @cython.locals(first=int, second=int, third=int)
    cdef void _step(self) noexcept
    @cython.locals(first=bint, second=bint, third=bint)
    cdef void _sync(self, bint first_rose, bint second_rose, bint third_rose) noexcept
    cdef void _shift(self, cycle times) noexcept
    cdef void _drive(self) noexcept
