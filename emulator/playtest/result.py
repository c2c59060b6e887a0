"""What a playtest found."""

from dataclasses import asdict, dataclass, field
from functools import cached_property, reduce
from operator import or_
from textwrap import indent

from emulator.c64 import C64, copy_of
from emulator.input.script import Script
from emulator.input.switches import Switches
from emulator.playtest.coverage import Coverage
from emulator.playtest.faults import Fault
from emulator.playtest.moves import Moves, Route, as_script
from emulator.playtest.novelty import Addresses, Bytes
from emulator.playtest.player import Player, Rules, State
from emulator.playtest.scenes import Scene
from emulator.playtest.tour import longest
from emulator.playtest.unpacking import Unpacking


@dataclass(frozen=True)
class Origin:
    """Where all play began: after the user's `steps`, which left `held` held."""

    rules: Rules
    state: State
    steps: Script
    held: Switches

    def script_of(self, moves: Moves) -> str:
        return as_script(moves, self.held, self.steps)

    def player(self) -> Player:
        """One with no check and no goal, at the start."""
        player = Player(Rules(self.rules.model, self.rules.strict, self.rules.symbols))
        player.resume(self.state)
        return player

    def machine_after(self, moves: Moves) -> C64:
        player = self.player()
        player.play(*moves)
        return copy_of(player.c64)


@dataclass(frozen=True)
class Playtest:
    """`script` reaches the goal, or is None. `obstacle` says why the game was not really played.

    It `is_measurable` unless it met a fast loader, or ended or failed before it read any input.
    `growth` has the instructions reached after each so many frames. `routes` are the lines of play,
    and `discoveries` those at whose ends code had run for the first time.
    """

    scenes: tuple[Scene, ...]
    faults: tuple[Fault, ...]
    script: str | None
    obstacle: str | None
    instructions: int
    frames: int
    seconds: float
    ends: bool
    is_measurable: bool
    coverage: Coverage | None
    unpacking: Unpacking | None = field(repr=False, compare=False)
    growth: tuple[tuple[int, int], ...] = field(repr=False)
    origin: Origin = field(repr=False, compare=False)
    routes: tuple[Route, ...] = field(repr=False, compare=False)
    discoveries: tuple[tuple[Route, Addresses], ...] = field(repr=False, compare=False)
    marks: Bytes = field(repr=False, compare=False)

    @cached_property
    def scripts(self) -> tuple[str, ...]:
        """Between them, these run every instruction that the playtest ran."""
        lines = longest(route.all_moves() for route, _ in self.discoveries)
        return tuple(map(self.origin.script_of, lines))

    @cached_property
    def code(self) -> Addresses:
        """Every instruction that it ran."""
        return reduce(or_, (code for _, code in self.discoveries), 0)

    @property
    def play(self) -> Scene | None:
        return next((scene for scene in self.scenes if scene.is_play), None)

    def assert_no_faults(self) -> None:
        """Fail a test with each fault and its script, or if the game could not be played."""
        __tracebackhide__ = True
        problems = [f"{fault}\n{indent(fault.script, '  ')}" for fault in self.faults]
        if problems or self.obstacle:
            raise AssertionError("\n".join([*problems, self.obstacle or ""]).rstrip())

    def as_json(self) -> dict[str, object]:
        coverage = self.coverage
        return {
            "scenes": [scene.as_json() for scene in self.scenes],
            "faults": [fault.as_json() for fault in self.faults],
            "obstacle": self.obstacle,
            "instructions": self.instructions,
            "frames": self.frames,
            "unpacked_at_frame": self.unpacking and self.unpacking.frames,
            "coverage": coverage and {"lines_run": coverage.lines_run, **asdict(coverage)},
            "scripts": self.scripts,
        }
