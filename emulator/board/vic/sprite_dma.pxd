cimport cython

from emulator.board.vic.memory cimport VideoMemory
from emulator.board.vic.octets cimport copy, get, put

cdef int MEMORY_SETUP, SPRITE_ENABLE, SPRITE_TALL, POINTERS, THIRD, AS_SPRITE, IDLE_ADDRESS
cdef int CRUNCH_CYCLE, ADVANCE_CYCLE, TOGGLE_CYCLE, SHOW_CYCLE, WARNING
cdef bytes LOWEST_BIT

@cython.locals(runs=bytearray, sprites=int, run=int, was_low=bint, step=int, low=bint)
cpdef bytes _find_bus_runs(bytes wanting_bus, int length)

@cython.final
cdef class SpriteDma:
    cdef unsigned char *registers
    cdef unsigned char[256] starting_on
    cdef unsigned char[67] wanting_bus, fetched_by
    cdef unsigned char[8] slots, second_slots
    cdef bytes bus_runs
    cdef VideoMemory memory
    cdef readonly bytearray mc, mc_base, rows
    cdef public int fetching, showing, advancing
    cdef public bint late
    cdef int cycles_per_line, start_cycle

    @cython.locals(sprite=int)
    cdef note_positions(self)
    cdef void move(self, int sprite, int old_y, int y) noexcept
    cdef int starting(self, int line) noexcept
    @cython.locals(lines=int, others=int, sprite=int, ahead=int)
    cdef int lines_to_start(self, int line) noexcept
    @cython.locals(rows=int)
    cdef int lines_left(self, int sprite) noexcept
    @cython.locals(furthest=int, sprite=int)
    cdef int steady_rows(self) noexcept
    @cython.locals(sprites=int, sprite=int)
    cdef void pass_rows(self, int count) noexcept
    @cython.locals(starting=int)
    cdef void run(self, int line, int first, int last) noexcept
    @cython.locals(sprite=int, mc=int, base=int)
    cdef void stop_expanding(self, int sprites, int cycle) noexcept
    cpdef int pointer(self, int sprite) noexcept
    cdef int _pointer_address(self, int sprite) noexcept
    @cython.locals(rows=cython.p_uchar, at=int)
    cdef int row(self, int sprite) noexcept
    cdef int idle_row(self) noexcept
    @cython.locals(sprite=int)
    cdef void _start(self, int sprites, int cycle) noexcept
    @cython.locals(sprites=int, sprite=int, mc=cython.p_uchar, mc_base=cython.p_uchar)
    cdef void _advance(self) noexcept
    @cython.locals(
        sprites=int, mc=cython.p_uchar, rows=cython.p_uchar, sprite=int,
        block=int, at=int, source=cython.p_const_uchar, start=int, byte=int,
        pointers=cython.p_const_uchar, first_pointer=int, left=int,
    )
    cdef void fetch(self, int first, int last) noexcept
