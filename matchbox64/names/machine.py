"""The machine's names."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator")

from emulator import *
