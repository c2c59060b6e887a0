cimport cython

from emulator.board.vic.octets cimport fill, get, octet, put
from emulator.board.vic.sprite_dma cimport SpriteDma

cdef int BACKGROUND_FLAG, SPRITE_FLAG, SHARED_COLOUR, SPRITE_COLOUR
cdef int SPRITE_BEHIND, SPRITE_MULTICOLOUR, SPRITE_WIDE, SPRITE_X_HIGH
cdef int LONGEST_RUN, HALT_PIXEL, REPEATING, HALTED, SHOW_PIXEL, SHOW_CYCLE
cdef bytes MASKS, DOUBLED
cdef unsigned long long ONES

@cython.final
cdef class Shifter:
    cdef public int row, pixel
    cdef public bint first_half, first_of_pair

    cdef void step(self, bint wide, bint multicolour) noexcept

@cython.final
cdef class Sprites:
    cdef unsigned char *registers
    cdef bytearray foreground, covering, canvas
    cdef SpriteDma dma
    cdef list shifters
    cdef int width, row
    cdef int[8] rows
    cdef public int waiting, active, with_sprites, with_background, raised

    cdef int busy(self) noexcept
    @cython.locals(sprite=int, shifter=Shifter)
    cdef void change_multicolour(self, int changed) noexcept
    @cython.locals(sprite=int)
    cdef void draw(self, int start, int stop) noexcept
    cdef void collide(self, int sprites) noexcept
    cdef void collide_with_background(self, int sprite) noexcept
    @cython.locals(sprite=int, shifter=Shifter)
    cdef void _draw_each(self, int start, int stop) noexcept
    @cython.locals(halt=int)
    cdef void _draw_sprite(self, int sprite, Shifter shifter, int start, int stop) noexcept
    @cython.locals(run=octet)
    cdef void _stand_still(self, int sprite, Shifter shifter, int start, int stop, int halt) noexcept
    @cython.locals(wide=bint, multicolour=bint, high=octet, low=octet, pixel=octet, bit=int, first=int)
    cdef void _shift_out(self, int sprite, Shifter shifter, int start, int stop) noexcept
    @cython.locals(x=int)
    cdef int first_pixel(self, int sprite, int start) noexcept
    @cython.locals(high=octet, low=octet)
    cdef void _paint_row(self, int sprite, int x, int row, bint wide, bint multicolour) noexcept
    @cython.locals(
        masks=cython.p_uchar, covering=cython.p_uchar, foreground=cython.p_uchar, left=octet,
        bit=octet, others=octet, graphics=octet, solid=octet, there=octet,
    )
    cdef void _paint(self, int sprite, int x, octet high, octet low) noexcept
    @cython.locals(
        masks=cython.p_uchar, covering=cython.p_uchar, foreground=cython.p_uchar,
        canvas=cython.p_uchar, ones=octet, row=int, behind=bint, own=octet, shared_0=octet,
        shared_1=octet, highs=octet, lows=octet, there=octet, taken=octet, shown=octet,
        colours=octet,
    )
    cdef void _colour(self, int sprite, int x, octet high, octet low) noexcept

cdef octet moved_on(octet run) noexcept
@cython.locals(doubled=octet, bit=int)
cdef octet as_run(octet row, bint wide) noexcept
