# cython: boundscheck=False, wraparound=False, cdivision=True
# cython: annotation_typing=False
"""A board that makes and unmakes moves in place: the rules at the speed that a search needs.

A move is `origin | target << 6 | promotion << 12`. The arrays' sizes are in board.pxd.
"""

import hashlib
import time
from collections.abc import Sequence

import cython

from learner.antichess import geometry
from learner.errors import IllegalError

PAWN = geometry.PAWN
KNIGHT = geometry.KNIGHT
BISHOP = geometry.BISHOP
ROOK = geometry.ROOK
KING = geometry.KING

MAX_PIECES = 16  # so no position has 512 moves

ALL_SQUARES = geometry.ALL_SQUARES
NOT_FILE_A = 0xFEFEFEFEFEFEFEFE
NOT_FILE_H = 0x7F7F7F7F7F7F7F7F
RANK_3 = 0xFF << 16
RANK_6 = 0xFF << 40
LIGHT_SQUARES = 0x55AA55AA55AA55AA
ONE = 1

KNIGHT_LEAPS = geometry.leaps(geometry.KNIGHT_STEPS)
KING_LEAPS = geometry.leaps(geometry.KING_STEPS)
PAWN_LEAPS = geometry.leaps(geometry.PAWN_STEPS[0]) + geometry.leaps(geometry.PAWN_STEPS[1])
_slides = geometry.slides()  # Cython cannot unpack into arrays
LINE_MASKS = _slides[0]
LINE_MULTIPLIERS = _slides[1]
LINE_ATTACKS = _slides[2]

# Every six-bit window of this number differs, so a shift of it tells how far it was shifted.
DE_BRUIJN = 0x03F79D71B4CB0A89
SQUARE_OF_BIT = sorted(range(64), key=lambda bit: (DE_BRUIJN << int(bit) & ALL_SQUARES) >> 58)

# A position's key is the XOR of a number for each piece on its square (piece * 64 + square), one
# for the en passant square (as piece 0) and one for Black's turn.
KEYS = [
    int.from_bytes(hashlib.blake2b(index.to_bytes(2), digest_size=8).digest())
    for index in range(1024)
]
BLACK_TO_MOVE = KEYS[1023]


def _slide(line: int, occupied: int) -> int:
    gathered = (occupied & LINE_MASKS[line]) * LINE_MULTIPLIERS[line]
    return LINE_ATTACKS[line * 64 + (gathered >> 58 & 63)]


