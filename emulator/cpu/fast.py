# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The compiled CPU: a small function for each addressing mode and mnemonic, and one big switch.

It is one file because the C compiler must see it all at once. With every function inlined, and no
pointer to the `Core` leaving this file, the 6502's registers live in the host's.
"""

import cython

from emulator.board.bus import Bus
from emulator.board.clock import Clock
from emulator.board.processor import Cpu
from emulator.board.waiting import Wait

COMPILED = cython.compiled

if not cython.compiled:
    # Compiled, these are constants in fast.pxd.
    from emulator.board.banking import BASIC_AREA, KERNAL_AREA
    from emulator.board.bus import JMP_INDIRECT, SPECIAL
    from emulator.board.constants import (
        BREAK,
        CARRY,
        DECIMAL,
        FROM_BUS,
        FROM_RAM,
        FROM_ROM,
        INTERRUPT,
        NEGATIVE,
        NOT_CODE,
        OVERFLOW,
        RING_MASK,
        STACK,
        UNUSED,
        ZERO,
    )

FIRST_LOOK = 24  # cycles until a look for a wait, which an interrupt is likely to have left


class Core:
    """The CPU's working state, copied in and out around each run. Compiled, it is a struct."""

    a: int
    x: int
    y: int
    sp: int
    pc: int
    carry: int
    result: int  # Z is set if its low byte is 0, and N if bit 7 or bit 15 is set
    other_flags: int  # V, D and I
    now: int  # this instruction's last cycle
    deadline: int
    instructions: int
    owner: object
    ram: bytearray
    code: bytearray  # where this instruction comes from: RAM, ROM or the bus
    flags: bytearray
    read_mask: int
    write_mask: int
    io_mask: int


# Memory. An access comes `early` by so many cycles before the instruction's last.


def follow_access(cpu: Core) -> None:
    cpu.now = cython.cast(Cpu, cpu.owner).ends
    cpu.deadline = min(cpu.deadline, cython.cast(Cpu, cpu.owner).next_event)


def set_deadline(cpu: Core, owner: Cpu, look_in: int) -> None:
    cpu.deadline = min(owner.clock.deadline, owner.clock.stall_at, cpu.now + look_in)


def read_early(cpu: Core, address: int, early: int) -> int:
    if cython.likely(not cpu.flags[address] & cpu.read_mask):
        return cpu.ram[address]
    value: int = cython.cast(Cpu, cpu.owner).read(address, cpu.now, early)
    follow_access(cpu)
    return value


def write_early(cpu: Core, address: int, value: int, early: int) -> None:
    if cython.likely(not cpu.flags[address] & cpu.write_mask):
        cpu.ram[address] = value
        return
    cython.cast(Cpu, cpu.owner).write(address, value, cpu.now, early)
    follow_access(cpu)


def read(cpu: Core, address: int) -> int:
    return read_early(cpu, address, 0)


def write(cpu: Core, address: int, value: int) -> None:
    write_early(cpu, address, value, 0)


def read_unfixed(cpu: Core, address: int, index: int, early: int) -> None:
    """Before it has carried into an indexed address's high byte, the 6502 reads from it."""
    address = address - index & 0xFF00 | address & 0xFF
    if cython.unlikely(cpu.flags[address] & cpu.io_mask):
        cython.cast(Cpu, cpu.owner).touch(address, cpu.now, early)
        follow_access(cpu)


def read_pointer(cpu: Core, address: int) -> int:
    """A pointer's high byte comes from the same page as its low one."""
    low = read_early(cpu, address, 1)
    return low | read(cpu, address & 0xFF00 | address + 1 & 0xFF) << 8


def read_to_modify(cpu: Core, address: int) -> int:
    """While it works out the new value, the 6502 writes the old one back."""
    value = read_early(cpu, address, 2)
    write_early(cpu, address, value, 1)
    return value


def fetch(cpu: Core) -> int:
    value = cpu.code[cpu.pc]
    cpu.pc = cpu.pc + 1 & 0xFFFF
    return value


def push(cpu: Core, value: int, early: int) -> None:
    write_early(cpu, STACK + cpu.sp, value, early)
    cpu.sp = cpu.sp - 1 & 0xFF


