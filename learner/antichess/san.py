"""Moves in Standard Algebraic Notation, and as people type them."""

import re

from learner.antichess.position import Position
from learner.errors import IllegalError, UnreadableError

MAX_MOVE_LENGTH = 20

_MOVE = (
    r"(?P<piece>[PNBRQK])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    r"=?(?P<promotion>[NBRQKnbrqk])?(?:e\.?p\.?)?[+#!?]*"
)


def write_san(position: Position, move: str) -> str:
    ending = "" if position.after(move).legal_moves() else "#"
    origin, target, promotion = move[:2], move[2:4], move[4:].upper()
    piece = position.piece_at(origin).upper()
    takes = "x" if position.is_capture(move) else ""
    if piece == "P":
        return (takes and origin[0] + takes) + target + (promotion and f"={promotion}") + ending
    rivals = [
        other[:2]
        for other in position.legal_moves()
        if other != move and other[2:4] == target and position.piece_at(other[:2]).upper() == piece
    ]
    hints = ("", origin[0], origin[1], origin)
    hint = next(hint for hint in hints if not any(hint in rival for rival in rivals))
    return piece + hint + takes + target + ending


def read_move(position: Position, text: str) -> str:
    """Read Nf3, g1f3 or g1-f3. Case matters only where it tells a bishop from the b pawn."""
    word = "".join(text.split())
    if len(word) > MAX_MOVE_LENGTH:
        raise UnreadableError(f"a move has at most {MAX_MOVE_LENGTH} characters, not {len(word):,}")
    if re.fullmatch("[O0](-[O0]){1,2}", word.upper()):
        raise IllegalError("there is no castling in Antichess")
    spellings = (word, word.lower(), word.capitalize())
    readings = [match for spelling in spellings if (match := re.fullmatch(_MOVE, spelling))]
    if not readings:
        raise UnreadableError(f"{word!r} is not a move; write it like e3, Nf3, a8=K or g1f3")
    legal = position.legal_moves()
    for reading in readings:
        fitting = [move for move in legal if _fits(position, move, reading)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise IllegalError(f"{word} could be {_choices(position, fitting)}; say which")
    if legal and position.is_capture(legal[0]):
        raise IllegalError(f"{word} is not legal: you must capture, by {_choices(position, legal)}")
    raise IllegalError(f"{word} is not a legal move here")


def _fits(position: Position, move: str, reading: re.Match[str]) -> bool:
    piece = position.piece_at(move[:2]).upper()
    whole_origin = reading["file"] and reading["rank"]
    return (
        move[2:4] == reading["target"]
        and piece == (reading["piece"] or (piece if whole_origin else "P"))
        and reading["file"] in (None, move[0])
        and reading["rank"] in (None, move[1])
        and (reading["promotion"] or move[4:]).lower() == move[4:]
    )


def _choices(position: Position, moves: list[str]) -> str:
    return " or ".join(write_san(position, move) for move in moves)
