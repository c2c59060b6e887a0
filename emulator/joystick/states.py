"""The states that the proof tries."""

import random
from collections.abc import Iterator
from itertools import combinations, product
from math import comb

from emulator.input.switches import Switches

# Up or down or neither, left or right or neither, and fire or not.
STICK_POSITIONS = tuple(map(sum, product((0, 1, 2), (0, 4, 8), (0, 16))))
MANY_KEYS = range(3, 9)

# Changes that can fool a reader which takes its readings one after another.
_AWKWARD_CHANGES = (
    (Switches.named("A"), Switches.named("A", joy1="up")),
    (Switches.named("S"), Switches.named("S", joy2="down")),
    (Switches.named(joy1="right"), Switches.named("2", joy1="right")),
    (Switches.named(joy1="down"), Switches.named("W")),
    (Switches.named(joy2="up"), Switches.named("Q")),
    (Switches.named(joy1="left"), Switches.named(joy2="left")),
    (Switches.named("W", "A"), Switches.named("W", "A", "R")),
    (Switches(), Switches.named(joy1="fire")),
    (Switches(), Switches.named("SPACE")),
)


def every_state(ports: int, most_keys: int) -> Iterator[Switches]:
    """Each choice of up to so many keys, with each position of the sticks in use."""
    sticks = list(product(_positions(ports & 1), _positions(ports & 2)))
    for count in range(most_keys + 1):
        for codes in combinations(range(64), count):
            keys = sum(1 << code for code in codes)
            for joy1, joy2 in sticks:
                yield Switches(keys, joy1, joy2)


def count_states(ports: int, most_keys: int) -> int:
    choices_of_keys = sum(comb(64, count) for count in range(most_keys + 1))
    return choices_of_keys * len(_positions(ports & 1)) * len(_positions(ports & 2))


def random_state(generator: random.Random, ports: int, key_counts: range) -> Switches:
    """A stick rests half the time, since with both held little is left to be sure of."""
    codes = generator.sample(range(64), generator.choice(key_counts))
    joy1, joy2 = (
        generator.choice(_positions(ports & port)) * generator.randrange(2) for port in (1, 2)
    )
    return Switches(sum(1 << code for code in codes), joy1, joy2)


def changes(generator: random.Random, ports: int) -> Iterator[tuple[Switches, Switches]]:
    """States before and after, without end: the awkward ones, then random ones.

    Of those, every other one is a single switch, and the rest change anything at once.
    """
    for before, after in _AWKWARD_CHANGES:
        if not (before.ports | after.ports) & ~ports:
            yield from ((before, after), (after, before))
    while True:
        before, other = (random_state(generator, ports, range(4)) for _ in range(2))
        yield before, other
        yield before, _one_switch_changed(generator, before, ports)


def _one_switch_changed(generator: random.Random, state: Switches, ports: int) -> Switches:
    part = generator.choice([0, *(port for port in (1, 2) if ports & port)])
    bits = list(state)
    bits[part] ^= 1 << generator.randrange(5 if part else 64)
    return Switches(*bits)


def _positions(in_use: int) -> tuple[int, ...]:
    return STICK_POSITIONS if in_use else (0,)
