"""Noughts and crosses.

A position is a string of nine characters, each `X`, `O` or `.`, in row order. A move is the
index of a square, 0 to 8. People type and read the squares as 1 to 9.
"""

from dataclasses import dataclass
from functools import cache

from learner.errors import IllegalError, UnreadableError
from learner.games.grid import Grid, MoveCells, Piece
from learner.games.notation import (
    SQUARE_NAMED,
    not_a_position,
    quoted,
    read_squares,
    tidy,
    write_squares,
)
from learner.games.rules import FIRST, SECOND, Rules6502
from learner.games.written import SIDE_STYLES, WrittenGame

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

# Four turns and their mirror images: square i of the image shows square symmetry[i].
SYMMETRIES = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (6, 3, 0, 7, 4, 1, 8, 5, 2),
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (2, 5, 8, 1, 4, 7, 0, 3, 6),
    (2, 1, 0, 5, 4, 3, 8, 7, 6),
    (0, 3, 6, 1, 4, 7, 2, 5, 8),
    (6, 7, 8, 3, 4, 5, 0, 1, 2),
    (8, 5, 2, 7, 4, 1, 6, 3, 0),
)

_PIECES = {"X": Piece("X", "X", FIRST), "O": Piece("O", "O", SECOND)}
_DIGITS = str.maketrans(".XO", "012")
_OPEN_LINE_SCORE = (0, 1, 10)  # by the marks in it; eight lines cannot add up to a win


@dataclass(frozen=True)
class Noughts(WrittenGame[str, int]):
    """X moves first; three in a line wins."""

    name = "noughts"
    built_in = True
    kit_preset = "michie"
    sides = ("X", "O")
    aliases = ("tictactoe",)
    goal = "Three in a line wins."
    instructions = "Type a square, 1 to 9"
    diagram_styles = (("[0-9]", "dim"), ("X", SIDE_STYLES[FIRST]), ("O", SIDE_STYLES[SECOND]))
    start = "........."

    def turn(self, position: str) -> int:
        return 1 - position.count(".") % 2

    def moves(self, position: str) -> tuple[int, ...]:
        return _moves(position)

    def play(self, position: str, move: int) -> str:
        if move not in _moves(position):
            raise IllegalError(f"{move!r} is not a legal move in {self.format(position)}")
        return position[:move] + "XO"[self.turn(position)] + position[move + 1 :]

    def outcome(self, position: str) -> int | None:
        return _outcome(position)

    def canonical(self, position: str) -> str:
        return _canonical(position)

    def parse(self, text: str) -> str:
        position = read_squares(text, "XO", "X.O/X../..O")
        if reason := _why_impossible(position):
            raise IllegalError(f"the board {self.format(position)} is impossible: {reason}")
        return position

    def format(self, position: str) -> str:
        return write_squares(position)

    def diagram(self, position: str) -> str:
        """Each empty square shows the number that chooses it."""
        cells = [str(square + 1) if mark == "." else mark for square, mark in enumerate(position)]
        return "\n---+---+---\n".join(" " + " | ".join(cells[at : at + 3]) for at in (0, 3, 6))

    def parse_move(self, position: str, text: str) -> int:
        word = tidy(text, "move")
        square = _SQUARE_TYPED.get(word)
        if square is None:
            raise UnreadableError(f"{quoted(text)} is not a square; type a number from 1 to 9")
        if self.outcome(position) is not None:
            raise IllegalError("the game is over")
        if position[square] != ".":
            raise IllegalError(f"square {word} is taken; choose an empty one")
        return square

    def format_move(self, position: str, move: int) -> str:
        return str(move + 1)

    def grid(self, position: str) -> Grid:
        won = (line for line in LINES if {position[at] for at in line} in ({"X"}, {"O"}))
        winning = [at for line in won for at in line]
        return Grid("marks", 3, list("123456789"), list(map(_PIECES.get, position)), winning)

    def move_cells(self, position: str, move: int) -> MoveCells:
        return MoveCells(None, move, [move])

    def all_pieces(self) -> list[Piece]:
        return list(_PIECES.values())

    def static_evaluation(self, position: str) -> int:
        """For X, between -100 and +100 in a game that goes on: each side scores its open lines."""
        lines = ["".join(position[square] for square in line) for line in LINES]
        crosses = sum(_OPEN_LINE_SCORE[line.count("X")] for line in lines if "O" not in line)
        noughts = sum(_OPEN_LINE_SCORE[line.count("O")] for line in lines if "X" not in line)
        return crosses - noughts

    def position_index(self, position: str) -> int:
        """The board as a number in base 3, with square 0 as its lowest digit."""
        return int(position.translate(_DIGITS)[::-1], 3)

    def rules_6502(self) -> Rules6502:
        return Rules6502("noughts")

    def board_6502(self) -> Rules6502:
        return Rules6502("noughts")


_SQUARE_TYPED = {str(square + 1): square for square in range(9)} | SQUARE_NAMED


def _has_line(position: str, mark: str) -> bool:
    return any(position[a] == position[b] == position[c] == mark for a, b, c in LINES)


# There are only 3 ** 9 boards, so these caches stay small.
@cache
def _outcome(position: str) -> int | None:
    if len(position) != 9 or position.strip("XO."):
        raise not_a_position(position)
    if _has_line(position, "X"):
        return 1
    if _has_line(position, "O"):
        return -1
    return None if "." in position else 0


@cache
def _moves(position: str) -> tuple[int, ...]:
    if _outcome(position) is not None:
        return ()
    return tuple(square for square, mark in enumerate(position) if mark == ".")


@cache
def _canonical(position: str) -> str:
    return max("".join(position[square] for square in symmetry) for symmetry in SYMMETRIES)


def _why_impossible(position: str) -> str | None:
    crosses, noughts = position.count("X"), position.count("O")
    if crosses - noughts not in (0, 1):
        return (
            f"X has {crosses} and O has {noughts}, "
            "but X moves first and so has as many as O or one more"
        )
    if _has_line(position, "X") and _has_line(position, "O"):
        return "both sides have three in a line"
    if _has_line(position, "X") and crosses == noughts:
        return "O has moved after X won"
    if _has_line(position, "O") and crosses > noughts:
        return "X has moved after O won"
    return None