class Board:
    """`en_passant` is 0 unless a pawn can really take there."""

    def __init__(
        self, placement: str, turn: int, en_passant: int, quiet_plies: int, past_keys: Sequence[int]
    ) -> None:
        if not cython.compiled:
            self.squares, self.sides, self.pawns = [0] * 64, [0, 0], 0
            self.past_keys, self.undo_records, self.moves = [0] * 256, [0] * 256, [0] * 16384
        if len(placement) != 64 or turn >> 1 or en_passant >> 6 or len(past_keys) > 100:
            raise IllegalError("that is not a position; make one with Antichess().parse(fen)")
        self.turn, self.en_passant, self.quiet_plies = turn, en_passant, quiet_plies
        self._set_up(placement, past_keys)

    def _set_up(self, placement: str, past_keys: Sequence[int]) -> None:
        self.key = BLACK_TO_MOVE if self.turn else 0
        self.key ^= KEYS[self.en_passant] if self.en_passant else 0
        for square in range(64):
            if placement[square] != ".":
                self._toggle(geometry.LETTERS.index(placement[square]), square)
        if max(int(self.sides[0]).bit_count(), int(self.sides[1]).bit_count()) > MAX_PIECES:
            raise IllegalError(f"a side has at most {MAX_PIECES} pieces")
        self.ply = 0
        for key in past_keys:
            self.past_keys[self.ply] = key
            self.ply += 1
        self.root_ply = self.ply

    def placement(self) -> str:
        letters = geometry.LETTERS
        return "".join([letters[self.squares[square]] for square in range(64)])

    def legal_moves(self) -> list[int]:
        return [self.moves[index] for index in range(self.add_moves(0))]

    def perft(self, depth: int) -> int:
        return self._perft(depth, 0) if depth else 1

    def lowest(self, squares: int) -> int:
        """The first of a set of squares."""
        return SQUARE_OF_BIT[(squares & ~(squares - 1)) * DE_BRUIJN >> 58 & 63]

    def attacks(self, square: int) -> int:
        """The squares attacked by the piece on `square`, which is not a pawn."""
        kind = self.squares[square] & 7
        if kind == KNIGHT:
            return KNIGHT_LEAPS[square]
        if kind == KING:
            return KING_LEAPS[square]
        occupied = self.sides[0] | self.sides[1]
        seen = 0
        if kind != BISHOP:
            seen = _slide(square * 4, occupied) | _slide(square * 4 + 1, occupied)
        if kind != ROOK:
            seen |= _slide(square * 4 + 2, occupied) | _slide(square * 4 + 3, occupied)
        return seen

    def pawn_attacks(self, side: int) -> int:
        pawns = self.pawns & self.sides[side]
        if side:
            return (pawns & NOT_FILE_A) >> 9 | (pawns & NOT_FILE_H) >> 7
        return (pawns & NOT_FILE_A) << 7 | (pawns & NOT_FILE_H) << 9

    def pawn_steps(self, side: int) -> int:
        """The squares that a side's pawns can advance to, by one step or two."""
        pawns = self.pawns & self.sides[side]
        empty = ~(self.sides[0] | self.sides[1])
        steps = (pawns >> 8 if side else pawns << 8) & empty
        return steps | ((steps & RANK_6) >> 8 if side else (steps & RANK_3) << 8) & empty

    def add_captures(self, end: int) -> int:
        """Write the captures into `moves` from `end` on, and return the new end."""
        own = self.sides[self.turn]
        enemy = self.sides[self.turn ^ 1]
        passed = ONE << self.en_passant if self.en_passant else 0
        targets = self.pawn_attacks(self.turn) & (enemy | passed)
        while targets:
            target = self.lowest(targets)
            targets &= targets - 1
            origins = PAWN_LEAPS[(self.turn ^ 1) * 64 + target] & self.pawns & own
            while origins:
                end = self._add_pawn_move(end, self.lowest(origins), target)
                origins &= origins - 1
        origins = own & ~self.pawns
        while origins:
            origin = self.lowest(origins)
            origins &= origins - 1
            targets = self.attacks(origin) & enemy
            while targets:
                self.moves[end] = origin | self.lowest(targets) << 6
                end += 1
                targets &= targets - 1
        return end

    def add_quiet_moves(self, end: int) -> int:
        """As `add_captures`, for the moves that are legal when there is no capture."""
        back = 8 if self.turn else -8
        targets = self.pawn_steps(self.turn)
        while targets:
            target = self.lowest(targets)
            targets &= targets - 1
            origin = target + back if self.squares[target + back] else target + back + back
            end = self._add_pawn_move(end, origin, target)
        empty = ~(self.sides[0] | self.sides[1])
        origins = self.sides[self.turn] & ~self.pawns
        while origins:
            origin = self.lowest(origins)
            origins &= origins - 1
            targets = self.attacks(origin) & empty
            while targets:
                self.moves[end] = origin | self.lowest(targets) << 6
                end += 1
                targets &= targets - 1
        return end

    def add_moves(self, end: int) -> int:
        after_captures = self.add_captures(end)
        return after_captures if after_captures > end else self.add_quiet_moves(end)

    def _add_pawn_move(self, end: int, origin: int, target: int) -> int:
        if 8 <= target < 56:
            self.moves[end] = origin | target << 6
            return end + 1
        for promotion in range(KNIGHT, KING + 1):
            self.moves[end] = origin | target << 6 | promotion << 12
            end += 1
        return end

    def _toggle(self, piece: int, square: int) -> None:
        """Put a piece on an empty square, or lift it off again."""
        self.squares[square] ^= piece
        self.sides[piece >> 3] ^= ONE << square
        self.key ^= KEYS[piece * 64 + square]
        if piece & 7 == PAWN:
            self.pawns ^= ONE << square

    def make(self, move: int) -> None:
        origin = move & 63
        target = move >> 6 & 63
        piece = self.squares[origin]
        is_pawn = piece & 7 == PAWN
        taken_at = target
        if is_pawn and self.en_passant and target == self.en_passant:
            taken_at = target ^ 8
        taken = self.squares[taken_at]
        self.past_keys[self.ply] = self.key
        self.undo_records[self.ply] = (
            taken | taken_at << 4 | self.en_passant << 10 | self.quiet_plies << 16
        )
        self.ply += 1

        if taken:
            self._toggle(taken, taken_at)
        self._toggle(piece, origin)
        self._toggle(piece & 8 | move >> 12 if move >> 12 else piece, target)
        self.quiet_plies = 0 if taken or is_pawn else self.quiet_plies + 1
        self.turn ^= 1
        self.key ^= BLACK_TO_MOVE
        if self.en_passant:
            self.key ^= KEYS[self.en_passant]
            self.en_passant = 0
        if is_pawn and origin ^ target == 16 and self.pawn_attacks(self.turn) >> (target ^ 8) & 1:
            self.en_passant = target ^ 8
            self.key ^= KEYS[self.en_passant]

    def unmake(self, move: int) -> None:
        target = move >> 6 & 63
        piece = self.squares[target]
        self.ply -= 1
        record = self.undo_records[self.ply]
        self._toggle(piece, target)
        self._toggle(piece & 8 | PAWN if move >> 12 else piece, move & 63)
        if record & 15:
            self._toggle(record & 15, record >> 4 & 63)
        self.turn ^= 1
        self.en_passant = record >> 10 & 63
        self.quiet_plies = record >> 16
        self.key = self.past_keys[self.ply]

    def looks_drawn(self) -> bool:
        """Within a search one repetition will do: whoever chose it can choose it again."""
        return self._is_drawn(self.root_ply)

    def lacks_material(self) -> bool:
        """Nothing can ever be taken: each side has bishops, and perhaps pawns that are locked
        head to head, all on squares of one colour, and the other side's are on the other.
        """
        white = self.sides[0]
        black = self.sides[1]
        pieces = white & LIGHT_SQUARES | black & ~LIGHT_SQUARES
        if (pieces and pieces != white | black) or self.en_passant:
            return False
        if (self.pawns & white) << 8 != self.pawns & black:
            return False
        if not (white & ~self.pawns and black & ~self.pawns):
            return False
        pieces = (white | black) & ~self.pawns
        while pieces and self.squares[self.lowest(pieces)] & 7 == BISHOP:
            pieces &= pieces - 1
        return pieces == 0

    def _is_drawn(self, once_from: int) -> bool:
        """By material, fifty moves, two earlier sightings, or one from the ply `once_from` on."""
        seen = 0
        back = 4
        while back <= self.quiet_plies and back <= self.ply:
            if self.past_keys[self.ply - back] == self.key:
                seen += 2 if self.ply - back >= once_from else 1
            back += 2
        return seen >= 2 or self.quiet_plies >= 100 or self.lacks_material()

    def _perft(self, depth: int, start: int) -> int:
        if self._is_drawn(self.ply):
            return 0
        end = self.add_moves(start)
        if depth == 1:
            return end - start
        if depth >= 5:
            time.sleep(0)  # lets Ctrl-C and other threads in
        lines = 0
        for index in range(start, end):
            self.make(self.moves[index])
            lines += self._perft(depth - 1, end)
            self.unmake(self.moves[index])
        return lines
