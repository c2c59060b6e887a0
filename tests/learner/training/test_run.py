from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.api.evaluation import evaluate
from learner.api.training import train
from learner.exact.report import accuracy
from learner.games import Hexapawn, Nim, Noughts
from learner.learners import bytes_needed
from learner.training import plan
from learner.training.curve import MAX_SCORES
from matchbox64_common.errors import InputError
from tests.learner.learners.brute_force import nim_mistakes
from tests.learner.students import Averages
from tests.learner.toy_games import Countdown

NOUGHTS = Noughts()


def pairing(training):
    return training.brain.settings.learner, training.brain.settings.opponent


def test_the_default_is_menace_against_random_where_that_fits():
    assert pairing(train(NOUGHTS, games=1)) == ("menace", "random")
    assert pairing(train(Nim((3, 4, 5)), games=1, opponent="random")) == ("menace", "random")
    needed = train(NOUGHTS, games=0).brain.bytes_needed
    assert pairing(train(NOUGHTS, games=1, budget=needed)) == ("menace", "random")
    assert pairing(train(NOUGHTS, games=1, budget=needed - 1)) == ("afterstate", "self")


@pytest.mark.parametrize("misere", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_bare_nim_learns_by_self_play_to_beat_everyone(misere):
    training = train(Nim(misere=misere))
    assert pairing(training) == ("afterstate", "self")
    assert training.tally.games <= 5000
    assert training.brain.bytes_needed <= 16384
    assert evaluate(training.brain.game, training.brain, [0]).unbeatable


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "piles", [(3, 4, 5), (1, 3, 5, 7), pytest.param((6,) * 9, marks=pytest.mark.slow)]
)
def test_bare_nim_is_right_in_every_position(piles, misere):
    game = Nim(piles, misere=misere)
    brain = train(game, curve=False).brain
    assert not nim_mistakes(game, brain, brain.positions)
    assert accuracy(game, brain) == (len(brain.positions),) * 2


def test_random_starts_are_the_default_only_where_a_side_is_lost():
    def random_starts(game, **options):
        return train(game, learner="afterstate", games=0, **options).brain.settings.random_starts

    assert random_starts(Hexapawn()) and random_starts(Countdown(7))
    assert not random_starts(NOUGHTS) and not random_starts(Hexapawn(), random_starts=False)


class Heaps:
    """Too large for a C64 with any learner."""

    start = (29, 29, 19), 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [at for at, heap in enumerate(position[0]) if heap]

    def play(self, position, move):
        return tuple(heap - (at == move) for at, heap in enumerate(position[0])), 1 - position[1]

    def outcome(self, position):
        return None if any(position[0]) else 2 * position[1] - 1


@pytest.mark.slow
def test_a_game_with_no_6502_rules_has_a_budget_only_if_it_is_given_one():
    training = train(Heaps(), learner="menace", games=1, curve=False)
    assert len(training.brain.table) > 16_384
    assert training.budget is training.bytes_needed is training.brain.bytes_needed is None
    with pytest.raises(InputError, match="at a guess, and the budget is 16,384"):
        train(Heaps(), learner="menace", budget="16K")
    assert 2_000 < train(Countdown(7), games=0, budget="8K").bytes_needed <= 8_192


@pytest.mark.slow
def test_the_curve_asks_a_users_learner_little():
    class Counted(Averages):
        asked = 0

        def best_move(self, position):
            Counted.asked += 1
            return super().best_move(position)

    def questions(games, curve):
        Counted.asked = 0
        training = train(Heaps(), learner=Counted, games=games, curve=curve)
        return Counted.asked, len(training.brain.positions)

    (with_curve, positions), (without, _) = questions(5, True), questions(5, False)
    assert with_curve - without < positions / 2 and with_curve < 2 * positions


def test_menace_is_refused_the_default_nim_with_the_bytes_it_needs():
    with pytest.raises(InputError, match="afterstate") as refusal:
        train(Nim(), learner="menace")
    assert f"{bytes_needed(Nim(), 'menace'):,}" in str(refusal.value)


@pytest.mark.parametrize("learner", ["menace", "joy", "afterstate"])
@pytest.mark.parametrize("opponent", ["random", "perfect", "self", "adversary"])
def test_two_runs_equal_one_run_of_both(learner, opponent, tmp_path):
    options = {"learner": learner, "opponent": opponent, "seed": 7}
    whole = train(NOUGHTS, games=101, curve=False, **options)
    first = train(NOUGHTS, games=33, out=tmp_path / "brain.json", **options)
    second = train(NOUGHTS, games=68, resume=tmp_path / "brain.json")
    assert second.brain.dumps() == whole.brain.dumps()
    assert first.tally + second.tally == whole.tally


