# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# cython: annotation_typing=False
"""Proof numbers (Allis, 1994) for the long runs of sacrifices that end most games.

A run of twelve sacrifices costs the alpha-beta search a split of its budget at each one. This tree
grows wherever the defender has the fewest choices, so it proves such a run in far fewer nodes.
Within about 30,000 it proves that e4, d4 and d3 each lose as a first move, where alpha-beta proves
none in five million.
"""

from learner.antichess.board import Board
from learner.antichess.memory import zeroed

# A node is the index in `tree` of five numbers. The first two are how many more positions must be
# won, at the least, to prove that the side to move there wins, or that it loses.
TO_WIN = 0
TO_LOSE = 1
MOVE = 2  # the one that led here
CHILDREN = 3  # the first, or 0 in a leaf
COUNT = 4
NODE_SIZE = 5

NEVER = 1 << 29
MAX_PLY = 120
MOST_MOVES = 512


class Prover:
    """Holds a tree of about `nodes` nodes, of which 0 is the root. When full it grows no more."""

    def __init__(self, nodes: int) -> None:
        self.capacity = (nodes + MOST_MOVES) * NODE_SIZE
        self.tree = zeroed((self.capacity + MOST_MOVES * NODE_SIZE) * 4).cast("i")

    def begin(self, board: Board) -> None:
        self.board = board
        self.size = NODE_SIZE
        self.tree[TO_WIN] = self.tree[TO_LOSE] = 1
        self._expand(0, 0)

    def grow(self, node: int, nodes: int) -> int:
        """Add about that many nodes under the root or a child of it, and say how many it was."""
        before = self.size
        self.size_limit = min(self.size + nodes * NODE_SIZE, self.capacity)
        if node:
            self.board.make(self.move(node))
        self._grow(node, NEVER, NEVER, 1 if node else 0)
        if node:
            self.board.unmake(self.move(node))
        return (self.size - before) // NODE_SIZE

    def child(self, node: int, index: int) -> int:
        return self.tree[node + CHILDREN] + index * NODE_SIZE

    def reply_count(self, node: int) -> int:
        return self.tree[node + COUNT]

    def move(self, node: int) -> int:
        return self.tree[node + MOVE]

    def to_win(self, node: int) -> int:
        return self.tree[node + TO_WIN]

    def verdict(self, node: int) -> int:
        """0 if unproved; else 1 more than the plies to the end, negated if the mover loses."""
        wins = self.tree[node + TO_WIN] == 0
        if not wins and self.tree[node + TO_LOSE]:
            return 0
        plies = 0
        for index in range(self.tree[node + COUNT]):
            reply = self.child(node, index)
            if not wins:
                plies = max(plies, self.verdict(reply))
            elif self.tree[reply + TO_LOSE] == 0:
                plies = min(plies or NEVER, -self.verdict(reply))
        return plies + 1 if wins else -plies - 1

    def _grow(self, node: int, most_to_win: int, most_to_lose: int, ply: int) -> None:
        """Grow under `node` until one of its numbers reaches the bound given for it."""
        if not self.tree[node + CHILDREN]:
            if self.tree[node + TO_LOSE] == NEVER or self.size >= self.size_limit:
                return
            self._expand(node, ply)
        while True:
            easiest = 0
            to_win = NEVER
            runner_up = NEVER
            to_lose = 0
            for index in range(self.tree[node + COUNT]):
                reply = self.child(node, index)
                to_lose = min(to_lose + self.tree[reply + TO_WIN], NEVER)
                if self.tree[reply + TO_LOSE] < to_win:
                    easiest, runner_up, to_win = reply, to_win, self.tree[reply + TO_LOSE]
                else:
                    runner_up = min(runner_up, self.tree[reply + TO_LOSE])
            self.tree[node + TO_WIN], self.tree[node + TO_LOSE] = to_win, to_lose
            if to_win >= most_to_win or to_lose >= most_to_lose or self.size >= self.size_limit:
                return
            self.board.make(self.move(easiest))
            self._grow(
                easiest,
                most_to_lose - to_lose + self.tree[easiest + TO_WIN],
                min(most_to_win, runner_up + (runner_up >> 2) + 1),
                ply + 1,
            )
            self.board.unmake(self.move(easiest))

    def _expand(self, node: int, ply: int) -> None:
        count = self.board.add_moves(0)
        self.tree[node + CHILDREN], self.tree[node + COUNT] = self.size, count
        for index in range(count):
            move = self.board.moves[index]
            self.tree[self.size + MOVE] = move
            self.board.make(move)
            self._estimate(self.size, ply + 1)
            self.board.unmake(move)
            self.size += NODE_SIZE

    def _estimate(self, node: int, ply: int) -> None:
        """A new leaf needs one good move to win, and all of its moves refuted to lose."""
        count = self.board.add_moves(MOST_MOVES) - MOST_MOVES
        self.tree[node + CHILDREN] = self.tree[node + COUNT] = 0
        if count == 0:
            self.tree[node + TO_WIN], self.tree[node + TO_LOSE] = 0, NEVER
        elif self.board.looks_drawn() or ply == MAX_PLY:
            self.tree[node + TO_WIN] = self.tree[node + TO_LOSE] = NEVER
        else:
            self.tree[node + TO_WIN], self.tree[node + TO_LOSE] = 1, count
