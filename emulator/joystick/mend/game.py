"""A game's file, before and after it is mended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from asm import Program
from asm.assembler.passes import Options
from emulator.c64 import C64, copy_of
from emulator.joystick.mend.cures import Cure
from emulator.joystick.mend.stubs import variables_of
from emulator.media.kinds import Kind
from emulator.media.opening import Opened


@dataclass(frozen=True)
class Game:
    """`machine` is one with nothing loaded, and `assembly` has the options for a source."""

    name: str
    content: bytes
    kind: Kind
    opened: Opened
    machine: C64
    assembly: Options = field(default_factory=Options)

    def loaded(self, opened: Opened | None = None) -> C64:
        c64 = copy_of(self.machine)
        c64.load(opened or self.opened)
        return copy_of(c64)  # which has a disk of its own to write to


@dataclass(frozen=True)
class Draft:
    """`content` is what to write. `code` has the stubs at `homes`, and `entries` lead into them.

    `jumps` are the bytes that each read becomes, where the game's code has not moved. A patch
    applies in `folder`.
    """

    content: bytes
    opened: Opened
    growth: int
    code: Program
    homes: tuple[range, ...]
    entries: Mapping[Cure, int]
    jumps: Mapping[Cure, bytes]
    folder: Path | None = None

    def has_jump(self, c64: C64, cure: Cure) -> bool:
        jump = self.jumps.get(cure)
        return jump is None or c64.peek_bytes(cure.span.start, len(jump), "ram") == jump

    def is_whole_in(self, c64: C64) -> bool:
        ram, code, variables = c64.board.bus.ram, self.code, variables_of(self.code)
        fixed = (at for home in self.homes for at in home if at not in variables)
        return all(ram[at] == code.data[at - code.origin] for at in fixed)