def test_a_resumed_brain_remembers_its_sides_and_that_it_was_taught():
    taught = train(NOUGHTS, opponent="adversary", side="first", games=10).brain
    later = train(NOUGHTS, resume=taught, opponent="random", side="second", games=10, seed=9)
    assert (taught.sides, later.brain.sides, later.brain.taught) == ((0,), (0, 1), True)
    assert "seed 9 is not used" in later.notes[0]
    assert not train(NOUGHTS, games=10).brain.taught


@pytest.mark.parametrize("learner", ["menace", "joy"])
def test_until_unbeatable_stops_at_the_very_game(learner):
    options = {"learner": learner, "opponent": "adversary"}
    training = train(NOUGHTS, until_unbeatable=True, **options)
    assert (training.ending, training.unbeatable_after) == ("unbeatable", training.tally.games)
    assert evaluate(NOUGHTS, training.brain).unbeatable
    sooner = train(NOUGHTS, games=training.tally.games - 1, **options)
    assert not sooner.unbeatable
    assert not evaluate(NOUGHTS, sooner.brain).unbeatable


def test_afterstate_goes_on_until_it_has_settled_at_the_ceiling():
    training = train(NOUGHTS, learner="afterstate", until_unbeatable=True)
    wins = [side.best.against_random.win for side in evaluate(NOUGHTS, training.brain).sides]
    assert (training.ending, wins) == ("settled", [Fraction(191, 192), Fraction(866, 945)])
    assert training.unbeatable_after <= 250


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        (NOUGHTS, {"learner": "joy", "opponent": "self"}, "freezes at its first draw"),
        (NOUGHTS, {"learner": "joy", "opponent": "perfect"}, "never plays the weak moves"),
        (NOUGHTS, {"games": 5}, "after 5 games; allow it more"),
        (NOUGHTS, {"preset": "michie", "opponent": "perfect", "beads": [1]}, "run out of beads"),
        (Hexapawn(), {"side": "first"}, "loses this game to perfect play"),
    ],
)
def test_a_pairing_that_cannot_get_there_gives_up_with_the_reason(
    game, options, reason, monkeypatch
):
    monkeypatch.setattr(plan, "SHORT_PATIENCE", 2000)
    training = train(game, until_unbeatable=True, **options)
    assert (training.ending, training.unbeatable) == ("gave up", False)
    assert reason in training.reason


@pytest.mark.parametrize("options", [{}, {"learner": "joy"}, {"preset": "michie", "beads": [1]}])
def test_the_curve_agrees_with_exact_evaluation(options):
    training = train(NOUGHTS, games=300, **options)
    for side in evaluate(NOUGHTS, training.brain, training.brain.sides).sides:
        exact = np.array(side.drawing or side.best, dtype=float)
        assert np.array(training.curve[-1].odds[side.side]) == pytest.approx(exact)


def test_each_point_is_where_a_shorter_run_would_have_ended():
    training = train(Hexapawn(), games=700)
    for point in training.curve[::5]:
        assert train(Hexapawn(), games=point.games).curve[-1] == point


def test_the_record_of_a_long_run_stays_small():
    training = train(Hexapawn(), games=100_001)
    assert len(training.curve) == 50
    assert len(training.scores) <= MAX_SCORES
    games = [score.games for score in training.scores]
    assert games == sorted(set(games))
    assert (games[:221], games[-1]) == (list(range(221)), 100_001)


def test_progress_is_reported_and_a_run_can_be_stopped():
    seen = []
    training = train(NOUGHTS, games=10**9, progress=seen.append, stop=lambda: len(seen) == 3)
    assert training.ending == "stopped"
    assert seen[0].tally.games < seen[1].tally.games < seen[2].tally.games == training.tally.games
    assert seen[0].limit == 10**9


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"games": -1}, "from 0 to 1,000,000,000"),
        ({"games": 10**9 + 1}, "from 0 to 1,000,000,000"),
        ({"games": 2.5}, "whole number"),
        ({"seed": 2**32}, "seed"),
        ({"on": "z80"}, "'host', '6502'"),
        ({"learner": "joy", "beads": [1]}, "menace's, not joy's"),
        ({"learner": "joy", "resume": train(NOUGHTS, games=0).brain}, "menace's, not joy's"),
    ],
)
def test_nonsense_is_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        train(NOUGHTS, **options)


@pytest.mark.parametrize("text", ["20000", "20,000", "20_000", "20k", " 20 K", "2e4", "0.02M"])
def test_games_as_people_write_them(text):
    assert plan.check_games(text) == 20_000


@pytest.mark.parametrize("text", ["", "-5", "20.000", "1,5", "1.2345k", "many", "1e99", "9" * 9999])
def test_what_is_not_a_number_of_games_is_refused(text):
    with pytest.raises(InputError):
        plan.check_games(text)


@given(st.text("0123456789,._ kKmMe-+", max_size=12) | st.text(max_size=12))
def test_fuzzed_numbers_give_only_our_errors(text):
    with suppress(InputError):
        assert 0 <= plan.check_games(text) <= plan.MAX_GAMES
    with suppress(InputError):
        assert plan.parse_beads(text)
