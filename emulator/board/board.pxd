cimport cython

from emulator.board.bus cimport Bus
from emulator.board.chips cimport Chips
from emulator.board.clock cimport Clock
from emulator.board.clock cimport cycle as moment
from emulator.board.processor cimport Cpu

cdef int BREAK, INTERRUPT, IRQ_VECTOR, NMI_VECTOR, NOWHERE, STACK
cdef int KERNAL_START, PROGRAM_READ, RING_MASK
cdef int BRK, CLI, SEI, PLP, NOP, BRANCH_BITS, BRANCH
cdef bytes SIZES, UNSTABLE
cdef long long NEVER

@cython.final
cdef class Board:
    cdef readonly object timing
    cdef readonly Clock clock
    cdef readonly Chips chips
    cdef readonly Bus bus
    cdef readonly Cpu cpu

    @cython.locals(fresh=Board)
    cpdef reset(self)
    @cython.locals(
        clock=Clock, chips=Chips, cpu=Cpu, now=moment, due=moment, mask=int,
        instructions=cython.longlong,
    )
    cpdef bint run(self, moment end, int goal, bint approved) except -1
    cpdef void pass_time(self, int cycles) noexcept
    @cython.locals(value=int)
    cpdef int read(self, unsigned short address) noexcept
    @cython.locals(events=list, last=int)
    cdef _pass_over_kernals_reads(self)
    @cython.locals(cpu=Cpu, now=moment, polled=moment, mask_changed=bint)
    cdef bint _is_interrupted(self) noexcept
    @cython.locals(cpu=Cpu, clock=Clock, opcode=int, stalled=bint, last_but_one=moment, late=bint)
    cdef void _note_poll(self, int old_mask) noexcept
    @cython.locals(cpu=Cpu, address=int, opcode=int, began=moment, halts=bint)
    cdef bint _run_for_cpu(self, bint approved) noexcept
    @cython.locals(clock=Clock, began=moment, started=moment, cycle=int)
    cdef void _interrupt(self, int address, int status) noexcept
    @cython.locals(cpu=Cpu, bus=Bus, started=moment, cycle=int, vector=int)
    cdef void _enter_handler(self, int address, int status) noexcept
