# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# cython: annotation_typing=False
"""Alpha-beta with a node budget in place of a depth.

A node splits its budget equally among its children, and is evaluated statically when its share is
small. A forced move hands the whole budget on, so forcing lines go deeper.
"""

from collections.abc import Callable

import cython

from learner.antichess import scores
from learner.antichess.board import Board
from learner.antichess.evaluator import Evaluator
from learner.antichess.memory import zeroed
from learner.antichess.prover import Prover
from learner.antichess.weights import Weights

WIN = scores.WIN
PROVED = scores.PROVED
MAX_PLY = 120
# A position without captures is searched only if it has this much budget.
QUIET_SHARE = 64
# The board's list of moves must keep room for one more position's: 16 queens have under 512.
LAST_START = 16384 - 512
NODES_BETWEEN_POLLS = 2048
SLOT_BYTES = 44  # with its share of the prover's tree
MOST_MEGABYTES = 88
AT_LEAST = 1 << 16
AT_MOST = 1 << 17


class Search:
    """What is learned in one search is kept for the next.

    A slot of the table is three words: a position's key, the budget that it was searched with, and
    `move | bounds | score + WIN << 18`. With `fixed_split` every node divides its budget by that
    number, however many children it has, which is a search to a fixed depth.

    The prover's work is measured out by the nodes that alpha-beta has `searched`.
    """

    def __init__(
        self,
        weights: Weights,
        fixed_split: int = 0,
        proves: bool = True,
        megabytes: int = MOST_MEGABYTES,
    ) -> None:
        if not cython.compiled:
            self.history, self.killers = [0] * 8192, [0] * 128
            self.root_order, self.proof_nodes = [0] * 512, [0] * 513
        self.evaluator = Evaluator(weights)
        self.fixed_split, self.proves = fixed_split, proves
        self.nodes = self.slots = 0
        room = (min(megabytes, MOST_MEGABYTES) << 20) // SLOT_BYTES
        self.most_slots = 1 << room.bit_length() - 1

    def begin(
        self, board: Board, moves: list[int], nodes: int, must_stop: Callable[[], bool]
    ) -> None:
        """Turn to choosing among `moves`, until `nodes` more are spent or `must_stop()`."""
        self._make_room(nodes)
        self.board, self.must_stop = board, must_stop
        self.node_limit = self.nodes + nodes
        self.next_poll = min(self.node_limit, self.nodes + NODES_BETWEEN_POLLS)
        self.stopped = False
        self.searched = self.best_move = self.deepest = 0
        self.best_score = -WIN
        self.prover.begin(board)
        self.root_count = self.proof_nodes[0] = 0
        for index in range(self.prover.reply_count(0)):
            self.proof_nodes[index + 1] = 0
            if self.prover.move(self.prover.child(0, index)) in moves:
                self.root_order[self.root_count] = index
                self.root_count += 1
        for index in range(8192):
            self.history[index] >>= 2

    def run(self, budget: int) -> None:
        """Search with this budget. If it is `stopped`, `best_move` is still the best so far."""
        self._prove(-1, self.searched)
        share = budget // (self.fixed_split or self.root_count)
        alpha = -WIN
        for place in range(self.root_count):
            score = self._root_score(self.root_order[place], share, alpha)
            if score > alpha:
                alpha = self.best_score = score
                self._prefer(place)
            alpha = self.best_score  # the last budget's, if this one was stopped at once
        if self.best_score > PROVED:
            self._keep_proof(self.prover.child(0, self.root_order[0]))
        if self.stopped and self.best_score < -PROVED:
            self._prefer_safest()

    def _make_room(self, nodes: int) -> None:
        slots = min(1 << max(nodes.bit_length() - 1, 8), self.most_slots)
        if slots > self.slots:
            self.slots = slots
            self.table = zeroed(slots * 3 * 8).cast("q")
            self.prover = Prover(slots)

    def _prefer(self, place: int) -> None:
        """Make a root move the best so far, and the first to be searched next time."""
        index = self.root_order[place]
        while place:
            self.root_order[place] = self.root_order[place - 1]
            place -= 1
        self.root_order[0] = index
        self.best_move = self.prover.move(self.prover.child(0, index))

    def _prefer_safest(self) -> None:
        """With no time left to replace a refuted move, take the one hardest to refute."""
        highest = -1
        for place in range(self.root_count):
            safety = self.prover.to_win(self.prover.child(0, self.root_order[place]))
            if safety > highest:
                highest = safety
                self._prefer(place)
        self.best_score = -WIN

    def _root_score(self, index: int, share: int, alpha: int) -> int:
        """A move that looks best must also stand up to the prover. -WIN if cut short."""
        score = self._proved_score(index)
        if score or self.stopped or alpha > PROVED:
            return score or -WIN
        move = self.prover.move(self.prover.child(0, index))
        before = self.nodes
        if alpha > -WIN:
            score = self._reply(move, share, alpha, alpha + 1, 0, 0)
        if alpha == -WIN or score > alpha:
            score = self._reply(move, share, alpha, WIN, 0, 0)
        self.searched += self.nodes - before
        if score > alpha and abs(score) < PROVED:
            self._prove(index, self.searched // 2)
        return self._proved_score(index) or (-WIN if self.stopped else score)

    def _proved_score(self, index: int) -> int:
        plies = self.prover.verdict(self.prover.child(0, index))
        return 0 if plies == 0 else plies - WIN if plies > 0 else plies + WIN

    def _prove(self, index: int, nodes: int) -> int:
        """Bring the prover's work on a root move, or on the root (-1), up to that many nodes."""
        grown = 1 if self.proves else 0
        while grown and self.proof_nodes[index + 1] < nodes and not self._poll():
            wanted = nodes - self.proof_nodes[index + 1]
            node = self.prover.child(0, index) if index >= 0 else 0
            grown = self.prover.grow(node, min(wanted, self.next_poll - self.nodes))
            self.proof_nodes[index + 1] += grown
            self.nodes += grown
        return 0

    def _keep_proof(self, node: int) -> None:
        """Copy a proof into the table, for the moves to come: they may have fewer nodes."""
        plies = self.prover.verdict(node)
        if plies == 0:
            return
        self.board.make(self.prover.move(node))
        best_move = 0
        for index in range(self.prover.reply_count(node)):
            reply = self.prover.child(node, index)
            if plies < 0 or (not best_move and self.prover.verdict(reply) == 1 - plies):
                best_move = self.prover.move(reply)
                self._keep_proof(reply)
        if plies > 0:
            self._remember(0, best_move | AT_LEAST, WIN + 1 - plies)
        else:
            self._remember(0, best_move | AT_MOST, -WIN - 1 - plies)
        self.board.unmake(self.prover.move(node))

    def _reply(self, move: int, share: int, alpha: int, beta: int, ply: int, start: int) -> int:
        """What a move scores for the side that makes it."""
        self.board.make(move)
        score = -self._search(share, -beta, -alpha, ply + 1, start)
        self.board.unmake(move)
        return score

    def _search(self, budget: int, alpha: int, beta: int, ply: int, start: int) -> int:
        """The score for the side to move. Its moves go in the board's list from `start` on."""
        if self.nodes >= self.next_poll and self._poll():
            return 0
        self.nodes += 1
        self.deepest = max(self.deepest, ply)
        end = self.board.add_captures(start)
        small = end == start and budget < QUIET_SHARE
        # A pawn that can step shows that the game goes on, without listing the moves.
        if end == start and not (small and self.board.pawn_steps(self.board.turn)):
            end = self.board.add_quiet_moves(start)
            if end == start:
                return WIN - ply
        if self.board.looks_drawn():
            return 0
        if (
            small
            or budget < (self.fixed_split or end - start)
            or ply == MAX_PLY
            or end > LAST_START
        ):
            return self.evaluator.score(self.board)
        if end - start == 1:
            budget //= self.fixed_split or 1
            return self._reply(self.board.moves[start], budget, alpha, beta, ply, start)
        return self._split(budget, alpha, beta, ply, start, end)

    def _split(self, budget: int, alpha: int, beta: int, ply: int, start: int, end: int) -> int:
        """Search each of the moves from `start` to `end` with its share of the budget."""
        score = 0
        best_move = 0
        key = self.board.key >> 1
        slot = (key & (self.slots - 1)) * 3
        if self.table[slot] == key:
            entry = self.table[slot + 2]
            best_move, score = entry & 0xFFFF, _counted_from((entry >> 18) - WIN, -ply)
            trusted = self.table[slot + 1] >= budget
            if entry & AT_LEAST and score >= beta and (trusted or score > PROVED):
                return score
            if entry & AT_MOST and score <= alpha and (trusted or score < -PROVED):
                return score

        share = budget // (self.fixed_split or end - start)
        best = -WIN
        bounds = AT_MOST
        for index in range(start, end):
            move = self._next_move(index, end, best_move, ply)
            # Later moves are expected to be worse, which the narrowest window shows soonest.
            if index > start:
                score = self._reply(move, share, alpha, alpha + 1, ply, end)
            if index == start or alpha < score < beta:
                score = self._reply(move, share, alpha, beta, ply, end)
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, best_move, bounds = score, move, AT_LEAST | AT_MOST
            if score >= beta:
                bounds = AT_LEAST
                if not self.board.squares[move >> 6 & 63]:
                    self.killers[ply] = move
                if self.history[self.board.turn << 12 | move & 4095] < WIN:
                    self.history[self.board.turn << 12 | move & 4095] += 1
                break
        self._remember(budget, best_move | bounds, _counted_from(best, ply))
        return best

    def _remember(self, budget: int, move_and_bounds: int, score: int) -> None:
        key = self.board.key >> 1
        slot = (key & (self.slots - 1)) * 3
        self.table[slot], self.table[slot + 1] = key, budget
        self.table[slot + 2] = move_and_bounds | score + WIN << 18

    def _next_move(self, index: int, end: int, remembered: int, ply: int) -> int:
        """Bring the most promising of the moves left to `index`."""
        chosen = index
        highest = -1
        for other in range(index, end):
            move = self.board.moves[other]
            if move == remembered:
                chosen = other
                break
            promise = self.history[self.board.turn << 12 | move & 4095]
            if move == self.killers[ply]:
                promise += WIN
            if promise > highest:
                chosen, highest = other, promise
        move = self.board.moves[chosen]
        self.board.moves[chosen] = self.board.moves[index]
        self.board.moves[index] = move
        return move

    def _poll(self) -> int:
        if self.stopped or self.nodes >= self.node_limit or self.must_stop():
            self.stopped, self.next_poll = True, 0
        else:
            self.next_poll = min(self.node_limit, self.nodes + NODES_BETWEEN_POLLS)
        return self.stopped


def _counted_from(score: int, plies_on: int) -> int:
    """A proved score counts plies from the root in a search, and from its position in the table."""
    return score + plies_on if score > PROVED else score - plies_on if score < -PROVED else score
