"""Running a loaded program to a script and a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from emulator.c64 import C64, MAX_CYCLES
from emulator.harness.steps import STEP_CYCLES, follow
from emulator.input.script import Script, Step, with_start
from matchbox64_common.errors import InputError

FREE_RUN_CYCLES = 2_000_000  # with no limit given, how long a program runs after its last input

Ending = Literal["returned", "limit", "script", "halted", "exit"]


@dataclass(frozen=True)
class Outcome:
    """`unfinished` is the step that the limit cut short, or that the program ended without.

    `exit_code` is what the program wrote to the debug cartridge, if that ended the run.
    """

    ending: Ending
    cycles: int
    unfinished: Step | None = None
    exit_code: int | None = None

    def __str__(self) -> str:
        cycles = f"{self.cycles:,} cycles"
        if self.unfinished:
            return f"stopped after {cycles}, before `{self.unfinished}` was done"
        verbs = {"limit": "still running", "script": "done", "exit": f"exit code {self.exit_code}"}
        return f"{verbs.get(self.ending, self.ending)} after {cycles}"


def outcome_of(c64: C64, cycles: int) -> Outcome:
    """How things stand with a program that has been left to run."""
    if c64.halted:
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


def run_script(
    c64: C64,
    script: Script = (),
    *,
    entry: str | None = None,
    cycles: int | None = None,
    debugcart: bool = False,
    start_up: int = 0,
    on_measure: Callable[[], object] | None = None,
) -> Outcome:
    """Carry out the steps, within `cycles` in all if that is given.

    A script with a `start` or a `call` is the whole run. Any other is only input: the program is
    started first, at `entry`, and goes on afterwards unless the last step is an `until`. With
    `debugcart` it goes on, even past its return, until it writes an exit code. With no limit, it
    is given `start_up` frames more.
    """
    if cycles is not None and cycles > MAX_CYCLES:
        raise InputError(f"{cycles:,} cycles is past the limit of {MAX_CYCLES:,} for one run")
    started = c64.cycles
    end = None if cycles is None else started + int(cycles)
    goes_on = with_start(script) != script and not (script and script[-1].verb == "until")

    def run() -> Outcome:
        steps = with_start(script, entry) if c64.programs or entry else script
        cut_short = follow(c64, steps, end, on_measure)
        if cut_short or not goes_on:
            ending: Ending = "halted" if c64.halted else "limit" if cut_short else "script"
            return Outcome(ending, c64.cycles - started, cut_short)
        if debugcart or c64.running or not c64.programs:
            free_run = STEP_CYCLES if debugcart else FREE_RUN_CYCLES
            free_run += start_up * c64.cycles_per_frame
            _run_on(c64, c64.cycles + free_run if end is None else end, past_return=debugcart)
        return outcome_of(c64, c64.cycles - started)

    return until_exit(c64, run) if debugcart else run()


def _run_on(c64: C64, end: int, *, past_return: bool) -> None:
    """A halt does not end a `run`, so a machine that can halt is looked at once a frame."""
    while c64.cycles < end and not c64.halted:
        stretch = end - c64.cycles if c64.strict else min(end - c64.cycles, c64.cycles_per_frame)
        if c64.run(cycles=stretch, until_return=not past_return).reason != "limit":
            break


class _ExitError(Exception):
    pass
