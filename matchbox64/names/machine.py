"""The machine's names."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator")

from emulator import *
from emulator.media.opening import load_program as load_program
