"""Marking a reader's answers against the truth and against the limit of the wiring."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emulator.input.switches import PACKED_SIZE, Switches
from emulator.joystick.oracle import matrix_wiring
from emulator.joystick.poller import Answers, Packed, Poller
from emulator.joystick.readers import Reader

_KEYS, _JOY1, _JOY2, _STICKS = slice(0, 8), slice(8, 9), slice(9, 10), slice(8, 10)


@dataclass(frozen=True)
class Batch:
    """Some states, with what is closed in each and what the oracle says cannot be told."""

    states: Sequence[Switches]
    ports: int
    closed: Packed
    limit: Packed

    @classmethod
    def of(cls, states: Sequence[Switches], ports: int) -> "Batch":
        unsure = matrix_wiring(ports).unsure
        closed = [keys | joy1 << 64 | joy2 << 72 for keys, joy1, joy2 in states]
        return cls(states, ports, _packed(closed), _packed([unsure(each) for each in closed]))


@dataclass(frozen=True)
class Failure:
    """A poll that broke the contract. If `became` is given, the input changed at `cycle`."""

    ports: int
    held: Switches
    closed: Switches
    unsure: Switches
    reason: str
    became: Switches | None = None
    cycle: int | None = None

    @property
    def size(self) -> int:
        return self.held.size + (self.became.size if self.became else 0)

    def as_json(self) -> dict[str, Any]:
        return {
            name: value.as_json() if isinstance(value, Switches) else value
            for name, value in vars(self).items()
        }


@dataclass
class Errors:
    """The number of states with each kind of error."""

    wrong_sticks: int = 0  # either of them
    wrong_joy1: int = 0
    wrong_joy2: int = 0
    phantom_keys: int = 0
    lost_keys: int = 0

    def add(self, wrong: Packed, closed: Packed) -> None:
        self.wrong_sticks += _states_with(wrong[:, _STICKS])
        self.wrong_joy1 += _states_with(wrong[:, _JOY1])
        self.wrong_joy2 += _states_with(wrong[:, _JOY2])
        self.phantom_keys += _states_with((wrong & ~closed)[:, _KEYS])
        self.lost_keys += _states_with((wrong & closed)[:, _KEYS])


@dataclass
class Score:
    """One reader over steady states. `raw` ignores its masks, and `masked` obeys them."""

    reader: Reader
    states: int = 0
    raw: Errors = field(default_factory=Errors)
    masked: Errors = field(default_factory=Errors)
    unsure: int = 0  # states with any switch marked unsure
    off_limit: int = 0  # states whose masks are not exactly the limit
    failed: int = 0  # states that break the contract in any way
    cycles: int = 0  # the most that a poll took
    failure: Failure | None = None  # the one with the fewest switches closed

    def add(self, poller: Poller, batch: Batch) -> None:
        answers = poller.steady(batch.states, batch.ports)
        wrong = (answers.closed ^ batch.closed) & poller.judged(batch.ports)
        off_limit = (answers.unsure ^ batch.limit) & poller.masked
        self.states += len(batch.states)
        self.raw.add(wrong, batch.closed)
        self.masked.add(wrong & ~answers.unsure, batch.closed)
        self.unsure += _states_with(answers.unsure)
        self.off_limit += _states_with(off_limit)
        self.cycles = max(self.cycles, *answers.cycles)

        faults = {
            **_untruths(wrong, answers),
            "it is sure of {}, which the wiring cannot tell": off_limit & batch.limit,
            "it is unsure of {}, which the wiring can tell": off_limit & ~batch.limit,
        }
        failing = _failing(faults)
        self.failed += len(failing)
        if len(failing):
            sizes = np.unpackbits(batch.closed[failing], axis=1).sum(axis=1)
            index = failing[sizes.argmin()]
            found = Failure(batch.ports, batch.states[index], *_verdict(answers, faults, index))
            self.failure = smallest(self.failure, found)

    def as_json(self) -> dict[str, Any]:
        return {
            "reader": self.reader.name,
            "results": list(self.reader.results),
            "states": self.states,
            **asdict(self.raw),
            "after_masking": asdict(self.masked),
            "unsure": self.unsure,
            "masks_off_limit": self.off_limit,
            "failed": self.failed,
            "cycles": self.cycles,
            "bytes": self.reader.size,
        }


@dataclass
class Sweep:
    """One reader over changes of input, each made at every cycle of a poll."""

    changes: int = 0
    polls: int = 0
    off_limit: int = 0  # polls whose masks are the limit of neither state; the contract allows it
    failed: int = 0
    cycles: int = 0
    failure: Failure | None = None

    def add(self, poller: Poller, before: Switches, after: Switches, ports: int) -> None:
        answers, both = poller.changing(before, after, ports), Batch.of([before, after], ports)
        self.changes += 1
        self.polls += len(answers.cycles)
        self.cycles = max(self.cycles, *answers.cycles)
        off_before, off_after = (((answers.unsure ^ each) & poller.masked) for each in both.limit)
        self.off_limit += int((off_before.any(axis=1) & off_after.any(axis=1)).sum())

        wrong = (answers.closed ^ both.closed[0]) & (answers.closed ^ both.closed[1])
        faults = _untruths(wrong & poller.judged(ports), answers)
        failing = _failing(faults)
        self.failed += len(failing)
        if len(failing):
            cycle = int(failing[0])
            found = Failure(ports, before, *_verdict(answers, faults, cycle), after, cycle)
            self.failure = smallest(self.failure, found)

    def as_json(self) -> dict[str, int]:
        return {
            "changes": self.changes,
            "polls": self.polls,
            "masks_off_limit": self.off_limit,
            "failed": self.failed,
            "cycles": self.cycles,
        }


def smallest(*failures: Failure | None) -> Failure | None:
    return min(filter(None, failures), key=lambda failure: failure.size, default=None)


def _untruths(wrong: Packed, answers: Answers) -> dict[str, Packed]:
    """No mask excuses a key press that never happened."""
    unexcused = wrong & ~answers.unsure
    unexcused[:, _KEYS] |= (wrong & answers.closed)[:, _KEYS]
    return {
        "it invents {}": unexcused & answers.closed,
        "it misses {}": unexcused & ~answers.closed,
    }


def _failing(faults: dict[str, Packed]) -> NDArray[np.intp]:
    return np.flatnonzero(np.bitwise_or.reduce(list(faults.values())).any(axis=1))


def _verdict(
    answers: Answers, faults: dict[str, Packed], index: int
) -> tuple[Switches, Switches, str]:
    def switches(rows: Packed) -> Switches:
        return Switches.unpack(rows[index].tobytes())

    reasons = [text.format(switches(rows)) for text, rows in faults.items() if rows[index].any()]
    return switches(answers.closed), switches(answers.unsure), "; ".join(reasons)


def _states_with(switches: Packed) -> int:
    return int(switches.any(axis=1).sum())


def _packed(sets: list[int]) -> Packed:
    data = b"".join([each.to_bytes(PACKED_SIZE, "little") for each in sets])
    return np.frombuffer(data, np.uint8).reshape(-1, PACKED_SIZE)
