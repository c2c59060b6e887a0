"""How a benchmark is timed and reported."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# A peak can only rise, and a program inherits its starter's; a fork of a small one starts afresh.
_MEASURED_COMMAND = """
import os, sys
if child := os.fork():
    _, status, usage = os.wait4(child, 0)
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
    sys.exit(status != 0)
sys.stdout = open(os.devnull, "w")
from matchbox64.cli.app import main
main(sys.argv[1:])
"""


@dataclass(frozen=True)
class Figure:
    """One measured figure. Each benchmark module yields these from `figures()`."""

    name: str
    value: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def _processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds_by_round(*jobs: Callable[[], object], rounds: int = 5) -> list[list[float]]:
    """Each job's processor time in each round, child processes included.

    The jobs take turns, so that a busy spell on the machine falls on all of them alike.
    """
    seconds: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, seconds, strict=True):
            started = _processor_seconds()
            job()
            taken.append(_processor_seconds() - started)
    return seconds


def best_seconds(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    return [min(taken) for taken in seconds_by_round(*jobs, rounds=rounds)]


def paired(
    name: str, ours: Sequence[float], theirs: Sequence[float], at_least: float | None, detail: str
) -> Figure:
    """How many times sooner ours was: the median of the rounds, with their range."""
    ratios = [peer / mine for mine, peer in zip(ours, theirs, strict=True)]
    detail = f"{min(ratios):.2f} to {max(ratios):.2f}; {detail}"
    return Figure(name, statistics.median(ratios), at_least=at_least, detail=detail)


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


class Cost(NamedTuple):
    seconds: float
    peak_kilobytes: int


def cost_of(command: str, files: Mapping[str, bytes] | None = None) -> Cost:
    """What a matchbox64 command takes, in a process of its own and a folder with those files."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (files or {}).items():
            Path(folder, name).write_bytes(content)
        words = [sys.executable, "-c", _MEASURED_COMMAND, *command.split()]
        finished = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if finished.returncode:
        raise SystemExit(f"matchbox64 {command} failed:\n{finished.stderr}")
    seconds, peak = finished.stdout.split()
    return Cost(float(seconds), int(peak))
