cimport cython

from emulator.board.bus cimport Bus
from emulator.board.clock cimport cycle
from emulator.board.processor cimport Cpu
from emulator.board.waiting cimport Wait

ctypedef unsigned int uint

cdef enum:
    CARRY = 0x01, ZERO = 0x02, INTERRUPT = 0x04, DECIMAL = 0x08
    BREAK = 0x10, UNUSED = 0x20, OVERFLOW = 0x40, NEGATIVE = 0x80
    FROM_RAM = 1, FROM_ROM = 2, FROM_BUS = 3, STACK = 0x0100, RING_MASK = 0x1FF
    BASIC_AREA = 0x01, KERNAL_AREA = 0x04, SPECIAL = 0x08, NOT_CODE = 2, JMP_INDIRECT = 0x6C

cdef int FIRST_LOOK

cdef struct State:
    uint a, x, y, sp, pc, carry, result, other_flags
    cycle now, deadline
    long long instructions
    void *owner
    unsigned char *ram
    unsigned char *code
    unsigned char *flags
    unsigned char read_mask, write_mask, io_mask

# Left to itself, the C compiler stops inlining long before it has taken in the whole CPU.
cdef extern from *:
    """
    #if defined(__GNUC__)
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((flatten))
    #endif
    """

# Memory
cdef void follow_access(State *cpu) noexcept
cdef void set_deadline(State *cpu, Cpu owner, int look_in) noexcept
@cython.locals(value=uint)
cdef uint read_early(State *cpu, uint address, int early) noexcept
cdef void write_early(State *cpu, uint address, uint value, int early) noexcept
cdef void read_unfixed(State *cpu, uint address, uint index, int early) noexcept
cdef uint read(State *cpu, uint address) noexcept
cdef void write(State *cpu, uint address, uint value) noexcept
@cython.locals(low=uint)
cdef uint read_pointer(State *cpu, uint address) noexcept
@cython.locals(value=uint)
cdef uint read_to_modify(State *cpu, uint address) noexcept
@cython.locals(value=uint)
cdef uint fetch(State *cpu) noexcept
cdef void push(State *cpu, uint value, int early) noexcept
cdef uint pull(State *cpu) noexcept
@cython.locals(low=uint)
cdef uint pull_word(State *cpu) noexcept

# Addressing modes
cdef uint zero_page(State *cpu, uint index) noexcept
@cython.locals(low=uint)
cdef uint absolute(State *cpu, uint index) noexcept
cdef uint indirect_x(State *cpu) noexcept
cdef uint indirect_y(State *cpu) noexcept
cdef uint to_store(State *cpu, uint address, uint index) noexcept
cdef uint to_modify(State *cpu, uint address, uint index) noexcept
cdef uint read_indexed(State *cpu, uint address, uint index) noexcept
cdef uint read_absolute(State *cpu, uint index) noexcept
cdef uint read_indirect_y(State *cpu) noexcept

# The status register
@cython.locals(zero=uint)
cdef uint status(State *cpu) noexcept
cdef void set_status(State *cpu, uint value) noexcept
cdef void set_flags(State *cpu, uint which, uint value) noexcept

# Loads and logic
cdef void lda(State *cpu, uint value) noexcept
cdef void ldx(State *cpu, uint value) noexcept
cdef void ldy(State *cpu, uint value) noexcept
cdef void ora(State *cpu, uint value) noexcept
cdef void and_(State *cpu, uint value) noexcept
cdef void eor(State *cpu, uint value) noexcept
cdef void bit(State *cpu, uint value) noexcept

# Arithmetic
cdef void compare(State *cpu, uint register, uint value) noexcept
@cython.locals(total=uint)
cdef void add_binary(State *cpu, uint value) noexcept
@cython.locals(low=uint, total=uint)
cdef void adc(State *cpu, uint value) noexcept
@cython.locals(low_borrowed=uint)
cdef void sbc(State *cpu, uint value) noexcept

# Shifts and counts
cdef uint shift_left(State *cpu, uint value, uint incoming) noexcept
cdef uint shift_right(State *cpu, uint value, uint incoming) noexcept
cdef uint store_result(State *cpu, uint address) noexcept
cdef uint asl_at(State *cpu, uint address) noexcept
cdef uint rol_at(State *cpu, uint address) noexcept
cdef uint lsr_at(State *cpu, uint address) noexcept
cdef uint ror_at(State *cpu, uint address) noexcept
cdef uint inc_at(State *cpu, uint address) noexcept
cdef uint dec_at(State *cpu, uint address) noexcept

# Jumps
@cython.locals(offset=uint, target=uint)
cdef void branch(State *cpu, uint condition) noexcept
cdef bint tested_flag(State *cpu, uint opcode) noexcept
@cython.locals(low=uint)
cdef void jsr(State *cpu) noexcept
cdef void rti(State *cpu) noexcept

# Undocumented instructions
cdef void lax(State *cpu, uint value) noexcept
cdef void las(State *cpu, uint value) noexcept
cdef void anc(State *cpu, uint value) noexcept
cdef void sbx(State *cpu, uint value) noexcept
cdef void arr(State *cpu, uint value) noexcept


cdef bint perform(State *cpu, uint opcode) noexcept
cdef void give_registers(State *cpu, Cpu owner) noexcept
cdef void take_registers(State *cpu, Cpu owner) noexcept
cdef bint stays_in_rom(State *cpu, Cpu owner, Bus bus) noexcept
@cython.locals(
    approved_at=cycle, fetch_mask=cython.uchar, opcode=uint,
    executions=cython.p_ulonglong, cycles_spent=cython.p_ulonglong, address=uint,
)
cdef bint run(State *cpu, FastCpu owner, Bus bus, bint approved, bint recording) noexcept


cdef class FastCpu(Cpu):
    cdef Wait wait

    cpdef bint execute(self, bint approved) except -1
