"""The `playtest` command beside a plain `run` of as many frames, each with its start-up.

MATCHBOX64_BENCH_GAMES adds real games to our shooter, as it does for `games`.
"""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.bench_games import listed_games, shooter
from benchmarks.measure import Figure, cost_of, paired, seconds_by_round
from emulator.playtest.run import MINUTES

FRAMES = MINUTES * 60 * 50
ROUNDS = 3


def figures() -> Iterator[Figure]:
    ours = {"shooter.prg": shooter().to_prg()}
    yield _against_run("shooter.prg", ours, "wait 1")
    for path, steps in listed_games():
        yield _against_run(path.name, {path.name: path.read_bytes()}, steps)

    short, long = (
        cost_of(f"playtest shooter.prg --minutes {minutes}", ours).peak_kilobytes
        for minutes in (MINUTES, 10 * MINUTES)
    )
    detail = f"{short // 1024} MB, then {long // 1024} MB"
    yield Figure("peak memory at ten times the minutes", long / short, at_most=2, detail=detail)

    yield _two_jobs(10 * MINUTES, ours, at_least=1.6)
    yield _two_jobs(MINUTES, ours, at_least=None)  # in which starting the workers is a large part


def _against_run(name: str, files: dict[str, bytes], steps: str) -> Figure:
    """The frames that a playtest spends on shortening its scripts count against it."""
    files = files | {"steps.txt": steps.encode()}
    commands = f"playtest {name}", f"run {name} --script steps.txt --frames {FRAMES}"
    jobs = (partial(cost_of, command, files) for command in commands)
    played, plain = seconds_by_round(*jobs, rounds=ROUNDS)
    detail = f"{min(played):.1f} s against {min(plain):.1f} s"
    return paired(f"frames a second on {name}, against run", played, plain, 0.7, detail)


def _two_jobs(minutes: int, files: dict[str, bytes], at_least: float | None) -> Figure:
    rounds = [[_by_the_clock(minutes, jobs, files) for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = zip(*rounds, strict=True)
    name = f"two jobs against one for {minutes} minutes, by the clock"
    return paired(name, two, one, at_least, f"{min(one):.1f} s with one")


def _by_the_clock(minutes: int, jobs: int, files: dict[str, bytes]) -> float:
    started = time.perf_counter()
    cost_of(f"playtest shooter.prg --minutes {minutes} --jobs {jobs}", files)
    return time.perf_counter() - started
