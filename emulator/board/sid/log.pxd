cimport cython

from emulator.board.clock cimport cycle

cdef int CONTROL, FILTER, FREQ_HI, FREQ_LO, GATE, MODE_VOL, TEST, VOICE_SIZE, VOICES, WAVEFORMS
cdef int CAPACITY, SETTING_UP


@cython.final
cdef class Ring:
    cdef long long[4096] cycles, values
    cdef long long total

    cdef void add(self, cycle now, long long value) noexcept
    cpdef long long dropped(self) noexcept
    @cython.locals(entries=list, number=cython.longlong, place=int)
    cpdef list entries(self)


@cython.final
cdef class Log:
    cdef readonly Ring writes, notes
    cdef long long[3] newest

    @cython.locals(voice=int)
    cpdef void clear(self) noexcept
    @cython.locals(voice=int, was_playing=bint)
    cdef void write(self, bytearray registers, int register, int value, cycle now) noexcept
    @cython.locals(base=int, control=int, moving=bint)
    cdef bint _is_playing(self, bytearray registers, int voice) noexcept
    @cython.locals(number=cython.longlong, place=int)
    cdef void _amend(self, bytearray registers, int voice, cycle now) noexcept
    @cython.locals(base=int, note=cython.longlong)
    cdef long long _note(self, bytearray registers, int voice) noexcept
