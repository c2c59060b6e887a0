"""Telling the instructions of a program from its data."""

from collections.abc import Iterable

from asm.disassembler import Instruction
from asm.opcodes import CANONICAL, LEAVING, OPCODES
from asm.program import Program

_ENDS_OF_PATH = LEAVING | {"jam"}
_FIRST_ROM = 0xA000


def find_instructions(program: Program, undocumented: bool) -> dict[int, Instruction]:
    """The instructions, by address. None overlaps another.

    A source says which they are. Otherwise they are what the entry point can reach, and then any
    other stretch that reads as sound code up to a JMP, RTS or RTI, as an interrupt handler does.
    """
    tracer = _Tracer(program, undocumented)
    if program.source_map:
        for address, source in program.source_map.items():
            if source.kind == "code":
                tracer.claim(address)
        if not program.parts:  # a linked program's libraries have no source
            return tracer.found
    tracer.follow([program.start])
    sound = tracer.sound_starts()
    named = sound.intersection(program.labels.values())
    tracer.follow([*sorted(named), *sorted(sound)], guessing=True)
    return tracer.found


class _Tracer:
    def __init__(self, program: Program, undocumented: bool) -> None:
        self._program = program
        self._undocumented = undocumented
        self._taken = bytearray(len(program.data))
        self.found: dict[int, Instruction] = {}

    def _candidate(self, address: int) -> Instruction | None:
        """The instruction there, if its bytes are free and an assembler would write just those."""
        offset = address - self._program.origin
        if not 0 <= offset < len(self._taken):
            return None
        opcode = OPCODES[self._program.data[offset]]
        if not (opcode.documented or self._undocumented):
            return None
        span = slice(offset, offset + opcode.size)
        if self._taken[span] != bytes(opcode.size):
            return None
        if CANONICAL[opcode.mnemonic, opcode.mode] is not opcode:
            return None
        return Instruction(address, self._program.data[span])

    def claim(self, address: int, *, guessing: bool = False) -> Instruction | None:
        instruction = self._candidate(address)
        if instruction is None or (guessing and not self._plausible(instruction)):
            return None
        offset = address - self._program.origin
        self._taken[offset : offset + instruction.size] = b"\1" * instruction.size
        self.found[address] = instruction
        return instruction

    def follow(self, starts: Iterable[int], *, guessing: bool = False) -> None:
        for start in starts:
            waiting = [start]
            while waiting:
                if instruction := self.claim(waiting.pop(), guessing=guessing):
                    waiting += _successors(instruction)

    def sound_starts(self) -> set[int]:
        """Where two or more plausible instructions lead to the end of a path."""
        program = self._program
        first = program.origin
        if program.entry is not None and program.origin < program.entry < program.end:
            first = min(program.entry, _end_of_basic(program))
        variables = {each.target for each in self.found.values() if not each.jumps}
        sound, starts = set(self.found), set()
        for address in reversed(range(first, program.end)):
            instruction = self._candidate(address)
            if instruction is None or address in variables or not self._plausible(instruction):
                continue
            if instruction.opcode.mnemonic in _ENDS_OF_PATH:
                sound.add(address)
            elif address + instruction.size in sound:
                sound.add(address)
                starts.add(address)
        return starts

    def _plausible(self, instruction: Instruction) -> bool:
        if instruction.jumps:
            target = instruction.target or 0
            return self._program.origin <= target < self._program.end or target >= _FIRST_ROM
        return instruction.opcode.mnemonic not in ("brk", "jam")


def _successors(instruction: Instruction) -> list[int]:
    successors = [instruction.target or 0] if instruction.jumps else []
    if instruction.opcode.mnemonic not in _ENDS_OF_PATH:
        successors.append(instruction.address + instruction.size)
    return successors


def _end_of_basic(program: Program) -> int:
    """Three zeros end it: one for its last line, and an empty link."""
    return program.origin + program.data.find(bytes(3), 4) + 3
