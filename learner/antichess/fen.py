"""Forsyth-Edwards Notation."""

import re
from dataclasses import replace

from learner.antichess.geometry import SQUARES
from learner.antichess.position import Position
from learner.errors import IllegalError, UnreadableError

START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"
MAX_FEN_LENGTH = 200


def read_fen(text: str) -> Position:
    """Fields after the pieces may be left out. Castling rights are read and ignored."""
    if len(text) > MAX_FEN_LENGTH:
        raise UnreadableError(f"a FEN has at most {MAX_FEN_LENGTH} characters, not {len(text):,}")
    fields = text.removeprefix("\ufeff").split()
    if not 1 <= len(fields) <= 6:
        raise UnreadableError(f"a FEN has up to six fields, like {START_FEN}")
    pieces, side, castling, passed, quiet, number = fields + START_FEN.split()[len(fields) :]
    if side.lower() not in ("w", "b"):
        raise UnreadableError(f"the side to move is w or b, not {side!r}")
    if not re.fullmatch("-|[KQkqA-Ha-h]{1,4}", castling):
        raise UnreadableError(
            f"the third field of a FEN is for castling; write -, not {castling!r}"
        )
    position = Position(
        _read_placement(pieces),
        turn="wb".index(side.lower()),
        quiet_plies=_read_count(quiet, "halfmove clock"),
        move_number=max(1, _read_count(number, "move number")),
    )
    _check_pieces(position)
    return position if passed == "-" else _with_en_passant(position, passed.lower())


def write_fen(position: Position) -> str:
    ranks = "/".join(position.placement[first : first + 8] for first in range(56, -1, -8))
    pieces = re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks)
    passed = SQUARES[position.en_passant] if position.en_passant else "-"
    counts = f"{position.quiet_plies} {position.move_number}"
    return f"{pieces} {'wb'[position.turn]} - {passed} {counts}"


def _read_placement(text: str) -> str:
    if stray := re.search("[^pnbrqkPNBRQK1-8/]", text):
        raise UnreadableError(f"{stray[0]!r} is not a piece; a FEN looks like {START_FEN}")
    ranks = re.sub("[1-8]", lambda gap: "." * int(gap[0]), text).split("/")[::-1]
    if len(ranks) != 8:
        raise UnreadableError(f"a FEN has 8 ranks with / between them, not {len(ranks)}")
    for number, rank in enumerate(ranks, 1):
        if len(rank) != 8:
            raise UnreadableError(f"rank {number} has {len(rank)} squares, not 8")
    return "".join(ranks)


def _read_count(text: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise UnreadableError(f"the {name} is a number from 0 to 999999, not {text!r}")
    return int(text)


def _check_pieces(position: Position) -> None:
    placement = position.placement
    if "p" in (placement[:8] + placement[56:]).lower():
        raise IllegalError("a pawn cannot stand on the first or last rank")
    position.board()  # refuses too many pieces
    if not any(map(str.isupper if position.turn else str.islower, placement)):
        mover = ("Black", "White")[position.turn]
        raise IllegalError(f"{mover} has no pieces, so cannot have made the last move")


def _with_en_passant(position: Position, name: str) -> Position:
    if name not in SQUARES:
        raise UnreadableError(f"the en passant field is a square or -, not {name!r}")
    ranks, pawn = (("765", "p"), ("234", "P"))[position.turn]
    if name[1] != ranks[1] or [position.piece_at(name[0] + r) for r in ranks] != [".", ".", pawn]:
        raise IllegalError(f"no pawn has just passed over {name}; write - for en passant")
    marked = replace(position, en_passant=SQUARES.index(name))
    can_take = any(move[2:4] == name and marked.is_capture(move) for move in marked.legal_moves())
    return marked if can_take else position
