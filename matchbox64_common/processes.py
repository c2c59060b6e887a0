"""The one way of starting worker processes, and of sending them work."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from matchbox64_common.errors import WorkerError

Result = TypeVar("Result")


class ProcessPool(Executor):
    """loky's processes, which leave Ctrl-C to their parent and do not outlive it.

    A `with` block that ends in an exception does not wait for their work.
    """

    def __init__(self, size: int) -> None:
        from loky import ProcessPoolExecutor  # only now, since most commands need no workers

        # Unlike loky's own context, this imports the user's script, and so finds its classes.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(size, context=context, initializer=_start_worker)

    def submit(self, function: Callable[..., Result], /, *args: Any, **kw: Any) -> Future[Result]:
        """A worker started here inherits the mask, so Ctrl-C cannot hit it while it imports."""
        parcel = pack(partial(function, *args, **kw))
        if sys.platform != "win32":
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            future: Future[Result] = self._pool.submit(_call, parcel)
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """`cancel_futures` also ends the work that has begun."""
        self._pool.shutdown(wait, kill_workers=cancel_futures)

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self.shutdown(cancel_futures=error_type is not None)


def pack(work: object) -> bytes:
    try:
        return pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise WorkerError(
            f"the game or a player cannot be sent to a worker ({error}); "
            "define it at the top level of a module, or use one job"
        ) from error


def unpack(parcel: bytes) -> Any:
    try:
        return pickle.loads(parcel)
    except (AttributeError, ImportError) as error:
        raise WorkerError(
            f"a worker cannot find the game or a player ({error}); if it is defined in a notebook "
            "or at a prompt, move it to the top level of a .py file and import it, or use one job"
        ) from error


def _call(parcel: bytes) -> Any:
    return unpack(parcel)()


def _start_worker() -> None:
    from loky import process_executor

    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize  # a worker's growing memos are no leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
