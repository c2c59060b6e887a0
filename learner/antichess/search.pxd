cimport cython

from learner.antichess.board cimport Board
from learner.antichess.evaluator cimport Evaluator
from learner.antichess.prover cimport Prover

cdef int WIN, PROVED, MAX_PLY, QUIET_SHARE, LAST_START, NODES_BETWEEN_POLLS, AT_LEAST, AT_MOST

cdef int _counted_from(int score, int plies_on) noexcept


@cython.final
cdef class Search:
    cdef Board board
    cdef Evaluator evaluator
    cdef Prover prover
    cdef object must_stop
    cdef long long[::1] table
    cdef long long slots, most_slots
    cdef int[8192] history
    cdef int[128] killers
    cdef int[512] root_order
    cdef long long[513] proof_nodes
    cdef int root_count
    cdef readonly int fixed_split
    cdef bint proves
    cdef long long searched, node_limit, next_poll
    cdef readonly long long nodes
    cdef readonly bint stopped
    cdef readonly int best_move, best_score, deepest

    @cython.locals(index=int)
    cpdef begin(self, Board board, list moves, nodes, must_stop)
    @cython.locals(share=cython.longlong, alpha=int, place=int, score=int)
    cpdef run(self, long long budget)
    @cython.locals(slots=cython.longlong)
    cdef void _make_room(self, nodes) except *
    @cython.locals(index=int)
    cdef void _prefer(self, int place) noexcept
    @cython.locals(highest=int, place=int, safety=int)
    cdef void _prefer_safest(self) noexcept
    @cython.locals(score=int, move=int, before=cython.longlong)
    cdef int _root_score(self, int index, long long share, int alpha) except? -1
    @cython.locals(plies=int)
    cdef int _proved_score(self, int index) noexcept
    @cython.locals(grown=int, wanted=cython.longlong, node=int)
    cdef int _prove(self, int index, long long nodes) except -1
    @cython.locals(plies=int, best_move=int, index=int, reply=int)
    cdef void _keep_proof(self, int node) noexcept
    @cython.locals(key=cython.longlong, slot=cython.longlong)
    cdef void _remember(self, long long budget, int move_and_bounds, long long score) noexcept
    @cython.locals(score=int)
    cdef int _reply(self, int move, long long share, int alpha, int beta, int ply, int start) except? -1
    @cython.locals(end=int, small=cython.bint)
    cdef int _search(self, long long budget, int alpha, int beta, int ply, int start) except? -1
    @cython.locals(
        score=int, best_move=int, key=cython.longlong, slot=cython.longlong, entry=cython.longlong,
        trusted=cython.bint, share=cython.longlong, best=int, bounds=int, index=int, move=int,
    )
    cdef int _split(self, long long budget, int alpha, int beta, int ply, int start, int end) except? -1
    @cython.locals(chosen=int, highest=int, other=int, move=int, promise=int)
    cdef int _next_move(self, int index, int end, int remembered, int ply) noexcept
    cdef int _poll(self) except -1
