cimport cython

from emulator.board.vic.octets cimport get, put, window

cdef int MEMORY_SIZE, VIDEO, BLOCK, CHARACTER_ROM, ULTIMAX_ROM, ON_BADLINES
cdef unsigned long long ONES

@cython.final
cdef class VideoMemory:
    cdef readonly bytearray ram, colours, seen
    cdef public bint noting
    cdef bytearray rom, flags, watched
    cdef bint ultimax
    cdef readonly int base, rom_quarter
    cdef const unsigned char *quarters[4]

    @cython.locals(quarter=int, start=int)
    cpdef void choose_bank(self, int bank) noexcept
    cpdef int read(self, int address) noexcept
    @cython.locals(seen=cython.p_uchar, start=int, at=int)
    cdef void note(self, int address, int size, int kind) noexcept
    @cython.locals(block=int)
    cdef void watch(self, int address, int size, int when) noexcept
    cdef bint is_read_only_on_badlines(self, int address) noexcept
    @cython.locals(block=int)
    cdef void watch_nothing(self) noexcept
    @cython.locals(flags=cython.p_uchar, address=int)
    cdef void _flag(self, int block, int flag) noexcept
