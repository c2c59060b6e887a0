"""The names of the 6502 programs."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms")

import roms as roms
from roms import RomError as RomError
from roms.reader import export_reader as export_reader
