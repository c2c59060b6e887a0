"""What brings play to a stop: a fault, the goal, or the program's own end."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from asm.disassembler import decode
from asm.opcodes import JSR, LEAVING
from emulator.board.constants import IRQ_VECTOR, NMI_VECTOR, STACK
from emulator.c64 import C64
from emulator.harness.faults import DriveError, EmulationError
from emulator.harness.history import last_outside_rom
from emulator.harness.hooks import Access
from emulator.harness.symbols import Location

FaultKind = Literal["machine", "stack", "hang", "check"]
Kind = Literal[FaultKind, "drive", "goal", "end"]

_PUSHES = (JSR, 0x48, 0x08, 0x00)  # and PHA, PHP, BRK
_MOST_PUSHED = 3  # by one instruction or interrupt
_REPEATS_OF_A_LEAK = 8
_LONGEST_ENDLESS = 8  # instructions


@dataclass(frozen=True)
class Stop:
    """Two with the same `identity` are one fault, however they were reached."""

    kind: Kind
    summary: str = ""
    location: Location | None = None
    identity: object = None

    def is_same(self, other: "Stop | None") -> bool:
        return other is not None and (self.kind, self.identity) == (other.kind, other.identity)


class Stopped(Exception):
    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.summary)
        self.stop = stop


def stop_for(error: EmulationError) -> Stop:
    place = error.location
    if isinstance(error, DriveError):
        return Stop("drive", error.summary, place)
    if place and place.label == "leave_program":  # our KERNAL's stand-in for BASIC's READY
        return Stop("end")
    return Stop("machine", error.summary, place, (type(error).__name__, place and place.address))


def halt_of(c64: C64) -> Stop:
    place = c64.locate(c64.registers.pc)
    return Stop("machine", "a JAM has halted the CPU", place, ("JamError", place.address))


def is_push(c64: C64, write: Access) -> bool:
    """A write to the stack's page may only be a variable's."""
    cpu = c64.board.cpu
    entered = cpu.pc in (c64.peek_word(IRQ_VECTOR), c64.peek_word(NMI_VECTOR))
    is_on_top = 0 < (write.address - cpu.sp) % 0x100 <= _MOST_PUSHED
    return is_on_top and (entered or c64.peek(write.pc) in _PUSHES)


def overflow_of(c64: C64) -> Stop:
    for call, count in Counter(calls_on_stack(c64, 0)).most_common(1):
        if count >= _REPEATS_OF_A_LEAK:
            summary = f"the stack overflowed, holding {count} returns from one JSR"
            return Stop("stack", summary, c64.locate(call), call)
    return Stop("stack", "the stack overflowed", c64.locate(last_outside_rom(c64.board)))


def is_endless(peek: Callable[[int], int], address: int) -> bool:
    """Whether it lies in a short loop that tests nothing, as `jmp *` is."""
    at = address
    for _ in range(_LONGEST_ENDLESS):
        instruction = decode(peek, at)
        is_jump = instruction.opcode.mnemonic == "jmp" and instruction.jumps
        if not is_jump and (instruction.jumps or instruction.opcode.mnemonic in LEAVING):
            return False
        at = (instruction.target or 0) if is_jump else at + instruction.size & 0xFFFF
        if at == address:
            return True
    return False


def calls_on_stack(c64: C64, lowest: int) -> Iterator[int]:
    """The address of each JSR that the stack seems to return to, the outermost first."""
    bus = c64.board.bus
    ram = bus.ram
    for at in range(STACK + 0xFE, STACK + lowest - 1, -1):
        call = (ram[at] | ram[at + 1] << 8) - 2 & 0xFFFF
        if bus.peek(call) == JSR:
            yield call
