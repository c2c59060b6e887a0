"""`C64Env` beside ALE's Breakout: random play at a frame skip of 4, resets included."""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ale_py
import gymnasium
import numpy as np
from gymnasium.wrappers import AtariPreprocessing

import matchbox64.gym  # noqa: F401  # registers Rally
from benchmarks.measure import Figure, best_seconds, paired, seconds_by_round

OURS, THEIRS = "matchbox64/Rally-v0", "ALE/Breakout-v5"
FRAMESKIP, STICKY = 4, 0.25
STEPS, ROUNDS, RESTORES = 500, 7, 1_000
WORKER_STEPS, LONG_RUN = 10_000, 1_000_000


def _ours(observation: str) -> Any:
    return _ready(gymnasium.make(OURS, observation=observation, frameskip=FRAMESKIP, sticky=STICKY))


def breakout(observation: str) -> Any:
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    options = {"frameskip": FRAMESKIP, "repeat_action_probability": STICKY}
    return _ready(gymnasium.make(THEIRS, obs_type=observation, **options))  # type: ignore[arg-type]


def _ready(env: gymnasium.Env[Any, Any]) -> Any:
    env.reset(seed=0)
    return env


def play(env: Any, steps: int) -> None:
    for action in np.random.default_rng(0).integers(env.action_space.n, size=steps).tolist():
        _, _, ended, cut_short, _ = env.step(action)
        if ended or cut_short:
            env.reset()


def against_ale(name: str, ours: Any, theirs: Any, at_least: float | None) -> Figure:
    jobs = (partial(play, env, STEPS) for env in (ours, theirs))
    mine, peer = seconds_by_round(*jobs, rounds=ROUNDS)
    rates = [f"{STEPS / statistics.median(each):,.0f}" for each in (mine, peer)]
    return paired(name, mine, peer, at_least, f"{rates[0]} steps a second against {rates[1]}")


def _steps(ours: str, theirs: str, at_least: float) -> Figure:
    return against_ale(f"steps with {ours}, against ALE", _ours(ours), breakout(theirs), at_least)


def _preprocessed() -> Iterator[Figure]:
    ours, theirs = (
        _ready(AtariPreprocessing(gymnasium.make(each, frameskip=1))) for each in (OURS, THEIRS)
    )
    yield against_ale("steps through AtariPreprocessing, against ALE", ours, theirs, 1.5)
    unpooled = _ready(AtariPreprocessing(gymnasium.make(OURS, frameskip=FRAMESKIP), frame_skip=1))
    yield against_ale("the same, with our own frame skip and no pooling", unpooled, theirs, None)


def _restorer(env: Any, **options: bool) -> Callable[[], None]:
    """It goes between two states, so that there is something to change."""
    states = []
    for _ in range(2):
        play(env, 50)
        states.append(env.unwrapped.clone_state(**options))

    def restore() -> None:
        for state in states * (RESTORES // 2):
            env.unwrapped.restore_state(state)

    return restore


def _restores() -> Figure:
    mine, peer = best_seconds(
        _restorer(_ours("pixels")), _restorer(breakout("rgb"), include_rng=True)
    )
    return Figure(
        "restores a second, against ALE",
        peer / mine,
        at_least=1,
        detail=f"{1e6 * mine / RESTORES:.0f} microseconds against {1e6 * peer / RESTORES:.0f}",
    )


def _work(barrier: Any) -> None:
    env = _ours("pixels")
    barrier.wait()
    play(env, WORKER_STEPS)
    barrier.wait()


def _worker_rate(count: int) -> float:
    """Steps a second by the wall clock, so the machine must be idle."""
    barrier = multiprocessing.Barrier(count + 1, timeout=600)
    workers = [multiprocessing.Process(target=_work, args=(barrier,)) for _ in range(count)]
    for worker in workers:
        worker.start()
    barrier.wait()
    started = time.perf_counter()
    barrier.wait()
    seconds = time.perf_counter() - started
    for worker in workers:
        worker.join()
    return count * WORKER_STEPS / seconds


def _workers() -> Figure:
    one, two = np.max([[_worker_rate(1), _worker_rate(2)] for _ in range(3)], axis=0)
    return Figure(
        "two worker processes against one, with pixels",
        two / one,
        at_least=1.7,
        detail=f"{two:,.0f} steps a second against {one:,.0f}",
    )


def _resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _memory() -> Figure:
    env, stretch = _ours("pixels"), LONG_RUN // 100
    sizes = []
    for _ in range(100):
        play(env, stretch)
        sizes.append(_resident_megabytes())
    return Figure(
        f"growth in memory from step {stretch:,} to step {LONG_RUN:,}",
        max(sizes) - sizes[0],
        "MB",
        at_most=1,
        detail=f"{sizes[0]:.1f} MB, and then at most {max(sizes):.1f}",
    )


def figures() -> Iterator[Figure]:
    yield _steps("pixels", "rgb", at_least=2)
    yield _steps("grey", "grayscale", at_least=2)
    yield _steps("ram", "ram", at_least=4)
    yield from _preprocessed()
    yield _restores()
    yield _workers()
    yield _memory()
