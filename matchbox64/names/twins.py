"""The names of what puts a learner on the 6502."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator", "learner")

from learner import on6502 as on6502
from learner.api.machine import brain_report as brain_report
from learner.api.machine import export as export
from learner.sweeps import sweep as sweep
from matchbox64.names import plotting as plotting
