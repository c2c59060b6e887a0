"""C64 programs as Gymnasium environments, and the board games as PettingZoo ones."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from matchbox64.clashes import refuse_clashes
from matchbox64_common.exports import expose

if missing := [name for name in ("gymnasium", "pettingzoo") if not find_spec(name)]:
    raise ModuleNotFoundError(
        f"matchbox64.gym needs the extra `gym`: run `pip install {' '.join(missing)}`, "
        "or `pip install '.[gym]'` in a clone of matchbox64",
        name=missing[0],
    )

import gymnasium

if TYPE_CHECKING:
    from emulator.tools.scores import BCD as BCD
    from emulator.tools.scores import Binary as Binary
    from emulator.tools.scores import Digits as Digits
    from emulator.tools.scores import OnScreen as OnScreen
    from matchbox64.gym.board_games import BoardGameEnv as BoardGameEnv
    from matchbox64.gym.env import C64Env as C64Env

expose(__name__, before_loading=refuse_clashes)
gymnasium.register("matchbox64/Rally-v0", "matchbox64.gym.rally:RallyEnv")
