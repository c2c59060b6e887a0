"""`matchbox64/Rally-v0`: the agent holds the stick, and plays Rally against the wall."""

from typing import Any

import roms
from emulator import C64
from emulator.tools.scores import Binary
from matchbox64.gym.env import C64Env

STATE = ("player_x", "ball_x", "ball_depth", "ball_heading", "ball_falling", "ball_slope")
"""What `observation="state"` shows."""


def rally(observation: Any = "pixels", **options: Any) -> C64Env:
    """A return earns 1, and the fifth miss ends the game. It takes any option of `C64Env`."""
    usual: dict[str, Any] = {
        "over": _over,
        "start": "poke serve_delay 10; until menu_wait; wait 1; press 2; until wall_serve; release",
        "random_start": 0,
        "actions": ["", "left", "right"],
        "randomise": ["luck", "luck+1"],
        "observation": STATE if observation == "state" else observation,
    }
    return C64Env(roms.build("rally"), Binary("score", 2), **usual | options)


def _over(c64: C64) -> bool:
    return c64.peek("lives") == 0
