"""The joystick bug and its fix: a stock and a fixed machine side by side, and the proof.

The proof needs numpy, so it is imported apart, from `emulator.joystick.proof`.
"""

from emulator.input.switches import BOTH_PORTS, Switches
from emulator.joystick.comparison import Comparison, Observation
from emulator.joystick.oracle import unsure_switches
from emulator.joystick.readers import Reader
from emulator.joystick.scenes import SCENES, Scene

__all__ = [
    "BOTH_PORTS",
    "SCENES",
    "Comparison",
    "Observation",
    "Reader",
    "Scene",
    "Switches",
    "unsure_switches",
]
