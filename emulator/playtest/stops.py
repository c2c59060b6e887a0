"""What brings play to a stop: a fault, the goal, or the program's own end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from asm.disassembler import decode
from asm.opcodes import JSR, LEAVING
from emulator.board.constants import STACK
from emulator.c64 import C64
from emulator.harness.faults import DriveError, EmulationError
from emulator.harness.symbols import Location

FaultKind = Literal["machine", "stack", "hang", "check"]
Kind = Literal[FaultKind, "drive", "goal", "end"]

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
