# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""Passing over a loop that only waits, leaving the cycles, history and record of every turn.

A turn is tried here, on a copy of the registers. Three kinds of loop can then be foreseen:

- One that reads only what cannot change, as `- lda flag : beq -` does. If a turn leaves the
  registers as it found them, so will every other.
- One that polls a chip, as `- cmp $d012 : bne -` does. If a turn uses nothing that the one before
  left, it is tried with each value that the chip is going to give.
- One that only counts to zero, as `- dex : bne -` does.
"""

from asm.opcodes import OPCODES, Mode, Opcode
from emulator.board.constants import (
    CARRY,
    FROM_RAM,
    FROM_ROM,
    HISTORY_SIZE,
    NEGATIVE,
    OVERFLOW,
    RING_MASK,
    ZERO,
)
from emulator.board.opcodes import CYCLES, SIZES
from emulator.board.processor import Cpu

LONGEST_LOOP = 6  # instructions
LOOK_FOR_WAIT = 512  # cycles, at most, between looks
LONGEST_STALLS = 128  # more cycles than the VIC can take from one turn
LONGEST_BATCH = 1 << 20  # cycles
POLLED, UNKNOWN = -1, -2  # in place of an operand's value

BUSY, NOTHING, JUMP, CHOOSE, UP, DOWN, TAKE, AND, ORA, EOR, ASL, LSR, COMPARE, TEST_BITS = range(14)
A, X, Y, P = range(4)
# A set of registers and flags has the flags in their own places, and these in three that are spare.
IN_A, IN_X, IN_Y, NZ = 0x04, 0x08, 0x10, NEGATIVE | ZERO

# For each mnemonic: its action, its register or flag, the set that it uses, and the set it changes.
_MEANINGS = {
    "nop": (NOTHING, A, 0, 0),
    "jmp": (JUMP, A, 0, 0),
    "bit": (TEST_BITS, A, IN_A, NZ | OVERFLOW),
    **{
        name: (does, A, IN_A, IN_A | NZ)
        for name, does in (("and", AND), ("ora", ORA), ("eor", EOR))
    },
    **{name: (does, A, IN_A, IN_A | NZ | CARRY) for name, does in (("asl", ASL), ("lsr", LSR))},
    **{f"ld{name}": (TAKE, at, 0, IN_A << at | NZ) for at, name in enumerate("axy")},
    **{
        f"c{name}": (COMPARE, at, IN_A << at, NZ | CARRY)
        for at, name in enumerate(("mp", "px", "py"))
    },
    **{f"in{name}": (UP, at, IN_A << at, IN_A << at | NZ) for at, name in enumerate("xy", X)},
    **{f"de{name}": (DOWN, at, IN_A << at, IN_A << at | NZ) for at, name in enumerate("xy", X)},
}
_TESTED = (NEGATIVE, OVERFLOW, CARRY, ZERO)  # by a branch's top two bits


def _meaning(code: int, opcode: Opcode) -> tuple[int, int, int, int]:
    if opcode.mode is Mode.RELATIVE:
        return CHOOSE, A, _TESTED[code >> 6], 0
    direct = opcode.mode in (Mode.IMMEDIATE, Mode.ZERO_PAGE, Mode.ABSOLUTE)
    if opcode.mnemonic in _MEANINGS and (
        opcode.size == 1 or (direct and opcode.mnemonic not in ("asl", "lsr"))
    ):
        return _MEANINGS[opcode.mnemonic]
    return BUSY, A, 0, 0


ACTIONS, SUBJECTS, USES, CHANGES = map(bytes, zip(*map(_meaning, range(256), OPCODES), strict=True))
READS_MEMORY = bytes(
    [each.mode in (Mode.ZERO_PAGE, Mode.ABSOLUTE) and each.mnemonic != "jmp" for each in OPCODES]
)


class Wait:
    """A turn has `length` instructions and `period` cycles. A branch's value is 1 if it is taken.

    `key` is the place of the instruction that polls the address `chip`, or that counts, or is -1.
    The CPU should look again within `look_in` cycles.
    """

    def __init__(self) -> None:
        self.addresses, self.opcodes = [0] * LONGEST_LOOP, [0] * LONGEST_LOOP
        self.values, self.cycles = [0] * LONGEST_LOOP, [0] * LONGEST_LOOP
        self.registers = [0] * 4
        self.length = self.period = self.chip = self.key = self.polled_at = 0
        self.look_in = LOOK_FOR_WAIT

    def pass_over(self, cpu: Cpu, executed: int) -> int:
        """Move on by whole turns, to before the deadline. Gives the instructions passed over.

        `executed` counts those that have run. The clock and the CPU's registers are up to date.
        """
        self.look_in = LOOK_FOR_WAIT
        if not _has_been_here(cpu, executed):
            return 0
        if not self._trace(cpu, cpu.history[executed - 1 & RING_MASK]):
            return 0
        if self.key > 0:  # the turn has to begin there
            self.look_in = 0
            for place in range(self.key):
                self.look_in += self.cycles[place]
            return 0
        if self.key < 0:
            turns = self._pass_rest(cpu)
        else:
            turns = self._pass_polls(cpu) if self.chip else self._pass_count(cpu)
        if turns:
            self._account(cpu, executed, turns)
        return turns * self.length

    # Each kind of loop. These give the number of turns.

    def _pass_rest(self, cpu: Cpu) -> int:
        same = self.registers[A] == cpu.a and self.registers[X] == cpu.x
        if not same or self.registers[Y] != cpu.y or self.registers[P] != cpu.p:
            return 0
        return self._pass_turns(cpu, cpu.clock.deadline, cpu.clock.deadline)

    def _pass_polls(self, cpu: Cpu) -> int:
        carried = changed = 0
        for place in range(self.length):
            carried |= USES[self.opcodes[place]] & ~changed
            changed |= CHANGES[self.opcodes[place]]
        if carried & changed:
            return 0
        turns = self._pass_turns(cpu, self._polling_ends(cpu), cpu.clock.deadline)
        if turns:  # the last read leaves the chip as all of them would
            now, cpu.clock.now = cpu.clock.now, self.polled_at
            self._repeats(cpu.bus.read(self.chip))
            cpu.clock.now = now
            self._keep_registers(cpu)
        return turns

    def _polling_ends(self, cpu: Cpu) -> int:
        """No read before this cycle leads out of the loop."""
        chips, moment = cpu.bus.chips, cpu.clock.now
        while moment < cpu.clock.deadline:
            value = chips.foresee(self.chip, moment)
            if chips.steady_until <= moment or not self._repeats(value):
                return moment
            if moment > cpu.clock.now and chips.steady_until - moment < self.period:
                # It changes faster than the loop turns.
                return min(chips.steady_until, cpu.clock.deadline)
            moment = chips.steady_until
        return cpu.clock.deadline

    def _pass_count(self, cpu: Cpu) -> int:
        for place in range(1, self.length):
            if ACTIONS[self.opcodes[place]] > CHOOSE or USES[self.opcodes[place]] & ~ZERO:
                return 0
        counter, up = SUBJECTS[self.opcodes[0]], ACTIONS[self.opcodes[0]] == UP
        first = self.registers[counter]  # after one turn
        turns = self._pass_turns(cpu, cpu.clock.deadline, -first & 0xFF if up else first)
        if turns:
            self._set(counter, first + turns - 1 if up else first - turns + 1)
            self._keep_registers(cpu)
        return turns

    def _pass_turns(self, cpu: Cpu, until: int, most: int) -> int:
        """Move the clock on, through any stalls.

        In the line of a write to the VIC, it may matter which instruction a stall falls on.
        """
        clock, turns = cpu.clock, 0
        while clock.now < until:
            clear = min((min(until, clock.stall_at) - 1 - clock.now) // self.period, most - turns)
            if clear > 0:
                self.polled_at = clock.now + (clear - 1) * self.period + self.cycles[0]
                clock.now += clear * self.period
                turns += clear
            room = until - clock.now - LONGEST_STALLS
            if turns == most or room <= self.period:
                break
            sure = min(room, LONGEST_BATCH) // (2 * self.period)  # the VIC takes less than half
            batch = min(max(sure, 1), most - turns) if cpu.bus.chips.vic.forecast.known else 1
            for place in range(self.length):
                started = clock.now
                clock.now += self.cycles[place] + (0 if place else (batch - 1) * self.period)
                if clock.now >= clock.stall_at:
                    cpu.bus.reach(clock.now, started, self.opcodes[place])
                if not place:
                    self.polled_at = clock.now
            turns += batch
        return turns

    def _account(self, cpu: Cpu, executed: int, turns: int) -> None:
        """Only the end of a long wait is kept in the history."""
        length = self.length
        kept, end = min(turns, HISTORY_SIZE // length + 1), executed + turns * length
        for place in range(length):
            address, at, mask = self.addresses[place], end - length + place, RING_MASK
            for _ in range(kept):
                cpu.history[at & mask] = address
                at -= length
            if cpu.bus.recording:
                cpu.executions[address] += turns
                cpu.cycles_spent[address] += turns * self.cycles[place]

    # Trying a turn

    def _trace(self, cpu: Cpu, came_from: int) -> bool:
        """Follow the code until it is back where it is now, if all on the way is of these kinds."""
        self.registers[A], self.registers[X] = cpu.a, cpu.x
        self.registers[Y], self.registers[P] = cpu.y, cpu.p
        self.period, self.chip, self.key = 0, 0, -1
        address, previous = cpu.pc, came_from
        for place in range(LONGEST_LOOP):
            source = cpu.bus.code_source(address, previous, False)
            if source not in (FROM_RAM, FROM_ROM):
                return False
            if cpu.bus.recording and not cpu.executions[address]:
                return False
            code = cpu.bus.ram if source == FROM_RAM else cpu.bus.image
            previous, address = address, self._trace_instruction(cpu, code, address, place)
            if address < 0:
                return False
            self.period += self.cycles[place]
            if address == cpu.pc:
                self.length = place + 1
                return previous == came_from
        return False

    def _trace_instruction(self, cpu: Cpu, code: bytearray, address: int, place: int) -> int:
        """Gives the address of the next, or -1."""
        opcode = code[address]
        action, following = ACTIONS[opcode], address + SIZES[opcode]
        if action == BUSY:
            return -1
        value = code[address + 1] | (code[address + 2] << 8 if SIZES[opcode] == 3 else 0)
        self.addresses[place], self.opcodes[place] = address, opcode
        self.cycles[place] = CYCLES[opcode]
        if action == JUMP:
            return value
        if action == CHOOSE:
            self.values[place] = self._branches(opcode)
            if not self.values[place]:
                return following
            target = following + (value ^ 0x80) - 0x80 & 0xFFFF
            self.cycles[place] += 2 if (target ^ following) >> 8 else 1
            return target
        self.values[place] = _value_at(cpu, value) if READS_MEMORY[opcode] else value
        if self.values[place] == POLLED or action in (UP, DOWN):
            if self.key >= 0:
                return -1
            self.key, self.chip = place, value if READS_MEMORY[opcode] else 0
        value = self.values[place]
        if value == POLLED:
            value = cpu.bus.chips.foresee(self.chip, cpu.clock.now)
        self._perform(opcode, value)
        return -1 if self.values[place] == UNKNOWN else following

    def _repeats(self, polled: int) -> bool:
        """Whether a turn takes the same path when the chip gives this."""
        self._perform(self.opcodes[0], polled)
        for place in range(1, self.length):
            if ACTIONS[self.opcodes[place]] != CHOOSE:
                self._perform(self.opcodes[place], self.values[place])
            elif self._branches(self.opcodes[place]) != self.values[place]:
                return False
        return True

    def _branches(self, opcode: int) -> bool:
        return (self.registers[P] & USES[opcode] != 0) == (opcode & 0x20 != 0)

    def _perform(self, opcode: int, value: int) -> None:
        action, subject = ACTIONS[opcode], SUBJECTS[opcode]
        held = self.registers[subject]
        if action == TAKE:
            self._set(subject, value)
        elif action == COMPARE:
            self._set_flags(NZ | CARRY, _nz(held - value) | (CARRY if held >= value else 0))
        elif action == TEST_BITS:
            self._set_flags(NZ | OVERFLOW, value & (NEGATIVE | OVERFLOW) | _nz(held & value) & ZERO)
        elif action in (AND, ORA):
            self._set(A, held & value if action == AND else held | value)
        elif action == EOR:
            self._set(A, held ^ value)
        elif action in (ASL, LSR):
            self._set_flags(CARRY, held >> 7 if action == ASL else held & 1)
            self._set(A, held << 1 if action == ASL else held >> 1)
        elif action in (UP, DOWN):
            self._set(subject, held + 1 if action == UP else held - 1)

    def _set(self, register: int, value: int) -> None:
        self.registers[register] = value & 0xFF
        self._set_flags(NZ, _nz(value))

    def _set_flags(self, which: int, flags: int) -> None:
        self.registers[P] = self.registers[P] & ~which | flags

    def _keep_registers(self, cpu: Cpu) -> None:
        cpu.a, cpu.x = self.registers[A], self.registers[X]
        cpu.y, cpu.p = self.registers[Y], self.registers[P]


def _has_been_here(cpu: Cpu, executed: int) -> bool:
    """Whether the CPU can be in a loop that is short enough."""
    found = False
    for back in range(1, LONGEST_LOOP + 1):
        found |= cpu.history[executed - back & RING_MASK] == cpu.pc
    return found


def _value_at(cpu: Cpu, address: int) -> int:
    """What a read gives, or POLLED if that may change, or UNKNOWN if anyone would notice it."""
    if not cpu.bus.is_unwatched(address):
        return UNKNOWN
    if cpu.bus.is_io(address) and not cpu.bus.chips.is_input(address):
        return POLLED
    return cpu.bus.peek(address)


def _nz(value: int) -> int:
    return value & NEGATIVE | (0 if value & 0xFF else ZERO)
