# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""Passing over a loop that waits for an interrupt, such as `- lda flag : beq -` or `jmp *`.

Such a loop only loads, masks and compares plain RAM. Its registers are the same after every turn,
and its flags after the second. So when three turns have taken one path, so will all the rest. They
count from when the loop was first seen to be such, for earlier turns may have rewritten it.
"""

from asm.opcodes import OPCODES, Mode, Opcode
from emulator.board.opcodes import CYCLES
from emulator.board.processor import HISTORY_SIZE, RING_MASK, Cpu

LONGEST_LOOP, TURNS_TO_SETTLE = 4, 3  # instructions, and turns
BUSY, NO_READ, READS_ZERO_PAGE, READS_ABSOLUTE, BRANCHES = range(5)

_LOOKING = {"lda", "ldx", "ldy", "and", "ora", "bit", "cmp", "cpx", "cpy", "nop"}
_KINDS = {
    Mode.IMPLIED: NO_READ,
    Mode.IMMEDIATE: NO_READ,
    Mode.ZERO_PAGE: READS_ZERO_PAGE,
    Mode.ABSOLUTE: READS_ABSOLUTE,
}


def _kind(opcode: Opcode) -> int:
    if opcode.mode is Mode.RELATIVE:
        return BRANCHES
    if opcode.mnemonic == "jmp" and opcode.mode is Mode.ABSOLUTE:
        return NO_READ
    return _KINDS.get(opcode.mode, BUSY) if opcode.mnemonic in _LOOKING else BUSY


KINDS = bytes(map(_kind, OPCODES))


def pass_wait(cpu: Cpu, pc: int, executed: int, until: int) -> int:
    """Move the clock, history and record on by whole turns, to just before the cycle `until`.

    `executed` counts instructions, and nothing has interrupted since the CPU's own count. Gives
    the number passed over, which is 0 unless `pc` begins a turn of a waiting loop.
    """
    length = _loop_length(cpu, pc, executed)
    period = _waiting_period(cpu, executed - length, length) if length else 0
    if not period or not _has_settled(cpu, executed, length) or until <= cpu.clock.now:
        return 0
    turns = (until - 1 - cpu.clock.now) // period
    cpu.clock.now += turns * period
    if cpu.bus.recording:
        _count_turns(cpu, executed - length, length, turns)
    _repeat_history(cpu, executed, length, turns)
    cpu.seen_waiting = executed + (turns - TURNS_TO_SETTLE) * length
    return turns * length


def _count_turns(cpu: Cpu, first: int, length: int, turns: int) -> None:
    for place in range(length):
        address = cpu.history[first + place & RING_MASK]
        cpu.executions[address] += turns
        cpu.cycles_spent[address] += turns * _waiting_cycles(cpu, first, length, place)


def _repeat_history(cpu: Cpu, executed: int, length: int, turns: int) -> None:
    """Only the end of a long wait is kept, and that may overwrite the turn that it repeats."""
    turn = 0
    for place in range(length):
        turn = turn << 16 | cpu.history[executed - length + place & RING_MASK]
    kept = min(turns, HISTORY_SIZE // length + 1)
    for place in range(length):
        at = executed + turns * length - 1 - place
        for _ in range(kept):
            cpu.history[at & RING_MASK] = turn & 0xFFFF
            at -= length
        turn >>= 16


def _loop_length(cpu: Cpu, pc: int, executed: int) -> int:
    """How many instructions ago the CPU was last at `pc`, if that is few enough. Or 0."""
    length = 1
    while cpu.history[executed - length & RING_MASK] != pc:
        length += 1
        if length > LONGEST_LOOP:
            return 0
    return length


def _has_settled(cpu: Cpu, executed: int, length: int) -> bool:
    """Whether enough turns have followed an earlier sight of this loop. If none, this is it."""
    at, mask = cpu.seen_waiting, RING_MASK
    if at > cpu.instructions and executed - at <= HISTORY_SIZE:
        while at < executed and cpu.history[at & mask] == cpu.history[at - length & mask]:
            at += 1
        if at == executed:
            return executed - cpu.seen_waiting >= TURNS_TO_SETTLE * length
    cpu.seen_waiting = executed
    return False


def _waiting_period(cpu: Cpu, first: int, length: int) -> int:
    """The cycles in a turn of the loop at this place in the history, or 0 if it does any work."""
    period = 0
    for place in range(length):
        if not (cycles := _waiting_cycles(cpu, first, length, place)):
            return 0
        period += cycles
    return period


def _waiting_cycles(cpu: Cpu, first: int, length: int, place: int) -> int:
    """The same for one of its instructions."""
    ram, flags, address = cpu.bus.ram, cpu.bus.flags, cpu.history[first + place & RING_MASK]
    if flags[address] & cpu.bus.fetch_mask or KINDS[ram[address]] == BUSY:
        return 0
    kind, operand, cycles = KINDS[ram[address]], ram[address + 1], CYCLES[ram[address]]
    if kind == BRANCHES:
        if not operand:  # taken or not, it leaves the same history
            return 0
        target = cpu.history[first + (place + 1) % length & RING_MASK]
        if target != address + 2:
            cycles += 2 if (target ^ address + 2) >> 8 else 1
    elif kind != NO_READ:
        if kind == READS_ABSOLUTE:
            operand |= ram[address + 2] << 8
        if flags[operand] & cpu.bus.read_mask:
            return 0
    return cycles
