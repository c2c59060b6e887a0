"""`matchbox64 memory`."""

from pathlib import Path
from typing import Annotated

import typer

from emulator.media.opening import is_brain, rom_named
from emulator.memory import DEFAULT_BUDGET, MemoryReport, program_report
from emulator.memory.runs import rom_script
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import (
    Cpu,
    JsonOption,
    PlotOption,
    option,
)
from matchbox64.cli.output import console, print_error, print_json
from matchbox64.cli.progress import progress_bar
from matchbox64.plots.figure import save_figure
from matchbox64.plots.memory import memory_figure
from matchbox64.views.budget import busy_view, free_view
from matchbox64.views.memory import memory_view, profile_view
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_size


@options.takes_machine()
def command(
    machine: options.Machine,
    target: Annotated[
        str,
        typer.Argument(
            metavar="ROM|BRAIN|FILE",
            help="A brain, or any program that `run` takes.",
        ),
    ],
    budget: Annotated[
        str | None,
        option("SIZE", "Bytes of RAM allowed: 16K for a brain or a ROM of ours, or else all."),
    ] = None,
    entry: options.EntryOption = None,
    cycles: options.CyclesOption = None,
    do: options.DoOption = None,
    script: options.ScriptOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every region and routine, however small.")
    ] = False,
    plot: PlotOption = None,
    json: JsonOption = False,
) -> None:
    """Report where a program's RAM and cycles go, what is free, and which frames overrun.

    With no steps or limit, it plays the program. Exits with 1 if that is over its budget.
    """
    allowed, limit = parse_size(budget) if budget else None, options.cycle_limit(cycles)
    steps, rom = options.given_script(script, do), rom_named(target)
    is_a_brain = machine.address is None and is_brain(target)
    if is_a_brain:
        if entry or cycles or steps or machine != options.Machine(cpu=machine.cpu, ram=machine.ram):
            raise InputError("a brain has a run of its own; leave out the options that choose one")
        report = _brain_report(target, machine.cpu, machine.ram, allowed or DEFAULT_BUDGET)
    else:
        if rom:
            steps, allowed = steps if steps or entry else rom_script(rom), allowed or DEFAULT_BUDGET
        with machine.session(target) as c64, progress_bar("measured", counted=False) as progress:
            report = program_report(
                c64,
                steps,
                entry=entry,
                cycles=limit,
                budget=allowed,
                sampling=bool(plot),
                progress=progress,
            )

    if plot:
        save_figure(memory_figure(report, Path(target).name), plot)
    if json:
        print_json(report.as_json())
    else:
        _print(report, everything=everything, is_a_game=not (is_a_brain or rom))
    if complaint := _complaint(report, target, has_budget=allowed is not None):
        print_error(complaint)
        raise typer.Exit(1)


def _print(report: MemoryReport, *, everything: bool, is_a_game: bool) -> None:
    show = console().print
    show(memory_view(report, everything=everything))
    if is_a_game:
        show("", free_view(report, everything=everything))
    show("", profile_view(report.routines, everything=everything, stolen=report.stolen))
    if is_a_game and report.frames:
        show("", busy_view(report, everything=everything), crop=False)  # a script is one line


def _complaint(report: MemoryReport, target: str, *, has_budget: bool) -> str | None:
    if report.fault:
        return f"play met a fault: {report.fault}; `playtest` gives its script"
    if report.free < 0:
        return (
            f"{target} needs {report.used:,} bytes, {-report.free:,} more than its budget of "
            f"{report.budget:,}"
        )
    if report.growth and has_budget:
        return f"{target} was still taking more memory when play ended, so it may not fit"
    return None


def _brain_report(path: str, cpu: Cpu, ram: str | None, budget: int) -> MemoryReport:
    from learner.api.loading import load
    from learner.api.machine import brain_report

    fitted = parse_size(ram) if ram else None
    return brain_report(load(path), cpu=cpu.value, ram=fitted, budget=budget)
