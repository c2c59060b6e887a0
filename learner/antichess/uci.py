"""The engine's side of the Universal Chess Interface, for `UCI_Variant antichess`.

It plays on past a draw that the interface has not claimed.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from learner.antichess.clock import MAX_SECONDS, ClockedEngine
from learner.antichess.engine import DEFAULT_NODES, MAX_NODES, Thought, deepen, forced_move
from learner.antichess.game import Antichess
from learner.antichess.position import Position
from learner.antichess.search import Search
from learner.antichess.uci_commands import Go, read_go, read_option, read_position
from learner.antichess.uci_options import HASH, MOVE_OVERHEAD, OPTIONS, option_named
from learner.antichess.weights import Weights
from learner.errors import IllegalError
from matchbox64_common.errors import InputError

MAX_LINE_LENGTH = 100_000  # room for the longest game that the fifty-move rule allows
FASTEST_NODES_A_MILLISECOND = 20_000  # only sizes the tables for `movetime`
LONGEST_MATE = 60  # moves: the search sees no further


class UciSession:
    """Give `handle` each line. Answers go to `send`, some from the thread that searches."""

    def __init__(self, send: Callable[[str], None], name: str, weights: Weights) -> None:
        self._write, self._name, self._weights = send, name, weights
        self._writing = threading.Lock()
        self._stopping = threading.Event()
        self._searcher: threading.Thread | None = None
        self._endless = False
        self._position: Position | None = Antichess.start  # None after one that was refused
        self._engine = ClockedEngine(weights)
        self._overhead, self._megabytes = int(MOVE_OVERHEAD.default) / 1000, int(HASH.default)
        self._commands: dict[str, Callable[[Sequence[str]], None]] = {
            "uci": self._identify,
            "isready": lambda _: self._send("readyok"),
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            **dict.fromkeys(("stop", "ponderhit", "quit"), lambda _: self.stop()),
            **dict.fromkeys(("debug", "register"), lambda _: None),
        }

    def handle(self, line: str) -> bool:
        """Obey one line, and say whether to go on. Bad input is answered with `info string`."""
        if len(line) > MAX_LINE_LENGTH:
            self._position = None
            self._complain(f"a line has at most {MAX_LINE_LENGTH:,} characters")
            return True
        words = line.removeprefix("\ufeff").split()
        # The protocol has an engine pass over words that it does not know.
        for index, word in enumerate(words):
            if command := self._commands.get(word.lower()):
                try:
                    command(words[index + 1 :])
                except InputError as error:
                    self._complain(str(error))
                return word.lower() != "quit"
        if words:
            self._complain(f"unknown command {words[0][:20]!r}; try uci, position, go or quit")
        return True

    def stop(self) -> None:
        self._stopping.set()
        self.finish()

    def finish(self) -> None:
        """Wait for the move being searched for. A search with no limit is stopped."""
        if self._endless:
            self._stopping.set()
        if self._searcher:
            self._searcher.join()

    def _send(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _complain(self, problem: str) -> None:
        self._send(f"info string error: {problem.encode('ascii', 'backslashreplace').decode()}")

    def _identify(self, _: Sequence[str]) -> None:
        self._send(f"id name {self._name}")
        self._send("id author the matchbox64 project")
        for option in OPTIONS:
            self._send(str(option))
        self._send("uciok")

    def _set_option(self, words: Sequence[str]) -> None:
        name, value = read_option(words)
        option = option_named(name)
        value = option.checked(value)
        if option.unheeded and value != option.default:
            self._send(f"info string {option.name} changes nothing: {option.unheeded}")
        elif option is MOVE_OVERHEAD:
            self._overhead = int(value) / 1000
        elif option is HASH:
            self._megabytes = int(value)
            self._engine = ClockedEngine(self._weights, megabytes=self._megabytes)

    def _new_game(self, _: Sequence[str]) -> None:
        self.finish()
        self._engine, self._position = self._engine.new_game(), Antichess.start

    def _set_position(self, words: Sequence[str]) -> None:
        self._position = None
        self._position = read_position(words)

    def _go(self, words: Sequence[str]) -> None:
        self.finish()
        started = time.perf_counter()
        try:
            go = read_go(words)
            position = self._searchable(go)
        except InputError as error:  # the interface is waiting for an answer all the same
            self._complain(str(error))
            self._send("bestmove (none)")
            return
        limits = {"btime" if position.turn else "wtime", "movetime", "nodes", "depth", "mate"}
        self._endless = go.endless or limits.isdisjoint(go.limits)
        self._stopping.clear()
        self._searcher = threading.Thread(
            target=self._answer, args=(position, go, started), daemon=True
        )
        self._searcher.start()

    def _searchable(self, go: Go) -> Position:
        if self._position is None:
            raise IllegalError("the last position was refused; send another")
        moves = self._position.legal_moves()
        if not moves:
            raise IllegalError("the game is over")
        if go.among and set(go.among).isdisjoint(moves):
            raise IllegalError("none of the searchmoves is legal")
        return self._position

    def _answer(self, position: Position, go: Go, started: float) -> None:
        rounds = min(max(go.limits.get("depth", 99), 1), 99)
        for depth, thought in enumerate(islice(self._thoughts(position, go, started), rounds), 1):
            self._send(_info(depth, thought, time.perf_counter() - started))
        if "mate" in go.limits and not 0 < (thought.moves_to_end or 0) <= go.limits["mate"]:
            self._send(
                f"info string found no mate {go.limits['mate']}, which does not rule one out"
            )
        if go.endless:
            self._stopping.wait()
        self._send(f"bestmove {thought.move}")

    def _thoughts(self, position: Position, go: Go, started: float) -> Iterator[Thought]:
        limits, side = go.limits, "wb"[position.turn]
        movetime = limits.get("movetime", MAX_NODES)

        def must_stop() -> bool:
            return self._stopping.is_set() or time.perf_counter() - started >= movetime / 1000

        if f"{side}time" in limits and "nodes" not in limits and not go.endless:
            engine, moves = self._engine, limits.get("movestogo")
            engine.remaining = min(limits[f"{side}time"] / 1000, MAX_SECONDS)
            engine.increment = min(limits.get(f"{side}inc", 0) / 1000, MAX_SECONDS)
            return engine.thoughts(position, moves, must_stop, go.among, self._overhead)
        if not self._endless and "mate" not in limits and (forced := forced_move(position)):
            return iter([forced])
        nodes = MAX_NODES
        if "mate" in limits and not go.endless and "movetime" not in limits:
            nodes = min(limits["mate"], LONGEST_MATE) * DEFAULT_NODES
        nodes = min(limits.get("nodes", nodes), movetime * FASTEST_NODES_A_MILLISECOND)
        search = Search(self._weights, megabytes=self._megabytes)
        return deepen(search, position, min(nodes, MAX_NODES), must_stop, go.among)


def _info(depth: int, thought: Thought, seconds: float) -> str:
    """`depth` counts the budgets tried, since the lines are of every length."""
    score = ""
    if (moves := thought.moves_to_end) is not None:
        score = f" score mate {moves}"
    elif thought.score is not None:
        score = f" score cp {thought.score}"
    speed = round(thought.nodes / seconds) if seconds else 0
    return (
        f"info depth {depth} seldepth {thought.deepest}{score} nodes {thought.nodes} "
        f"nps {speed} time {round(seconds * 1000)} pv {thought.move}"
    )
