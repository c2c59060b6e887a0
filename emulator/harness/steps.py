"""Carrying out a script's steps on a machine."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from emulator.harness.faults import CycleLimitError
from emulator.harness.supervisor import RunResult
from emulator.harness.symbols import Symbols, Where
from emulator.input.script import Script, ScriptError, Step, byte_of, call_arguments
from emulator.input.typist import Keyboard, begin_typing
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_count

STEP_CYCLES = 50_000_000  # with no limit given, how long one `call` or `until` may take


class Machine(Keyboard, Protocol):
    """What the steps need of a `C64`."""

    @property
    def symbol_table(self) -> Symbols: ...
    def start(self, where: Where | None = None) -> None: ...
    def call(self, where: Where, *arguments: Any, max_cycles: int) -> object: ...
    def run(self, *, cycles: int, until: Where | None = None) -> RunResult: ...
    def poke_bytes(self, where: Where, data: Iterable[int]) -> None: ...
    def release_all(self) -> None: ...
    def joystick(self, port: int, *directions: str) -> None: ...


def follow(
    c64: Machine,
    script: Script,
    end: int | None = None,
    on_measure: Callable[[], object] | None = None,
) -> Step | None:
    """Carry out the steps, but not past the cycle `end`. Gives the one that was cut short."""
    for step in script:
        if on_measure and step.verb == "measure":
            on_measure()
        try:
            if not _perform(c64, step, end):
                return step
        except InputError as error:
            raise ScriptError(f"in the step `{step}`: {error}") from None
    return None


def wait_for_text(c64: Keyboard, text: str, cycles: int) -> bool:
    """Run for up to that many cycles, looking once a frame. Says whether the text appeared."""
    end = c64.cycles + int(cycles)
    while text not in c64.screen:
        if c64.cycles >= end:
            return False
        c64.run_to(min(c64.cycles + c64.cycles_per_frame, end))
    return True


def wait_for_address(c64: Machine, where: Where, cycles: int) -> bool:
    """Run for up to that many cycles, past any hook. Says whether the CPU got there."""
    end = c64.cycles + cycles
    while c64.run(cycles=max(0, end - c64.cycles), until=where).reason != "until":
        if c64.cycles >= end:
            return False
    return True


def _perform(c64: Machine, step: Step, end: int | None) -> bool:
    words = step.words
    allowance = STEP_CYCLES if end is None else max(0, end - c64.cycles)
    match step.verb:
        case "call":
            return allowance > 0 and _call(c64, words, allowance, is_limited=end is not None)
        case "until" if step.quoted:
            return wait_for_text(c64, words[0], allowance)
        case "until":
            return wait_for_address(c64, words[0], allowance)
        case "wait":
            return _wait(c64, c64.cycles + parse_count(words[0]) * c64.cycles_per_frame, end)
        case "type":
            return _wait(c64, begin_typing(c64, words[0]), end)
        case "start":
            c64.start(*words)
        case "poke":
            symbols = c64.symbol_table.values
            c64.poke_bytes(words[0], bytes(byte_of(word, symbols) for word in words[1:]))
        case "press":
            c64.press(*words)
        case "release" if words:
            c64.release(*words)
        case "release":
            c64.release_all()
        case "joy1" | "joy2":
            c64.joystick(int(step.verb[-1]), *words)
    return True


def _wait(c64: Machine, until: int, end: int | None) -> bool:
    c64.run_to(until if end is None else min(until, end))
    return end is None or until <= end


class _OutOfTimeError(Exception):
    pass


def _call(c64: Machine, words: tuple[str, ...], cycles: int, *, is_limited: bool) -> bool:
    routine, table = words[0], c64.symbol_table
    arguments = call_arguments(words[1:], table.values, is_c=table.is_c_function(routine))
    under_way = is_limited

    def stop() -> None:  # a call's own limit leaves out stolen cycles, and a run's does not
        if under_way:
            raise _OutOfTimeError

    if is_limited:
        c64.schedule(c64.cycles + cycles + 1, stop)
    try:
        c64.call(routine, *arguments, max_cycles=cycles)
    except (CycleLimitError, _OutOfTimeError):
        if not is_limited:
            raise
        return False
    finally:
        under_way = False
    return True
