"""`matchbox64 joystick`: which of its jobs the options ask for."""

from typing import Annotated

import typer

from matchbox64.cli.joystick.options import Auditing, Holding, Ports, Proving, given_in, refuse
from matchbox64.cli.options.common import JsonOption, SeedOption, takes_group
from matchbox64.cli.options.machine import Machine, Model, takes_machine


@takes_machine(cpu=None)  # by default py65 for the comparison, and otherwise fast
@takes_group("auditing", Auditing)
@takes_group("holding", Holding)
@takes_group("proving", Proving)
def command(
    machine: Machine,
    auditing: Auditing,
    holding: Holding,
    proving: Proving,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="A program in which to find mix-ups.", show_default=False
        ),
    ] = None,
    ports: Annotated[
        Ports | None,
        typer.Option(
            case_sensitive=False,
            help="The ports in use: 1 by default, or both with --joy2 or --prove.",
        ),
    ] = None,
    entry: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Where FILE starts, or the routine of --reader."),
    ] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find the keys and sticks that a program takes for one another, and mend it.

    Exits with 1 if there are any, or if nothing was checked. Given steps, it looks only where they
    end. With no FILE, give a stock and a fixed C64 the same input, or prove the reader right.
    """
    if file is not None:
        others = given_in(holding) | given_in(proving)
        refuse("cannot go with a FILE, which is given every key and switch in turn", **others)
        refuse("cannot go with a FILE without --wedge", ports=ports and not auditing.wedge)
        if auditing.mend:
            from matchbox64.cli.joystick.mend import run_mend

            run_mend(machine, file, auditing.mend, auditing, entry, seed, as_json)
        else:
            from matchbox64.cli.joystick.audit import run_audit

            run_audit(machine, file, auditing, ports or Ports.ONE, entry, seed, as_json)
        return
    refuse("needs a FILE to look at", **given_in(auditing), **_only_for_a_file(machine))
    if proving.reader is None:
        about_reader = {"results": proving.results, "active_low": proving.active_low}
        refuse("needs --prove --reader FILE", entry=entry, labels=machine.labels, **about_reader)
    if proving.prove:
        refuse("cannot go with --prove, which tries every state", **given_in(holding))
        from matchbox64.cli.joystick.proof import run_proof

        run_proof(machine, proving, ports or Ports.BOTH, entry, seed, as_json)
    else:
        refuse("needs --prove", **given_in(proving))
        from matchbox64.cli.joystick.comparison import run_comparison

        run_comparison(holding, ports, machine.cpu, as_json)


def _only_for_a_file(machine: Machine) -> dict[str, object]:
    return {
        "address": machine.address,
        "I": machine.include,
        "D": machine.define,
        "disk": machine.disk,
        "write_disk": machine.write_disk,
        "roms": machine.roms,
        "ram": machine.ram,
        "model": machine.model != Model.PAL,
        "no_strict": not machine.strict,
    }
