"""Processes for work that would otherwise hold the interpreter's lock, and so the picture."""

import io
import multiprocessing
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from asm import Program
from emulator import EmulationError
from matchbox64.lab import limits
from matchbox64_common.errors import InputError

Result = TypeVar("Result")

_PROGRAMS_KEPT = 8


class JobError(Exception):
    """The job gave no result. The message goes after the job's name."""


class Workers:
    """Each is started when it is first needed, and kept."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(limits.MAX_WORKERS, "matchbox64 lab worker")
        self._lock = threading.Lock()
        self._closed = False
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []

    def start(self, job: Callable[..., Result], *arguments: object) -> Future[Result]:
        return self._threads.submit(self._follow, job, arguments)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for pipe in list(self._processes):
            self._end(pipe)

    def _follow(self, job: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        pipe = self._take()
        try:
            pipe.send_bytes(_pickled((job, arguments)))
            if not pipe.poll(limits.JOB_SECONDS):
                self._end(pipe)
                raise JobError(f"was stopped at the limit of {limits.JOB_SECONDS} seconds")
            result: Result | JobError = pipe.recv()
        except (EOFError, OSError):
            self._end(pipe)
            raise JobError("ended suddenly") from None
        self._idle.append(pipe)
        if isinstance(result, JobError):
            raise result
        return result

    def _take(self) -> Connection:
        with self._lock:
            if self._closed:
                raise JobError("was not started, for the lab is stopping")
            if self._idle:
                return self._idle.pop()
            context = multiprocessing.get_context("spawn")  # forking is unsafe with threads
            pipe, far_end = context.Pipe()
            process = context.Process(target=_work, args=(far_end,), daemon=True)
            process.start()
            far_end.close()
            self._processes[pipe] = process
            return pipe

    def _end(self, pipe: Connection) -> None:
        with self._lock:
            process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _pickled(job: object) -> bytes:
    """A snapshot's programs take longer to pickle than a frame lasts, and they never change."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file)
    pickler.dispatch_table = {Program: lambda program: (_unpacked, (_packed(program),))}
    pickler.dump(job)
    return file.getvalue()


@lru_cache(_PROGRAMS_KEPT)
def _packed(program: Program) -> bytes:
    return pickle.dumps(program)


@lru_cache(_PROGRAMS_KEPT)
def _unpacked(packed: bytes) -> Program:
    program: Program = pickle.loads(packed)
    return program


def _work(pipe: Connection) -> None:
    """Do what comes down the pipe, until the lab goes away. Ctrl-C is the lab's to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(job: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return job(*arguments)
    except (InputError, EmulationError) as error:
        return JobError(f"failed: {error}")
