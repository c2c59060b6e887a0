"""The names for C64 programs, grouped as in `matchbox64.names`."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator")

from emulator.tools.scores import BCD as BCD
from emulator.tools.scores import Binary as Binary
from emulator.tools.scores import Digits as Digits
from emulator.tools.scores import Equals as Equals
from emulator.tools.scores import OnScreen as OnScreen
from emulator.tools.scores import Spare as Spare
from matchbox64.gym.env import C64Env as C64Env
