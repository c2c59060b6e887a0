"""Antichess as a game: captures are compulsory, and the side left without a move wins."""

from dataclasses import dataclass
from itertools import permutations

from learner.antichess.fen import START_FEN, read_fen, write_fen
from learner.antichess.geometry import SQUARES
from learner.antichess.players import PLAYERS
from learner.antichess.position import Position
from learner.antichess.san import read_move, write_san
from learner.errors import IllegalError
from learner.games.grid import Grid, MoveCells, Piece
from learner.games.rules import FIRST, SECOND
from learner.games.written import SIDE_STYLES, WrittenGame
from matchbox64_common.arguments import whole_number

MAX_PERFT_DEPTH = 20

_CELLS = [file + rank for rank in "87654321" for file in "abcdefgh"]
_MEN = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
_PIECES = {
    letter: Piece(f"{colour} {man}", letter, side)
    for small, man in _MEN.items()
    for letter, colour, side in ((small.upper(), "white", FIRST), (small, "black", SECOND))
}


@dataclass(frozen=True)
class Antichess(WrittenGame[Position, str]):
    """Positions are written as FEN. Moves are text such as "e2e4" or "a7a8k".

    The third repetition and the fiftieth move without a capture or pawn move draw at once.
    """

    name = "antichess"
    built_in = True
    sides = ("White", "Black")
    enumerable = False
    players = PLAYERS
    notation = "FEN"
    has_pgn = True
    goal = "Captures are compulsory. Lose all your pieces, or have no move, to win."
    instructions = f"{goal}\nType a move like e3, Nf3 or e2e3"
    diagram_styles = (
        ("[PNBRQK]", SIDE_STYLES[FIRST]),
        (r"(?<=[ ])[pnbrqk](?=[^\n]*\n)", SIDE_STYLES[SECOND]),  # not the files' letters
    )
    start = read_fen(START_FEN)

    def turn(self, position: Position) -> int:
        return position.turn

    def moves(self, position: Position) -> list[str]:
        return [] if position.draw() else position.legal_moves()

    def play(self, position: Position, move: str) -> Position:
        _refuse_if_drawn(position)
        return position.after(move)

    def outcome(self, position: Position) -> int | None:
        if not position.board().legal_moves():
            return -1 if position.turn else 1
        return 0 if position.draw() else None

    def perft(self, position: Position, depth: int) -> int:
        return position.board().perft(whole_number(depth, "the depth", 0, MAX_PERFT_DEPTH))

    def parse(self, text: str) -> Position:
        return read_fen(text)

    def format(self, position: Position) -> str:
        return write_fen(position)

    def diagram(self, position: Position) -> str:
        ranks = (
            f"{rank + 1}  {' '.join(position.placement[rank * 8 : rank * 8 + 8])}"
            for rank in reversed(range(8))
        )
        return "\n".join([*ranks, "", "   a b c d e f g h"])

    def parse_move(self, position: Position, text: str) -> str:
        _refuse_if_drawn(position)
        return read_move(position, text)

    def format_move(self, position: Position, move: str) -> str:
        return write_san(position, move)

    def drawn_by(self, position: Position) -> str | None:
        return position.draw()

    def all_moves(self) -> list[str]:
        """Each way that a queen or a knight can go, and then each promotion."""
        steps = [
            (origin + target, abs(ord(origin[0]) - ord(target[0])), int(target[1]) - int(origin[1]))
            for origin, target in permutations(SQUARES, 2)
        ]
        plain = [
            move
            for move, files, ranks in steps
            if files * abs(ranks) in (0, 2) or files == abs(ranks)
        ]
        last = [move for move, files, _ in steps if files <= 1 and move[1::2] in ("78", "21")]
        return plain + [move + man for move in last for man in "nbrqk"]

    def grid(self, position: Position) -> Grid:
        return Grid("pieces", 8, _CELLS, [_PIECES.get(position.piece_at(at)) for at in _CELLS])

    def move_cells(self, position: Position, move: str) -> MoveCells:
        cells = _CELLS.index(move[:2]), _CELLS.index(move[2:4])
        return MoveCells(*cells, changed=cells)


def _refuse_if_drawn(position: Position) -> None:
    if rule := position.draw():
        raise IllegalError(f"the game is over, drawn by {rule}")
