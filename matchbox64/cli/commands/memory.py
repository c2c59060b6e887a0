"""`matchbox64 memory`."""

from pathlib import Path
from typing import Annotated

import typer

from emulator.media.opening import is_brain, rom_named
from emulator.memory import MemoryReport, program_report
from emulator.memory.report import rom_script
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import (
    BudgetOption,
    Cpu,
    JsonOption,
    PlotOption,
)
from matchbox64.cli.output import console, print_error, print_json
from matchbox64.plots.figure import check_picture_path, save_figure
from matchbox64.plots.memory import memory_figure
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
    budget: BudgetOption = "16K",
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
    """Run a program, and report where every byte of its RAM goes, and every cycle.

    Exits with 1 if the program is over its budget.
    """
    allowed, limit = parse_size(budget), options.cycle_limit(cycles)
    steps = options.given_script(script, do)
    if plot:
        check_picture_path(plot)
    if machine.address is None and is_brain(target):
        if entry or cycles or steps or machine != options.Machine(cpu=machine.cpu, ram=machine.ram):
            raise InputError("a brain has a run of its own; leave out the options that choose one")
        report = _brain_report(target, machine.cpu, machine.ram, allowed)
    else:
        if (rom := rom_named(target)) and not (steps or entry):
            steps = rom_script(rom)
        with machine.session(target) as c64:
            report = program_report(
                c64, steps, entry=entry, cycles=limit, budget=allowed, sampling=bool(plot)
            )

    if plot:
        save_figure(memory_figure(report, Path(target).name), plot)
    if json:
        print_json(report.as_json())
    else:
        console().print(memory_view(report, everything=everything))
        console().print(
            "", profile_view(report.routines, everything=everything, stolen=report.stolen)
        )
    if not report.fits:
        print_error(
            f"{target} needs {report.used:,} bytes, {-report.free:,} more than its budget of "
            f"{report.budget:,}"
        )
        raise typer.Exit(1)


def _brain_report(path: str, cpu: Cpu, ram: str | None, budget: int) -> MemoryReport:
    from learner.api.loading import load
    from learner.api.machine import brain_report

    fitted = parse_size(ram) if ram else None
    return brain_report(load(path), cpu=cpu.value, ram=fitted, budget=budget)
