"""The joystick bug and its fix: a stock and a fixed machine side by side, and the proof.

The proof needs numpy, so it is imported apart, from `emulator.joystick.proof`.
"""

from emulator.input.switches import BOTH_PORTS as BOTH_PORTS
from emulator.input.switches import Switches as Switches
from emulator.joystick.comparison import Comparison as Comparison
from emulator.joystick.comparison import Observation as Observation
from emulator.joystick.oracle import unsure_switches as unsure_switches
from emulator.joystick.readers import Reader as Reader
from emulator.joystick.scenes import SCENES as SCENES
from emulator.joystick.scenes import Scene as Scene
