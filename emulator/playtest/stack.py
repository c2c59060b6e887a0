"""Telling a stack that overflows from one that wraps on purpose."""

from collections import Counter
from typing import NamedTuple

from asm.opcodes import JSR
from emulator.board.constants import IRQ_VECTOR, NMI_VECTOR, STACK
from emulator.c64 import C64
from emulator.harness.history import last_outside_rom
from emulator.harness.hooks import Access
from emulator.playtest.stops import Stop, Stopped, calls_on_stack

_NEARLY_FULL = STACK + 8
WATCHED = STACK, _NEARLY_FULL

_PHA = 0x48
_PUSHES = (JSR, _PHA, 0x08, 0x00)  # and PHP, BRK
_MOST_PUSHED = 3  # by one instruction or interrupt
_REPEATS = 8  # of one push, which make a leak or a loop
_LATELY = 256  # instructions
_BETWEEN_FILLS = 50_000  # cycles: a loop that does not stop comes round sooner


class StackGuard(NamedTuple):
    """Some games set the pointer to 0, and wrap at once with no harm done. Some unpackers copy
    themselves into the stack's page with a loop of pushes, which goes round it once.
    """

    is_deep: bool = False
    filled_at: int = -_BETWEEN_FILLS

    def after(self, c64: C64, write: Access) -> "StackGuard":
        """A write to one of `WATCHED`. Raises `Stopped` for an overflow."""
        if not _is_push(c64, write):
            return self
        if write.address == _NEARLY_FULL:
            return self._replace(is_deep=True)
        if not self.is_deep:
            return self
        if _is_filling(c64, write) and write.cycle - self.filled_at >= _BETWEEN_FILLS:
            return StackGuard(filled_at=write.cycle)
        raise Stopped(_overflow_of(c64))


def _is_push(c64: C64, write: Access) -> bool:
    """A write to the stack's page may only be a variable's."""
    cpu = c64.board.cpu
    entered = cpu.pc in (c64.peek_word(IRQ_VECTOR), c64.peek_word(NMI_VECTOR))
    is_on_top = 0 < (write.address - cpu.sp) % 0x100 <= _MOST_PUSHED
    return is_on_top and (entered or c64.peek(write.pc) in _PUSHES)


def _is_filling(c64: C64, write: Access) -> bool:
    """A routine that saves A and then calls itself is in a loop of pushes too."""
    lately = [each.location.address for each in c64.history(_LATELY)]
    if c64.peek(write.pc) != _PHA or lately.count(write.pc) < _REPEATS:
        return False
    return all(c64.peek(at) != JSR for at in lately[lately.index(write.pc) :])


def _overflow_of(c64: C64) -> Stop:
    for call, count in Counter(calls_on_stack(c64, 0)).most_common(1):
        if count >= _REPEATS:
            summary = f"the stack overflowed, holding {count} returns from one JSR"
            return Stop("stack", summary, c64.locate(call), call)
    return Stop("stack", "the stack overflowed", c64.locate(last_outside_rom(c64.board)))
