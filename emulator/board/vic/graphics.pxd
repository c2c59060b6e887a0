cimport cython

from emulator.board.vic.octets cimport fill, get, octet, put

cdef int BACKGROUND_COLOUR, BMM, ECM, MCM, COLUMNS, FIRST_COLUMN, UNFETCHED, GRAPHICS_LEFT
cdef bytes MASKS, INK_MASKS
cdef unsigned long long ONES

@cython.final
cdef class Graphics:
    cdef unsigned char *registers
    cdef unsigned char *foreground
    cdef readonly bytearray patterns, codes, colours
    cdef public int mode, scroll, pattern, code, colour, ink
    cdef public bint in_pairs, first_of_pair

    cdef void clear(self) noexcept
    cdef void draw(self, unsigned char *canvas, int row, int x, int stop) noexcept
    @cython.locals(x=int, marks=octet, column=int, at=int)
    cdef void draw_line(self, unsigned char *canvas, int row) noexcept
    @cython.locals(
        first=int, run=octet, patterns=cython.p_uchar, colours=cython.p_uchar, pairs_from=int,
        column=int, pattern=octet, colour=int,
    )
    cdef octet foreground_from(self, int x, int cells) noexcept
    cdef int pairs_from(self) noexcept
    cdef void _load(self, int column) noexcept
    @cython.locals(may_pair=bint)
    cdef void _shift(self) noexcept
    @cython.locals(
        masks=cython.p_uchar, foreground=cython.p_uchar, patterns=cython.p_uchar,
        colours=cython.p_uchar, column=int, last=int, fetched=int, in_pairs=int,
    )
    cdef int _draw_text(self, unsigned char *canvas, int row, int x, int stop) noexcept
    @cython.locals(
        masks=cython.p_uchar, patterns=cython.p_uchar, colours=cython.p_uchar, ones=octet,
        paper=octet, column=Py_ssize_t, entry=Py_ssize_t, highs=octet, lows=octet, by_low=octet,
        by_high=octet, all_three=octet, by_both=octet,
    )
    cdef void _draw_columns(self, unsigned char *canvas, Py_ssize_t at, int first, int last) noexcept
    @cython.locals(
        masks=cython.p_uchar, foreground=cython.p_uchar, patterns=cython.p_uchar,
        codes=cython.p_uchar, colours=cython.p_uchar, mode=int, code=int, colour=int, ink=int,
        column=int, pattern=int, back=octet, front=octet, highs=octet, lows=octet,
        is_text=bint, own_bits=int, pairs_from=int, paper=int, ink_1=int, ink_2=int, ones=octet,
        first=int, unfetched=int,
    )
    cdef int _draw_cells(self, unsigned char *canvas, int row, int x, int stop) noexcept
    @cython.locals(mode=int)
    cdef int _colour_of(self, int ink, int code, int colour) noexcept
    cdef int _background(self, int number) noexcept
