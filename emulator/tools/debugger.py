"""Stepping and stopping a machine: what a debugger does, apart from talking to its user."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Literal

from asm.opcodes import JSR, RTI, RTS
from emulator.c64 import C64
from emulator.errors import checked
from emulator.harness.hooks import Access, Hook
from emulator.harness.registers import RegisterValues
from emulator.harness.supervisor import RunResult
from matchbox64_common.errors import InputError

DEFAULT_CYCLES = 5_000_000
MOST_FRAMES = 1_000_000  # in one wait
MOST_TRACED = 1000  # hits that are kept between looks
_STACK_PAGE = 0x100

Condition = Callable[[], bool]


@dataclass
class Checkpoint:
    """A breakpoint, a watch or a trace, as VICE calls any of them. A trace does not stop."""

    number: int
    operations: tuple[str, ...]  # of "exec", "load" and "store"
    addresses: range
    condition: Condition
    wording: str  # of the condition
    enabled: bool = True
    stops: bool = True

    def holds(self) -> bool:
        return self.enabled and self.condition()


@dataclass(frozen=True)
class Stop:
    reason: Literal["done", "breakpoint", "watch", "returned", "halted", "limit", "interrupted"]
    access: Access | None = None


@dataclass(frozen=True)
class Traced:
    """A hit on a trace: before an instruction, or after an access."""

    number: int
    registers: RegisterValues
    beam: tuple[int, int]
    access: Access | None


def beam_position(c64: C64) -> tuple[int, int]:
    """The raster line, and the cycle within it, both from 0."""
    line = c64.board.timing.cycles_per_line
    return divmod(c64.cycles % c64.cycles_per_frame, line)


class Debugger:
    """No command runs for more than `cycles`, or for a frame after `interrupt` is called."""

    def __init__(self, c64: C64, cycles: int = DEFAULT_CYCLES) -> None:
        self.c64 = c64
        self.cycles = cycles
        self.checkpoints: dict[int, Checkpoint] = {}
        self._hooks: dict[int, Hook] = {}
        self._numbers = count(1)
        self._interrupted = False
        self._traced: deque[Traced] = deque(maxlen=MOST_TRACED)
        self._hits_traced = 0

    def add(
        self,
        operations: tuple[str, ...],
        addresses: range,
        condition: Condition = lambda: True,
        wording: str = "",
        *,
        stops: bool = True,
    ) -> Checkpoint:
        """Stop before an instruction ("exec", alone) or after an access, or only note each."""
        added = Checkpoint(next(self._numbers), operations, addresses, condition, wording)
        added.stops, hit = stops, partial(self._hit, added)
        if "exec" in operations:
            hook = self.c64.breakpoint(addresses.start, hit, size=len(addresses))
        else:
            hook = self.c64.watch(
                addresses.start,
                hit,
                size=len(addresses),
                read="load" in operations,
                write="store" in operations,
            )
        self.checkpoints[added.number], self._hooks[added.number] = added, hook
        return added

    def take_traced(self) -> tuple[list[Traced], int]:
        """The latest hits on traces since last time, and how many came before them."""
        kept, dropped = list(self._traced), self._hits_traced - len(self._traced)
        self._traced.clear()
        self._hits_traced = 0
        return kept, dropped

    def _hit(self, checkpoint: Checkpoint, access: Access | None = None) -> bool:
        if not checkpoint.holds():
            return False
        if not checkpoint.stops:
            state = self.c64.registers.values(), beam_position(self.c64)
            self._traced.append(Traced(checkpoint.number, *state, access))
            self._hits_traced += 1
        return checkpoint.stops

    def checkpoint(self, number: int) -> Checkpoint:
        if number not in self.checkpoints:
            raise InputError(f"there is no checkpoint {number}; `break` lists them")
        return self.checkpoints[number]

    def delete(self, checkpoint: Checkpoint) -> None:
        del self.checkpoints[checkpoint.number]
        self._hooks.pop(checkpoint.number).remove()

    def interrupt(self) -> None:
        """Safe to call from a signal handler."""
        self._interrupted = True

    def step(self, instructions: int = 1) -> Stop:
        """Follow the processor, into subroutines and interrupts."""
        return self._repeat(lambda _: self._step(), instructions)

    def next(self, instructions: int = 1) -> Stop:
        """The same, but a subroutine or an interrupt runs to its end."""
        return self._repeat(self._step_over, instructions)

    def finish(self) -> Stop:
        """Run until the present routine has returned."""
        registers, deadline = self.c64.registers, self._begin()
        depth = registers.sp
        while True:
            leaving = self.c64.peek(registers.pc) in (RTS, RTI) and registers.sp >= depth
            stop = self._overdue(deadline) or self._step_over(deadline)
            if stop.reason != "done" or leaving:
                return stop

    def go(self, until: int | None = None) -> Stop:
        return self._run(self._begin(), until)

    def wait(self, frames: int) -> Stop:
        length = checked(frames, "frames", MOST_FRAMES) * self.c64.cycles_per_frame
        return self.run_to(self.c64.cycles + length)

    def run_to(self, cycle: int) -> Stop:
        """Whatever the limit on a command."""
        self._begin()
        stop = self._run(cycle, None)
        return Stop("done") if stop.reason == "limit" else stop

    def wait_for_text(self, text: str) -> Stop:
        c64, deadline = self.c64, self._begin()
        while text not in c64.screen:
            stop = self._run(min(deadline, c64.cycles + c64.cycles_per_frame), None)
            if stop.reason != "limit" or c64.cycles >= deadline:
                return stop
        return Stop("done")

    def callers(self) -> list[int]:
        """The JSRs that are waiting on the stack, the latest first."""
        c64 = self.c64
        stack = c64.peek_bytes(_STACK_PAGE, 0x100)
        found, at = [], c64.registers.sp + 1
        while at < 0xFF:
            caller = (int.from_bytes(stack[at : at + 2], "little") - 2) & 0xFFFF
            is_call = c64.peek(caller) == JSR
            found += [caller] * is_call
            at += 1 + is_call
        return found

    def _begin(self) -> int:
        self._interrupted = False
        return self.c64.cycles + self.cycles

    def _overdue(self, deadline: int) -> Stop | None:
        if self._interrupted:
            return Stop("interrupted")
        if self.c64.halted:
            return Stop("halted")
        return Stop("limit") if self.c64.cycles >= deadline else None

    def _repeat(self, move: Callable[[int], Stop], times: int) -> Stop:
        stop, deadline = Stop("done"), self._begin()
        for _ in range(times):
            stop = self._overdue(deadline) or move(deadline)
            if stop.reason != "done":
                break
        return stop

    def _step(self) -> Stop:
        """The machine passes over a breakpoint that a step lands on, so those are tested here."""
        stop = _stop_for(self.c64.step())
        if self.c64.halted:
            return Stop("halted")
        landed = any(
            "exec" in each.operations and self.c64.registers.pc in each.addresses and each.holds()
            for each in self.checkpoints.values()
            if each.stops
        )
        return stop or Stop("breakpoint" if landed else "done")

    def _step_over(self, deadline: int) -> Stop:
        registers = self.c64.registers
        address, depth = registers.pc, registers.sp
        calls = self.c64.peek(address) == JSR
        stop = self._step()
        while stop.reason == "done" and self._took_interrupt(depth, address):
            stop = self._run_back(address, depth, deadline)
            if stop.reason == "done":
                stop = self._step()
        if stop.reason == "done" and calls:
            return self._run_back((address + 3) & 0xFFFF, depth, deadline)
        return stop

    def _took_interrupt(self, depth: int, address: int) -> bool:
        pushed = self.c64.peek_word(_STACK_PAGE + (depth - 1) % 0x100)
        return self.c64.registers.sp <= depth - 3 and pushed == address

    def _run_back(self, address: int, depth: int, deadline: int) -> Stop:
        """Run to an address, passing it by while a recursive call has the stack deeper."""
        while True:
            stop = self._run(deadline, address)
            if stop.reason != "done" or self.c64.registers.sp >= depth:
                return stop

    def _run(self, deadline: int, until: int | None) -> Stop:
        c64 = self.c64
        while not (stop := self._overdue(deadline)):
            cycles = min(c64.cycles_per_frame, deadline - c64.cycles)
            if stop := _stop_for(c64.run(cycles=cycles, until=until, until_return=c64.running)):
                break
        return stop


def _stop_for(result: RunResult) -> Stop | None:
    if result.reason == "limit":
        return None
    return Stop("done" if result.reason == "until" else result.reason, result.access)
