"""What the two learners share: the bat, and the entry points for training."""

import pytest

from tests.roms.rally.cabinet import LEARNERS, counter, loaded, returned, state, state_after

BLANK = {"menace": bytes([10]) * 173 * 25, "boxes": bytes([128]) * 3 * 1024}

each_learner = pytest.mark.parametrize("learner", LEARNERS)


def test_a_bat_hits_what_it_overlaps_and_its_ends_give_the_sharpest_angles():
    c64, rebounds = loaded(), []
    c64.poke("player_x", 60)
    for x in range(170):
        c64.poke("ball_x", x)
        met = c64.call("bat_meets_ball", x=1)
        assert met.carry == set(range(x, x + 6)).isdisjoint(range(60, 92))
        if not met.carry:
            c64.call("rebound", a=met.a)
            rebounds.append((1 + c64.peek("ball_slope")) * (-1 if c64.peek("ball_heading") else 1))
    assert rebounds == sorted(rebounds)
    assert set(rebounds) == {-4, -3, -2, -1, 1, 2, 3, 4}


@each_learner
def test_training_resumes_exactly_from_the_state_and_a_test_leaves_no_trace(learner):
    c64 = loaded(9, learner)
    c64.poke_bytes("state", state_after(300, learner))
    returned(c64, "test_serves", 50)
    assert returned(c64, "train_serves", 0) == 0
    assert state(c64) == state_after(300, learner)
    before = counter(c64, "returns")
    assert before + returned(c64, "train_serves", 256) == counter(c64, "returns")
    assert state(c64) == state_after(556, learner)
    assert counter(c64, "serves") == 556


@each_learner
def test_forgetting_leaves_only_the_generator(learner):
    c64 = loaded(learner=learner)
    c64.poke_bytes("state", bytes([7]) * len(state(c64)))
    c64.call("forget")
    assert state(c64) == bytes([7] * 4 + [0] * 12) + BLANK[learner]
    assert state(c64)[4:] == state_after(0, learner)[4:]


@each_learner
def test_the_count_of_serves_carries(learner):
    c64 = loaded(learner=learner)
    c64.poke_bytes("serves", (2**24 - 1).to_bytes(4, "little"))
    returned(c64, "train_serves", 2)
    assert counter(c64, "serves") == 2**24 + 1
