"""Asking a user's 6502 learner what it would play, on a machine apart from the one that trains."""

from asm import Program
from emulator import C64
from learner.learners.assembled import Assembled
from learner.learners.table import first_state
from learner.on6502.guarded import GuardedDriver


class Questioning:
    """An answer depends on the table and the position alone, so that asking changes no game."""

    def __init__(self, c64: C64, program: Program, method: Assembled) -> None:
        c64.load(program)
        self._c64, self._method = c64, method
        self._driver = driver = GuardedDriver(c64, method.game.graph)
        driver.start_up()
        driver.forbid(driver.brain, "in its brain, when it is only asked its opinion")
        self._variables = c64.peek_bytes(driver.code.start, len(driver.code))
        self.drew_by_chance = False
        self.take_table(method.array.tobytes())

    def take_table(self, table: bytes) -> None:
        self._c64.poke_bytes("brain", table)
        self._method.has_learned()

    def best(self, position: int) -> int:
        generator = self._begin_at(position)
        index = self._driver.call("learner_best").x
        self.drew_by_chance |= self._c64.peek_bytes("generator", len(generator)) != generator
        return self._driver.graph.choices(position)[index]

    def holdings(self, position: int) -> list[int]:
        self._begin_at(position)
        indexes = range(len(self._driver.graph.choices(position)))
        return [self._driver.call("learner_holds", x=index).a for index in indexes]

    def _begin_at(self, position: int) -> bytes:
        generator = first_state(position).to_bytes(4, "little")
        self._c64.poke_bytes("generator", generator)
        self._c64.poke_bytes("own_code", self._variables)
        self._driver.begin_at(position)
        return generator
