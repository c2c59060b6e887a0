cimport cython

from emulator.board.vic.octets cimport get, octet, put, window

cdef int AS_FONT, MEMORY_SIZE, VIDEO, BLOCK, CHARACTER_ROM, ULTIMAX_ROM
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
    @cython.locals(seen=cython.p_uchar, start=int, as_font=octet, column=int, at=int)
    cdef void note_characters(self, int font, const unsigned char *codes, int count) noexcept
    @cython.locals(block=int)
    cdef void watch(self, int address, int size, int when) noexcept
    cdef int uses(self, int address) noexcept
    @cython.locals(block=int)
    cdef void watch_nothing(self) noexcept
    @cython.locals(flags=cython.p_uchar, address=int)
    cdef void _flag(self, int block, int flag) noexcept
