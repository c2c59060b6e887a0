# cython: boundscheck=False, wraparound=False, cdivision=True
# cython: annotation_typing=False, auto_pickle=False
"""What the compiled learners share: the generator, the game's tables, and the shape of a method.

core.pxd gives the C types. The behaviour, which the 6502 must match, is specified in the headers of
roms/learners/*.asm.
"""

from typing import Any

import cython
import numpy as np

from learner.games.graph import NOBODY, GameGraph


# Fast access to the items of an array, which the caller must keep alive.
def octets(array: Any) -> memoryview:
    return cython.cast(cython.p_uchar, _address(array)) if cython.compiled else memoryview(array)


def integers(array: Any) -> memoryview:
    return cython.cast(cython.p_int, _address(array)) if cython.compiled else memoryview(array)


def doubles(array: Any) -> Any:
    return cython.cast(cython.p_double, _address(array)) if cython.compiled else memoryview(array)


def _address(array: Any) -> Any:
    return array.ctypes.data


class Generator:
    """Marsaglia's xorshift with shifts of 8, 9 and 23, which are nearly whole bytes on a 6502."""

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1, each as likely as the rest. The limit is 1 to 65,535."""
        state = self.state
        mask = limit - 1
        mask |= mask >> 1
        mask |= mask >> 2
        mask |= mask >> 4
        mask |= mask >> 8
        while True:
            state ^= (state & 0xFFFFFF) << 8
            state ^= state >> 9
            state ^= (state & 0x1FF) << 23
            # Adding the halves hides the linear ties between one state and the next.
            drawn = ((state >> 16) + (state & 0xFFFF)) & mask
            if cython.cast(cython.int, drawn) < limit:
                self.state = state
                return drawn


class Tables:
    """A graph's arrays, as compiled code reads them."""

    def __init__(self, graph: GameGraph) -> None:
        self.graph = graph
        self.positions = len(graph.positions)
        self.start = graph.start
        self.start_turn = graph.start_turn
        self.turn = integers(graph.turn)
        self.first_choice = integers(graph.first_choice)
        self.move_count = integers(graph.move_count)
        self.first_move = integers(graph.first_move)
        self.move_choice = integers(graph.move_choice)
        self.ways = integers(graph.ways)
        self.moves_again = integers(graph.moves_again)
        self.child = integers(graph.child)
        self.endings_first = integers(graph.endings_first)

    def random_choice(self, position: int, generator: Generator) -> int:
        """The choice behind one of the legal moves, each as likely as the rest."""
        return self.move_choice[
            self.first_move[position] + generator.below(self.move_count[position])
        ]


class Trail:
    """One game: each ply's position, choice and side, the winner, and a bit per learning side."""

    def __init__(self, longest_game: int) -> None:
        self._arrays = np.zeros((3, longest_game), dtype=np.intc)
        self.position = integers(self._arrays[0])
        self.choice = integers(self._arrays[1])
        self.side = integers(self._arrays[2])
        self.start = self.length = 0
        self.winner = NOBODY
        self.learning_sides = 0

    def plies(self) -> list[list[int]]:
        """[position, choice, side] for each ply."""
        return list(self._arrays[:, : self.length].T.tolist())

    def set_plies(self, plies: list[list[int]]) -> None:
        self._arrays[:, : len(plies)] = np.transpose(plies)
        self.length = len(plies)


class Method:
    """A way of learning. Its table of bytes is all that it knows."""

    def __init__(self, game: Tables, generator: Generator, size: int) -> None:
        self.game = game
        self.generator = generator
        self.array = np.zeros(size, dtype=np.uint8)
        self.table = octets(self.array)
        self.halvings = 0  # of a box, to keep its counts within a byte

    def forget(self) -> None:
        """Fill the table as it is before any game."""
        raise NotImplementedError

    def is_sound(self) -> bool:
        """Whether the table's bytes are ones that this method can work with."""
        return True

    def holds(self, position: int, choice: int) -> tuple[int, bool]:
        """What the table says of a choice, and whether that is final."""
        raise NotImplementedError

    def best(self, position: int) -> int:
        """The choice that the table favours."""
        raise NotImplementedError

    def choose(self, position: int) -> int:
        """The choice to make against an opponent, or RESIGNS."""
        return self.best(position)

    def weight(self, position: int, choice: int) -> int:
        """How likely `choose` is to make this choice, beside the weights of the others."""
        return 1 if choice == self.best(position) else 0

    def learn(self, trail: Trail) -> None:
        raise NotImplementedError

    def explore(self, position: int) -> int:
        """The choice to make in self-play."""
        return self.choose(position)

    def steer_start(self, position: int) -> int:
        """Where to begin a game of self-play, given a position drawn at random."""
        return position

    def is_settled(self, position: int, to_move: bool) -> bool:
        """Whether there is no more to learn from here, for the side to move or for the other."""
        return False

    def has_finished(self, side: int, everywhere: bool) -> bool:
        """Whether it is settled for that side, at the start or at every position."""
        if not everywhere:
            return self.is_settled(self.game.start, self.game.start_turn == side)
        for position in range(self.game.positions):
            if not self.is_settled(position, self.game.turn[position] == side):
                return False
        return True
