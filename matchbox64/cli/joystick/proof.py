"""`joystick --prove`: our reader, or the user's own, in every state."""

import re
from pathlib import Path

import typer

from emulator.joystick import Reader
from emulator.joystick.proof import prove
from emulator.media.opening import load_program
from matchbox64.cli.joystick.options import Ports, Proving
from matchbox64.cli.options.common import Cpu
from matchbox64.cli.options.machine import Machine
from matchbox64.cli.output import console, print_json
from matchbox64.cli.progress import progress_bar
from matchbox64.views.proof import proof_view
from matchbox64_common.errors import InputError


def run_proof(
    machine: Machine, asked: Proving, ports: Ports, entry: str | None, seed: int, as_json: bool
) -> None:
    reader = _own_reader(asked.reader, asked, machine.labels, entry) if asked.reader else None
    cpu = machine.cpu or Cpu.FAST
    with progress_bar("cases") as progress:
        proof = prove(
            reader, ports=ports.bits, quick=asked.quick, seed=seed, cpu=cpu, progress=progress
        )
    if as_json:
        print_json(proof.as_json())
    else:
        console().print(proof_view(proof))
    if not proof.passed:
        raise typer.Exit(1)


def _own_reader(path: Path, asked: Proving, labels: Path | None, entry: str | None) -> Reader:
    if not asked.results:
        raise InputError("say where the routine leaves its results, like --results joy1=stick")
    places = {}
    for item in re.findall(r"[^,\s]+", re.sub(r"\s*=\s*", "=", ",".join(asked.results))):
        result, _, where = item.partition("=")
        if not where:
            raise InputError(f"{item[:30]!r} does not say where; write it like joy1=stick")
        places[result.lower()] = where
    program = load_program(path, labels)
    return Reader(program, entry or program.start, places, asked.active_low, path.name)
