"""Positions as values, and moves as text such as "e2e4" or "a7a8k"."""

from dataclasses import dataclass

from learner.antichess.board import Board
from learner.antichess.geometry import LETTERS, SQUARES
from learner.errors import IllegalError

QUIET_PLIES_TO_DRAW = 100
_BISHOPS_AND_PAWNS = frozenset("BbPp.")


@dataclass(frozen=True, slots=True)
class Position:
    """A board, with as much of its past as the draws by repetition and fifty moves need."""

    placement: str  # a letter or "." for each square from a1 to h8
    turn: int
    en_passant: int = 0  # the square on which a pawn can be taken in passing, or 0
    quiet_plies: int = 0  # since the last capture or pawn move
    move_number: int = 1
    past_keys: tuple[int, ...] = ()  # of the positions since then

    def board(self) -> Board:
        quiet_plies = min(self.quiet_plies, QUIET_PLIES_TO_DRAW)
        return Board(self.placement, self.turn, self.en_passant, quiet_plies, self.past_keys)

    def legal_moves(self) -> list[str]:
        """The moves that the pieces have, whether or not the game is drawn."""
        return sorted(map(move_text, self.board().legal_moves()))

    def after(self, move: str) -> "Position":
        board = self.board()
        code = next((code for code in board.legal_moves() if move_text(code) == move), None)
        if code is None:
            raise IllegalError(f"{str(move)[:20]!r} is not a legal move here")
        past_keys = (*self.past_keys[1 - QUIET_PLIES_TO_DRAW :], board.key)
        board.make(code)
        return Position(
            board.placement(),
            board.turn,
            board.en_passant,
            self.quiet_plies + 1 if board.quiet_plies else 0,
            self.move_number + self.turn,
            past_keys if board.quiet_plies else (),
        )

    def draw(self) -> str | None:
        """The rule that draws the game here, unless the side to move has won."""
        if _BISHOPS_AND_PAWNS.issuperset(self.placement) and self.board().lacks_material():
            return "insufficient material"
        if self.quiet_plies >= QUIET_PLIES_TO_DRAW:
            return "fifty moves"
        if len(self.past_keys) >= 8 and self.past_keys.count(self.board().key) >= 2:
            return "repetition"
        return None

    def piece_at(self, square: str) -> str:
        return self.placement[SQUARES.index(square)]

    def is_capture(self, move: str) -> bool:
        pawn_changes_file = self.piece_at(move[:2]) in "Pp" and move[0] != move[2]
        return pawn_changes_file or self.piece_at(move[2:4]) != "."


def move_text(code: int) -> str:
    promotion = LETTERS[code >> 12].lower() if code >> 12 else ""
    return SQUARES[code & 63] + SQUARES[code >> 6 & 63] + promotion
