"""A copy of a machine that plays moves exactly as their script would, until something stops it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from traceback import walk_tb

from emulator.c64 import C64
from emulator.harness.faults import EmulationError
from emulator.harness.hooks import Access
from emulator.harness.snapshot import Snapshot
from emulator.harness.steps import follow
from emulator.harness.symbols import Symbols
from emulator.input.switches import Switches
from emulator.playtest.listener import Listener
from emulator.playtest.moves import Move, Moves, change, joined
from emulator.playtest.stack import WATCHED, StackGuard
from emulator.playtest.stops import Stop, Stopped, halt_of, stop_for

Condition = Callable[[C64], object]

_NO_SYMBOLS = Symbols(None)


@dataclass(frozen=True)
class Rules:
    """What stays the same through a playtest."""

    model: str
    strict: bool
    symbols: Symbols
    check: Condition | None = None
    goal: Condition | None = None

    @classmethod
    def of(cls, c64: C64, check: Condition | None = None, goal: Condition | None = None) -> "Rules":
        return cls(c64.model, c64.strict, c64.symbol_table, check, goal)


@dataclass(frozen=True)
class State:
    """A moment to go back to, and the `moves` that led there from where the player began.

    A `wait` runs a few cycles past its end, which was `due`. A longer one counts from the same
    cycle. The snapshot has no symbols, which would be most of the cost of sending it to a worker.
    """

    snapshot: Snapshot
    due: int
    has_read: bool = False
    moves: Moves = ()
    stack: StackGuard = field(default_factory=StackGuard)

    @classmethod
    def of(cls, c64: C64) -> "State":
        return cls(c64.snapshot().with_symbols(_NO_SYMBOLS), c64.cycles)

    def as_start(self) -> "State":
        return replace(self, moves=())


class Player:
    """`frames` counts all that it has played. Its machine's record is on, but not for the VIC."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.c64 = C64(model=rules.model, strict=rules.strict)
        self.c64.record.start(video=False)
        for address in WATCHED:
            self.c64.watch(address, self._look_at_stack)
        self._stack = StackGuard()
        self.listener = Listener(self.c64)
        self.moves: Moves = ()
        self.frames = self._due = 0

    @property
    def held(self) -> Switches:
        return held_in(self.c64)

    def save(self) -> State:
        snapshot = self.c64.snapshot().with_symbols(_NO_SYMBOLS)
        return State(snapshot, self._due, self.listener.has_heard, self.moves, self._stack)

    def resume(self, state: State) -> None:
        self.c64.restore(state.snapshot.with_symbols(self.rules.symbols))
        self.moves, self._due, self.listener.has_heard = state.moves, state.due, state.has_read
        self._stack = state.stack

    def play(self, *moves: Move) -> None:
        """Raises `Stopped`, after which `self.moves` ends with the frame of the stop."""
        for move in moves:
            self._play(move)

    def _play(self, move: Move) -> None:
        c64, frame, rules = self.c64, self.c64.cycles_per_frame, self.rules
        if move.held != self.held:
            follow(c64, change(self.held, move.held))
            self._due = c64.cycles
        began, played = self._due, 0
        stride = 1 if rules.check or rules.goal else move.frames
        try:
            while played < move.frames:
                played += stride
                if rules.check and not self.listener.has_heard:
                    self.listener.listen()
                self._run_to(began + played * frame)
        except Stopped:
            played = min(played, (c64.cycles - began) // frame + 1)
            raise
        finally:
            self._due = began + played * frame
            self.frames += played
            self.moves = self.moves[:-1] + joined((*self.moves[-1:], Move(move.held, played)))

    def _run_to(self, cycle: int) -> None:
        try:
            self.c64.run_to(cycle)
        except EmulationError as error:
            raise Stopped(stop_for(error)) from None
        if self.c64.halted:
            raise Stopped(halt_of(self.c64))
        # Until it reads input, a program may not have set its variables.
        if self.listener.has_heard and (complaint := self.complaint()):
            raise Stopped(complaint)
        if self.rules.goal and self.rules.goal(self.c64):
            raise Stopped(Stop("goal"))

    def complaint(self) -> Stop | None:
        """What the user's check has against the machine. Each `assert` is a fault of its own."""
        if not (check := self.rules.check):
            return None
        try:
            answer = check(self.c64)
        except AssertionError as error:
            summary = ": ".join(["the check failed", *str(error).splitlines()[:1]])
            lines = tuple(line for _, line in walk_tb(error.__traceback__))
            return Stop("check", summary, identity=lines)
        only_asserts = answer is None and getattr(check, "__name__", "") != "<lambda>"
        return None if answer or only_asserts else Stop("check", "the check is false")

    def _look_at_stack(self, write: Access) -> None:
        self._stack = self._stack.after(self.c64, write)


def held_in(c64: C64) -> Switches:
    matrix = c64.board.chips.matrix
    return Switches(matrix.keys, matrix.joy1, matrix.joy2)
