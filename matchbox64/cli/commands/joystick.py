"""`matchbox64 joystick`: the bug in any program, the bug beside its fix, and the proof."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from emulator.joystick import BOTH_PORTS, Scene, Switches
from emulator.joystick.scenes import story
from matchbox64.cli.joystick.comparison import compare
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import Cpu, JsonOption, SeedOption
from matchbox64_common.errors import InputError


class Ports(StrEnum):
    ONE = "1"
    TWO = "2"
    BOTH = "both"


@options.takes_machine(cpu=None)
def command(
    machine: options.Machine,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="A program in which to find mix-ups.", show_default=False
        ),
    ] = None,
    do: options.DoOption = None,
    script: options.ScriptOption = None,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="M", help="How long to play FILE: 20 of a C64's minutes by default."),
    ] = None,
    hold: Annotated[
        int | None,
        typer.Option(metavar="FRAMES", help="How long FILE gets each input: 20 by default."),
    ] = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="SPACE,1", help="Keys that FILE means to share with a stick."),
    ] = None,
    wedge: Annotated[
        bool, typer.Option("--wedge", help="Give FILE the wedge, to see what that mends.")
    ] = False,
    keys: Annotated[str | None, typer.Option(metavar="W,A", help="Hold these keys.")] = None,
    joy1: Annotated[str | None, typer.Option(metavar="up,fire", help="Hold stick 1 so.")] = None,
    joy2: Annotated[str | None, typer.Option(metavar="left", help="Hold stick 2 so.")] = None,
    ports: Annotated[
        Ports | None,
        typer.Option(
            case_sensitive=False,
            help="The ports in use: 1 by default, or both with --joy2 or --prove.",
        ),
    ] = None,
    prove: Annotated[
        bool,
        typer.Option("--prove", help="Run the reader through every state."),
    ] = False,
    quick: Annotated[
        bool,
        typer.Option("--quick", help="A shorter proof: up to one key."),
    ] = False,
    reader: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Prove this source or .prg."),
    ] = None,
    entry: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Its routine, or where FILE starts."),
    ] = None,
    results: Annotated[
        list[str] | None,
        typer.Option(
            metavar="joy1=LABEL,...",
            help="Where it leaves joy1, joy2, keys, and masks such as joy1_unsure.",
        ),
    ] = None,
    active_low: Annotated[bool, typer.Option("--active-low", help="Its 0 means closed.")] = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find the keys and sticks that a program takes for one another, in all its scenes.

    Exits with 1 if there are any, or if nothing was checked. Given steps, it looks only where they
    end. With no FILE, give a stock and a fixed C64 the same input, or prove the reader right.
    """
    cpu: Cpu | None = machine.cpu  # by default py65 for the comparison, and otherwise fast
    labels = machine.labels
    in_use = None if ports is None else BOTH_PORTS if ports is Ports.BOTH else int(ports)
    holding = {"--keys": keys, "--joy1": joy1, "--joy2": joy2}
    if file is not None:
        proving = {"--prove": prove, "--quick": quick, "--reader": reader, "--results": results}
        others = holding | proving | {"--active-low": active_low}
        _refuse(others, "cannot go with a FILE, which is given every key and switch in turn")
        _refuse({"--ports": ports and not wedge}, "cannot go with a FILE without --wedge")
        _refuse({"--minutes": minutes is not None and (do or script)}, "cannot go with steps")
        from emulator.joystick.audit.search import HOLD_FRAMES, checked_hold, keys_named
        from emulator.playtest.run import MINUTES
        from matchbox64.cli.joystick.audit import Request, add_wedge, run_audit

        request = Request(
            options.given_script(script, do),
            entry,
            MINUTES if minutes is None else minutes,
            seed,
            checked_hold(HOLD_FRAMES if hold is None else hold),
            keys_named(name for text in allow or () for name in _key_names(text)),
        )
        with replace(machine, cpu=cpu or Cpu.FAST).session(file) as c64:
            if wedge:
                add_wedge(c64, request, in_use or 1)
            run_audit(c64, request, as_json)
        return
    about_file = {"--do": do, "--script": script, "--hold": hold is not None, "--allow": allow}
    about_file |= {"--minutes": minutes is not None, "--wedge": wedge}
    _refuse(about_file | _machine_options(machine), "needs a FILE to look at")
    if reader is None:
        about_reader = {"--entry": entry, "--results": results, "--labels": labels}
        _refuse(about_reader | {"--active-low": active_low}, "needs --prove --reader FILE")
    if prove:
        _refuse(holding, "cannot go with --prove, which tries every state")
        from matchbox64.cli.joystick.proof import own_reader, run_proof

        own = own_reader(reader, labels, entry, results or [], active_low) if reader else None
        run_proof(own, in_use or BOTH_PORTS, quick, seed, cpu or Cpu.FAST, as_json)
        return
    _refuse({"--reader": reader, "--quick": quick}, "needs --prove")
    if any(value is not None for value in holding.values()):
        held = Switches.named(*_key_names(keys), joy1=_words(joy1), joy2=_words(joy2))
        compare([Scene.holding(held, in_use)], cpu or Cpu.PY65, as_json)
    else:
        compare(story(in_use or 1), cpu or Cpu.PY65, as_json)


def _refuse(given: Mapping[str, object], why: str) -> None:
    for flag, value in given.items():
        if value:
            raise InputError(f"{flag} {why}")


def _machine_options(machine: options.Machine) -> dict[str, object]:
    """Those that neither the comparison nor the proof has a use for."""
    return {
        "--address": machine.address,
        "-I": machine.include,
        "-D": machine.define,
        "--disk": machine.disk,
        "--write-disk": machine.write_disk,
        "--roms": machine.roms,
        "--ram": machine.ram,
        "--model": machine.model != options.Model.PAL,
        "--no-strict": not machine.strict,
    }


def _words(text: str | None) -> list[str]:
    return re.findall(r"[^,+\s]+", text or "")


def _key_names(text: str | None) -> list[str]:
    """`+` is a key, and so is a comma or a space when it is given alone."""
    return [text] if text in (",", " ") else re.findall(r"[^,\s]+", text or "")
