"""Calling a C function by cc65's conventions.

Arguments go on the C stack from left to right, but for the last of a fastcall function. That goes
in A, X and the two bytes of `sreg`, which is also where the result comes back.
"""

from collections.abc import Sequence
from operator import index
from typing import SupportsIndex

from asm.ld65.prototypes import CHAR, INT, LONG, POINTER, CType, Prototype, parse_prototype
from asm.ld65.reading import RUNTIME_ZERO_PAGE
from emulator.errors import MachineInputError
from emulator.harness import starting
from emulator.harness.c_runtime import CRuntime
from emulator.harness.hooks import Hook
from emulator.harness.supervisor import CallResult, Supervisor

# A number, a label, or bytes to point to. A bytearray gets back what the function wrote.
Argument = SupportsIndex | str | bytes | bytearray | None

_START_UP_CYCLES = 5_000_000
_SREG = 2  # after the stack pointer
_PORT, _ALL_BUT_BASIC = 0x0001, 0x36


def call(
    supervisor: Supervisor, function: str, arguments: Sequence[Argument], flags: int, limit: int
) -> CallResult:
    """`function` is a name or a prototype. Whatever was running can carry on afterwards."""
    symbols, bus = supervisor.symbols, supervisor.board.bus
    address = symbols.address_of(function)
    name = symbols.locate(address).name.removeprefix("_") or function
    prototype = _prototype(supervisor, function, address)
    if (runtime := symbols.c_runtime) is None:
        raise MachineInputError(
            f"to call {name} as C, load a cc65 program that has a main, with labels= its .dbg file"
        )
    frame = _Frame(supervisor, name, prototype, arguments)
    initialise(supervisor)
    pointer = runtime.pointer
    saved, port = bus.peek_bytes(pointer, pointer + RUNTIME_ZERO_PAGE), bus.peek(_PORT)
    try:
        top = int.from_bytes(saved[:2], "little")
        if not supervisor.started_from:
            top = _reopen(supervisor, runtime)
        a, x, y = frame.push(pointer, top)
        result = supervisor.call(address, a, x, y, flags, limit)
        result.value = frame.collect(pointer, result)
        return result
    finally:
        bus.poke_bytes(pointer, saved)
        if not supervisor.started_from:
            bus.poke(_PORT, port)


def initialise(supervisor: Supervisor) -> None:
    """Run the program as far as `main`, unless it has been there."""
    runtime, cpu = supervisor.symbols.c_runtime, supervisor.board.cpu
    if runtime is None or runtime.has_begun(supervisor.board.bus):
        return
    is_last = runtime.program is supervisor.symbols.programs[-1]
    starting.start(supervisor, None if is_last else runtime.program.start)
    clock = supervisor.board.clock
    end = clock.now + _START_UP_CYCLES
    goal = Hook("breakpoint", range(runtime.main, runtime.main + 1), lambda: False)
    with supervisor.hooks.add(goal):
        while cpu.pc != runtime.main:
            if clock.now >= end or not supervisor.started_from:
                raise MachineInputError("the program's start-up code did not reach main")
            supervisor.run(end - clock.now, runtime.main, until_return=True)


def before_writing(supervisor: Supervisor, start: int, stop: int) -> None:
    """The start-up code clears the variables, and lies beneath them, so it has to run first."""
    runtime = supervisor.symbols.c_runtime
    if runtime and start < runtime.bss.stop and runtime.bss.start < stop:
        initialise(supervisor)


def waits_at_main(supervisor: Supervisor) -> bool:
    """cc65's start-up code cannot run twice, so such a program is as ready as it can be."""
    runtime, board = supervisor.symbols.c_runtime, supervisor.board
    return bool(
        runtime
        and runtime.program is supervisor.symbols.programs[-1]
        and board.cpu.pc == runtime.main
        and runtime.has_begun(board.bus)
    )


def _reopen(supervisor: Supervisor, runtime: CRuntime) -> int:
    """A program that has ended has given its zero page and its memory back to BASIC."""
    if runtime.top is None:
        raise MachineInputError("the program has ended, and its C stack is unknown; load it again")
    supervisor.board.bus.poke(_PORT, _ALL_BUT_BASIC)
    return runtime.top


def _prototype(supervisor: Supervisor, function: str, address: int) -> Prototype:
    if "(" in function:
        return parse_prototype(function)
    for program in reversed(supervisor.symbols.programs):
        if address in program.prototypes:
            return parse_prototype(program.prototypes[address])
    raise MachineInputError(
        f"the types of {function} are not known without its source and a .dbg file built with -g; "
        f"call it by its prototype, such as 'int {function}(char, long)'"
    )


