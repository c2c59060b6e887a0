cimport cython

from emulator.board.clock cimport cycle
from emulator.board.processor cimport Cpu

ctypedef long long count

cdef int LONGEST_LOOP, TURNS_TO_SETTLE, HISTORY_SIZE, RING_MASK
cdef int BUSY, NO_READ, READS_ZERO_PAGE, READS_ABSOLUTE, BRANCHES
cdef bytes CYCLES, KINDS

@cython.locals(length=int, period=int, turns=count)
cdef count pass_wait(Cpu cpu, int pc, count executed, cycle until) noexcept
@cython.locals(place=int, address=int)
cdef void _count_turns(Cpu cpu, count first, int length, count turns) noexcept
@cython.locals(turn=cython.ulonglong, place=int, kept=count, at=count, _=count)
cdef void _repeat_history(Cpu cpu, count executed, int length, count turns) noexcept
@cython.locals(length=int)
cdef int _loop_length(Cpu cpu, int pc, count executed) noexcept
@cython.locals(at=count, mask=count)
cdef bint _has_settled(Cpu cpu, count executed, int length) noexcept
@cython.locals(period=int, place=int, cycles=int)
cdef int _waiting_period(Cpu cpu, count first, int length) noexcept
@cython.locals(
    ram=cython.p_uchar, flags=cython.p_uchar, address=int, kind=int, operand=int, cycles=int,
    target=int,
)
cdef int _waiting_cycles(Cpu cpu, count first, int length, int place) noexcept
