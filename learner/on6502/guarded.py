"""Working a learner that a user has written, so that what goes wrong is laid at its own line."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from asm import Program
from asm.opcodes import JSR, OPCODES, PHA, PHP
from asm.program import ADDRESS_SPACE
from emulator import C64, Access, CallResult, CycleLimitError, EmulationError
from emulator.board.constants import DECIMAL
from emulator.harness.history import Executed
from learner.games.graph import GameGraph
from learner.learners import Tally
from learner.on6502.drivers import Driver

MOST_CYCLES = 60_000_000
"""For one game, or for one routine: about a minute of a real C64."""

_SETS_X = ("ldx", "tax", "tsx", "inx", "dex", "lax", "sbx")
_WHOLE_HISTORY, _SHOWN = 256, 8
_STACK = range(0x100, 0x200)
_PUSHES = JSR, PHA, PHP
_MOST_PULLED = 3  # bytes, by one instruction
_SKIPS = 0x24, 0x2C  # a BIT that is written as a byte, to step over the next instruction
_BASIC_ROM, _CHIPS = 0xA000, range(0xD000, 0xE000)
_NOT_ITS_OWN = "which is not the learner's"
_A_CHIP = "in a chip; keep what it learns in brain, and draw by chance with random_below"


class GuardedDriver(Driver):
    """For a program built on roms/learners/own.asm."""

    def __init__(self, c64: C64, graph: GameGraph) -> None:
        super().__init__(c64, graph)
        program, symbols = c64.programs[-1], c64.symbols
        self.code = range(symbols["own_code"], symbols["brain"])
        self.brain = range(symbols["brain"], program.end)
        c64.breakpoint("illegal_move", self._refuse_move)
        beyond = range(program.end, min(c64.ram_size, _BASIC_ROM))
        self.forbid(beyond, "which is past the end of its brain", read=True)
        # What is here is not saved with a brain, and differs on another C64 or at another moment.
        self.forbid(_CHIPS, _A_CHIP, read=True)
        above = range(_BASIC_ROM, _CHIPS.start), range(_CHIPS.stop, ADDRESS_SPACE)
        for addresses in *_unused_zero_page(program), range(_STACK.stop, program.origin), *above:
            self.forbid(addresses, _NOT_ITS_OWN, read=True)
        for addresses in _runs(program, self.code.start):
            self._protect(addresses)
        self.c64.watch(_STACK.start, self._refuse_below_stack, size=len(_STACK) // 2, read=True)
        self._lines = program.source_map
        self._decimal_since: int | None = None
        for address in self._instructions(self.code, "sed", "plp"):
            c64.breakpoint(address + 1, partial(self._note_decimal, address))

    def forbid(self, addresses: range, why: str, read: bool = False) -> None:
        if addresses:
            refuse = partial(self._refuse_access, why)
            self.c64.watch(addresses.start, refuse, size=len(addresses), read=read)

    def call(self, routine: str, a: int = 0, x: int = 0) -> CallResult:
        try:
            result = self.c64.call(routine, a, x, max_cycles=MOST_CYCLES)
            self._refuse_decimal(result.p)
            return result
        except EmulationError as fault:
            if isinstance(fault, CycleLimitError):
                fault.summary = f"the learner is still running after {MOST_CYCLES:,} cycles"
            if not (fault.location and fault.location.address in self.code):
                address = self._last_in_learner(fault)
                fault.location = fault.location if address is None else self.c64.locate(address)
            fault.history = tuple(self._own_history()[-_SHOWN:])
            raise

    def train(self, games: int) -> Tally:
        """A game at a time, so that one that never ends is soon found out."""
        return sum(map(super().train, [1] * games), Tally())

    def _protect(self, addresses: range) -> None:
        """Some of the trainer's bytes. Those that it changes itself would be too slow to watch."""

        def written(access: Access) -> None:
            if access.pc in self.code:
                self._refuse_access(_NOT_ITS_OWN, access)
            hook.remove()

        hook = self.c64.watch(addresses.start, written, size=len(addresses))

    def _instructions(self, addresses: range, *mnemonics: str) -> list[int]:
        code = (at for at, line in self._lines.items() if line.kind == "code" and at in addresses)
        return [at for at in code if OPCODES[self.c64.peek(at)].mnemonic in mnemonics]

    def _note_decimal(self, address: int) -> None:
        """The trainer's sums are watched only once there is a need, since that is slow."""
        if self.c64.registers.decimal:
            if self._decimal_since is None:
                for at in self._instructions(range(self.code.start), "adc", "sbc"):
                    self.c64.breakpoint(at, lambda: self._refuse_decimal(self.c64.registers.p))
            self._decimal_since = address

    def _refuse_decimal(self, flags: int) -> None:
        if flags & DECIMAL and self._decimal_since:
            raise EmulationError(
                "the learner left decimal mode on, so the trainer would count wrongly; "
                "add a cld before it returns or calls the trainer",
                self.c64.locate(self._decimal_since),
            )

    def _refuse_below_stack(self, access: Access) -> None:
        pointer = self.c64.registers.sp
        if access.kind == "write" and self.c64.peek(access.pc) in _PUSHES:
            if access.address == _STACK.start:
                raise EmulationError("the learner's stack overflowed", self.c64.locate(access.pc))
        elif access.address < _STACK.start + pointer - _MOST_PULLED:
            self._refuse_access(_NOT_ITS_OWN, access)

    def _refuse_move(self) -> None:
        c64, history = self.c64, self._own_history()
        setters = [each for each in history if each.text.startswith(_SETS_X)]
        raise EmulationError(
            f"the learner gave an illegal move: X is {c64.registers.x}, and the moves here are "
            f"0 to {c64.peek('choice_count') - 1}",
            (setters or history)[-1].location if history else None,
        )

    def _refuse_access(self, why: str, access: Access) -> None:
        if access.kind == "read" and access.pc >= _BASIC_ROM:  # the KERNAL, as after a BRK
            return
        skipped = self._lines.get(access.pc + 1)
        if skipped and skipped.kind == "code" and self.c64.peek(access.pc) in _SKIPS:
            return
        summary = f"the learner {access.kind}s ${access.address:04X}, {why}"
        raise EmulationError(summary, self.c64.locate(access.pc))

    def _own_history(self) -> list[Executed]:
        history = self.c64.history(_WHOLE_HISTORY)
        return [each for each in history if each.location.address in self.code]

    def _last_in_learner(self, fault: EmulationError) -> int | None:
        """Its last instruction, or if that was long ago, the call of its that is still open."""
        if history := self._own_history():
            return history[-1].location.address
        for at in _STACK[fault.registers.sp + 1 : -1] if fault.registers else ():
            call = self.c64.peek_word(at) - 2
            if call in self.code and self.c64.peek(call) == JSR:
                return call
        return None


def _runs(program: Program, before: int) -> Iterator[range]:
    """Those of instructions, and those of tables."""
    lines = [(address, line) for address, line in program.source_map.items() if address < before]
    for kind, run in groupby(lines, lambda each: each[1].kind):
        if kind != "reserved":
            addresses, members = zip(*run, strict=True)
            yield range(addresses[0], addresses[-1] + members[-1].size)


def _unused_zero_page(program: Program) -> Iterator[range]:
    start, symbols = 0, program.symbols
    for name in "rules_zero_page", "learner_zero_page", "own_zero_page":
        yield range(start, symbols[name])
        start = symbols[name] + symbols[f"{name}_size"]
    yield range(start, _STACK.start)
