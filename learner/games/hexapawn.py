"""Martin Gardner's hexapawn: three pawns a side on a 3 x 3 board.

Squares are 0 to 8 in row order, with White on the bottom row. A move is `(from, to)`, which
people write as in chess: `a1-a2`, `a2xb3`.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from learner.errors import IllegalError, UnreadableError
from learner.games.grid import Grid, MoveCells, Piece
from learner.games.notation import (
    SQUARE_NAMED,
    not_a_position,
    quoted,
    read_squares,
    square_name,
    tidy,
    write_squares,
)
from learner.games.rules import FIRST, SECOND, Rules6502
from learner.games.written import SIDE_STYLES, WrittenGame

_PAWNS = "WB"
_PIECES = {"W": Piece("white pawn", "W", FIRST), "B": Piece("black pawn", "B", SECOND)}
_FORWARD = (-3, 3)
_BOARD_AND_SIDE = re.compile(r"(?P<board>(?:[ /|,]*[^ /|,]){9}) (?P<side>w|b|white|black)")
_MOVE = re.compile(r"(?P<origin>[a-c][1-3]) ?[-x,]? ?(?P<target>[a-c][1-3])")

HexapawnMove = tuple[int, int]


class HexapawnPosition(NamedTuple):
    squares: str
    turn: int = FIRST


@dataclass(frozen=True)
class Hexapawn(WrittenGame[HexapawnPosition, HexapawnMove]):
    """Win by reaching the far rank, or by leaving the other side no move. White moves first."""

    name = "hexapawn"
    built_in = True
    kit_preset = "gardner"
    sides = ("White", "Black")
    goal = "Pawns move as in chess. Reach the far rank, or leave the other side no move."
    instructions = "Type a move like a1-a2"
    diagram_styles = tuple(zip(_PAWNS, SIDE_STYLES, strict=True))
    start = HexapawnPosition("BBB...WWW")

    def turn(self, position: HexapawnPosition) -> int:
        return position.turn

    def moves(self, position: HexapawnPosition) -> list[HexapawnMove]:
        """In order of the square left, then of the square reached."""
        squares, turn = position
        if "W" in squares[:3] or "B" in squares[6:]:
            return []
        moves = []
        for origin in range(9):
            if squares[origin] == _PAWNS[turn]:
                for sideways in (-1, 0, 1):
                    target = origin + _FORWARD[turn] + sideways
                    needed = _PAWNS[1 - turn] if sideways else "."
                    if 0 <= origin % 3 + sideways <= 2 and squares[target] == needed:
                        moves.append((origin, target))
        return moves

    def play(self, position: HexapawnPosition, move: HexapawnMove) -> HexapawnPosition:
        if move not in self.moves(position):
            raise IllegalError(f"{move!r} is not a legal move in {self.format(position)}")
        origin, target = move
        squares = list(position.squares)
        squares[origin], squares[target] = ".", squares[origin]
        return HexapawnPosition("".join(squares), 1 - position.turn)

    def outcome(self, position: HexapawnPosition) -> int | None:
        if type(position) is not HexapawnPosition:
            raise not_a_position(position)
        if self.moves(position):
            return None
        return 1 if position.turn == SECOND else -1  # either way of winning falls to the last mover

    def canonical(self, position: HexapawnPosition) -> HexapawnPosition:
        squares = position.squares
        mirrored = squares[2::-1] + squares[5:2:-1] + squares[:5:-1]
        return HexapawnPosition(max(squares, mirrored), position.turn)

    def parse(self, text: str) -> HexapawnPosition:
        """Read `BBB/.../WWW w`. Without a side, the move is White's if it can be."""
        found = _BOARD_AND_SIDE.fullmatch(tidy(text, "board"))
        squares = read_squares(found["board"] if found else text, _PAWNS, "BBB/.../WWW w")
        turns = ["wb".index(found["side"][0])] if found else [FIRST, SECOND]
        for turn in turns:
            if HexapawnPosition(squares, turn) in _reachable():
                return HexapawnPosition(squares, turn)
        raise IllegalError(
            f"the board {write_squares(squares)} is impossible: {self._why_impossible(squares)}"
        )

    def format(self, position: HexapawnPosition) -> str:
        return f"{write_squares(position.squares)} {'wb'[position.turn]}"

    def diagram(self, position: HexapawnPosition) -> str:
        rows = [f"{3 - at // 3}  {' '.join(position.squares[at : at + 3])}" for at in (0, 3, 6)]
        return "\n".join([*rows, "   a b c"])

    def parse_move(self, position: HexapawnPosition, text: str) -> HexapawnMove:
        found = _MOVE.fullmatch(tidy(text, "move"))
        if found is None:
            raise UnreadableError(f"{quoted(text)} is not a move; type two squares, like a1-a2")
        move = SQUARE_NAMED[found["origin"]], SQUARE_NAMED[found["target"]]
        legal = self.moves(position)
        if not legal:
            raise IllegalError("the game is over")
        if move not in legal:
            choices = ", ".join(self.format_move(position, other) for other in legal)
            raise IllegalError(f"{found[0]} is not a legal move; choose from {choices}")
        return move

    def format_move(self, position: HexapawnPosition, move: HexapawnMove) -> str:
        origin, target = move
        return (
            square_name(origin) + ("-" if origin % 3 == target % 3 else "x") + square_name(target)
        )

    def grid(self, position: HexapawnPosition) -> Grid:
        return Grid("pieces", 3, list(SQUARE_NAMED), list(map(_PIECES.get, position.squares)))

    def move_cells(self, position: HexapawnPosition, move: HexapawnMove) -> MoveCells:
        return MoveCells(*move, changed=move)

    def rules_6502(self) -> Rules6502:
        return Rules6502("hexapawn")

    def _why_impossible(self, squares: str) -> str:
        for turn, side in enumerate(self.sides):
            if squares.count(_PAWNS[turn]) > 3:
                return f"{side} has more than three pawns"
            if HexapawnPosition(squares, turn) in _reachable():
                return f"it arises only with {side} to move"
        if "W" in squares[:3] and "B" in squares[6:]:
            return "both sides have reached the far rank"
        return "no moves lead to it from the start"


@cache
def _reachable() -> frozenset[HexapawnPosition]:
    game = Hexapawn()
    positions = [game.start]
    for position in positions:
        positions.extend(game.play(position, move) for move in game.moves(position))
    return frozenset(positions)