def pull(cpu: Core) -> int:
    cpu.sp = cpu.sp + 1 & 0xFF
    return read(cpu, STACK + cpu.sp)


def pull_word(cpu: Core) -> int:
    low = pull(cpu)
    return low | pull(cpu) << 8


# Addressing modes


def zero_page(cpu: Core, index: int) -> int:
    return fetch(cpu) + index & 0xFF


def absolute(cpu: Core, index: int) -> int:
    low = fetch(cpu)
    return (low | fetch(cpu) << 8) + index & 0xFFFF


def indirect_x(cpu: Core) -> int:
    return read_pointer(cpu, zero_page(cpu, cpu.x))


def indirect_y(cpu: Core) -> int:
    return read_pointer(cpu, fetch(cpu)) + cpu.y & 0xFFFF


def to_store(cpu: Core, address: int, index: int) -> int:
    read_unfixed(cpu, address, index, 1)
    return address


def to_modify(cpu: Core, address: int, index: int) -> int:
    read_unfixed(cpu, address, index, 3)
    return address


def read_indexed(cpu: Core, address: int, index: int) -> int:
    """A read takes one more cycle if adding the index crossed a page."""
    if address & 0xFF < index:
        cpu.now += 1
        read_unfixed(cpu, address, index, 1)
    return read(cpu, address)


def read_absolute(cpu: Core, index: int) -> int:
    return read_indexed(cpu, absolute(cpu, index), index)


def read_indirect_y(cpu: Core) -> int:
    return read_indexed(cpu, indirect_y(cpu), cpu.y)


# The status register


def status(cpu: Core) -> int:
    zero = 0 if cpu.result & 0xFF else ZERO
    return (cpu.result | cpu.result >> 8) & NEGATIVE | zero | cpu.carry | cpu.other_flags | UNUSED


def set_status(cpu: Core, value: int) -> None:
    cpu.carry = value & CARRY
    cpu.result = (value & NEGATIVE) << 8 | ~value & ZERO
    set_flags(cpu, OVERFLOW | DECIMAL | INTERRUPT, value)


def set_flags(cpu: Core, which: int, value: int) -> None:
    if (cpu.other_flags ^ value) & which & INTERRUPT:
        cpu.deadline = cython.cast(Cpu, cpu.owner).clock.deadline = 0
    cpu.other_flags = cpu.other_flags & ~which | value & which


# Loads and logic


def lda(cpu: Core, value: int) -> None:
    cpu.a = cpu.result = value


def ldx(cpu: Core, value: int) -> None:
    cpu.x = cpu.result = value


def ldy(cpu: Core, value: int) -> None:
    cpu.y = cpu.result = value


def ora(cpu: Core, value: int) -> None:
    lda(cpu, cpu.a | value)


def and_(cpu: Core, value: int) -> None:
    lda(cpu, cpu.a & value)


def eor(cpu: Core, value: int) -> None:
    lda(cpu, cpu.a ^ value)


def bit(cpu: Core, value: int) -> None:
    cpu.result = (value & NEGATIVE) << 8 | cpu.a & value
    set_flags(cpu, OVERFLOW, value)


# Arithmetic


def compare(cpu: Core, register: int, value: int) -> None:
    cpu.carry = register >= value
    cpu.result = register - value & 0xFF


def add_binary(cpu: Core, value: int) -> None:
    total = cpu.a + value + cpu.carry
    set_flags(cpu, OVERFLOW, ((cpu.a ^ total) & (value ^ total)) >> 1)
    cpu.carry = total >> 8
    lda(cpu, total & 0xFF)


def adc(cpu: Core, value: int) -> None:
    if cython.likely(not cpu.other_flags & DECIMAL):
        add_binary(cpu, value)
        return
    # Z comes from the binary sum, and N and V from the sum with only its low digit adjusted.
    low = (cpu.a & 0x0F) + (value & 0x0F) + cpu.carry
    total = (cpu.a & 0xF0) + (value & 0xF0) + (low + 6 & 0x0F | 0x10 if low > 9 else low)
    cpu.result = (total & NEGATIVE) << 8 | (1 if cpu.a + value + cpu.carry & 0xFF else 0)
    set_flags(cpu, OVERFLOW, ((cpu.a ^ total) & (value ^ total)) >> 1)
    cpu.carry = total >= 0xA0
    cpu.a = total + 0x60 * cpu.carry & 0xFF


