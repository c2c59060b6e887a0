cimport cython

from emulator.board.bus cimport Bus
from emulator.board.clock cimport Clock, cycle

cdef int EXECUTE, MEMORY_SIZE, FROM_RAM, FROM_ROM, HISTORY_SIZE, RING_MASK
cdef bytes SIZES


cdef class Cpu:
    cdef Clock clock
    cdef Bus bus
    cdef public unsigned char a, x, y, sp, p, lowest_sp
    cdef public unsigned short pc
    cdef public cycle mask_changed_at, odd_poll_before, polled_at
    cdef public bint jammed
    cdef int opcode, source
    cdef cycle started, ends, next_event
    cdef unsigned char[256] cycles
    cdef public long long instructions
    cdef public unsigned short[512] history
    cdef readonly bytearray counts
    cdef unsigned long long *executions
    cdef unsigned long long *cycles_spent

    cpdef set_registers(self, int a, int x, int y, int p, int sp, int pc)
    cpdef bint execute(self, bint approved) except -1
    cdef int reach(self, cycle moment) noexcept
    @cython.locals(value=int)
    cdef int read(self, int address, cycle last, int early) noexcept
    cdef void touch(self, int address, cycle last, int early) noexcept
    cdef void write(self, int address, int value, cycle last, int early) noexcept
    @cython.locals(first=cython.longlong, index=cython.longlong)
    cpdef list recent(self, long long count)
    cpdef int code_byte(self, int address) noexcept
    cdef void account(self, int address, int opcode, int cycles) noexcept
    @cython.locals(offset=int)
    cdef void mark_executed(self, int address, int opcode, int source) noexcept


@cython.locals(lost=int)
cdef int _reach(Cpu cpu, cycle moment) noexcept
