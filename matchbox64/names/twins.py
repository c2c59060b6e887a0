"""The names of what puts a learner on the 6502."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator", "learner")

from learner import on6502 as on6502
from learner.on6502.export import export as export
from learner.on6502.memory import brain_report as brain_report
from learner.sweeps import sweep as sweep
