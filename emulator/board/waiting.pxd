cimport cython

from emulator.board.chips cimport Chips
from emulator.board.clock cimport Clock, cycle
from emulator.board.processor cimport Cpu

ctypedef long long count

cdef int LONGEST_LOOP, LOOK_FOR_WAIT, LONGEST_STALLS, LONGEST_BATCH, POLLED, UNKNOWN, HISTORY_SIZE, RING_MASK
cdef int BUSY, JUMP, CHOOSE, UP, DOWN, TAKE, AND, ORA, EOR, ASL, LSR, COMPARE, TEST_BITS
cdef int A, X, Y, P, NZ, CARRY, NEGATIVE, OVERFLOW, ZERO, FROM_RAM, FROM_ROM
cdef bytes ACTIONS, SUBJECTS, USES, CHANGES, READS_MEMORY, CYCLES, SIZES


@cython.final
cdef class Wait:
    cdef int[6] addresses, opcodes, values, cycles
    cdef int[4] registers
    cdef int length, period, chip, key, look_in
    cdef cycle polled_at

    @cython.locals(place=int, turns=count)
    cdef count pass_over(self, Cpu cpu, count executed) noexcept
    @cython.locals(same=bint)
    cdef count _pass_rest(self, Cpu cpu) noexcept
    @cython.locals(carried=int, changed=int, place=int, turns=count, now=cycle)
    cdef count _pass_polls(self, Cpu cpu) noexcept
    @cython.locals(chips=Chips, moment=cycle, value=int)
    cdef cycle _polling_ends(self, Cpu cpu) noexcept
    @cython.locals(place=int, counter=int, up=bint, first=int, turns=count)
    cdef count _pass_count(self, Cpu cpu) noexcept
    @cython.locals(clock=Clock, turns=count, clear=count, room=cycle, sure=count, batch=count, place=int, started=cycle)
    cdef count _pass_turns(self, Cpu cpu, cycle until, count most) noexcept
    @cython.locals(length=int, kept=count, end=count, place=int, address=int, at=count, mask=int, _=count)
    cdef void _account(self, Cpu cpu, count executed, count turns) noexcept
    @cython.locals(address=int, previous=int, place=int, source=int, code=bytearray)
    cdef bint _trace(self, Cpu cpu, int came_from) noexcept
    @cython.locals(opcode=int, action=int, following=int, value=int, target=int)
    cdef int _trace_instruction(self, Cpu cpu, unsigned char *code, int address, int place) noexcept
    @cython.locals(place=int)
    cdef bint _repeats(self, int polled) noexcept
    cdef bint _branches(self, int opcode) noexcept
    @cython.locals(action=int, subject=int, held=int)
    cdef void _perform(self, int opcode, int value) noexcept
    cdef void _set(self, int register, int value) noexcept
    cdef void _set_flags(self, int which, int flags) noexcept
    cdef void _keep_registers(self, Cpu cpu) noexcept


@cython.locals(found=bint, back=int)
cdef bint _has_been_here(Cpu cpu, count executed) noexcept
cdef int _value_at(Cpu cpu, int address) noexcept
cdef int _nz(int value) noexcept