def sbc(cpu: Core, value: int) -> None:
    low_borrowed = cpu.a & 0x0F < (value & 0x0F) + 1 - cpu.carry
    add_binary(cpu, value ^ 0xFF)
    if cython.unlikely(cpu.other_flags & DECIMAL):  # the flags stay those of the binary difference
        if low_borrowed:
            cpu.a = cpu.a & 0xF0 | cpu.a - 6 & 0x0F
        if not cpu.carry:
            cpu.a = cpu.a - 0x60 & 0xFF


# Shifts and counts. Each returns its result, and those ending in _at work on memory.


def shift_left(cpu: Core, value: int, incoming: int) -> int:
    cpu.carry = value >> 7
    cpu.result = value << 1 & 0xFF | incoming
    return cpu.result


def shift_right(cpu: Core, value: int, incoming: int) -> int:
    cpu.carry = value & 1
    cpu.result = value >> 1 | incoming << 7
    return cpu.result


def store_result(cpu: Core, address: int) -> int:
    write(cpu, address, cpu.result)
    return cpu.result


def asl_at(cpu: Core, address: int) -> int:
    shift_left(cpu, read_to_modify(cpu, address), 0)
    return store_result(cpu, address)


def rol_at(cpu: Core, address: int) -> int:
    shift_left(cpu, read_to_modify(cpu, address), cpu.carry)
    return store_result(cpu, address)


def lsr_at(cpu: Core, address: int) -> int:
    shift_right(cpu, read_to_modify(cpu, address), 0)
    return store_result(cpu, address)


def ror_at(cpu: Core, address: int) -> int:
    shift_right(cpu, read_to_modify(cpu, address), cpu.carry)
    return store_result(cpu, address)


def inc_at(cpu: Core, address: int) -> int:
    cpu.result = read_to_modify(cpu, address) + 1 & 0xFF
    return store_result(cpu, address)


def dec_at(cpu: Core, address: int) -> int:
    cpu.result = read_to_modify(cpu, address) - 1 & 0xFF
    return store_result(cpu, address)


# Jumps


def branch(cpu: Core, condition: int) -> None:
    offset = fetch(cpu)
    if condition:
        target = cpu.pc + (offset ^ 0x80) - 0x80 & 0xFFFF
        cpu.now += 2 if (target ^ cpu.pc) >> 8 else 1
        cpu.pc = target


def tested_flag(cpu: Core, opcode: int) -> bool:
    """A branch's top two bits choose N, V, C or Z, and the next is the value that it wants."""
    if opcode >= 0xC0:
        return not cpu.result & 0xFF
    if opcode >= 0x80:
        return cpu.carry != 0
    return (cpu.other_flags & OVERFLOW if opcode >= 0x40 else cpu.result & 0x8080) != 0


def jsr(cpu: Core) -> None:
    low = fetch(cpu)
    push(cpu, cpu.pc >> 8, 2)
    push(cpu, cpu.pc & 0xFF, 1)
    cpu.pc = low | fetch(cpu) << 8


def rti(cpu: Core) -> None:
    set_status(cpu, pull(cpu))
    cpu.pc = pull_word(cpu)


# Undocumented instructions, other than those that are simply two of the above


def lax(cpu: Core, value: int) -> None:
    cpu.a = cpu.x = cpu.result = value


def las(cpu: Core, value: int) -> None:
    cpu.sp &= value
    lax(cpu, cpu.sp)


def anc(cpu: Core, value: int) -> None:
    and_(cpu, value)
    cpu.carry = cpu.a >> 7


def sbx(cpu: Core, value: int) -> None:
    compare(cpu, cpu.a & cpu.x, value)
    cpu.x = cpu.result


def arr(cpu: Core, value: int) -> None:
    value &= cpu.a
    cpu.a = shift_right(cpu, value, cpu.carry)
    set_flags(cpu, OVERFLOW, cpu.a ^ value)
    cpu.carry = value >> 7
    if cpu.other_flags & DECIMAL:
        if value & 0x0F >= 0x05:
            cpu.a = cpu.a & 0xF0 | cpu.a + 6 & 0x0F
        cpu.carry = value >= 0x50
        cpu.a = cpu.a + 0x60 * cpu.carry & 0xFF


