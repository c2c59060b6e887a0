"""Rally on the emulated C64. Python sets the serves going, and reads what came of them."""

from collections.abc import Callable

import roms
from asm import Program
from emulator import C64, CYCLES_PER_SECOND
from emulator.memory import MemoryReport, program_report
from emulator.memory.report import rom_script
from learner.brain.base import BaseBrain
from learner.on6502.export import RAM_FITTED, Export, with_brain_files
from learner.on6502.programs import patched

ROM = "rally"

_SERVES_A_CALL = 4096
_MOST_CYCLES_A_SERVE = 100_000

_Progress = Callable[[int, int], None]


def program(state: bytes, **defines: int) -> Program:
    """The game, with these bytes from `state` to `state_end`."""
    return patched(roms.build(ROM, **defines), {"state": state})


class Court:
    """Works the entry points that roms/rally/training.asm lists."""

    def __init__(self, state: bytes, cpu: str = "fast", ram: int | None = None) -> None:
        self.c64 = C64(cpu, ram=ram or RAM_FITTED)
        self.c64.load(program(state))
        self.cycles = 0  # the CPU's own, spent training
        self._state_size = len(state)

    @property
    def state(self) -> bytes:
        return self.c64.peek_bytes("state", self._state_size)

    @property
    def seconds(self) -> float:
        """What the training would take a PAL C64 with its screen off."""
        return self.cycles / CYCLES_PER_SECOND

    def train(self, serves: int) -> int:
        """How many it returned."""
        began = self.c64.cpu_cycles
        returns = self._serve("train_serves", serves)
        self.cycles += self.c64.cpu_cycles - began
        return returns

    def test(self, serves: int, generator: int, progress: _Progress | None = None) -> int:
        """How many it returned of those that this generator gives. It learns nothing."""
        self.c64.poke_bytes("test_generator", generator.to_bytes(4, "little"))
        return self._serve("test_serves", serves, progress)

    def report(self, budget: int) -> MemoryReport:
        """Of the whole game, on the tour of it that its source asks for."""
        return program_report(self.c64, rom_script(ROM), budget=budget)

    def _serve(self, routine: str, serves: int, progress: _Progress | None = None) -> int:
        returns = 0
        for done in range(0, serves, _SERVES_A_CALL):
            high, low = divmod(batch := min(serves - done, _SERVES_A_CALL), 256)
            self.c64.call(routine, low, high, max_cycles=batch * _MOST_CYCLES_A_SERVE)
            returns += self.c64.peek_word("tally")
            if progress:
                progress(done + batch, serves)
        return returns


def export(brain: BaseBrain, state: bytes, title: str, kept: bytes | None) -> Export:
    """`kept` is the brain as the game keeps it on its disk, if it is to have one."""
    if kept is None:
        return Export(ROM, title, program(state))
    return with_brain_files(Export(ROM, title, program(state, ON_DISK=1)), brain, kept)
