"""The runs that a program's report is made from: a playtest, a script, or a ROM's own."""

import re
from collections.abc import Callable

import roms
from emulator.c64 import C64, copy_of
from emulator.input.script import Script, parse_script, with_start
from emulator.media.loading import last_loaded
from emulator.media.opening import rom_in_ram
from emulator.memory.measuring import Measurement, checked_budget, fresh_record
from emulator.memory.report import MemoryReport
from emulator.memory.unpacked import is_overwritten
from emulator.tools.runner import run_script
from roms.budget import DEFAULT_BUDGET

_RUN_COMMENT = re.compile(r"^; memory:(.*)$", re.MULTILINE)


def program_report(
    c64: C64,
    script: Script = (),
    *,
    entry: str | None = None,
    cycles: int | None = None,
    budget: int | None = None,
    sampling: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> MemoryReport:
    """Run the loaded program as `run_script` does. With no steps or limit, play a copy of it."""
    budget, start_up = checked_budget(budget), 0
    if not script and cycles is None:
        from emulator.memory.played import playtest_report  # these need numpy, as brains do not
        from emulator.playtest.run import playtest

        first, copy = with_start((), entry) if entry else (), copy_of(c64)
        copy.do(first)
        found = playtest(copy, steps=first, progress=_part(progress, 0))
        if found.is_measurable:
            last_half = _part(progress, 1)
            return playtest_report(found, budget=budget, sampling=sampling, progress=last_half)
        start_up = found.frames  # it returns or fails by itself, so one run shows all
    return _script_report(c64, script, entry, cycles, start_up, budget, sampling)


def assert_no_overruns(c64: C64) -> None:
    """Play a copy of the machine, and fail a test if a frame of play overruns, or none is timed."""
    __tracebackhide__ = True
    from emulator.memory.played import playtest_report
    from emulator.playtest.run import playtest

    found = playtest(c64)
    report = playtest_report(found)
    if problem := report.fault or found.obstacle:
        raise AssertionError(f"the game could not be timed: {problem}")
    busy = report.busy
    if not (busy and busy.frames):
        raise AssertionError("no frame was timed, for play never waits for one")
    if busy.overruns:
        costliest = ", ".join(f"{each.name} {each.cycles:,}" for each in busy.routines[:3])
        raise AssertionError(
            f"{busy.overruns:,} of {busy.frames:,} frames overran. The worst is frame "
            f"{busy.worst_frame:,}, with {busy.worst:,} cycles: {costliest}\n  {busy.script}"
        )


def rom_script(name: str) -> Script:
    """The run that a ROM asks for, in comment lines of the form `; memory: STEP`."""
    source = roms.path(name)
    return parse_script("\n".join(_RUN_COMMENT.findall(source.read_text("utf-8"))), source.name)


def rom_report(name: str, *, cpu: str | None = None, budget: int = DEFAULT_BUDGET) -> MemoryReport:
    """Report on one of our own ROMs."""
    c64 = C64(cpu=cpu)
    c64.load(rom_in_ram(name))
    return program_report(c64, rom_script(name), budget=budget)


def _script_report(
    c64: C64,
    script: Script,
    entry: str | None,
    cycles: int | None,
    start_up: int,
    budget: int | None,
    sampling: bool,
) -> MemoryReport:
    from emulator.tools.busy import BusyTimer

    steps, origin = [str(step) for step in script], c64.cycles
    given = "; ".join(steps)
    if with_start(script, entry) != script:
        steps.insert(0, f"from {entry or _starting_point(c64)}")

    def timer() -> BusyTimer:
        return BusyTimer(c64, origin, lambda: lambda _: given)

    def begin_again() -> None:
        measurement.begin_again(is_unpacked=is_overwritten(c64))

    with fresh_record(c64):
        measurement = Measurement(c64, sampling=sampling, timer=timer)
        try:
            outcome = run_script(
                c64, script, entry=entry, cycles=cycles, start_up=start_up, on_measure=begin_again
            )
        finally:
            measurement.stop()
    return measurement.report(f"{'; '.join(steps)} ({outcome})", budget)


def _part(
    progress: Callable[[int, int], object] | None, half: int
) -> Callable[[int, int], object] | None:
    return progress and (lambda done, total: progress(half * total + done, 2 * total))


def _starting_point(c64: C64) -> str:
    location = c64.locate(last_loaded(c64.programs).start)
    is_named = location.label in c64.symbols
    return location.name if is_named else f"${location.address:04X}"
