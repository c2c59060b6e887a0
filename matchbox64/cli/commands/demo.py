"""`matchbox64 demo`: the three main jobs, in order."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from rich.console import RenderableType

from emulator import COMPILED
from emulator.joystick import Comparison
from emulator.joystick.scenes import story
from learner import Brain, Nim, Noughts, train
from learner.api.machine import brain_report
from matchbox64.cli.options.common import Cpu, CpuOption, JsonOption, SeedOption
from matchbox64.cli.output import console, print_json
from matchbox64.cli.progress import progress_bar
from matchbox64.views import demo as views
from matchbox64.views.joystick import scene_view
from matchbox64.views.memory import memory_view

GAMES = 1_000
_FULL_SPEED = "6502" if COMPILED else "host"  # for runs that would take py65 some minutes

Show = Callable[[RenderableType], None]


def command(
    cpu: CpuOption = Cpu.PY65,
    seed: SeedOption = 0,
    games: Annotated[
        int, typer.Option(min=1, max=100_000, metavar="N", help="Games for MENACE on the 6502.")
    ] = GAMES,
    json: JsonOption = False,
) -> None:
    """Fix the joystick, teach two players inside 16K, and account for every byte.

    Writes no files. Exits with 1 if the 6502 learner and its Python twin differ.
    """

    def show(part: RenderableType) -> None:
        if not json:
            console().print(part, "", width=min(console().width, views.WIDTH))

    joystick = _joystick(show, cpu)
    brain, menace = _menace(show, cpu, seed, games)
    nim = train(Nim(), seed=seed, on=_FULL_SPEED)
    show(views.nim_result(nim))
    show(views.memory_opening())
    memory = brain_report(brain, cpu=cpu)
    show(memory_view(memory))
    show(views.next_steps())
    if json:
        last = {"nim": nim.as_json(), "memory": memory.as_json()}
        print_json({"joystick": joystick, "menace": menace, **last})
    if not menace["twin_agrees"]:
        raise typer.Exit(1)


def _joystick(show: Show, cpu: Cpu) -> list[dict[str, object]]:
    show(views.joystick_opening())
    comparison, reports = Comparison(cpu=cpu), []
    for scene in story():
        observation = comparison.play(scene)
        show(scene_view(scene, observation))
        reports.append({"name": scene.name, **observation.as_json()})
    return reports


def _menace(show: Show, cpu: Cpu, seed: int, games: int) -> tuple[Brain, dict[str, object]]:
    show(views.menace_opening(cpu, games))
    same_run = partial(train, Noughts(), games=games, seed=seed)
    with progress_bar("games on the 6502") as advance:
        machine = same_run(on="6502", cpu=cpu, progress=lambda now: advance(now.tally.games, games))
    twin = same_run(curve=False)
    agrees = twin.brain.table == machine.brain.table
    show(views.menace_result(machine))
    show(views.twin_result(agrees))
    finished = train(Noughts(), until_unbeatable=True, seed=seed, on=_FULL_SPEED)
    show(views.unbeatable_result(finished))
    return machine.brain, {
        **machine.as_json(),
        "twin_agrees": agrees,
        "until_unbeatable": finished.as_json(),
    }
