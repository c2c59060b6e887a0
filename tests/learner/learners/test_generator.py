import hashlib
from collections import Counter
from itertools import product

import numpy as np
import pytest

from learner.learners.core import Generator
from matchbox64 import Learner, Noughts


def step(state):
    generator = Generator(state)
    generator.below(1)
    return generator.state


def test_the_period_is_every_state_but_zero():
    """A step is linear over GF(2), so its period is the order of its matrix."""
    matrix = np.array([[step(1 << row) >> bit & 1 for bit in range(32)] for row in range(32)])
    assert step(0x12345678 ^ 0x9ABCDEF0) == step(0x12345678) ^ step(0x9ABCDEF0)

    def comes_round_after(steps):
        power, square = np.eye(32, dtype=int), matrix
        for bit in range(32):
            power = power @ square % 2 if steps >> bit & 1 else power
            square = square @ square % 2
        return (power == np.eye(32)).all()

    period = 2**32 - 1
    assert comes_round_after(period)
    assert not any(comes_round_after(period // prime) for prime in (3, 5, 17, 257, 65537))


def is_even(counts, outcomes):
    """Chi-squared, within four standard deviations."""
    expected = counts.total() / len(outcomes)
    spread = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    freedom = len(outcomes) - 1
    return set(counts) <= set(outcomes) and abs(spread - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("limit", [2, 3, 7, 9, 129, 256, 257, 1275])
def test_draws_are_even(limit):
    generator = Generator(1)
    assert is_even(Counter(generator.below(limit) for _ in range(50_000)), range(limit))


def test_runs_of_draws_are_even():
    generator, limits = Generator(1), (9, 8, 7, 4, 2)
    runs = Counter(tuple(map(generator.below, limits)) for _ in range(100_000))
    assert is_even(runs, list(product(*map(range, limits))))


def draw_as_specified(state, limit):
    """The header comments of roms/learners/generator.asm and generator_step.asm, in Python."""
    mask = (1 << (limit - 1).bit_length()) - 1
    while True:
        state ^= state << 8 & 0xFFFFFFFF
        state ^= state >> 9
        state ^= state << 23 & 0xFFFFFFFF
        drawn = ((state >> 16) + (state & 0xFFFF)) & mask
        if drawn < limit:
            return state, drawn


def test_a_seed_gives_the_first_bead_that_the_6502_sources_specify():
    first_state = int.from_bytes(hashlib.sha256(b"7").digest()[:4], "little")
    state, bead = draw_as_specified(first_state, 3 * 64)  # 64 each: a corner, an edge, the centre
    fresh = Learner(Noughts(), seed=7)
    assert fresh.draw_move(fresh.game.start) == (0, 1, 4)[bead // 64]
    assert fresh.state.generator == state
