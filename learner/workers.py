"""Where independent tasks run: in this process, in local processes, or on a Dask cluster."""

import importlib
import io
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

from learner.own import mistakes_named
from matchbox64_common.arguments import require
from matchbox64_common.errors import InputError

__all__ = ["WorkerError", "open_executor"]

MAX_JOBS = 256
CONNECT_SECONDS = 5
_MOST_IN_FLIGHT = 2 * MAX_JOBS

Task = TypeVar("Task")
Result = TypeVar("Result")


class WorkerError(InputError):
    """The workers that were asked for cannot do the work."""


@contextmanager
def open_executor(jobs: int = 1, scheduler: str | None = None) -> Iterator[Executor | None]:
    """`jobs` local processes, or the Dask cluster at `scheduler`. One job needs none: None."""
    require(jobs, int, "jobs")
    require(scheduler, str | None, "scheduler")
    if not 1 <= jobs <= MAX_JOBS:
        raise WorkerError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if scheduler is None and jobs == 1:
        yield None
        return
    if scheduler is not None and jobs != 1:
        raise WorkerError("give either a number of jobs or a scheduler, not both")
    with _local_processes(int(jobs)) if scheduler is None else _cluster(scheduler) as executor:
        yield executor


def run_tasks(
    function: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor | None = None
) -> Iterator[tuple[int, Result]]:
    """Yield `(index, function(task))` as each task ends, which may be in any order."""
    waiting = enumerate(tasks)
    if executor is None:
        yield from ((index, function(task)) for index, task in waiting)
        return
    if isinstance(executor, _Pool):
        packed(function, executor)  # or it is refused
    running: dict[Future[Result], int] = {}
    while True:
        for index, task in islice(waiting, _MOST_IN_FLIGHT - len(running)):
            if isinstance(executor, _Pool):
                packed(task, executor)
            running[executor.submit(_run_task, function, task)] = index
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


def _run_task(function: Callable[[Task], Result], task: Task) -> Result:
    with mistakes_named():  # here, since a traceback does not leave its process
        return function(task)


def packed(work: object, executor: Executor) -> bytes:
    """Pickled, unless it holds something that the executor's workers could not unpack."""
    parcel = io.BytesIO()
    try:
        (_PoolPickler if isinstance(executor, _Pool) else pickle.Pickler)(parcel).dump(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise WorkerError(
            f"the game or a player cannot be sent to a worker ({error}); "
            "define it at the top level of a module, or use one job"
        ) from error
    return parcel.getvalue()


class _PoolPickler(pickle.Pickler):
    """A new process finds a class or function by importing it, and a notebook has no file."""

    def reducer_override(self, thing: object) -> Any:
        in_main = isinstance(thing, type | FunctionType) and thing.__module__ == "__main__"
        if in_main and not Path(getattr(sys.modules["__main__"], "__file__", None) or "").is_file():
            raise WorkerError(
                f"{getattr(thing, '__name__', thing)} is defined in a notebook or at a prompt, "
                "where other processes cannot find it; move it to a .py file and import it, "
                "or use one job"
            )
        return NotImplemented


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Result], /, *args: Any, **kw: Any) -> Future[Result]:
        """A worker started here inherits the mask, so Ctrl-C cannot hit it while it imports."""
        if not hasattr(signal, "pthread_sigmask"):  # Windows
            return super().submit(function, *args, **kw)
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(function, *args, **kw)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def _local_processes(jobs: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")  # forking is unsafe once there are threads
    lifeline, held_end = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, _start_worker, (lifeline,))
    try:
        yield pool
        pool.shutdown()
    except BrokenProcessPool as error:
        raise WorkerError(
            "a worker process died; if memory is short use fewer jobs, and in a script "
            'start the work under `if __name__ == "__main__":`'
        ) from error
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and stop as soon as the parent lets go or is killed."""

    def stop_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=stop_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    if not address.strip():
        raise WorkerError("the scheduler's address is empty; write it like tcp://HOST:8786")
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise WorkerError("a scheduler needs Dask: pip install 'matchbox64[cluster]'") from None
    try:
        client = distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise WorkerError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler` "
            "and give its address, like tcp://HOST:8786"
        ) from error
    with _unlogged("distributed.client"), client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise WorkerError(
                f"the scheduler has no workers; start one with `dask worker {address}`"
            ) from None
        executor = _SameVersion(client.get_executor(pure=False))
        try:
            if problem := next(filter(None, client.run(executor.problem).values()), None):
                raise WorkerError(problem)
            yield executor
        except (
            CancelledError,
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
        ) as error:
            raise WorkerError(
                f"the cluster at {address} stopped before the work was done; see its logs"
            ) from error


class _SameVersion(Executor):
    """Another version may train differently. A worker can join late, so every task checks."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        ours = importlib.import_module("matchbox64").__version__

        def problem() -> str | None:  # a local function is sent whole, and needs nothing of ours
            try:
                theirs = importlib.import_module("matchbox64").__version__
            except ImportError:
                return "a worker of the cluster lacks matchbox64; install it on every one"
            if theirs == ours:
                return None
            return (
                f"a worker of the cluster has matchbox64 {theirs}, and this is {ours}; "
                "install the same version on every machine"
            )

        self.problem = problem

    def submit(self, function: Callable[..., Result], /, *args: Any, **kw: Any) -> Future[Result]:
        find_problem = self.problem

        def checked(*given: Any) -> Result:
            if problem := find_problem():
                raise WorkerError(problem)
            return function(*given, **kw)

        return self._executor.submit(checked, *args)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._executor.shutdown(wait)


@contextmanager
def _unlogged(name: str) -> Iterator[None]:
    """Dask logs a traceback for a lost scheduler, which we report ourselves."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
