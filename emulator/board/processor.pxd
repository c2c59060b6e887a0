cimport cython

from emulator.board.bus cimport Bus
from emulator.board.clock cimport Clock, cycle

cdef int EXECUTE, MEMORY_SIZE, FROM_RAM, FROM_ROM
cdef bytes SIZES


cdef class Cpu:
    cdef Clock clock
    cdef Bus bus
    cdef public unsigned char a, x, y, sp, p, lowest_sp
    cdef public unsigned short pc
    cdef public cycle mask_changed_at, odd_poll_before, polled_at
    cdef public bint jammed
    cdef int opcode, source
    cdef cycle started
    cdef unsigned char[256] cycles
    cdef public long long instructions
    cdef public unsigned short[512] history
    cdef readonly bytearray counts
    cdef unsigned long long *executions
    cdef unsigned long long *cycles_spent
    cdef long long seen_waiting

    cpdef set_registers(self, int a, int x, int y, int p, int sp, int pc)
    cpdef bint execute(self, bint approved) except -1
    @cython.locals(lost=int)
    cdef int reach(self, cycle moment) noexcept
    cpdef int code_byte(self, int address) noexcept
    cdef void account(self, int address, int opcode, int cycles) noexcept
    @cython.locals(offset=int)
    cdef void mark_executed(self, int address, int opcode, int source) noexcept
