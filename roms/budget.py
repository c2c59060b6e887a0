"""The memory that our programs keep to, and how much of it one needs, worked out from its code."""

from asm.disassembler import Instruction
from asm.opcodes import Mode
from asm.program import Program

DEFAULT_BUDGET = 16 * 1024
SCREEN_BYTES = 1_000  # counted in every program

_PUSHES = {"pha": 1, "php": 1, "pla": -1, "plp": -1}
_RETURN_ADDRESS, _STACK_PAGE = 2, 256


def footprint(program: Program) -> int:
    """Its own bytes, the screen, the zero page that it declares, and its deepest stack."""
    zero_page = (size for name, size in program.symbols.items() if name.endswith("zero_page_size"))
    return len(program.data) + SCREEN_BYTES + sum(zero_page) + _deepest_stack(program)


def _deepest_stack(program: Program) -> int:
    """Over every path from a call of its start; or its whole page, where one cannot be followed."""
    pending, seen = [(program.start, _RETURN_ADDRESS)], set()
    while pending:
        address, depth = place = pending.pop()
        line = program.source_map.get(address)
        # A branch that is always taken may be followed by data.
        if place in seen or line is None or line.kind != "code":
            continue
        seen.add(place)
        instruction = Instruction(address, program.data[address - program.origin :][: line.size])
        opcode, after = instruction.opcode, address + line.size
        if opcode.mode is Mode.INDIRECT or not 0 <= depth <= _STACK_PAGE:
            return _STACK_PAGE
        if instruction.jumps:
            pushed = _RETURN_ADDRESS * (opcode.mnemonic == "jsr")
            pending.append((instruction.target or 0, depth + pushed))
        if opcode.mnemonic not in ("jmp", "rts"):
            pending.append((after, depth + _PUSHES.get(opcode.mnemonic, 0)))
    return max(depth for _, depth in seen)
