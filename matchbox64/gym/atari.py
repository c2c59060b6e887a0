"""What code that was written for Atari's (ALE's) environments asks of one."""

from collections.abc import Callable
from typing import Any

from emulator.errors import MachineInputError
from matchbox64.gym.actions import STICK
from matchbox64.gym.observations import Observation
from matchbox64_common.arguments import whole_number

EPISODE_FRAMES = 108_000

_OBSERVATIONS = {"rgb": "pixels", "grayscale": "grey", "ram": "ram"}


class Ale:
    """`env.ale`, with ALE's names. A picture is written into `into`, if that is given."""

    def __init__(self, lives: Callable[[], int], picture: Callable[[int], Observation]) -> None:
        self.lives, self._picture = lives, picture

    def getScreenRGB(self, into: Observation | None = None) -> Observation:
        return self._screen(3, into)

    def getScreenGrayscale(self, into: Observation | None = None) -> Observation:
        return self._screen(1, into)

    def _screen(self, channels: int, into: Observation | None) -> Observation:
        picture = self._picture(channels)
        if into is None:
            return picture
        if into.size != picture.size:
            raise MachineInputError(
                f"a picture of shape {picture.shape} does not fit an array of shape {into.shape}; "
                'Atari\'s wrappers need observation="pixels"'
            )
        into[...] = picture.reshape(into.shape)
        return into


def in_our_words(options: dict[str, Any], frameskip: int) -> dict[str, Any]:
    """The options of `C64Env` that ALE's stand for."""
    ours: dict[str, Any] = {}
    for name, value in options.items():
        if name == "obs_type":
            ours["observation"] = _OBSERVATIONS.get(value, value)
        elif name == "repeat_action_probability":
            ours["sticky"] = value
        elif name == "full_action_space":
            ours |= {"actions": STICK} if value else {}
        elif name == "max_num_frames_per_episode":
            ours["max_steps"] = steps_in(whole_number(value, name, 1), frameskip) if value else None
        else:
            raise TypeError(f"C64Env has no option {name!r}")
    return ours


def steps_in(frames: int, frameskip: int) -> int:
    return -(-frames // frameskip)
