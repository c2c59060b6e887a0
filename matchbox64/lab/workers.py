"""Processes for work that would otherwise hold the interpreter's lock, and so stall every tab."""

import io
import logging
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache, partial
from multiprocessing import Pipe
from multiprocessing.reduction import ForkingPickler
from typing import Any, TypeVar

from asm import Program
from emulator import EmulationError
from matchbox64_common.errors import InputError
from matchbox64_common.processes import ProcessPool

Result = TypeVar("Result")

_PROGRAMS_KEPT = 8
_SECONDS_BETWEEN_LOOKS = 0.02


class JobError(Exception):
    """The job gave no result. The message goes after the job's name."""


class Workers:
    """Each is a pool of one, so that a job that dies or runs on takes no other with it.

    They are started when first needed, and kept.
    """

    def __init__(self, size: int, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(size, "matchbox64 lab worker")
        self._lock = threading.Lock()
        self._closed = False
        self._pools: set[ProcessPool] = set()
        self._idle: list[ProcessPool] = []

    def start(self, job: Callable[..., Result], *arguments: object) -> Future[Result]:
        return self._threads.submit(self._carry_out, partial(job, *arguments))

    def follow(
        self, job: Callable[..., Result], goes_on: Callable[[Any], bool], *arguments: object
    ) -> Result | JobError:
        """Wait for a job, whose first argument is a pipe.

        `goes_on` gets all that the job sends there. If it says no, the pipe has something to read.
        """
        pipe, far_end = Pipe()
        outcome = self.start(job, far_end, *arguments)
        outcome.add_done_callback(lambda _: far_end.close())  # or half a message would never end
        with pipe, suppress(EOFError, OSError):
            while not wait([outcome], _SECONDS_BETWEEN_LOOKS).done:
                while pipe.poll():
                    if not goes_on(pipe.recv()):
                        pipe.send("stop")
        try:
            return outcome.result()
        except JobError as error:
            return error

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for pool in list(self._pools):
            self._end(pool)
        self._threads.shutdown()

    def _carry_out(self, job: Callable[[], Result]) -> Result:
        pool, outcome = self._submit(_pickled(job))
        try:
            result: Result | JobError = outcome.result(self._seconds)
        except TimeoutError:
            self._end(pool)
            raise JobError(f"was stopped at the limit of {self._seconds} seconds") from None
        except Exception as error:
            if not (self._closed or isinstance(error, BrokenExecutor)):
                logging.getLogger(__name__).exception("A job went wrong")
            self._end(pool)
            raise JobError("ended suddenly") from error
        self._idle.append(pool)
        if isinstance(result, JobError):
            raise result
        return result

    def _submit(self, job: bytes) -> tuple[ProcessPool, Future[Any]]:
        with self._lock:
            while not self._closed:
                pool = self._idle.pop() if self._idle else ProcessPool(1)
                self._pools.add(pool)
                try:
                    return pool, pool.submit(_outcome, job)
                except BrokenExecutor:  # it died while it was idle
                    self._pools.remove(pool)
        raise JobError("was not started, for the lab is stopping")

    def _end(self, pool: ProcessPool) -> None:
        with self._lock:
            self._pools.discard(pool)
            pool.shutdown(cancel_futures=True)


def _pickled(job: object) -> bytes:
    """A snapshot's programs take longer to pickle than a frame lasts, and they never change."""
    file = io.BytesIO()
    pickler = ForkingPickler(file)  # which can also send the end of a pipe
    pickler.dispatch_table[Program] = lambda program: (_unpacked, (_packed(program),))
    pickler.dump(job)
    return file.getvalue()


_packed = lru_cache(_PROGRAMS_KEPT)(pickle.dumps)


@lru_cache(_PROGRAMS_KEPT)
def _unpacked(packed: bytes) -> Program:
    program: Program = pickle.loads(packed)
    return program


def _outcome(job: bytes) -> object:
    try:
        return pickle.loads(job)()
    except (InputError, EmulationError) as error:
        return JobError(f"failed: {error}")
