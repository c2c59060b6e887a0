"""Runs a reader's 6502 code through every state, and holds it to the limit of the wiring."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from emulator.input.switches import BOTH_PORTS, Switches, checked_ports
from emulator.joystick import states
from emulator.joystick.poller import Poller
from emulator.joystick.readers import Reader, demux, rivals
from emulator.joystick.scoring import Batch, Failure, Score, Sweep, smallest
from matchbox64_common.arguments import plain

_BATCH_SIZE = 4096
_STATES_PER_CHANGE = 400  # a sweep of one change takes about as long; only for progress
_PORT_NAMES = {1: "port 1", 2: "port 2", BOTH_PORTS: "both ports"}


@dataclass(frozen=True)
class Extent:
    most_keys: int  # every state with up to so many
    samples: int  # with more keys, in each mode
    changes: int  # in each mode


FULL = Extent(most_keys=2, samples=10_000, changes=60)
QUICK = Extent(most_keys=1, samples=500, changes=4)


@dataclass(frozen=True)
class Proof:
    """`suites` are the reader's own scores, by title. The rivals ran the first of them too."""

    ports: int
    seed: int
    rivals: tuple[Score, ...]
    suites: dict[str, Score]
    sweep: Sweep

    @property
    def score(self) -> Score:
        return next(iter(self.suites.values()))

    @property
    def failure(self) -> Failure | None:
        """The steady state with the fewest switches that fails, or else such a change."""
        return smallest(*(score.failure for score in self.suites.values())) or self.sweep.failure

    @property
    def passed(self) -> bool:
        return self.failure is None

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "ports": self.ports,
            "seed": self.seed,
            "states": self.score.states,
            "readers": [score.as_json() for score in (*self.rivals, self.score)],
            "suites": [{"title": title, **each.as_json()} for title, each in self.suites.items()],
            "change_during_a_poll": self.sweep.as_json(),
            "smallest_failure": self.failure and self.failure.as_json(),
        }


def prove(
    reader: Reader | None = None,
    *,
    ports: int = BOTH_PORTS,
    quick: bool = False,
    seed: int = 0,
    cpu: str = "fast",
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Proof:
    """Prove a reader, by default ours. With both ports in use, each is also tried alone.

    `quick` stops at one key instead of two, and takes smaller samples. `progress` is called with
    the cases done and the cases in all.
    """
    extent = QUICK if quick else FULL
    ports, seed = checked_ports(ports), plain(seed)
    modes = (BOTH_PORTS, 1, 2) if ports == BOTH_PORTS else (ports,)
    generator = random.Random(seed)
    poller = Poller(reader or demux(), cpu, self_contained=reader is None)
    rival_pollers = [Poller(rival, cpu, self_contained=True) for rival in rivals()]

    exhaustive = {mode: states.count_states(mode, extent.most_keys) for mode in modes}
    work = sum(exhaustive.values()) + len(modes) * extent.samples
    work += len(modes) * extent.changes * _STATES_PER_CHANGE
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        progress(done, work)

    suites: dict[str, Score] = {}
    rival_scores: list[Score] = []
    for mode in modes:
        pollers = [poller, *rival_pollers] if mode == ports else [poller]
        batches = _batches(states.every_state(mode, extent.most_keys), mode)
        own, *others = _scores(pollers, batches, advance)
        suites[f"0-{extent.most_keys} keys, {_PORT_NAMES[mode]}"] = own
        rival_scores += others

    samples = (
        batch
        for mode in modes
        for batch in _batches(
            (states.random_state(generator, mode, states.MANY_KEYS) for _ in range(extent.samples)),
            mode,
        )
    )
    [suites["3-8 keys, sampled"]] = _scores([poller], samples, advance)

    sweep = Sweep()
    for mode in modes:
        for before, after in islice(states.changes(generator, mode), extent.changes):
            sweep.add(poller, before, after, mode)
            advance(_STATES_PER_CHANGE)
    return Proof(ports, seed, tuple(rival_scores), suites, sweep)


def _batches(source: Iterator[Switches], ports: int) -> Iterator[Batch]:
    while chunk := list(islice(source, _BATCH_SIZE)):
        yield Batch.of(chunk, ports)


def _scores(
    pollers: Sequence[Poller], batches: Iterable[Batch], advance: Callable[[int], None]
) -> list[Score]:
    scores = [Score(poller.reader) for poller in pollers]
    for batch in batches:
        for poller, score in zip(pollers, scores, strict=True):
            score.add(poller, batch)
        advance(len(batch.states))
    return scores
