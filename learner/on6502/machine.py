"""A learner whose every move and lesson is decided by 6502 code."""

import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial

from emulator import C64, EmulationError
from learner.games.rules import AnyGame
from learner.learner import VARIES_NOTE, Learner
from learner.learners import Settings, State
from learner.learners.assembled import Assembled
from learner.learners.core import Method, Trail
from learner.learners.engine import Teacher
from learner.on6502.drivers import Driver, TinyDriver
from learner.on6502.guarded import GuardedDriver
from learner.on6502.programs import program
from learner.on6502.questioning import Questioning
from matchbox64_common.arguments import plain

_SMALL_RAM, _FULL_RAM = 16 * 1024, 64 * 1024
_TRIAL_GAMES = 20


class MachineLearner(Learner):
    """Trains on an emulated C64, with `ram` fitted: by default 16K, if the program ends below."""

    engine: "MachineEngine"
    deterministic = True

    def __init__(
        self,
        game: AnyGame,
        settings: Settings | None = None,
        *,
        seed: int = 0,
        state: State | None = None,
        budget: int | None = None,
        cpu: str = "fast",
        ram: int | None = None,
    ) -> None:
        engine = partial(MachineEngine, game, state, cpu, plain(ram))
        super().__init__(game, settings, seed=seed, state=state, budget=budget, engine=engine)
        self.c64, self.program = self.engine.c64, self.engine.program
        self.start_up = self.engine.driver.start_up

    @property
    def cycles(self) -> int:
        """What the games have taken, without the setting up."""
        return self.engine.cycles

    def parting_notes(self) -> list[str]:
        questioning, name, notes = self.engine.questioning, self.settings.learner, []
        if questioning and questioning.drew_by_chance:
            notes.append(VARIES_NOTE.format(name=name, routine="learner_best"))
        if questioning and self.games and self._remembers_outside_brain():
            notes.append(
                f"{name} remembers something outside its brain, which is neither saved nor "
                "measured; move those bytes below the label brain"
            )
        return notes

    def _remembers_outside_brain(self) -> bool:
        """Whether it would go on otherwise if it were resumed from its brain."""
        settings = self.settings
        if settings.opponent != "self":
            settings = replace(settings, opponent="random")
        resumed, carried = (
            MachineLearner(self.game, settings, state=self.state, budget=sys.maxsize)
            for _ in range(2)
        )
        symbols = self.program.symbols
        sizes = {"own_code": symbols["OWN_CODE_SIZE"], "learner_scratch": 8, "own_zero_page": 4}
        for label, size in sizes.items():
            carried.c64.poke_bytes(label, self.c64.peek_bytes(label, size))
        with suppress(EmulationError):  # in a game that was not asked for
            tallies = {each.play(_TRIAL_GAMES) for each in (resumed, carried)}
            return len(tallies) > 1 or bool((resumed.method.array != carried.method.array).any())
        return False


class MachineEngine:
    """The host keeps a copy of the table, read back after each call, to answer questions about it.

    A perfect or adversary opponent is the host's too, and is fed in a move at a time.
    """

    def __init__(
        self,
        game: AnyGame,
        state: State | None,
        cpu: str,
        ram: int | None,
        method: Method,
        settings: Settings,
        teacher: Teacher | None,
    ) -> None:
        self._method = method
        self.cycles = 0
        self.program = program(game, settings, state)
        enough = _SMALL_RAM if self.program.end <= _SMALL_RAM else _FULL_RAM
        self.c64 = C64(cpu, ram=ram or enough)
        self.c64.load(self.program)
        usual = Driver if "training_init" in self.c64.symbols else TinyDriver
        self.driver = (GuardedDriver if settings.source else usual)(self.c64, method.game.graph)
        self.questioning = None
        if isinstance(method, Assembled):
            self.questioning = Questioning(C64(cpu, ram=ram or enough), self.program, method)
            method.question(self.questioning)
        if teacher:
            self.c64.replace("opponent_choose", partial(self._feed_move, teacher))
        if "halve_box" in self.c64.symbols:
            self.c64.breakpoint("halve_box", self._count_halving)
        self.driver.start_up()

    def forget(self) -> None:
        self._write_generator()
        self.driver.call("learner_forget")
        self._read_back()

    def play(self, games: int, side: int) -> tuple[int, int]:
        self.c64.poke("learner_side", side)
        began = self.c64.cpu_cycles
        tally = self.driver.train(games)
        self.cycles += self.c64.cpu_cycles - began
        self._read_back()
        return tally.wins, tally.draws

    def last_game(self) -> Trail:
        trail = Trail(self.driver.graph.longest_game)
        trail.start, plies = self.driver.last_game()
        trail.set_plies(plies)
        trail.winner = self.c64.peek("winner")
        return trail

    def choose(self, position: int) -> int:
        choice = self.driver.choose(position)
        self._read_back()
        return choice

    def learn(self, trail: Trail) -> None:
        self.driver.learn(trail)
        self._read_back()

    def _feed_move(self, teacher: Teacher, _: C64) -> None:
        self._read_back()
        self.driver.give_choice(teacher(self.driver.position_in_play()))
        self._write_generator()

    def _count_halving(self) -> None:
        self._method.halvings += 1

    def _write_generator(self) -> None:
        self.c64.poke_bytes("generator", self._method.generator.state.to_bytes(4, "little"))

    def _read_back(self) -> None:
        table, generator = self._method.array, self._method.generator
        learned = self.c64.peek_bytes("brain", len(table))
        if self.questioning and learned != table.tobytes():
            self.questioning.take_table(learned)
        table[:] = memoryview(learned)
        generator.state = int.from_bytes(self.c64.peek_bytes("generator", 4), "little")
