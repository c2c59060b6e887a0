cimport cython

from emulator.board.vic.graphics cimport Graphics
from emulator.board.vic.octets cimport get, octet, put
from emulator.board.vic.sprite_dma cimport SpriteDma
from emulator.board.vic.sprites cimport Sprites

cdef int SHARED_COLOUR, SPRITE_BEHIND, SPRITE_COLOUR, SPRITE_MULTICOLOUR, SPRITE_WIDE
cdef int PLAIN_FROM, HALT_PIXEL, SHOW_CYCLE, SHOW_PIXEL
cdef bytes LOWEST_BIT, MASKS
cdef unsigned long long ONES

@cython.final
cdef class PlainSprites:
    cdef unsigned char *registers
    cdef SpriteDma dma
    cdef Sprites sprites
    cdef Graphics graphics
    cdef int[8] firsts, neighbours
    cdef octet[8] solids
    cdef int plain, late
    cdef bint placed

    cdef bint allows(self, int sprites) noexcept
    cdef int pixels(self, int sprite) noexcept
    @cython.locals(sprite=int, first=int, slot=int, end=int, halt=int, other=int, near=int)
    cdef void _place(self) noexcept
    @cython.locals(waiting=int, near=int, untouched=int, sprite=int)
    cdef int may_collide(self) noexcept
    @cython.locals(wanted=int, sprite=int, drawn=int, bits=int)
    cdef void draw(self, unsigned char *canvas, int row) noexcept
    @cython.locals(
        first=int, wide=bint, high=octet, low=octet, solid=octet, shown=octet, other=int, gap=int,
        covered=octet, behind=bint,
    )
    cdef void _draw_sprite(
        self, unsigned char *canvas, int row, int sprite, int bits, int over
    ) noexcept
    @cython.locals(
        masks=cython.p_uchar, own=octet, shared_0=octet, shared_1=octet, highs=octet, lows=octet,
        by_low=octet,
    )
    cdef void _colour(self, unsigned char *canvas, int at, int sprite, octet high, octet low) noexcept
    @cython.locals(waiting=int, busy=int, sprite=int)
    cdef void _end_line(self) noexcept
