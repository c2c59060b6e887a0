"""`matchbox64/Rally-v0`: the agent holds the stick, and plays Rally against the wall."""

from typing import Any

import roms
from emulator.tools.scores import Binary
from matchbox64.gym.env import C64Env
from matchbox64.gym.observations import Wanted

STATE = ("player_x", "ball_x", "ball_depth", "ball_heading", "ball_falling", "ball_slope")
"""What `observation="state"` shows."""

_TO_THE_WALL = "poke serve_delay 10; until menu_wait; wait 1; press 2; until wall_serve; release"


class RallyEnv(C64Env):
    """A return earns 1, and the fifth miss ends the game. It takes any option of `C64Env`."""

    def __init__(self, observation: Wanted = "pixels", **options: Any) -> None:
        wants_state = isinstance(observation, str) and observation == "state"
        usual: dict[str, Any] = {
            "lives": Binary("lives"),
            "start": _TO_THE_WALL,
            "random_start": 0,
            "actions": ["", "left", "right"],
            "randomise": ["random_seed", "random_seed+1"],
            "observation": STATE if wants_state else observation,
        }
        super().__init__(roms.build("rally"), Binary("score", 2), **usual | options)
