"""Training, which loads the emulator only if it is asked to run on the 6502."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator", "learner")

from learner import train as train
from matchbox64.names import plotting as plotting
