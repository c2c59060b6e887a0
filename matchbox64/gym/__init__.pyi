from .game_names import BoardGameEnv as BoardGameEnv
from .machine_names import BCD as BCD
from .machine_names import Binary as Binary
from .machine_names import C64Env as C64Env
from .machine_names import Digits as Digits
from .machine_names import Equals as Equals
from .machine_names import OnScreen as OnScreen
from .machine_names import Spare as Spare
