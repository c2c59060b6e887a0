"""What a page is told once: the names that it may choose from, and the limits."""

from emulator import DIRECTIONS, KEYS, Mark
from emulator.joystick import SCENES
from emulator.joystick.scenes import Scene
from emulator.tools.audio import HOW_TO_GET_SOUND, SAMPLE_RATE, has_sound
from learner.catalogue import GAMES
from learner.learners import OPPONENTS, SIDES
from matchbox64.lab import limits, memory
from matchbox64.lab.actions import Json
from matchbox64.lab.learner_panel import MENACE_FORMS
from matchbox64.lab.wiring import chords


def catalogue() -> Json:
    return {
        "keys": KEYS,
        "directions": DIRECTIONS,
        "scenes": [
            {
                "title": scene.title,
                "ports": scene.ports,
                "explanation": _explanation(scene),
                "steps": [
                    {"held": held.as_json(), "jiffies": time} for held, time in scene.moments()
                ],
            }
            for scene in SCENES
        ],
        "games": list(GAMES),
        "opponents": OPPONENTS,
        "sides": SIDES,
        "presets": list(MENACE_FORMS),
        "misfits": memory.misfits(),
        "marks": {"read": Mark.READ, "written": Mark.WRITTEN, "executed": Mark.EXECUTED},
        "chords": {"upper": chords(lower_case=False), "lower": chords(lower_case=True)},
        "back_seconds": limits.BACK_SECONDS,
        "max_program_bytes": limits.MAX_PROGRAM_BYTES,
        "max_files": limits.MAX_FILES,
        "sample_rate": SAMPLE_RATE,
        "why_no_sound": "" if has_sound() else f"For sound, {HOW_TO_GET_SOUND}.",
        "max_request_bytes": limits.MAX_REQUEST_BYTES,
        "max_jiffies": limits.MAX_JIFFIES,
        "max_upload_bytes": limits.MAX_UPLOAD_BYTES,
    }


def _explanation(scene: Scene) -> str:
    """By hand, the reader is told only about the sticks that are held."""
    if any(held.ports not in (0, scene.ports) for held, _ in scene.moments()):
        return f"{scene.explanation} To try it, set “Reader uses” to both ports, as here."
    return scene.explanation
