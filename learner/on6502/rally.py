"""Rally on the emulated C64. Python sets the serves going, and reads what came of them."""

from collections.abc import Callable

from asm import Program
from emulator import C64, CYCLES_PER_SECOND
from emulator.memory import MemoryReport, program_report
from emulator.memory.runs import rom_script
from learner.brain.base import BaseBrain
from learner.on6502.export import RAM_FITTED, Export, with_brain_files
from learner.on6502.programs import patched

ROM = "rally"

_SERVES_A_CALL = 4096
_MOST_CYCLES_A_SERVE = 100_000

_Progress = Callable[[int, int], None]


class Court:
    """Works the entry points that roms/rally/training.asm lists."""

    def __init__(
        self, game: Program, state: bytes, cpu: str = "fast", ram: int | None = None
    ) -> None:
        self.c64 = C64(cpu, ram=ram or RAM_FITTED)
        self.c64.load(patched(game, {"state": state}))
        self.cycles = 0  # the CPU's own, spent training
        self._state_size = len(state)
        self._depth = game.symbols["COURT_DEPTH"]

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

    @property
    def bat(self) -> int:
        return self.c64.peek("machine_x")

    def begin_match(self, bat: int, generator: int) -> None:
        """Nothing that follows teaches it."""
        self.c64.poke_bytes("generator", generator.to_bytes(4, "little"))
        self.c64.poke("machine_x", bat)
        self.c64.call("player_open")

    def receive(self, x: int, leftward: bool, slope: int, speed: int) -> int:
        """Sends it a ball from the other bat. Gives the ball's x on arriving."""
        c64 = self.c64
        c64.poke("ball_x", x)
        c64.poke("ball_depth", self._depth)
        c64.poke("ball_heading", 0xFF * leftward)
        c64.poke("ball_slope", slope)
        c64.poke("ball_speed", speed)
        c64.call("launch_ball")
        c64.call("begin_approach")
        c64.call("approach", x=0)
        return c64.peek("ball_x")

    def wait(self, frames: int) -> None:
        """While its own ball is going away."""
        self.c64.call("begin_wait")
        self.c64.call("wait_for_reply", x=frames)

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


def export(game: Program, brain: BaseBrain, state: bytes, title: str, kept: bytes | None) -> Export:
    """`kept` is the brain as the game keeps it on its disk, if it is to have one."""
    exported = Export(ROM, title, patched(game, {"state": state}))
    return exported if kept is None else with_brain_files(exported, brain, kept)
