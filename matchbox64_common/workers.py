"""Where independent tasks run: in this process, in local processes, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from matchbox64_common.arguments import require, whole_number
from matchbox64_common.cluster import open_cluster
from matchbox64_common.errors import WorkerError
from matchbox64_common.processes import ProcessPool

MAX_JOBS = 256
_MOST_IN_FLIGHT = 2 * MAX_JOBS

Task = TypeVar("Task")
Result = TypeVar("Result")


@contextmanager
def open_executor(jobs: int = 1, scheduler: str | None = None) -> Iterator[Executor | None]:
    """`jobs` local processes, or the Dask cluster at `scheduler`. One job needs none: None."""
    jobs = whole_number(jobs, "the number of jobs", 1, MAX_JOBS)
    require(scheduler, str | None, "scheduler")
    if scheduler is None and jobs == 1:
        yield None
        return
    if scheduler is not None and jobs != 1:
        raise WorkerError("give either a number of jobs or a scheduler, not both")
    with _local_processes(jobs) if scheduler is None else open_cluster(scheduler) as executor:
        yield executor


def run_tasks(
    function: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor | None = None
) -> Iterator[tuple[int, Result]]:
    """Yield `(index, function(task))` as each task ends, which may be in any order."""
    waiting = enumerate(tasks)
    if executor is None:
        yield from ((index, function(task)) for index, task in waiting)
        return
    running: dict[Future[Result], int] = {}
    while True:
        for index, task in islice(waiting, _MOST_IN_FLIGHT - len(running)):
            running[executor.submit(function, task)] = index
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future.result()


@contextmanager
def _local_processes(jobs: int) -> Iterator[Executor]:
    try:
        with ProcessPool(jobs) as pool:
            yield pool
    except BrokenExecutor as error:
        raise WorkerError(
            "a worker process died; if memory is short use fewer jobs, and in a script "
            'start the work under `if __name__ == "__main__":`'
        ) from error
