"""`joystick` with no file: the bug beside its fix."""

import re

from emulator.joystick import Comparison, Observation, Scene, Switches
from emulator.joystick.scenes import story
from matchbox64.cli.joystick.options import Holding, Ports, key_names
from matchbox64.cli.options.common import Cpu
from matchbox64.cli.output import console, print_json
from matchbox64.views.joystick import scene_view


def run_comparison(holding: Holding, ports: Ports | None, cpu: Cpu | None, as_json: bool) -> None:
    scenes, comparison = _scenes(holding, ports), Comparison(cpu=cpu or Cpu.PY65)
    if as_json:
        print_json({"scenes": [_scene_json(scene, comparison.play(scene)) for scene in scenes]})
        return
    for number, scene in enumerate(scenes):
        if number:
            console().print()
        console().print(scene_view(scene, comparison.play(scene)))


def _scenes(holding: Holding, ports: Ports | None) -> list[Scene]:
    if holding == Holding():
        return story((ports or Ports.ONE).bits)
    joy1, joy2 = (re.findall(r"[^,+\s]+", text or "") for text in (holding.joy1, holding.joy2))
    held = Switches.named(*key_names(holding.keys), joy1=joy1, joy2=joy2)
    return [Scene.holding(held, ports.bits if ports else None)]


def _scene_json(scene: Scene, observation: Observation) -> dict[str, object]:
    explanation = scene.explanation or observation.explanation
    return {
        "name": scene.name,
        "title": scene.title,
        **observation.as_json(),
        "explanation": explanation,
    }