class _Frame:
    """The arguments of one call. They are checked before anything runs."""

    def __init__(
        self, supervisor: Supervisor, name: str, prototype: Prototype, given: Sequence[Argument]
    ) -> None:
        self._bus, self._symbols = supervisor.board.bus, supervisor.symbols
        self._name, self._prototype = name, prototype
        wanted = len(prototype.parameters)
        if given and not prototype.is_complete:
            raise MachineInputError(
                f"{name} is declared as {name}(), which does not give its parameters; "
                f"call it by its prototype, such as 'int {name}(char, long)'"
            )
        if len(given) < wanted or (len(given) > wanted and not prototype.variadic):
            amount = f"{'at least ' * prototype.variadic}{wanted} argument{'s' * (wanted != 1)}"
            raise MachineInputError(f"{name} takes {amount}, not {len(given)}")
        types = [*prototype.parameters, *map(_promoted, given[wanted:])]
        self._values = [
            self._checked(f"argument {number} of {name}", argument, c_type)
            for number, (argument, c_type) in enumerate(zip(given, types, strict=True), 1)
        ]
        self._sizes = [c_type.size for c_type in types]
        self._buffers: list[tuple[int, bytearray]] = []
        self._base = 0

    def _checked(self, what: str, argument: Argument, c_type: CType) -> int | bytes | bytearray:
        if isinstance(argument, bytes | bytearray) and c_type is POINTER:
            return argument
        if isinstance(argument, str | None) and c_type is POINTER:
            return 0 if argument is None else self._symbols.address_of(argument)
        if not isinstance(argument, SupportsIndex):
            wanted = "an address, a label or bytes" if c_type is POINTER else "a whole number"
            raise MachineInputError(f"{what} must be {wanted}, not {type(argument).__name__}")
        count = 1 << 8 * c_type.size
        least = -count // 2 if c_type.signed or c_type == CHAR else 0
        most = count // 2 - 1 if c_type.signed else count - 1
        if not least <= index(argument) <= most:
            raise MachineInputError(
                f"{what} must fit its type, {c_type.name}: {least:,} to {most:,}"
            )
        return index(argument) % count

    def push(self, pointer: int, top: int) -> tuple[int, int, int]:
        """Lay the arguments out below `top`, and give A, X and Y."""
        encoded = []
        for value, size in zip(self._values, self._sizes, strict=True):
            if not isinstance(value, int):
                top = self._below(top, bytes(value) + b"\0")
                if isinstance(value, bytearray):
                    self._buffers.append((top, value))
                value = top
            encoded.append(value.to_bytes(size, "little"))
        self._base = top
        last = (encoded.pop() if self._prototype.fastcall and encoded else b"").ljust(4, b"\0")
        stacked = b"".join(reversed(encoded))
        self._bus.poke_bytes(pointer, self._below(top, stacked).to_bytes(2, "little") + last[2:])
        return last[0], last[1], len(stacked) & 0xFF

    def _below(self, top: int, data: bytes) -> int:
        runtime = self._symbols.c_runtime
        floor = runtime.stack.start if runtime and top - 1 in runtime.stack else 0
        if top - len(data) < floor:
            raise MachineInputError(
                f"the arguments of {self._name} do not fit on the C stack; "
                "put them in a variable, and give its name"
            )
        self._bus.poke_bytes(top - len(data), data)
        return top - len(data)

    def collect(self, pointer: int, result: CallResult) -> int | None:
        """A function takes its own arguments off the stack, which shows a wrong prototype."""
        state = self._bus.peek_bytes(pointer, pointer + _SREG + 2)
        if excess := self._base - int.from_bytes(state[:_SREG], "little"):
            raise MachineInputError(
                f"{self._name} took {abs(excess):,} bytes {'fewer' if excess > 0 else 'more'} from "
                "the C stack than it was given; check its prototype, and whether it is cdecl"
            )
        for address, buffer in self._buffers:
            buffer[:] = self._bus.ram[address : address + len(buffer)]
        returns = self._prototype.returns
        data = (bytes([result.a, result.x]) + state[_SREG:])[: returns.size]
        # No file says whether plain char is signed, but a function extends its result into X.
        signed = returns.signed or (returns == CHAR and result.x == 0xFF)
        return int.from_bytes(data, "little", signed=signed) if data else None


def _promoted(argument: Argument) -> CType:
    """The type of an argument that stands for `...`: the narrowest that holds it."""
    if not isinstance(argument, SupportsIndex):
        return POINTER
    number = index(argument)
    plain = INT if -0x8000 <= number <= 0xFFFF else LONG
    return plain._replace(signed=number < 0)
