"""Turning bytes back into instructions."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from asm.opcodes import OPCODES, Mode, Opcode

_OPERAND_FORMS = {
    Mode.IMMEDIATE: "#{}",
    Mode.ZERO_PAGE_X: "{},x",
    Mode.ZERO_PAGE_Y: "{},y",
    Mode.ABSOLUTE_X: "{},x",
    Mode.ABSOLUTE_Y: "{},y",
    Mode.INDIRECT: "({})",
    Mode.INDIRECT_X: "({},x)",
    Mode.INDIRECT_Y: "({}),y",
}


class Instruction(NamedTuple):
    address: int
    data: bytes

    @property
    def opcode(self) -> Opcode:
        return OPCODES[self.data[0]]

    @property
    def size(self) -> int:
        return len(self.data)

    @property
    def target(self) -> int | None:
        """The address that the operand names, before any indexing or indirection."""
        if self.size == 1 or self.opcode.mode is Mode.IMMEDIATE:
            return None
        if self.opcode.mode is Mode.RELATIVE:
            return (self.address + 2 + int.from_bytes(self.data[1:], signed=True)) & 0xFFFF
        return int.from_bytes(self.data[1:], "little")

    @property
    def jumps(self) -> bool:
        """Whether it may go to the very address that its operand names."""
        mnemonic, mode = self.opcode.mnemonic, self.opcode.mode
        return mode is Mode.RELATIVE or (mnemonic in ("jmp", "jsr") and mode is Mode.ABSOLUTE)

    def text(self, names: Mapping[int, str] | None = None) -> str:
        """Such as `lda $dc01,x`, with the operand by name if `names` has its address."""
        return f"{self.opcode.mnemonic} {self.operand_text(names or {})}".rstrip()

    def operand_text(self, names: Mapping[int, str]) -> str:
        if self.size == 1:
            return ""
        mode, target = self.opcode.mode, self.target
        if target is None:
            operand = f"${self.data[1]:02x}"
        else:
            digits = 4 if self.size == 3 or mode is Mode.RELATIVE else 2
            operand = names.get(target) or f"${target:0{digits}x}"
        return _OPERAND_FORMS.get(mode, "{}").format(operand)


def decode(peek: Callable[[int], int], address: int) -> Instruction:
    """The instruction at `address`, in the memory that `peek` reads."""
    size = OPCODES[peek(address)].size
    return Instruction(address, bytes(peek((address + offset) & 0xFFFF) for offset in range(size)))
