"""Finding cc65's runtime in a program: its stack pointer, its stack, and whether it has begun."""

import re
from typing import NamedTuple

from asm import Program
from asm.ld65.link import STACK_POINTER_NAMES
from asm.program import ADDRESS_SPACE
from emulator.board.bus import Bus

_DEFAULT_STACK_SIZE = 0x0800
_ADDRESSES = range(ADDRESS_SPACE)


class CRuntime(NamedTuple):
    """`pointer` is where the C stack's pointer is kept. The stack grows down from `top`."""

    program: Program
    main: int
    pointer: int
    top: int | None
    bss: range

    @property
    def stack(self) -> range:
        size = self.program.symbols.get("__STACKSIZE__", _DEFAULT_STACK_SIZE)
        return range(max(0, self.top - size), self.top) if self.top else range(0)

    def has_begun(self, bus: Bus) -> bool:
        """Whether the start-up code has cleared the variables, which may lie over part of it."""
        program, start = self.program, self.bss.start
        if not self.bss:
            return bus.holds_code(self.pointer)
        if program.origin <= start < program.end:
            loaded = program.data[start - program.origin :][: len(self.bss)]
            return bus.ram[start : start + len(loaded)] != loaded
        return bus.holds_code(start)


def runtime_of(program: Program) -> CRuntime | None:
    symbols = program.symbols
    pointer = next((symbols[name] for name in STACK_POINTER_NAMES if name in symbols), None)
    if pointer is None or not 0 <= pointer < 0xFF or symbols.get("_main", -1) not in _ADDRESSES:
        return None
    return CRuntime(program, symbols["_main"], pointer, _top(program, pointer), _bss(program))


def _top(program: Program, pointer: int) -> int | None:
    """Configurations name it in many ways, but the start-up code sets it in one of two."""
    low, high = (re.escape(bytes([address])) for address in (pointer, pointer + 1))
    with_x = b"\xa9(.)\xa2(.)\x85%b\x86%b" % (low, high)  # LDA #, LDX #, STA, STX
    with_a = b"\xa9(.)\x85%b\xa9(.)\x85%b" % (low, high)
    match = re.search(with_x, program.data, re.S) or re.search(with_a, program.data, re.S)
    return int.from_bytes(match[1] + match[2], "little") if match else None


def _bss(program: Program) -> range:
    if parts := [part.addresses for part in program.parts if part.segment == "BSS"]:
        return range(parts[0].start, parts[-1].stop)
    start = program.symbols.get("__BSS_RUN__", 0) & 0xFFFF
    return _ADDRESSES[start : start + max(0, program.symbols.get("__BSS_SIZE__", 0))]
