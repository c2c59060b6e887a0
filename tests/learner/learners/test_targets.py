"""What the learners promise, over 100 seeds.

The learners' own judge decides for every seed. Brute force on the real rules confirms the first
few by default, and all of them in the slow tests.
"""

from fractions import Fraction
from statistics import mean

import pytest

from learner import Nim, Noughts
from learner.learner import Learner
from learner.learners import PRESETS, Settings
from tests.learner.learners.brute_force import (
    can_be_beaten,
    chance_of_beating_random,
    nim_mistakes,
    nim_positions_met,
)

NOUGHTS = Noughts()
depth = pytest.mark.parametrize("confirmed", [2, pytest.param(100, marks=pytest.mark.slow)])
both_nims = pytest.mark.parametrize("game", [Nim(), Nim(misere=True)], ids=["normal", "misere"])


def trained(game, settings, games, until=None):
    learners = [Learner(game, settings, seed=seed) for seed in range(100)]
    for learner in learners:
        learner.play(games, until)
    return learners


@depth
@pytest.mark.parametrize(
    ("name", "opponent", "games"),
    [
        ("afterstate", "self", 250),
        ("menace", "adversary", 1_000),
        ("joy", "adversary", 1_000),
        ("joy", "random", 30_000),
    ],
)
def test_unbeatable_on_both_sides(name, opponent, games, confirmed):
    learners = trained(NOUGHTS, Settings(name, opponent), games, "unbeatable")
    assert all(learner.unbeatable() for learner in learners)
    for learner in learners[:confirmed]:
        assert not can_be_beaten(NOUGHTS, learner, 0)
        assert not can_be_beaten(NOUGHTS, learner, 1)


@depth
def test_a_settled_afterstate_wins_the_most_that_never_losing_allows(confirmed):
    learners = trained(NOUGHTS, Settings("afterstate", "self"), 250, "settled")
    for side, ceiling in enumerate([Fraction(191, 192), Fraction(866, 945)]):
        for learner in learners:
            assert learner.settled
            assert learner.odds(side) == pytest.approx((ceiling, 1 - ceiling, 0), abs=1e-12)
        for learner in learners[:confirmed]:
            assert chance_of_beating_random(NOUGHTS, learner, side) == ceiling


def test_the_classic_menace_seldom_loses_to_random_after_20_000_games_a_side():
    learners = trained(NOUGHTS, Settings(**PRESETS["classic"]), 40_000)
    assert mean(learner.odds(0)[2] for learner in learners) < 0.02
    assert mean(learner.odds(1)[2] for learner in learners) < 0.07


def test_michies_menace_often_dies_against_perfect_play_and_ours_never():
    def deaths(settings):
        return sum(
            not menace.move_odds(NOUGHTS.start) for menace in trained(NOUGHTS, settings, 1_000)
        )

    assert 50 <= deaths(Settings(opponent="perfect", **PRESETS["michie"])) <= 80
    assert deaths(Settings(opponent="perfect", side="first")) == 0


@pytest.mark.parametrize("misere", [False, True])
def test_menace_learns_a_small_nim(misere):
    game = Nim((3, 4, 5), misere=misere)
    menace = Learner(game, Settings(side="first"))
    assert can_be_beaten(game, menace, 0)
    menace.play(200_000, until="unbeatable")
    assert not can_be_beaten(game, menace, 0)


@depth
@both_nims
@pytest.mark.slow
def test_self_play_wins_nim_against_every_opponent(game, confirmed):
    learners = trained(game, Settings("afterstate", "self"), 5_000, "settled")
    assert all(learner.odds(0, "perfect")[0] == pytest.approx(1) for learner in learners)
    assert all(learner.unbeatable(0) for learner in learners)
    for learner in learners[:confirmed]:
        assert not nim_mistakes(game, learner, nim_positions_met(game, learner))


@both_nims
@pytest.mark.parametrize("seeds", [1, pytest.param(100, marks=pytest.mark.slow)])
def test_random_starts_get_every_nim_position_right(game, seeds):
    checked = set()
    for seed in range(seeds):
        learner = Learner(game, Settings("afterstate", "self", random_starts=True), seed=seed)
        learner.play(5_000, until="settled")
        assert learner.settled
        if learner.table not in checked:  # the moves follow from the table alone
            checked.add(learner.table)
            assert len(learner.graph.positions) + 1 == 5_005  # with the finished one
            assert not nim_mistakes(game, learner, learner.graph.positions)
