"""How to work each kind of learner program: which routines to call, and where things are kept.

Positions and choices go in and come out by their numbers in the game's graph.
"""

from emulator import C64, CallResult
from emulator.c64 import MAX_CYCLES
from learner.games.graph import RESIGNS, GameGraph
from learner.learners import Tally
from learner.learners.core import Trail


class Driver:
    """For a program built on roms/learners/training.asm."""

    def __init__(self, c64: C64, graph: GameGraph) -> None:
        self.c64 = c64
        self.graph = graph

    def call(self, routine: str, a: int = 0, x: int = 0) -> CallResult:
        return self.c64.call(routine, a, x, max_cycles=MAX_CYCLES)

    def start_up(self) -> None:
        """Run the program's own setting up, which leaves the brain alone."""
        self.call("training_init")

    def train(self, games: int) -> Tally:
        self.call("train", games & 0xFF, games >> 8)
        return Tally(games, *map(self.c64.peek_word, _TALLIES))

    def position_in_play(self) -> int:
        return self._position_at(self.c64.peek("ply"))

    def give_choice(self, choice: int) -> None:
        """Answer in place of `opponent_choose`."""
        self.c64.registers.x = self.graph.choices(self.position_in_play()).index(choice)

    def last_game(self) -> tuple[int, list[list[int]]]:
        """Where it began, and its plies as a trail has them."""
        first_mover = self.c64.peek("first_mover")
        plies = []
        for ply, index in enumerate(self.c64.peek_bytes("trail_choice", self.c64.peek("ply"))):
            number = self._position_at(ply)
            plies.append([number, self.graph.choices(number)[index], (first_mover + ply) % 2])
        return self._position_at(0), plies

    def choose(self, number: int) -> int:
        self.begin_at(number)
        chosen = self.call("learner_choose")
        return RESIGNS if chosen.carry else self.graph.choices(number)[chosen.x]

    def learn(self, trail: Trail) -> None:
        plies = trail.plies()
        first_number, _, first_side = plies[0]
        self.begin_at(first_number)
        # Nim's positions have no side, so the rules must be told whose turn this one is.
        self.c64.poke("turn", first_side)
        self.c64.poke("first_mover", first_side)
        for number, choice, _ in plies:
            played = self.call("game_play_choice", x=self.graph.choices(number).index(choice))
        if not played.carry:
            self.call("game_resign")
        self.c64.poke("learning_sides", trail.learning_sides)
        self.call("learner_learn")

    def begin_at(self, number: int) -> None:
        self.c64.poke_bytes("position_number", number.to_bytes(2, "little"))
        self.call("game_begin_at")

    def _position_at(self, ply: int) -> int:
        low, high = (self.c64.symbols[table] + ply for table in ("trail_low", "trail_high"))
        return self.c64.peek(low) | self.c64.peek(high) << 8


class TinyDriver(Driver):
    """For roms/tiny.asm, which knows only squares, and counts in single bytes."""

    def start_up(self) -> None:
        """It has nothing to set up."""

    def train(self, games: int) -> Tally:
        tally = Tally()
        while batch := min(games - tally.games, 0xFF):
            for count in _TALLIES:
                self.c64.poke(count, 0)
            self.c64.call("train", batch, max_cycles=MAX_CYCLES)
            tally += Tally(batch, *map(self.c64.peek, _TALLIES))
        return tally

    def position_in_play(self) -> int:
        return self.graph.number(self._board())

    def give_choice(self, choice: int) -> None:
        self.c64.registers.x = self.graph.move_for(self._board(), choice)

    def last_game(self) -> tuple[int, list[list[int]]]:
        game, plies = self.graph.game, []
        board = game.start
        for square in self.c64.peek_bytes("tiny_squares_played", self.c64.peek("tiny_ply")):
            plies.append(
                [self.graph.number(board), self.graph.choice_of(board, square), game.turn(board)]
            )
            board = game.play(board, square)
        return self.graph.start, plies

    def choose(self, number: int) -> int:
        return self.graph.choice_of(self._set_board(number), self.c64.call("tiny_choose").x)

    def learn(self, trail: Trail) -> None:
        """It notes its hopes as it chooses, so it is asked again at each of its turns."""
        self.c64.call("tiny_begin")
        for number, choice, side in trail.plies():
            if trail.learning_sides >> side & 1 and self.choose(number) != choice:
                self.c64.call("tiny_begin")  # a move that is not its own proves nothing
        last_square = self.graph.move_for(self._set_board(number), choice)
        if self.c64.call("tiny_play", x=last_square).carry:
            self.c64.call("tiny_learn")

    def _board(self) -> str:
        return "".join(".OX"[mark & 0b11] for mark in self.c64.peek_bytes("tiny_board", 9))

    def _set_board(self, number: int) -> str:
        board: str = self.graph.positions[number]
        marks = {".": 0, "O": self.c64.symbols["TINY_NOUGHT"], "X": self.c64.symbols["TINY_CROSS"]}
        self.c64.poke_bytes("tiny_board", [marks[mark] for mark in board])
        self.c64.poke("tiny_ply", self.graph.depths[number])
        return board


_TALLIES = ("tally_wins", "tally_draws", "tally_losses")
