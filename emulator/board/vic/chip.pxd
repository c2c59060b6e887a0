cimport cython

from emulator.board.clock cimport cycle as moment
from emulator.board.vic.beam cimport Beam
from emulator.board.vic.forecast cimport Forecast
from emulator.board.vic.graphics cimport Graphics
from emulator.board.vic.interrupts cimport Interrupts
from emulator.board.vic.memory cimport VideoMemory
from emulator.board.vic.raster cimport Raster
from emulator.board.vic.sprite_dma cimport SpriteDma
from emulator.board.vic.sprites cimport Sprites

cdef int CONTROL_1, CONTROL_2, RASTER, PEN_X, PEN_Y, MEMORY_SETUP, BORDER_COLOUR, REGISTER_COUNT
cdef int INTERRUPT_FLAGS, INTERRUPT_ENABLE, SPRITE_COLLISIONS, BACKGROUND_COLLISIONS
cdef int SPRITE_X_HIGH, SPRITE_ENABLE, SPRITE_TALL, SPRITE_WIDE, SPRITE_BEHIND, SPRITE_MULTICOLOUR
cdef int BMM, ECM, MCM, RASTER_BIT_8, SPRITE_FLAG, BACKGROUND_FLAG, FRAMES_TO_SETTLE, FRAMES_WATCHED
cdef int SPRITE_COLOUR, AT_ANY_TIME, ON_BADLINES
cdef bytes UNUSED_BITS
cdef long long NEVER

@cython.final
cdef class Vic:
    cdef readonly bytearray registers
    cdef readonly VideoMemory memory
    cdef readonly Interrupts interrupts
    cdef readonly SpriteDma dma
    cdef readonly Beam beam
    cdef readonly Raster raster
    cdef Forecast forecast
    cdef int frame
    cdef moment stall_at, watched_until, codes_due, sprites_due

    @cython.locals(graphics=Graphics, registers=bytearray)
    cdef _take_mode(self)
    cpdef resume(self, moment now)
    @cython.locals(raster=Raster)
    cpdef void catch_up(self, moment now) noexcept
    @cython.locals(raster=Raster)
    cdef void _run_to(self, moment now) noexcept
    cdef void catch_up_on_codes(self, moment now) noexcept
    cdef void _catch_up_on_sprites(self, moment now) noexcept
    cdef moment _next_sprites(self) noexcept
    cdef moment _flags_sure_until(self) noexcept
    cdef moment next_collision(self) noexcept
    @cython.locals(enabled=int, possible=int)
    cdef bint _awaits_collision(self) noexcept
    cdef void _take_collisions(self, moment now) noexcept
    @cython.locals(line_ends=moment, low=int)
    cdef moment hold_bus(self, moment cycle, int cpu_byte) noexcept
    cdef void _find_next_stall(self) noexcept
    cdef void choose_bank(self, int bank, moment now) noexcept
    @cython.locals(memory=VideoMemory, setup=int, sprites=int, sprite=int)
    cdef void watch_memory(self) noexcept
    @cython.locals(sprites=int)
    cdef void note_write(self, int address) noexcept
    @cython.locals(uses=int)
    cdef void before_write(self, int address, moment now) noexcept
    cdef int last_fetch(self, moment now) noexcept
    @cython.locals(bit_8=int)
    cdef int read(self, int register, moment now, bint side_effects) noexcept
    @cython.locals(sprites=Sprites, value=int)
    cdef int _read_collisions(self, bint of_sprites, moment now, bint clear) noexcept
    @cython.locals(old=int, collisions=int, wanted_line=int)
    cdef void write(self, int register, int value, moment now) noexcept
    cdef moment holds_until(self, int register, moment now) noexcept
    cdef bint _may_show(self, int sprites) noexcept
    cdef void _write_colour(self, int register, int value, moment now) noexcept
    @cython.locals(beam=Beam, graphics=Graphics, x=int)
    cdef void _draw_up_to_change(self, int register, int old, int value) noexcept
