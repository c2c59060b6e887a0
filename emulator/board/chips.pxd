cimport cython

from emulator.board.cartridge cimport Cartridge
from emulator.board.cia.chip cimport Cia
from emulator.board.clock cimport Clock
from emulator.board.clock cimport cycle as moment
from emulator.board.matrix cimport Matrix
from emulator.board.sid.chip cimport Sid
from emulator.board.vic.chip cimport Vic

cdef int VIC, SID, COLOUR_RAM, CIA_1, CIA_2, CARTRIDGE, PORT_B, DDR_A, DDR_B, FIRE
cdef unsigned long long FIRE_KEYS
cdef int EXPANSION_PORT, USER_PORT, MODE_ULTIMAX
cdef long long NEVER

@cython.final
cdef class Chips:
    cdef Clock clock
    cdef readonly Vic vic
    cdef readonly Sid sid
    cdef readonly bytearray colour_ram
    cdef readonly Cia cia1, cia2
    cdef readonly Matrix matrix
    cdef readonly Cartridge cartridge
    cdef readonly int used_absent
    cdef readonly moment steady_until, serial_read_at
    cdef public moment restore_at, answered_nmi, irq_fell_at, irq_rose_at

    @cython.locals(matrix=object, cartridge=object)
    cpdef reset(self, Chips fresh)
    cdef void map_video_memory(self) noexcept
    cdef moment irq_at(self) noexcept
    cdef bint irq_was_low(self, moment cycle) noexcept
    cdef moment nmi_at(self) noexcept
    cdef void answer_nmi(self) noexcept
    @cython.locals(clock=Clock, vic=Vic, lost=int, cycle=moment, free=moment)
    cdef int wait_for_bus(self, moment started, int writes, int opcode) noexcept
    @cython.locals(low_outputs=int)
    cpdef int low_lines(self) noexcept
    @cython.locals(reached=bint, low=bint, was_due=moment)
    cpdef void note_input(self) noexcept
    @cython.locals(now=moment, floating=int, register=int, cia=Cia, was_due=moment, value=int)
    cdef int read(self, int address, bint side_effects) noexcept
    cdef bint is_input(self, int address) noexcept
    @cython.locals(cia=Cia)
    cdef int foresee(self, int address, moment cycle) noexcept
    @cython.locals(data=bytearray, address=int)
    cpdef bytes peek_bytes(self, int start, int stop)
    @cython.locals(now=moment, was_due=moment, was_unsure=moment)
    cdef void write(self, int address, int value) noexcept
    @cython.locals(was_due=moment)
    cdef void _write_cia(self, Cia cia, int register, int value) noexcept
    @cython.locals(old=int, bank=int, now=moment)
    cdef void _switch_video_bank(self, bint by_direction) noexcept
    cdef int _video_bank(self) noexcept
    cdef void _keep_nmi_edge(self, Cia cia) noexcept
    cdef void _notice(self, moment was_due, moment is_due, bint is_irq) noexcept
