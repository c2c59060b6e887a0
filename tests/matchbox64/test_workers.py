import importlib
import multiprocessing
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack
from types import ModuleType

import pytest

from matchbox64_common import cluster
from matchbox64_common.errors import InputError, WorkerError
from matchbox64_common.processes import ProcessPool
from matchbox64_common.workers import MAX_JOBS, open_executor, run_tasks
from tests.support import needs
from tests.support.cluster import local_cluster


def in_order(function, tasks, executor):
    return [result for _, result in sorted(run_tasks(function, tasks, executor))]


def test_one_job_runs_here_and_only_as_results_are_wanted():
    done = []
    with open_executor(1) as executor:
        assert next(run_tasks(done.append, "abc", executor)) == (0, None)
    assert done == ["a"]


def test_processes_give_results_in_order_and_pass_on_errors():
    with open_executor(2) as executor:
        assert in_order(abs, range(0, -1200, -1), executor) == list(range(1200))
        with pytest.raises(ValueError, match="seven"):
            in_order(int, ["1", "seven"], executor)


def test_an_interruption_does_not_wait_for_the_workers():
    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), open_executor(2) as executor:
        for _ in run_tasks(time.sleep, [0, 300, 300, 300], executor):
            endless = executor.submit(time.sleep, 300)
            raise KeyboardInterrupt
    assert endless.exception() is not None
    assert set(multiprocessing.active_children()) <= before


@needs.unix
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting():
    before = set(multiprocessing.active_children())
    with open_executor(2) as executor:
        answer = executor.submit(abs, -7)
        for worker in set(multiprocessing.active_children()) - before:
            os.kill(worker.pid, signal.SIGINT)
        assert answer.result() == 7


def test_a_dead_worker_is_an_error_of_ours():
    with pytest.raises(WorkerError, match="died"), open_executor(2) as executor:
        in_order(os._exit, [1], executor)


MEMOS = []


def grow(megabytes):
    MEMOS.append(b"x" * (megabytes << 20))
    time.sleep(1.1)  # loky looks at a worker's size once a second
    return len(MEMOS)


@pytest.mark.slow
def test_a_worker_that_grows_keeps_its_memos():
    with ProcessPool(1) as pool:
        assert list(pool.map(grow, [0, 350, 0])) == [1, 2, 3]


@pytest.mark.parametrize(
    ("jobs", "scheduler"), [(0, None), (MAX_JOBS + 1, None), (2, "tcp://127.0.0.1:1"), (1, " ")]
)
def test_nonsense_is_refused(jobs, scheduler, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)  # nothing may connect
    with pytest.raises(InputError, match=r"jobs|empty"), open_executor(jobs, scheduler):
        pass


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match=r"\[cluster\]"), open_executor(1, "tcp://127.0.0.1:1"):
        pass


@pytest.mark.slow
def test_a_missing_scheduler_or_an_empty_cluster_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(WorkerError, match="no Dask scheduler"), open_executor(1, address):
            pass
    with (
        local_cluster(workers=0) as address,
        pytest.raises(WorkerError, match="no workers"),
        open_executor(1, address),
    ):
        pass


@pytest.mark.slow
def test_a_cluster_that_goes_away_is_an_error_of_ours():
    with ExitStack() as running:
        address = running.enter_context(local_cluster(workers=1))
        with pytest.raises(WorkerError, match="stopped"), open_executor(1, address) as executor:
            for _ in run_tasks(time.sleep, [0] + [0.5] * 100, executor):
                running.close()


@pytest.mark.parametrize(
    "work",
    [
        "sweep(Mine(), {'games': [5]}, executor=pool)",
        "play_match(Mine(), {name: player('random', Mine()) for name in 'ab'}, executor=pool)",
    ],
    ids=["sweep", "match"],
)
@pytest.mark.slow
def test_a_game_defined_in_a_notebook_is_refused_by_name(work, monkeypatch):
    notebook = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    cell = "from matchbox64 import *\nclass Mine(Hexapawn): pass\n"
    with pytest.raises(WorkerError, match=r"Mine.*defined in a notebook.*\.py file"):
        exec(f"{cell}with open_executor(2) as pool: {work}", vars(notebook))


@pytest.mark.slow
def test_a_worker_with_another_version_is_refused_at_the_start_or_later():
    def grow_old(_):
        importlib.import_module("matchbox64_common").__version__ = "0.0.1"

    with local_cluster(workers=1) as address:
        with open_executor(1, address) as executor:
            assert list(executor.map(grow_old, [0])) == [None]
            with pytest.raises(WorkerError, match=r"has matchbox64 0\.0\.1, and this is"):
                list(run_tasks(abs, [1], executor))
        with pytest.raises(WorkerError, match="same version"), open_executor(1, address):
            pass
