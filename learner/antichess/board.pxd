cimport cython

cdef int PAWN, KNIGHT, BISHOP, ROOK, KING, MAX_PIECES
cdef unsigned long long ALL_SQUARES, NOT_FILE_A, NOT_FILE_H, RANK_3, RANK_6, ONE, DE_BRUIJN
cdef unsigned long long BLACK_TO_MOVE, LIGHT_SQUARES
cdef unsigned long long[64] KNIGHT_LEAPS, KING_LEAPS
cdef unsigned long long[128] PAWN_LEAPS
cdef unsigned long long[256] LINE_MASKS, LINE_MULTIPLIERS
cdef unsigned long long[16384] LINE_ATTACKS
cdef unsigned long long[1024] KEYS
cdef int[64] SQUARE_OF_BIT

@cython.locals(gathered=cython.ulonglong)
cdef unsigned long long _slide(int line, unsigned long long occupied) noexcept


@cython.final
cdef class Board:
    cdef int[64] squares
    cdef unsigned long long[2] sides
    cdef unsigned long long pawns
    cdef readonly int turn, en_passant, quiet_plies
    cdef readonly unsigned long long key
    cdef int ply, root_ply
    cdef unsigned long long[256] past_keys
    cdef int[256] undo_records
    cdef int[16384] moves

    @cython.locals(square=int, key=cython.ulonglong)
    cdef void _set_up(self, placement, past_keys) except *
    @cython.locals(letters=str)
    cpdef str placement(self)
    cdef int lowest(self, unsigned long long squares) noexcept
    @cython.locals(kind=int, occupied=cython.ulonglong, seen=cython.ulonglong)
    cdef unsigned long long attacks(self, int square) noexcept
    @cython.locals(pawns=cython.ulonglong)
    cdef unsigned long long pawn_attacks(self, int side) noexcept
    @cython.locals(pawns=cython.ulonglong, empty=cython.ulonglong, steps=cython.ulonglong)
    cdef unsigned long long pawn_steps(self, int side) noexcept
    @cython.locals(
        origin=int, target=int, own=cython.ulonglong, enemy=cython.ulonglong,
        passed=cython.ulonglong, targets=cython.ulonglong, origins=cython.ulonglong,
    )
    cdef int add_captures(self, int end) noexcept
    @cython.locals(
        origin=int, target=int, back=int, targets=cython.ulonglong, empty=cython.ulonglong,
        origins=cython.ulonglong,
    )
    cdef int add_quiet_moves(self, int end) noexcept
    @cython.locals(after_captures=int)
    cdef int add_moves(self, int end) noexcept
    @cython.locals(promotion=int)
    cdef int _add_pawn_move(self, int end, int origin, int target) noexcept
    cdef void _toggle(self, int piece, int square) noexcept
    @cython.locals(origin=int, target=int, piece=int, is_pawn=cython.bint, taken_at=int, taken=int)
    cpdef void make(self, int move) noexcept
    @cython.locals(target=int, piece=int, record=int)
    cdef void unmake(self, int move) noexcept
    @cython.locals(seen=int, back=int)
    cdef bint _is_drawn(self, int once_from) noexcept
    cdef bint looks_drawn(self) noexcept
    @cython.locals(white=cython.ulonglong, black=cython.ulonglong, pieces=cython.ulonglong)
    cpdef bint lacks_material(self) noexcept
    @cython.locals(end=int, lines=cython.longlong, index=int)
    cdef long long _perft(self, int depth, int start) except *