def perform(cpu: Core, opcode: int) -> bool:
    """Carry out an instruction whose opcode has been fetched, or return False to refuse it."""
    # Keeping the branches out of the switch makes the host much better at guessing both.
    if opcode & 0x1F == 0x10:
        branch(cpu, tested_flag(cpu, opcode) == (opcode & 0x20 != 0))
        return True
    if opcode == 0xA9:  # LDA
        lda(cpu, fetch(cpu))
    elif opcode == 0xA5:
        lda(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xB5:
        lda(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xAD:
        lda(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xBD:
        lda(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0xB9:
        lda(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0xA1:
        lda(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0xB1:
        lda(cpu, read_indirect_y(cpu))
    elif opcode == 0xA2:  # LDX
        ldx(cpu, fetch(cpu))
    elif opcode == 0xA6:
        ldx(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xB6:
        ldx(cpu, read(cpu, zero_page(cpu, cpu.y)))
    elif opcode == 0xAE:
        ldx(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xBE:
        ldx(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0xA0:  # LDY
        ldy(cpu, fetch(cpu))
    elif opcode == 0xA4:
        ldy(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xB4:
        ldy(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xAC:
        ldy(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xBC:
        ldy(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0x85:  # STA
        write(cpu, zero_page(cpu, 0), cpu.a)
    elif opcode == 0x95:
        write(cpu, zero_page(cpu, cpu.x), cpu.a)
    elif opcode == 0x8D:
        write(cpu, absolute(cpu, 0), cpu.a)
    elif opcode == 0x9D:
        write(cpu, to_store(cpu, absolute(cpu, cpu.x), cpu.x), cpu.a)
    elif opcode == 0x99:
        write(cpu, to_store(cpu, absolute(cpu, cpu.y), cpu.y), cpu.a)
    elif opcode == 0x81:
        write(cpu, indirect_x(cpu), cpu.a)
    elif opcode == 0x91:
        write(cpu, to_store(cpu, indirect_y(cpu), cpu.y), cpu.a)
    elif opcode == 0x86:  # STX
        write(cpu, zero_page(cpu, 0), cpu.x)
    elif opcode == 0x96:
        write(cpu, zero_page(cpu, cpu.y), cpu.x)
    elif opcode == 0x8E:
        write(cpu, absolute(cpu, 0), cpu.x)
    elif opcode == 0x84:  # STY
        write(cpu, zero_page(cpu, 0), cpu.y)
    elif opcode == 0x94:
        write(cpu, zero_page(cpu, cpu.x), cpu.y)
    elif opcode == 0x8C:
        write(cpu, absolute(cpu, 0), cpu.y)
    elif opcode == 0xAA:  # TAX
        ldx(cpu, cpu.a)
    elif opcode == 0xA8:  # TAY
        ldy(cpu, cpu.a)
    elif opcode == 0x8A:  # TXA
        lda(cpu, cpu.x)
    elif opcode == 0x98:  # TYA
        lda(cpu, cpu.y)
    elif opcode == 0xBA:  # TSX
        ldx(cpu, cpu.sp)
    elif opcode == 0x9A:  # TXS
        cpu.sp = cpu.x
    elif opcode == 0x48:  # PHA
        push(cpu, cpu.a, 0)
    elif opcode == 0x68:  # PLA
        lda(cpu, pull(cpu))
    elif opcode == 0x08:  # PHP
        push(cpu, status(cpu) | BREAK, 0)
    elif opcode == 0x28:  # PLP
        set_status(cpu, pull(cpu))
    elif opcode == 0x09:  # ORA
        ora(cpu, fetch(cpu))
    elif opcode == 0x05:
        ora(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0x15:
        ora(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x0D:
        ora(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0x1D:
        ora(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0x19:
        ora(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0x01:
        ora(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0x11:
        ora(cpu, read_indirect_y(cpu))
    elif opcode == 0x29:  # AND
        and_(cpu, fetch(cpu))
    elif opcode == 0x25:
        and_(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0x35:
        and_(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x2D:
        and_(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0x3D:
        and_(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0x39:
        and_(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0x21:
        and_(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0x31:
        and_(cpu, read_indirect_y(cpu))
    elif opcode == 0x49:  # EOR
        eor(cpu, fetch(cpu))
    elif opcode == 0x45:
        eor(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0x55:
        eor(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x4D:
        eor(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0x5D:
        eor(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0x59:
        eor(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0x41:
        eor(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0x51:
        eor(cpu, read_indirect_y(cpu))
    elif opcode == 0x24:  # BIT
        bit(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0x2C:
        bit(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0x69:  # ADC
        adc(cpu, fetch(cpu))
    elif opcode == 0x65:
        adc(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0x75:
        adc(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x6D:
        adc(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0x7D:
        adc(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0x79:
        adc(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0x61:
        adc(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0x71:
        adc(cpu, read_indirect_y(cpu))
    elif opcode in (0xE9, 0xEB):  # SBC
        sbc(cpu, fetch(cpu))
    elif opcode == 0xE5:
        sbc(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xF5:
        sbc(cpu, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xED:
        sbc(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xFD:
        sbc(cpu, read_absolute(cpu, cpu.x))
    elif opcode == 0xF9:
        sbc(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0xE1:
        sbc(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0xF1:
        sbc(cpu, read_indirect_y(cpu))
    elif opcode == 0xC9:  # CMP
        compare(cpu, cpu.a, fetch(cpu))
    elif opcode == 0xC5:
        compare(cpu, cpu.a, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xD5:
        compare(cpu, cpu.a, read(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xCD:
        compare(cpu, cpu.a, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xDD:
        compare(cpu, cpu.a, read_absolute(cpu, cpu.x))
    elif opcode == 0xD9:
        compare(cpu, cpu.a, read_absolute(cpu, cpu.y))
    elif opcode == 0xC1:
        compare(cpu, cpu.a, read(cpu, indirect_x(cpu)))
    elif opcode == 0xD1:
        compare(cpu, cpu.a, read_indirect_y(cpu))
    elif opcode == 0xE0:  # CPX
        compare(cpu, cpu.x, fetch(cpu))
    elif opcode == 0xE4:
        compare(cpu, cpu.x, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xEC:
        compare(cpu, cpu.x, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xC0:  # CPY
        compare(cpu, cpu.y, fetch(cpu))
    elif opcode == 0xC4:
        compare(cpu, cpu.y, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xCC:
        compare(cpu, cpu.y, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xE6:  # INC
        inc_at(cpu, zero_page(cpu, 0))
    elif opcode == 0xF6:
        inc_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0xEE:
        inc_at(cpu, absolute(cpu, 0))
    elif opcode == 0xFE:
        inc_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0xC6:  # DEC
        dec_at(cpu, zero_page(cpu, 0))
    elif opcode == 0xD6:
        dec_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0xCE:
        dec_at(cpu, absolute(cpu, 0))
    elif opcode == 0xDE:
        dec_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0xE8:  # INX
        ldx(cpu, cpu.x + 1 & 0xFF)
    elif opcode == 0xC8:  # INY
        ldy(cpu, cpu.y + 1 & 0xFF)
    elif opcode == 0xCA:  # DEX
        ldx(cpu, cpu.x - 1 & 0xFF)
    elif opcode == 0x88:  # DEY
        ldy(cpu, cpu.y - 1 & 0xFF)
    elif opcode == 0x0A:  # ASL
        cpu.a = shift_left(cpu, cpu.a, 0)
    elif opcode == 0x06:
        asl_at(cpu, zero_page(cpu, 0))
    elif opcode == 0x16:
        asl_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0x0E:
        asl_at(cpu, absolute(cpu, 0))
    elif opcode == 0x1E:
        asl_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0x2A:  # ROL
        cpu.a = shift_left(cpu, cpu.a, cpu.carry)
    elif opcode == 0x26:
        rol_at(cpu, zero_page(cpu, 0))
    elif opcode == 0x36:
        rol_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0x2E:
        rol_at(cpu, absolute(cpu, 0))
    elif opcode == 0x3E:
        rol_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0x4A:  # LSR
        cpu.a = shift_right(cpu, cpu.a, 0)
    elif opcode == 0x46:
        lsr_at(cpu, zero_page(cpu, 0))
    elif opcode == 0x56:
        lsr_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0x4E:
        lsr_at(cpu, absolute(cpu, 0))
    elif opcode == 0x5E:
        lsr_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0x6A:  # ROR
        cpu.a = shift_right(cpu, cpu.a, cpu.carry)
    elif opcode == 0x66:
        ror_at(cpu, zero_page(cpu, 0))
    elif opcode == 0x76:
        ror_at(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0x6E:
        ror_at(cpu, absolute(cpu, 0))
    elif opcode == 0x7E:
        ror_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x))
    elif opcode == 0x4C:  # JMP
        cpu.pc = absolute(cpu, 0)
    elif opcode == 0x6C:
        cpu.pc = read_pointer(cpu, absolute(cpu, 0))
    elif opcode == 0x20:  # JSR
        jsr(cpu)
    elif opcode == 0x60:  # RTS
        cpu.pc = pull_word(cpu) + 1 & 0xFFFF
    elif opcode == 0x40:  # RTI
        rti(cpu)
    elif opcode == 0x18:  # CLC
        cpu.carry = 0
    elif opcode == 0x38:  # SEC
        cpu.carry = 1
    elif opcode == 0x58:  # CLI
        set_flags(cpu, INTERRUPT, 0)
    elif opcode == 0x78:  # SEI
        set_flags(cpu, INTERRUPT, INTERRUPT)
    elif opcode == 0xB8:  # CLV
        set_flags(cpu, OVERFLOW, 0)
    elif opcode == 0xD8:  # CLD
        set_flags(cpu, DECIMAL, 0)
    elif opcode == 0xF8:  # SED
        set_flags(cpu, DECIMAL, DECIMAL)
    elif opcode in (0xEA, 0x1A, 0x3A, 0x5A, 0x7A, 0xDA, 0xFA):  # NOP
        pass
    elif opcode in (0x80, 0x82, 0x89, 0xC2, 0xE2):
        fetch(cpu)
    elif opcode in (0x04, 0x44, 0x64):
        read(cpu, zero_page(cpu, 0))
    elif opcode in (0x14, 0x34, 0x54, 0x74, 0xD4, 0xF4):
        read(cpu, zero_page(cpu, cpu.x))
    elif opcode == 0x0C:
        read(cpu, absolute(cpu, 0))
    elif opcode in (0x1C, 0x3C, 0x5C, 0x7C, 0xDC, 0xFC):
        read_absolute(cpu, cpu.x)
    elif opcode == 0xA7:  # LAX
        lax(cpu, read(cpu, zero_page(cpu, 0)))
    elif opcode == 0xB7:
        lax(cpu, read(cpu, zero_page(cpu, cpu.y)))
    elif opcode == 0xAF:
        lax(cpu, read(cpu, absolute(cpu, 0)))
    elif opcode == 0xBF:
        lax(cpu, read_absolute(cpu, cpu.y))
    elif opcode == 0xA3:
        lax(cpu, read(cpu, indirect_x(cpu)))
    elif opcode == 0xB3:
        lax(cpu, read_indirect_y(cpu))
    elif opcode == 0x87:  # SAX
        write(cpu, zero_page(cpu, 0), cpu.a & cpu.x)
    elif opcode == 0x97:
        write(cpu, zero_page(cpu, cpu.y), cpu.a & cpu.x)
    elif opcode == 0x8F:
        write(cpu, absolute(cpu, 0), cpu.a & cpu.x)
    elif opcode == 0x83:
        write(cpu, indirect_x(cpu), cpu.a & cpu.x)
    elif opcode == 0x07:  # SLO
        ora(cpu, asl_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0x17:
        ora(cpu, asl_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x0F:
        ora(cpu, asl_at(cpu, absolute(cpu, 0)))
    elif opcode == 0x1F:
        ora(cpu, asl_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0x1B:
        ora(cpu, asl_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0x03:
        ora(cpu, asl_at(cpu, indirect_x(cpu)))
    elif opcode == 0x13:
        ora(cpu, asl_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode == 0x27:  # RLA
        and_(cpu, rol_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0x37:
        and_(cpu, rol_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x2F:
        and_(cpu, rol_at(cpu, absolute(cpu, 0)))
    elif opcode == 0x3F:
        and_(cpu, rol_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0x3B:
        and_(cpu, rol_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0x23:
        and_(cpu, rol_at(cpu, indirect_x(cpu)))
    elif opcode == 0x33:
        and_(cpu, rol_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode == 0x47:  # SRE
        eor(cpu, lsr_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0x57:
        eor(cpu, lsr_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x4F:
        eor(cpu, lsr_at(cpu, absolute(cpu, 0)))
    elif opcode == 0x5F:
        eor(cpu, lsr_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0x5B:
        eor(cpu, lsr_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0x43:
        eor(cpu, lsr_at(cpu, indirect_x(cpu)))
    elif opcode == 0x53:
        eor(cpu, lsr_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode == 0x67:  # RRA
        adc(cpu, ror_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0x77:
        adc(cpu, ror_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0x6F:
        adc(cpu, ror_at(cpu, absolute(cpu, 0)))
    elif opcode == 0x7F:
        adc(cpu, ror_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0x7B:
        adc(cpu, ror_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0x63:
        adc(cpu, ror_at(cpu, indirect_x(cpu)))
    elif opcode == 0x73:
        adc(cpu, ror_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode == 0xC7:  # DCP
        compare(cpu, cpu.a, dec_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0xD7:
        compare(cpu, cpu.a, dec_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xCF:
        compare(cpu, cpu.a, dec_at(cpu, absolute(cpu, 0)))
    elif opcode == 0xDF:
        compare(cpu, cpu.a, dec_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0xDB:
        compare(cpu, cpu.a, dec_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0xC3:
        compare(cpu, cpu.a, dec_at(cpu, indirect_x(cpu)))
    elif opcode == 0xD3:
        compare(cpu, cpu.a, dec_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode == 0xE7:  # ISC
        sbc(cpu, inc_at(cpu, zero_page(cpu, 0)))
    elif opcode == 0xF7:
        sbc(cpu, inc_at(cpu, zero_page(cpu, cpu.x)))
    elif opcode == 0xEF:
        sbc(cpu, inc_at(cpu, absolute(cpu, 0)))
    elif opcode == 0xFF:
        sbc(cpu, inc_at(cpu, to_modify(cpu, absolute(cpu, cpu.x), cpu.x)))
    elif opcode == 0xFB:
        sbc(cpu, inc_at(cpu, to_modify(cpu, absolute(cpu, cpu.y), cpu.y)))
    elif opcode == 0xE3:
        sbc(cpu, inc_at(cpu, indirect_x(cpu)))
    elif opcode == 0xF3:
        sbc(cpu, inc_at(cpu, to_modify(cpu, indirect_y(cpu), cpu.y)))
    elif opcode in (0x0B, 0x2B):  # ANC
        anc(cpu, fetch(cpu))
    elif opcode == 0x4B:  # ASR
        cpu.a = shift_right(cpu, cpu.a & fetch(cpu), 0)
    elif opcode == 0x6B:  # ARR
        arr(cpu, fetch(cpu))
    elif opcode == 0xCB:  # SBX
        sbx(cpu, fetch(cpu))
    elif opcode == 0xBB:  # LAS
        las(cpu, read_absolute(cpu, cpu.y))
    else:
        return False
    return True


def give_registers(cpu: Core, owner: Cpu) -> None:
    owner.a, owner.x, owner.y, owner.p, owner.pc = cpu.a, cpu.x, cpu.y, status(cpu), cpu.pc


def take_registers(cpu: Core, owner: Cpu) -> None:
    cpu.a, cpu.x, cpu.y, cpu.now = owner.a, owner.x, owner.y, owner.clock.now
    set_status(cpu, owner.p)


def stays_in_rom(cpu: Core, owner: Cpu, bus: Bus) -> bool:
    """A short cut through `Bus.code_source`, for code that goes on in the machine's own ROMs."""
    return (
        owner.source == FROM_ROM
        and cpu.flags[cpu.pc] & (bus.own_rom_areas | SPECIAL) in (BASIC_AREA, KERNAL_AREA)
        and owner.opcode != JMP_INDIRECT
        and bus.guards[cpu.pc] != NOT_CODE
    )


def run(cpu: Core, owner: "FastCpu", bus: Bus, approved: bool, recording: bool) -> bool:
    """The loop itself: see `Cpu.execute`."""
    approved_at = cpu.now if approved else -1
    fetch_mask, executions, cycles_spent = bus.fetch_mask, owner.executions, owner.cycles_spent
    cpu.code = cpu.ram
    while True:
        address = cpu.pc
        if cython.likely(not cpu.flags[address] & fetch_mask):
            cpu.code = cpu.ram
        elif cpu.code is cpu.ram or not stays_in_rom(cpu, owner, bus):
            cpu.code = cpu.ram
            owner.source = bus.code_source(
                address, owner.history[cpu.instructions - 1 & RING_MASK], cpu.now == approved_at
            )
            if owner.source == FROM_ROM:
                cpu.code = bus.image
            elif owner.source == FROM_BUS:
                cpu.now += bus.fetch(address, cpu.now)
                cpu.code = bus.fetched
                set_deadline(cpu, owner, FIRST_LOOK)
            elif owner.source != FROM_RAM:
                return False
        owner.history[cpu.instructions & RING_MASK] = address
        owner.started = cpu.now
        owner.opcode = opcode = fetch(cpu)
        cpu.now += owner.cycles[opcode]
        if not perform(cpu, opcode):
            cpu.pc, cpu.now = cpu.pc - 1 & 0xFFFF, owner.started
            if cpu.code is cpu.ram:
                owner.source = FROM_RAM
            return False
        cpu.instructions += 1
        if recording:
            if cython.unlikely(not executions[address]):
                owner.mark_executed(
                    address, owner.opcode, FROM_RAM if cpu.code is cpu.ram else owner.source
                )
            executions[address] += 1
            cycles_spent[address] += cpu.now - owner.started
            if cython.unlikely(cpu.sp < owner.lowest_sp):
                owner.lowest_sp = cpu.sp
        if cython.unlikely(cpu.now >= cpu.deadline):
            cpu.now += owner.reach(cpu.now)
            if cpu.now >= owner.clock.deadline:
                return True
            give_registers(cpu, owner)
            cpu.instructions += owner.wait.pass_over(owner, cpu.instructions)
            take_registers(cpu, owner)
            set_deadline(cpu, owner, owner.wait.look_in)


@cython.cfunc
@cython.inline
@cython.locals(owner="FastCpu", bus=Bus, approved=cython.bint, finished=cython.bint)
def run_in_registers(owner: "FastCpu", bus: Bus, approved: bool) -> bool:
    """Everything above is inlined into this function, whose local variable the `Core` is."""
    if cython.compiled:
        state = cython.declare("State")
        cpu = cython.declare("State *", cython.address(state))
        cpu.owner = cython.cast("void *", owner)
    else:
        cpu = Core()
        cpu.owner = owner
    cpu.ram, cpu.flags = bus.ram, bus.flags
    cpu.read_mask, cpu.write_mask, cpu.io_mask = bus.read_mask, bus.write_mask, bus.io_area
    cpu.sp, cpu.pc, cpu.instructions = owner.sp, owner.pc, owner.instructions
    cpu.other_flags = owner.p & INTERRUPT
    take_registers(cpu, owner)
    set_deadline(cpu, owner, FIRST_LOOK)
    if bus.recording:  # two calls make two copies of the loop, and only one pays for the record
        finished = run(cpu, owner, bus, approved, True)
    else:
        finished = run(cpu, owner, bus, approved, False)
    give_registers(cpu, owner)
    owner.sp, owner.instructions, bus.clock.now = cpu.sp, cpu.instructions, cpu.now
    return finished


class FastCpu(Cpu):
    def __init__(self, clock: Clock, bus: Bus) -> None:
        super().__init__(clock, bus)
        self.wait = Wait()

    def execute(self, approved: bool) -> bool:
        return run_in_registers(self, self.bus, approved)
