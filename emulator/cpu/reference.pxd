cimport cython

from emulator.board.clock cimport cycle
from emulator.board.processor cimport Cpu

cdef int BREAK, FROM_BUS, INTERRUPT, NOWHERE, UNUSED, LAST_STORED, JSR, JMP_INDIRECT, RING_MASK
cdef bytes LEFT_TO_BOARD, SIZES, STORES_TWICE

cdef class ReferenceCpu(Cpu):
    cdef object mpu
    cdef int unfetched, last_value, accesses

    @cython.locals(mpu=object)
    cpdef bint execute(self, bint approved) except -1
    cdef bint _step(self, int address, bint approved) except -1
    cpdef read_unfixed(self, int address)
    @cython.locals(jumping=bint)
    cdef int _read(self, int address) except -1
    cdef _write(self, int address, int value)
    @cython.locals(last=cycle)
    cdef _reach(self, int early)
