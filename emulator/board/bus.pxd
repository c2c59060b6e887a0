cimport cython

from emulator.board.banking cimport Banking
from emulator.board.chips cimport Chips
from emulator.board.clock cimport Clock
from emulator.board.clock cimport cycle as moment
from emulator.board.port cimport Port

# Python's own macro tests for an empty array at every access, and none is indexed while empty.
cdef extern from *:
    """
    #undef PyByteArray_AS_STRING
    #define PyByteArray_AS_STRING(array) (((PyByteArrayObject *)(array))->ob_start)
    """

cdef int MEMORY_SIZE, SPECIAL, BLANK, UNREAD, UNWRITTEN
cdef int READ, PROGRAM_READ, WRITE, EXECUTE, LOAD, MISSING_RAM
cdef int NOT_CODE, RTI, JMP_INDIRECT, SERIAL_DATA, CIA_REGISTERS
cdef int NOWHERE, FROM_RAM, FROM_ROM, FROM_BUS, NOP, VIDEO, MODE_OFF
cdef bytes SIZES, WRITE_CYCLES


@cython.final
cdef class Bus:
    cdef Clock clock
    cdef readonly Chips chips
    cdef readonly Port port
    cdef Banking banking
    cdef readonly bytearray ram, image, flags, hooks, marks, fetched
    cdef readonly bytes rom
    cdef public bytes guards
    cdef readonly list events
    cdef public int fitted, read_mask, write_mask, fetch_mask
    cdef public bint recording, strict
    cdef bytes blank
    cdef int rom_areas, own_rom_areas, io_area, ramless_areas

    @cython.locals(blank=bytes, fitted=int)
    cpdef load(self, state)
    cdef int reach(self, moment cycle, moment started, int opcode) noexcept
    cdef void touch(self, int address) noexcept
    @cython.locals(flags=int, value=int)
    cdef int read(self, int address) noexcept
    @cython.locals(flags=int, ramless=int)
    cdef void write(self, int address, int value) noexcept
    cdef void _write_video(self, int address, int value) noexcept
    @cython.locals(flags=int, allowed=bint)
    cdef int code_source(self, int address, int previous, bint approved) noexcept
    cdef bint _ends_a_handler(self, int address) noexcept
    @cython.locals(guard=int)
    cdef bint _is_guarded(self, int address, int previous) noexcept

    @cython.locals(lost=int, size=int, offset=int, at=int)
    cdef int fetch(self, int address, moment started) noexcept
    cpdef int peek(self, unsigned short address) noexcept
    @cython.locals(data=bytearray, address=int)
    cpdef bytes peek_bytes(self, int start, int stop)
    cpdef void poke(self, unsigned short address, unsigned char value) noexcept
    @cython.locals(offset=Py_ssize_t)
    cpdef poke_bytes(self, int start, bytes data)
    @cython.locals(address=Py_ssize_t)
    cpdef load_ram(self, int start, bytes data)
    cdef void _note_filled(self, int address) noexcept
    cpdef bint is_rom(self, unsigned short address) noexcept
    cpdef bint is_cartridge(self, unsigned short address) noexcept
    cpdef bint is_io(self, unsigned short address) noexcept
    cdef bint is_unwatched(self, int address) noexcept
    cpdef bint holds_code(self, unsigned short address) noexcept
    @cython.locals(
        blank=bytearray, flags=cython.p_uchar, bits=cython.p_uchar, flag=cython.uchar,
        address=Py_ssize_t,
    )
    cdef bytes _find_blank_map(self)
    @cython.locals(flags=cython.p_uchar, flag=cython.uchar, address=Py_ssize_t)
    cdef _set_blank_map(self, const unsigned char *blank)
    @cython.locals(
        flags=cython.p_uchar, hooks=cython.p_uchar, marks=cython.p_uchar, fitted=int, address=int,
    )
    cpdef refresh(self, int start, int stop)
    cpdef void follow_cartridge(self) noexcept
    @cython.locals(banking=Banking)
    cdef void _switch_banks(self) noexcept
    cdef void _report(self, int kind, int address, int value) noexcept
