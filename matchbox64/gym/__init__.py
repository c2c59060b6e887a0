"""C64 programs as Gymnasium environments, and the board games as PettingZoo ones."""

from importlib.util import find_spec

import lazy_loader

if missing := [name for name in ("gymnasium", "pettingzoo") if not find_spec(name)]:
    raise ModuleNotFoundError(
        f"matchbox64.gym needs the extra `gym`: run `pip install {' '.join(missing)}`, "
        'or `pip install ".[gym]"` in a clone of matchbox64',
        name=missing[0],
    )

import gymnasium

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
gymnasium.register("matchbox64/Rally-v0", "matchbox64.gym.rally:RallyEnv")
