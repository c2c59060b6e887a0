"""Debian's two Antichess engines as opponents, each on one thread with pondering off."""

import asyncio
import logging
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chess.engine import Limit, Protocol, UciProtocol, XBoardProtocol
from chess.variant import AntichessBoard

PATIENCE = 2.0  # seconds of silence, past its clock, after which an engine has given up
ENGINES: dict[str, tuple[type[Protocol], dict[str, int]]] = {
    "sjeng": (XBoardProtocol, {}),
    # By default it sets 30 ms a move aside for a slow link, which is most of a short clock.
    "fairy-stockfish": (UciProtocol, {"Move Overhead": 1, "Minimum Thinking Time": 0}),
}


logging.getLogger("chess.engine").setLevel(logging.ERROR)  # sjeng chatters


class OutsideEngine:
    def __init__(self, runner: asyncio.Runner, engine: Protocol) -> None:
        self._run, self._engine = runner.run, engine
        self.seconds_used = 0.0

    def reply(self, board: AntichessBoard, seconds: float) -> str | None:
        """None if it falls silent or announces a result, as sjeng does before its last capture."""
        answer = self._engine.play(board, Limit(white_clock=seconds, black_clock=seconds))
        started = time.perf_counter()
        with suppress(TimeoutError):
            if move := self._run(asyncio.wait_for(answer, seconds + PATIENCE)).move:
                self.seconds_used += time.perf_counter() - started
                return move.uci()
        return None


def installed(program: str) -> str | None:
    return shutil.which(program) or shutil.which(program, path="/usr/games")


@contextmanager
def running(program: str) -> Iterator[OutsideEngine]:
    """In a home folder of its own, because sjeng keeps what it learns there."""
    protocol, options = ENGINES[program]
    with tempfile.TemporaryDirectory() as home, asyncio.Runner() as runner:
        process, engine = runner.run(protocol.popen(installed(program) or "", env={"HOME": home}))
        try:
            for step in engine.initialize(), engine.configure(options), engine.ping():
                runner.run(step)
            yield OutsideEngine(runner, engine)
        finally:
            process.close()
            runner.run(asyncio.wait([engine.returncode]))
