"""An executor on a Dask cluster."""

import importlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

import matchbox64_common
from matchbox64_common.errors import WorkerError

CONNECT_SECONDS = 5

Result = TypeVar("Result")


@contextmanager
def open_cluster(address: str) -> Iterator[Executor]:
    if not address.strip():
        raise WorkerError("the scheduler's address is empty; write it like tcp://HOST:8786")
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise WorkerError('a scheduler needs Dask: pip install "matchbox64[cluster]"') from None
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
        ours = matchbox64_common.__version__

        def problem() -> str | None:  # a local function is sent whole, and needs nothing of ours
            try:
                from matchbox64_common import __version__ as theirs
            except ImportError:
                theirs = ""
            if theirs == ours:
                return None
            found = f"has matchbox64 {theirs}, and this is" if theirs else "lacks matchbox64"
            return (
                f"a worker of the cluster {found} {ours}; install the same version on every machine"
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
