"""Games in play as `C64Env`s, beside ALE's Breakout: random moves, resets included.

A shooter of our own stands for real games, which are not distributed here. To measure some, let
MATCHBOX64_BENCH_GAMES name a text file with a line for each: its path from there, a colon, and the
steps that lead into play.
"""

import os
import statistics
from collections.abc import Iterator
from pathlib import Path

import roms
from asm import Program, assemble_file
from benchmarks.bench_gym import FRAMESKIP, STICKY, against_ale, breakout
from benchmarks.measure import Figure
from matchbox64.gym import C64Env

WORKLOAD = Path(__file__).parent / "workloads" / "shooter.asm"
EPISODE = 250  # steps, so that a game spends little of its time on its title again
# Our observation, ALE's, the least for the median, and the least for any game.
TARGETS = (("pixels", "rgb", 2, 1.3), ("ram", "ram", 4, None))


def figures() -> Iterator[Figure]:
    program, games = shooter(), list(listed_games())
    for ours, theirs, median, least in TARGETS:
        peer = breakout(theirs).unwrapped
        yield against_ale(f"our shooter with {ours}", _env(program, "wait 10", ours), peer, least)
        ratios = []
        for path, steps in games:
            figure = against_ale(f"{path.name} with {ours}", _env(path, steps, ours), peer, least)
            ratios.append(figure.value)
            yield figure
        if ratios:
            name = f"the median of {len(ratios)} games with {ours}"
            detail = f"{min(ratios):.2f} to {max(ratios):.2f}"
            yield Figure(name, statistics.median(ratios), at_least=median, detail=detail)


def shooter() -> Program:
    return assemble_file(WORKLOAD, include_paths=[roms.path("kernal").parent])


def listed_games() -> Iterator[tuple[Path, str]]:
    if listing := os.environ.get("MATCHBOX64_BENCH_GAMES"):
        for line in filter(str.strip, Path(listing).read_text("utf-8-sig").splitlines()):
            name, _, steps = line.rpartition(":")
            yield Path(listing).parent / name.strip(), steps


def _env(program: Program | Path, steps: str, observation: str) -> C64Env:
    """The score costs a read, as a real one does, but never falls to end an episode."""
    env = C64Env(
        program,
        lambda c64: c64.peek(2) >> 8,
        start=lambda c64: c64.do(steps),
        observation=observation,
        frameskip=FRAMESKIP,
        sticky=STICKY,
        max_steps=EPISODE,
    )
    env.reset(seed=0)
    return env
