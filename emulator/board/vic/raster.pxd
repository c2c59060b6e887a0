cimport cython

from emulator.board.clock cimport cycle as moment
from emulator.board.vic.beam cimport Beam
from emulator.board.vic.graphics cimport Graphics
from emulator.board.vic.memory cimport VideoMemory
from emulator.board.vic.octets cimport copy, fill, get, look_up, octet, window
from emulator.board.vic.sprite_dma cimport SpriteDma

cdef int CONTROL_1, CONTROL_2, MEMORY_SETUP, SPRITE_ENABLE, BMM, CSEL, DEN, ECM, RSEL, SCROLL
cdef bytes PLAIN_LINES, LOWEST_BIT
cdef unsigned long long ONES
cdef int AS_BITMAP, AS_FONT, AS_SCREEN
cdef int FIRST_BADLINE, LAST_BADLINE, IDLE_ADDRESS, ECM_ADDRESS_LINES, CELLS, CELLS_IN_FLIGHT
cdef int VC_CYCLE, FIRST_CODE, FIRST_PATTERN, LAST_CODE, LAST_PATTERN, RC_CYCLE, FIRST_REFRESH, WARNING

@cython.final
cdef class Raster:
    cdef unsigned char *registers
    cdef VideoMemory memory
    cdef SpriteDma dma
    cdef Beam beam
    cdef int cycles_per_line, lines, line, cycle, changed_on, reaching
    cdef readonly bytearray codes, colours
    cdef public moment done
    cdef public int vc, vc_base, vmli, shown, rc, bad_from, last_control, cpu_byte
    cdef public bint idle, badlines, border, vertical_border, at_bottom, wanted

    cdef void jump_to(self, moment now) noexcept
    @cython.locals(last=int)
    cdef void run_to(self, moment now) noexcept
    @cython.locals(control=int)
    cdef bint is_bad(self, int line) noexcept
    cdef void _next_line(self) noexcept
    @cython.locals(kept=int)
    cdef void _keep_last_cell(self) noexcept
    cdef bint _is_quiet(self) noexcept
    @cython.locals(sprites=int)
    cdef bint _is_plain(self) noexcept
    cdef bint _has_scrolled(self) noexcept
    cdef bint _wants_noting(self) noexcept
    cdef void _open_line(self) noexcept
    @cython.locals(narrow=bint)
    cdef void _run_plain_line(self) noexcept
    @cython.locals(
        sprites=int, sprite=int, patterns=cython.p_uchar, colours=cython.p_uchar, first=int,
        stop=int, column=int,
    )
    cdef void _fetch_under_sprites(self) noexcept
    cdef int _column_under(self, int sprite) noexcept
    @cython.locals(
        pairs_from=int, sprite=int, first=int, stop=int, column=int, address=int, lines=octet,
    )
    cdef bint _is_blank_under(self, int sprites) noexcept
    cdef void _pass_quiet_lines(self, moment now) noexcept
    @cython.locals(sprites=int, untouched=int, more=int)
    cdef bint _pass_resting_lines(self, moment now) noexcept
    @cython.locals(more=int)
    cdef int _like_lines(self, moment now) noexcept
    @cython.locals(after_row=int)
    cdef void _count_lines(self, int more) noexcept
    cdef void _count_row(self) noexcept
    cdef void _run(self, int first, int last) noexcept
    @cython.locals(control=int)
    cdef void _heed_control(self, int cycle) noexcept
    cdef void _compare_bottom(self) noexcept
    @cython.locals(narrow=bint, left=int, right=int)
    cdef void _first_halves(self, int first, int last, bint after_write) noexcept
    @cython.locals(
        matrix=int, codes=cython.p_uchar, colours=cython.p_uchar, colour_ram=cython.p_uchar,
        source=cython.p_const_uchar, start=int, cycle=int, vc=int, vmli=int,
    )
    cdef void _fetch_codes(self, int first, int last) noexcept
    cdef void _fetch_patterns(self, int first, int last, bint after_write) noexcept
    @cython.locals(
        graphics=Graphics, scroll=int, column=int, count=int, start=int,
        stop=int, in_flight=int, control=int, patterns=cython.p_uchar,
    )
    cdef void _pass_on_cells(self, int first, int last, bint after_write) noexcept
    @cython.locals(
        graphics=Graphics, memory=VideoMemory, patterns=cython.p_uchar, row_codes=cython.p_uchar,
        shown=int, vmli=int, idle=int, step=int, font=int, source=cython.p_const_uchar, address=int,
    )
    cdef void _fetch_row(self, int control, int column, int first, int count) noexcept
    @cython.locals(control=int, matrix=int, step=int, kind=int, before_wrap=int, font=int)
    cdef void _note_cells(self, int count) noexcept
    @cython.locals(setup=int, address=int)
    cdef int _pattern_address(self, int control, int step) noexcept
    @cython.locals(stale=int, fresh=int)
    cdef int _address_between_modes(self, int control) noexcept
    @cython.locals(cycle=int, sprite=int)
    cdef int last_fetch(self) noexcept
