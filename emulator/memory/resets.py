"""Keeping what the KERNAL's reset clears, tests and sets up out of a program's record."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from asm.disassembler import decode
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.harness.hooks import Hook
from emulator.media.romset import KERNAL, KERNAL_CALLS

_STEPS = ("RAMTAS", "IOINIT", "RESTOR", "CINT")
_OUR_OTHER_STEPS = ("initialise_system", "set_basic_vectors", "set_basic_pointers")
_STACK = 0x100


@contextmanager
def resets_left_out(c64: C64) -> Iterator[None]:
    """Whether the machine is reset, as for a cartridge, or the program calls the steps itself."""
    watcher = _Watcher(c64)
    with ExitStack() as hooks:
        for address in _steps(c64):
            hooks.enter_context(c64.breakpoint(address, watcher.begin))
        hooks.callback(watcher.end)
        yield


def _steps(c64: C64) -> set[int]:
    """A reset goes straight to where the jump table leads."""
    rom, kernal = c64.board.bus.rom, c64.symbol_table.kernal
    jumps = (decode(rom.__getitem__, KERNAL_CALLS[name]) for name in _STEPS)
    steps = {jump.target or 0 for jump in jumps if jump.jumps}
    steps |= {kernal.symbols[name] for name in _OUR_OTHER_STEPS} if kernal else set()
    return {address for address in steps if address in KERNAL}


class _Watcher:
    """Notes the marks as a step begins, and puts them back when it returns."""

    def __init__(self, c64: C64) -> None:
        self._c64 = c64
        self._marks = b""
        self._return: Hook | None = None

    def begin(self) -> None:
        c64, cpu = self._c64, self._c64.board.cpu
        if self._return is None and c64.board.bus.is_rom(cpu.pc):
            low, high = (c64.peek(_STACK + (cpu.sp + offset) % 0x100) for offset in (1, 2))
            self._marks = c64.record.marks
            self._return = c64.breakpoint(((high << 8 | low) + 1) % ADDRESS_SPACE, self.end)

    def end(self) -> None:
        """The stack that the step used is still needed."""
        if self._return:
            self._return.remove()
            self._return, record = None, self._c64.record
            record.forget_since(self._marks, range(_STACK + record.lowest_sp + 1))
            record.forget_since(self._marks, range(_STACK + 0x100, ADDRESS_SPACE))
