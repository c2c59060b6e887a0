"""Telling a stack that overflows from one that wraps on purpose."""

from collections import Counter
from typing import NamedTuple

from asm.opcodes import BRK, JSR, PHA, PHP
from emulator.board.constants import IRQ_VECTOR, NMI_VECTOR, STACK
from emulator.c64 import C64
from emulator.harness.history import last_outside_rom
from emulator.harness.hooks import Access
from emulator.playtest.stops import Stop, Stopped, calls_on_stack

_NEARLY_FULL, _HALF_FULL = STACK + 8, STACK + 0x80
WATCHED = STACK, _NEARLY_FULL, _HALF_FULL

_PUSHES = JSR, PHA, PHP, BRK
_MOST_PUSHED = 3  # by one instruction or interrupt
_REPEATS_OF_A_LEAK = 8
_TO_FILL_HALF = 8_000  # cycles at most, which is less than from one frame's leak to the next
_BETWEEN_FILLS = 50_000  # cycles: a loop that does not stop comes round sooner


class StackGuard(NamedTuple):
    """Some games set the pointer to 0, and wrap at once with no harm done. Some unpackers copy
    themselves into the stack's page with a loop of pushes, which goes round it once from any start.

    `deep` and `halfway` are the last pushes near the page's bottom and at its middle.
    """

    deep: Access | None = None
    halfway: Access | None = None
    filled_at: int = -_BETWEEN_FILLS

    def after(self, c64: C64, write: Access) -> "StackGuard":
        """A write to one of `WATCHED`. Raises `Stopped` for an overflow."""
        if not _is_push(c64, write):
            return self
        if write.address == _HALF_FULL:
            is_still_filling = write.cycle - self.filled_at <= _TO_FILL_HALF
            return self if is_still_filling else self._replace(halfway=write)
        if write.address == _NEARLY_FULL:
            return self._replace(deep=write)
        if not self.deep:
            return self
        if leak := _leak_of_calls(c64):
            raise Stopped(leak)
        if c64.peek(write.pc) == PHA and self._is_in_a_fill(write):
            return StackGuard(filled_at=write.cycle)
        place = c64.locate(last_outside_rom(c64.board))
        raise Stopped(Stop("stack", "the stack overflowed", place))

    def _is_in_a_fill(self, push: Access) -> bool:
        return push.cycle - self.filled_at >= _BETWEEN_FILLS and all(
            earlier.pc == push.pc and push.cycle - earlier.cycle <= _TO_FILL_HALF
            for earlier in filter(None, (self.halfway, self.deep))
        )


def _is_push(c64: C64, write: Access) -> bool:
    """A write to the stack's page may only be a variable's."""
    cpu = c64.board.cpu
    entered = cpu.pc in (c64.peek_word(IRQ_VECTOR), c64.peek_word(NMI_VECTOR))
    is_on_top = 0 < (write.address - cpu.sp) % 0x100 <= _MOST_PUSHED
    return is_on_top and (entered or c64.peek(write.pc) in _PUSHES)


def _leak_of_calls(c64: C64) -> Stop | None:
    for call, count in Counter(calls_on_stack(c64, 0)).most_common(1):
        if count >= _REPEATS_OF_A_LEAK:
            summary = f"the stack overflowed, holding {count} returns from one JSR"
            return Stop("stack", summary, c64.locate(call), call)
    return None
