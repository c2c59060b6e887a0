"""The assembler's names."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm")

from asm import *
