"""Running the board for Python: calls, limits, scheduled actions, hooks and faults.

The board runs by itself until something needs deciding, and the deciding is done here.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from emulator.board import constants
from emulator.board.board import Board
from emulator.board.constants import EXECUTE, MISSING_RAM, UNUSED, WRITE
from emulator.harness import prompt
from emulator.harness.calls import RETURN_ADDRESS, enter, leave, return_from_subroutine
from emulator.harness.diagnosis import Diagnosis
from emulator.harness.faults import BasicError, DriveError, MissingRomError
from emulator.harness.history import last_address, last_outside_rom
from emulator.harness.hooks import Access, Hooks
from emulator.harness.line_watch import LineWatch
from emulator.harness.registers import Flag, RegisterValues
from emulator.harness.serial import SerialBus
from emulator.harness.stand_ins import StandIns
from emulator.harness.symbols import Symbols
from emulator.media.disk.drive import Drive
from emulator.media.disk.errors import NotModelledError
from matchbox64_common.files import Saves

NO_MOMENT = (-1, -1)

Reason = Literal["limit", "until", "returned", "breakpoint", "watch"]


@dataclass(slots=True)
class CallResult:
    """The registers that a routine returned, and the cycles that it took, with its RTS.

    `cycles` are the CPU's own, and `elapsed` adds those that the VIC took from it.
    """

    a: int
    x: int
    y: int
    p: int
    cycles: int
    elapsed: int = field(default=0, compare=False)
    value: int | None = field(default=None, repr=False)  # what a C function returned

    carry = Flag(constants.CARRY)
    zero = Flag(constants.ZERO)
    negative = Flag(constants.NEGATIVE)
    overflow = Flag(constants.OVERFLOW)


@dataclass(frozen=True)
class RunResult:
    """Why a run stopped and how long it took. `access` is what a watch stopped it for."""

    reason: Reason
    cycles: int
    access: Access | None = None


class Supervisor:
    def __init__(self, board: Board, symbols: Symbols) -> None:
        self.board = board
        self.symbols = symbols
        self.hooks = Hooks(board.bus)
        self.started_from: RegisterValues | None = None  # what ran before a started program
        self.loaded_at: int | None = None  # the cycle, until the program is started
        self.rom_folder: str | None = None  # where the user's ROMs came from
        self.found_roms = False  # whether it was looked for, since a program needed BASIC
        self.find_roms: Callable[[Supervisor], bool] = lambda _: False  # whether it did
        self.saves = Saves()  # of its snapshots
        self._serial = SerialBus(board.bus)
        self._stand_ins = StandIns(board, self._serial)
        self._line_watch = LineWatch(board)  # its looks also let Python notice Ctrl-C
        self._cpu, self._clock, self._events = board.cpu, board.clock, board.bus.events
        self._agenda: list[tuple[int, int, Callable[[], object]]] = []
        self._order = count()
        self._stopping_access: Access | None = None
        # Each is a (cycle, address): a run that resumes there does not repeat what was done there.
        self._fired_at = self._paused_at = NO_MOMENT

    @property
    def drive(self) -> Drive | None:
        return self._serial.drive

    def connect(self, drive: Drive | None) -> None:
        """Make this device 8. Call it again whenever the ROMs change."""
        self._serial.drive = drive
        built_in = self.symbols.kernal is not None
        self.hooks.reserve([*self._stand_ins.find(built_in), *[prompt.CHRIN] * (not built_in)])

    def schedule(self, cycle: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (cycle, next(self._order), action))

    @property
    def has_plans(self) -> bool:
        return bool(self._agenda)

    def forget_plans(self) -> None:
        """The clock has been set, so nothing that was tied to a cycle holds."""
        self._agenda.clear()
        self._events.clear()
        self._line_watch.reset()
        self._fired_at = self._paused_at = NO_MOMENT

    def call(self, address: int, a: int, x: int, y: int, p: int, limit: int) -> CallResult:
        board, cpu, clock = self.board, self._cpu, self._clock
        began, stolen, caller, sp = clock.now, clock.stolen, cpu.registers(), cpu.sp
        was_paused = self._paused_at == (began, cpu.pc)
        enter(board, address, a, x, y, p)
        try:
            cycles = 0
            while cycles < limit:
                # The limit leaves out stolen cycles, and only `run` stops for hooks.
                reason = self._advance(clock.now + limit - cycles, sp)
                cycles = clock.now - began - (clock.stolen - stolen)
                if reason == "returned":
                    break
            if cpu.pc != RETURN_ADDRESS or cycles > limit:
                raise self._diagnosis().cycle_limit(address, limit)
            return CallResult(cpu.a, cpu.x, cpu.y, cpu.p, cycles, clock.now - began)
        finally:
            leave(board, *caller)
            if was_paused:  # the clock has moved on, but the paused program has not
                self._fired_at = self._paused_at = self._here()

    def start(self, address: int) -> None:
        if self.started_from:
            self._cpu.set_registers(*self.started_from)
        self.started_from = RegisterValues(*self._cpu.registers())
        enter(self.board, address, 0, 0, 0, UNUSED)
        self._fired_at = self._paused_at = NO_MOMENT

    def run(self, cycles: int, until: int | None, until_return: bool) -> RunResult:
        began = self._clock.now
        while True:
            caller = self.started_from
            try:
                reason = self._advance(began + cycles, caller.sp if caller else None, until)
            except MissingRomError:
                if self.find_roms(self):
                    continue
                raise
            if reason != "returned":
                break
            if self.started_from:
                leave(self.board, *self.started_from)
                self.started_from = None
            if until_return:
                break
        if reason in ("until", "breakpoint"):
            self._paused_at = self._here()
        access = self._stopping_access if reason == "watch" else None
        return RunResult(reason, self._clock.now - began, access)

    def run_to(self, end: int) -> None:
        """No hook stops this. Most often there is nothing to decide, and the board is enough."""
        clock, watch = self._clock, self._line_watch
        while clock.now < end:
            if clock.now >= watch.due:
                self._check_serial_lines()
            until = end if end < watch.due else watch.due
            if self._agenda or not self.board.run(until, RETURN_ADDRESS, False) or self._events:
                self.run(max(end - clock.now, 0), None, False)

    def step(self) -> RunResult:
        self._paused_at = self._here()
        result = self.run(1, None, until_return=True)
        self._paused_at = self._here()
        return result

    def _advance(self, end: int, caller_sp: int | None, until: int | None = None) -> Reason:
        """Run until the cycle `end`, the return to a caller, or a hook that asks for a stop."""
        board, cpu, clock, agenda = self.board, self._cpu, self._clock, self._agenda
        approved = False
        while True:
            if agenda:
                self._take_due_actions()
            if clock.now >= self._line_watch.due:
                self._check_serial_lines()
            slice_end = min(end, self._line_watch.due, agenda[0][0] if agenda else end)
            unhindered = board.run(slice_end, RETURN_ADDRESS, approved)
            approved = False
            if self._events and self._deliver_events():
                return "watch"
            if unhindered:
                if clock.now >= end:
                    self._take_due_actions()
                    return "limit"
            elif cpu.pc == RETURN_ADDRESS and cpu.sp == caller_sp:
                return "returned"
            elif reason := self._stop_before_instruction(until):
                return reason
            elif self._has_left_for_basic(caller_sp):
                return "returned"
            elif not self._run_replacement():
                if fault := self._diagnosis().of_next_instruction():
                    raise fault
                approved = True

    def _has_left_for_basic(self, caller_sp: int | None) -> bool:
        """A started program is over at a user's BASIC's READY, and that BASIC then carries on."""
        board, caller = self.board, self.started_from
        if not caller or caller.sp != caller_sp or not prompt.is_ready(board):
            return False
        if complaint := prompt.complaint(board):
            self.started_from = None
            raise BasicError(f"BASIC stopped the program with {complaint}")
        if not prompt.has_typed_ahead(board):
            self.started_from = None
        return self.started_from is None

    def _take_due_actions(self) -> None:
        while self._agenda and self._agenda[0][0] <= self._clock.now:
            _, _, action = heapq.heappop(self._agenda)
            action()

    def _stop_before_instruction(self, until: int | None) -> Reason | None:
        here, stops = self._here(), False
        if here != self._fired_at:
            self._fired_at = here
            hooks = self.hooks.at(self._cpu.pc, EXECUTE)
            stops = True in [hook.fire() for hook in hooks if hook.kind == "breakpoint"]
            self._fired_at = here  # again, in case an action ran the machine
        if here == self._paused_at:
            return None
        return "until" if self._cpu.pc == until else "breakpoint" if stops else None

    def _run_replacement(self) -> bool:
        """Stand in for a routine. Also true if a breakpoint's action sent the CPU elsewhere."""
        address = self._cpu.pc
        if address != self._fired_at[1]:
            return True
        for hook in reversed(self.hooks.at(address, EXECUTE)):
            if hook.kind == "replacement":
                hook.fire()
                return_from_subroutine(self.board)
                return True
        try:
            return self._stand_ins.run()
        except NotModelledError as error:
            summary = f"the program needs more of the drive than is modelled: {error}"
            blamed = last_outside_rom(self.board)
            raise self._diagnosis().error(DriveError, summary, blamed) from None

    def _check_serial_lines(self) -> None:
        if (address := self._line_watch.look()) is not None:
            summary = (
                "the program waits for the serial lines at $DD00 to answer, as a fast loader does, "
                "and there is no drive CPU; use a version that loads through the KERNAL"
            )
            raise self._diagnosis().error(DriveError, summary, address)

    def _deliver_events(self) -> bool:
        events, stops = self._events.copy(), False
        self._events.clear()
        pc, cycle = last_address(self.board), self._clock.now
        for kind, address, value in events:
            if kind & MISSING_RAM:
                raise self._diagnosis().missing_ram(kind, address)
            access = Access("write" if kind == WRITE else "read", address, value, pc, cycle)
            for hook in self.hooks.at(address, kind):
                if hook.fire(access):
                    self._stopping_access, stops = access, True
        return stops

    def _here(self) -> tuple[int, int]:
        return self._clock.now, self._cpu.pc

    def _diagnosis(self) -> Diagnosis:
        return Diagnosis(self.board, self.symbols)
