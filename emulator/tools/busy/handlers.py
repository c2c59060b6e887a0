"""Following interrupts, for as long as they have something to tell."""

from collections.abc import Callable

from emulator.board.constants import INTERRUPT, IRQ_VECTOR, NMI_VECTOR, STACK
from emulator.c64 import C64
from emulator.harness.hooks import Access, Hook

_LONGEST_HANDLER = 2  # frames


class Handlers:
    """`on_interrupt` is given the address that each interrupt breaks into."""

    def __init__(self, c64: C64, on_interrupt: Callable[[int], object]) -> None:
        self._c64, self._cpu, self._ram = c64, c64.board.cpu, c64.board.bus.ram
        self._on_interrupt = on_interrupt
        self._hooks: list[Hook] = []
        self.forget()

    def forget(self) -> None:
        self._latest: tuple[int, bytes] | None = None  # the stack's top, and what was pushed there
        self._since = self._c64.cycles

    def follow(self) -> None:
        if not self._hooks:
            self._since = self._c64.cycles
            self._hooks = [
                self._c64.watch(vector, self._interrupted, read=True, write=False)
                for vector in (IRQ_VECTOR, NMI_VECTOR)
            ]

    def stop(self) -> None:
        while self._hooks:
            self._hooks.pop().remove()
        self._latest = None

    @property
    def has_seen_none(self) -> bool:
        """With interrupts masked, so that a handler may have been entered unseen."""
        return bool(self._cpu.p & INTERRUPT) and not self._latest

    @property
    def has_just_begun(self) -> bool:
        return self._c64.cycles - self._since < _LONGEST_HANDLER * self._c64.cycles_per_frame

    @property
    def is_in_one(self) -> bool:
        if not (self._latest and self._cpu.p & INTERRUPT):
            return False
        top, pushed = self._latest
        return STACK + self._cpu.sp <= top and self._ram[top + 1 : top + 4] == pushed

    def _interrupted(self, read: Access) -> None:
        top = STACK + self._cpu.sp
        pushed = bytes(self._ram[top + 1 : top + 4])
        if self._cpu.pc & 0xFF == read.value:  # and not just a read of the vector
            self._latest = top, pushed
            self._on_interrupt(int.from_bytes(pushed[1:], "little"))
