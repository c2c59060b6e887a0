"""`matchbox64 joystick`: the bug in any program, the bug beside its fix, and the proof."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from emulator import C64
from emulator.input.script import Script, with_start
from emulator.joystick import BOTH_PORTS, Comparison, Observation, Reader, Scene, Switches
from emulator.joystick.scenes import story
from emulator.joystick.wedge import install_wedge
from emulator.media.opening import load_program
from matchbox64.cli.options import machine as options
from matchbox64.cli.options.common import Cpu, JsonOption, SeedOption
from matchbox64.cli.output import console, print_json
from matchbox64.views.joystick import scene_view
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
    """Find the keys and sticks that a program takes for one another; exit 1 if there are any.

    With no FILE, give a stock and a fixed C64 the same input, or prove the reader right.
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
        steps = options.given_script(script, do)
        meant = [name for text in allow or () for name in _key_names(text)]
        with replace(machine, cpu=cpu or Cpu.FAST).session(file) as c64:
            if wedge:
                install_wedge(c64, in_use or 1)
            _audit(c64, steps, entry, hold, meant, as_json)
        return
    about_file = {"--do": do, "--script": script, "--hold": hold is not None, "--allow": allow}
    _refuse(about_file | {"--wedge": wedge} | _machine_options(machine), "needs a FILE to look at")
    if reader is None:
        about_reader = {"--entry": entry, "--results": results, "--labels": labels}
        _refuse(about_reader | {"--active-low": active_low}, "needs --prove --reader FILE")
    if prove:
        _refuse(holding, "cannot go with --prove, which tries every state")
        own = _own_reader(reader, labels, entry, results or [], active_low) if reader else None
        _prove(own, in_use or BOTH_PORTS, quick, seed, cpu or Cpu.FAST, as_json)
        return
    _refuse({"--reader": reader, "--quick": quick}, "needs --prove")
    if any(value is not None for value in holding.values()):
        held = Switches.named(*_key_names(keys), joy1=_words(joy1), joy2=_words(joy2))
        _compare([Scene.holding(held, in_use)], cpu or Cpu.PY65, as_json)
    else:
        _compare(story(in_use or 1), cpu or Cpu.PY65, as_json)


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


def _audit(
    c64: C64, steps: Script, entry: str | None, hold: int | None, allow: list[str], as_json: bool
) -> None:
    from emulator.joystick.audit.search import HOLD_FRAMES, find_mixups, run_until_input
    from matchbox64.views.audit import audit_view

    c64.do(with_start(steps, entry))
    if not steps:
        run_until_input(c64)
    audit = find_mixups(c64, frames=HOLD_FRAMES if hold is None else hold, allow=allow)
    if as_json:
        print_json(audit.as_json())
    else:
        console().print(audit_view(audit), soft_wrap=True)
    if audit.mixups:
        raise typer.Exit(1)


def _compare(scenes: list[Scene], cpu: Cpu, as_json: bool) -> None:
    comparison = Comparison(cpu=cpu)
    if as_json:
        print_json({"scenes": [_scene_json(scene, comparison.play(scene)) for scene in scenes]})
        return
    for number, scene in enumerate(scenes):
        if number:
            console().print()
        console().print(scene_view(scene, comparison.play(scene)))


def _scene_json(scene: Scene, observation: Observation) -> dict[str, object]:
    explanation = scene.explanation or observation.explanation
    return {
        "name": scene.name,
        "title": scene.title,
        **observation.as_json(),
        "explanation": explanation,
    }


def _own_reader(
    path: Path, labels: Path | None, entry: str | None, results: list[str], active_low: bool
) -> Reader:
    if not results:
        raise InputError("say where the routine leaves its results, like --results joy1=stick")
    places = {}
    for item in re.findall(r"[^,\s]+", re.sub(r"\s*=\s*", "=", ",".join(results))):
        result, _, where = item.partition("=")
        if not where:
            raise InputError(f"{item[:30]!r} does not say where; write it like joy1=stick")
        places[result.lower()] = where
    program = load_program(path, labels)
    return Reader(program, entry or program.start, places, active_low, path.name)


def _prove(
    reader: Reader | None, ports: int, quick: bool, seed: int, cpu: Cpu, as_json: bool
) -> None:
    from emulator.joystick.proof import prove
    from matchbox64.cli.progress import progress_bar
    from matchbox64.views.proof import proof_view

    with progress_bar("cases") as progress:
        proof = prove(reader, ports=ports, quick=quick, seed=seed, cpu=cpu, progress=progress)
    if as_json:
        print_json(proof.as_json())
    else:
        console().print(proof_view(proof))
    if not proof.passed:
        raise typer.Exit(1)
