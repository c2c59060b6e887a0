"""Running a loaded program to a script and a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from emulator.c64 import C64, MAX_CYCLES, supervisor_of
from emulator.harness.faults import CycleLimitError
from emulator.input.typist import keystrokes, schedule_keystrokes
from emulator.tools.script import Script, ScriptError, Step, byte_of, call_arguments
from matchbox64_common.arguments import public
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_count

FREE_RUN_CYCLES = 2_000_000  # with no limit given, how long a program runs after its last input
STEP_CYCLES = 50_000_000  # and how long it has for one `call`, one `until`, or its exit code


@dataclass(frozen=True)
class Outcome:
    """`unfinished` is the step that the limit cut short, or that the program ended without.

    `exit_code` is what the program wrote to the debug cartridge, if that ended the run.
    """

    ending: Literal["returned", "limit", "script", "halted", "exit"]
    cycles: int
    unfinished: Step | None = None
    exit_code: int | None = None

    def __str__(self) -> str:
        cycles = f"{self.cycles:,} cycles"
        if self.unfinished:
            return f"stopped after {cycles}, before `{self.unfinished}` was done"
        verbs = {"limit": "still running", "script": "done", "exit": f"exit code {self.exit_code}"}
        return f"{verbs.get(self.ending, self.ending)} after {cycles}"


def is_halted(c64: C64) -> bool:
    """Whether a JAM has stopped the CPU for good, as it can in a machine that is not strict."""
    return bool(supervisor_of(c64).board.cpu.jammed)


def outcome_of(c64: C64, cycles: int) -> Outcome:
    """How things stand with a program that has been left to run."""
    if is_halted(c64):
        return Outcome("halted", cycles)
    return Outcome("returned" if c64.programs and not c64.running else "limit", cycles)


def until_exit(c64: C64, run: Callable[[], Outcome]) -> Outcome:
    """Cut a run short, wherever it has got to, when the program writes its exit code to $D7FF."""
    started = c64.cycles

    def leave(code: int) -> None:
        raise _ExitError(code)

    try:
        with c64.on_exit(leave):
            return run()
    except _ExitError as written:
        return Outcome("exit", c64.cycles - started, exit_code=written.args[0])


@public
def wait_for_text(c64: C64, text: str, cycles: int) -> bool:
    """Run for up to that many cycles, looking once a frame. Says whether the text appeared."""
    end = c64.cycles + cycles
    while text not in c64.screen:
        if c64.cycles >= end:
            return False
        c64.run(cycles=min(c64.cycles_per_frame, end - c64.cycles))
    return True


def starts_itself(script: Script) -> bool:
    return any(step.verb in ("start", "call") for step in script)


def run_script(
    c64: C64,
    script: Script = (),
    *,
    entry: str | None = None,
    cycles: int | None = None,
    debugcart: bool = False,
) -> Outcome:
    """Carry out the steps, within `cycles` in all if that is given.

    A script with a `start` or a `call` is the whole run. Any other is only input: the program is
    started first, at `entry`, and goes on afterwards unless the last step is an `until`. With
    `debugcart` it goes on, even past its return, until it writes an exit code.
    """
    if cycles is not None:
        _check_length(cycles)
    run = _Run(c64, cycles)
    if debugcart:
        return until_exit(c64, lambda: run.follow(script, entry, to_exit=True))
    return run.follow(script, entry, to_exit=False)


def _check_length(cycles: int) -> None:
    if cycles > MAX_CYCLES:
        raise InputError(f"{cycles:,} cycles is past the limit of {MAX_CYCLES:,} for one run")


class _OutOfTimeError(Exception):
    pass


class _ExitError(Exception):
    pass


class _Run:
    def __init__(self, c64: C64, limit: int | None) -> None:
        self.c64 = c64
        self.limit = limit
        self.started = c64.cycles

    @property
    def elapsed(self) -> int:
        return self.c64.cycles - self.started

    def allowance(self, default: int) -> int:
        return default if self.limit is None else max(0, self.limit - self.elapsed)

    def follow(self, script: Script, entry: str | None, *, to_exit: bool) -> Outcome:
        c64, input_only = self.c64, not starts_itself(script)
        if entry is not None or (input_only and c64.programs):
            c64.start(entry)
        for step in script:
            if not self.perform(step):
                return Outcome("halted" if is_halted(c64) else "limit", self.elapsed, step)
        if not input_only or (script and script[-1].verb == "until"):
            return Outcome("halted" if is_halted(c64) else "script", self.elapsed)
        if to_exit or c64.running or not c64.programs:
            self._run_on(self.allowance(STEP_CYCLES if to_exit else FREE_RUN_CYCLES), to_exit)
        return outcome_of(c64, self.elapsed)

    def _run_on(self, cycles: int, past_return: bool) -> None:
        """A halt does not end a `run`, so a machine that can halt is looked at once a frame."""
        c64, end = self.c64, self.c64.cycles + cycles
        while c64.cycles < end and not is_halted(c64):
            stretch = min(end - c64.cycles, cycles if c64.strict else c64.cycles_per_frame)
            if c64.run(cycles=stretch, until_return=not past_return).reason != "limit":
                break

    def perform(self, step: Step) -> bool:
        try:
            return self._dispatch(step)
        except InputError as error:
            raise ScriptError(f"in the step `{step}`: {error}") from None

    def _dispatch(self, step: Step) -> bool:
        c64, words = self.c64, step.words
        match step.verb:
            case "call":
                return self._call(*words)
            case "until":
                return self._until(words[0], on_screen=step.quoted)
            case "wait":
                return self._wait(parse_count(words[0]) * c64.cycles_per_frame)
            case "type":
                chords = keystrokes(words[0], lower_case=c64.screen.lower_case)
                return self._wait(schedule_keystrokes(c64, chords, c64.cycles) - c64.cycles)
            case "start":
                c64.start(*words)
            case "poke":
                c64.poke_bytes(words[0], bytes(byte_of(word, c64.symbols) for word in words[1:]))
            case "press":
                c64.press(*words)
            case "release" if words:
                c64.release(*words)
            case "release":
                c64.release_all()
            case "joy1" | "joy2":
                c64.joystick(int(step.verb[-1]), *words)
        return True

    def _wait(self, cycles: int) -> bool:
        _check_length(cycles)
        allowed = min(cycles, self.allowance(cycles))
        if allowed:
            self.c64.run(cycles=allowed)
        return allowed == cycles

    def _until(self, goal: str, *, on_screen: bool) -> bool:
        cycles = self.allowance(STEP_CYCLES)
        if on_screen:
            return wait_for_text(self.c64, goal, cycles)
        return cycles > 0 and self.c64.run(cycles=cycles, until=goal).reason == "until"

    def _call(self, routine: str, *words: str) -> bool:
        is_c = supervisor_of(self.c64).symbols.is_c_function(routine)
        arguments = call_arguments(words, self.c64.symbols, is_c=is_c)
        cycles = self.allowance(STEP_CYCLES)
        if not cycles:
            return False
        under_way = [self.limit is not None]

        def stop() -> None:  # a call's own limit leaves out stolen cycles, and a run's does not
            if under_way[0]:
                raise _OutOfTimeError

        self.c64.schedule(self.c64.cycles + cycles + 1, stop)
        try:
            self.c64.call(routine, *arguments, max_cycles=cycles)
        except (CycleLimitError, _OutOfTimeError):
            if self.limit is None:
                raise
            return False
        finally:
            under_way[0] = False
        return True
