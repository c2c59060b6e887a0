"""`joystick` with no file: the bug beside its fix."""

from emulator.joystick import Comparison, Observation, Scene
from matchbox64.cli.options.common import Cpu
from matchbox64.cli.output import console, print_json
from matchbox64.views.joystick import scene_view


def compare(scenes: list[Scene], cpu: Cpu, as_json: bool) -> None:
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
