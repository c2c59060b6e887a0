"""Writing a program out as ACME source that assembles back to the same bytes."""

import re
from collections.abc import Iterator

from asm.assembler.instructions import MNEMONICS
from asm.disassembler import Instruction
from asm.opcodes import Mode
from asm.program import Program
from asm.tracing import find_instructions

_INDENT = " " * 8
_COMMENT_COLUMN = 48
_BYTES_PER_LINE = 8
_SHORTEST_FILL = 16
_FILL = re.compile(rb"(.)\1{%d,}" % (_SHORTEST_FILL - 1), re.DOTALL)
_RESERVED_WORDS = frozenset({*MNEMONICS[True], "not"})


def disassemble(program: Program, *, undocumented: bool = False) -> str:
    """ACME source for the program. Undocumented opcodes are data, unless asked for.

    One that duplicates another opcode is always data, for it would assemble to that other.
    """
    undocumented = undocumented or bool(program.source_map)
    return "".join(f"{line}\n" for line in _Writer(program, undocumented).lines())


class _Writer:
    def __init__(self, program: Program, undocumented: bool) -> None:
        self._program = program
        self._code = find_instructions(program, undocumented)
        inside = {each.address + n for each in self._code.values() for n in range(1, each.size)}
        self._starts = set(range(program.origin, program.end)) - inside
        self._targets = {each.target for each in self._code.values() if each.target is not None}
        self._names = self._choose_names()

    def _choose_names(self) -> dict[int, str]:
        wanted: dict[int, str] = {}
        for name, address in self._program.labels.items():
            if address in self._targets or address in self._starts:
                wanted.setdefault(address, name)
        if self._program.entry is not None and self._program.entry in self._starts:
            wanted.setdefault(self._program.entry, "start")
        for address in sorted(self._targets & self._starts):
            wanted.setdefault(
                address, f"{'code' if address in self._code else 'data'}_{address:04x}"
            )
        names: dict[int, str] = {}
        taken = set()
        for address, wish in wanted.items():
            name = re.sub(r"^(?=[0-9])|^$|[^0-9A-Za-z_]", "_", wish)
            while name in taken or name.lower() in _RESERVED_WORDS:
                name += f"_{address:04x}"
            taken.add(name)
            names[address] = name
        return names

    def lines(self) -> Iterator[str]:
        if not all(each.opcode.documented for each in self._code.values()):
            yield from (f"{_INDENT}!cpu 6510", "")
        outside = sorted(self._names.keys() - self._starts)
        yield from (f"{self._names[address]} = ${address:02x}" for address in outside)
        if outside:
            yield ""
        yield f"{_INDENT}* = ${self._program.origin:04x}"
        address = self._program.origin
        while address < self._program.end:
            if address in self._names:
                yield self._names[address]
            if instruction := self._code.get(address):
                yield _line(self._text(instruction), address, instruction.data.hex(" "))
                address += instruction.size
            else:
                data = self._data_at(address)
                yield from _data_lines(address, data)
                address += len(data)

    def _text(self, instruction: Instruction) -> str:
        """A name does not show how wide it is, so in the zero page a postfix says."""
        target, postfix = instruction.target, ""
        named_in_zero_page = target is not None and target <= 0xFF and target in self._names
        in_doubt = instruction.size == 3 or target in self._starts
        if named_in_zero_page and in_doubt and instruction.opcode.mode is not Mode.RELATIVE:
            postfix = f"+{instruction.size - 1}"
        operand = instruction.operand_text(self._names)
        return f"{instruction.opcode.mnemonic}{postfix} {operand}"

    def _data_at(self, start: int) -> bytes:
        program, end = self._program, start + 1
        while end < program.end and end not in self._code and end not in self._names:
            end += 1
        return program.data[start - program.origin : end - program.origin]


def _data_lines(address: int, data: bytes) -> Iterator[str]:
    done = 0
    for run in _FILL.finditer(data):
        yield from _byte_lines(address + done, data[done : run.start()])
        yield _line(f"!fill {len(run[0])}, ${run[0][0]:02x}", address + run.start(), "")
        done = run.end()
    yield from _byte_lines(address + done, data[done:])


def _byte_lines(address: int, data: bytes) -> Iterator[str]:
    for offset in range(0, len(data), _BYTES_PER_LINE):
        row = data[offset : offset + _BYTES_PER_LINE]
        letters = "".join(chr(byte) if 0x20 <= byte < 0x7F else "." for byte in row)
        yield _line("!byte " + ",".join(f"${byte:02x}" for byte in row), address + offset, letters)


def _line(statement: str, address: int, remark: str) -> str:
    return f"{_INDENT + statement:{_COMMENT_COLUMN}} ; {address:04x}  {remark}".rstrip()
