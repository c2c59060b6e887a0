"""Rally as it is assembled for one learner. Nothing here runs it."""

import roms
from asm import Program


class Build:
    def __init__(self, **defines: int) -> None:
        self._defines = defines

    def program(self, **more: int) -> Program:
        return roms.build("rally", **self._defines, **more)

    def symbol(self, name: str) -> int:
        return self.program().symbols[name]

    def bytes_at(self, label: str, size: int) -> bytes:
        program = self.program()
        return program.data[program.symbols[label] - program.origin :][:size]
