"""Each learner's rules of learning, on games small enough to follow by eye."""

from dataclasses import replace
from fractions import Fraction

import pytest

from learner import Nim, Noughts
from learner.learner import Learner
from learner.learners import PRESETS, Choice, Settings

NOUGHTS = Noughts()
X_WINS = [0, 3, 1, 4, 2]
DRAWN = [4, 0, 1, 7, 6, 2, 3, 5, 8]


def amounts(learner, board="........."):
    return [choice.amount for choice in learner.holds(board)]


def with_first_box(beads, **settings):
    """The empty board is the first position, so its box opens the table."""
    state = Learner(NOUGHTS).state
    table = bytes(beads) + state.table[len(beads) :]
    return Learner(
        NOUGHTS, Settings(**PRESETS["classic"] | settings), state=replace(state, table=table)
    )


def test_menace_merges_alike_moves_and_stocks_boxes_by_turn():
    menace = Learner(NOUGHTS, Settings(**PRESETS["classic"]))
    assert [choice.moves for choice in menace.holds(NOUGHTS.start)] == [
        (0, 2, 6, 8),
        (1, 3, 5, 7),
        (4,),
    ]
    position, stocks = NOUGHTS.start, []
    for move in DRAWN:
        stocks += set(amounts(menace, position))
        position = NOUGHTS.play(position, move)
    assert stocks == [4, 4, 3, 3, 2, 2, 1, 1, 1]


def test_menace_rewards_only_its_own_side():
    menace = Learner(NOUGHTS, Settings(beads=(9,), rewards=(5, 2, -4)))
    menace.learn_game(X_WINS, [0])
    assert (amounts(menace), set(amounts(menace, "X........"))) == ([14, 9, 9], {9})
    menace.learn_game(X_WINS, [1])
    assert (amounts(menace), amounts(menace, "X........")) == ([14, 9, 9], [5, 9, 9, 9, 9])
    menace.learn_game(DRAWN, [0, 1])
    assert amounts(menace) == [14, 9, 11]


@pytest.mark.parametrize(
    ("before", "after"), [([252, 1, 6], [255, 1, 6]), ([253, 1, 6], [130, 1, 3])]
)
def test_menace_halves_a_box_that_would_overflow(before, after):
    menace = with_first_box(before)
    menace.learn_game(X_WINS, [0])
    assert amounts(menace) == after


@pytest.mark.parametrize(("resigns", "after"), [(False, [4, 4, 4]), (True, [0, 0, 0])])
def test_an_emptied_box_is_restocked_unless_it_resigns(resigns, after):
    menace = with_first_box([1, 0, 0], resigns=resigns)
    menace.learn_game([0, 3, 1, 4, 8, 5], [0])
    assert amounts(menace) == after


def test_an_empty_box_resigns_and_loses():
    menace = with_first_box([0, 0, 0], side="first", resigns=True)
    assert (menace.draw_move(NOUGHTS.start), menace.move_odds(NOUGHTS.start)) == (None, {})
    assert menace.odds(0) == (0, 0, 1)
    record = menace.watch_game()
    assert (record.resigned, record.outcome, record.steps, record.tally.losses) == (True, -1, (), 1)


def test_menace_draws_by_its_beads_and_favours_the_lowest_of_the_fullest():
    menace = with_first_box([2, 7, 7])
    assert menace.best_move(NOUGHTS.start) == 1
    assert menace.move_odds(NOUGHTS.start) == {
        0: Fraction(1, 8),
        1: Fraction(7, 16),
        4: Fraction(7, 16),
    }
    corners = sum(menace.draw_move(NOUGHTS.start) == 0 for _ in range(2000))
    assert corners == pytest.approx(250, abs=50)


def joy_that_takes_one(game):
    joy = Learner(game, Settings("joy"))
    return Learner(game, joy.settings, state=replace(joy.state, table=bytes(len(joy.table))))


def test_joy_throws_out_its_last_move_and_when_all_are_tried_the_one_before():
    game = Nim((5,), take=2)
    joy, three = joy_that_takes_one(game), game.parse("3")
    one, two = (0, 1), (0, 2)
    joy.learn_game([one, one, one, two], [0])
    assert joy.holds(three) == (Choice((one,), 0, True), Choice((two,), 1, False))
    assert joy.best_move(game.start) == one
    joy.learn_game([one, one, two, one], [0])
    assert [choice.settled for choice in joy.holds(three)] == [True, True]
    assert joy.best_move(game.start) == two


def test_joy_learns_nothing_from_a_win_or_from_a_move_that_was_not_its_own():
    joy = joy_that_takes_one(Nim((3,), take=2))
    joy.learn_game([(0, 1), (0, 1), (0, 1)], [0])
    joy.learn_game([(0, 2), (0, 1)], [0])
    assert not any(joy.table)


def test_joy_freezes_in_self_play_at_its_first_draw():
    joy = Learner(NOUGHTS, Settings("joy", "self"))
    while not joy.play(1).draws:
        pass
    table = joy.table
    assert (joy.play(100).draws, joy.table) == (100, table)


def test_afterstate_begins_hopeful_and_revises_both_sides():
    afterstate = Learner(NOUGHTS, Settings("afterstate"))
    assert set(afterstate.table) == {127 << 1}
    afterstate.learn_game(X_WINS, [0])
    assert Choice((4,), 0, True) in afterstate.holds("XX.O.....")  # O left the top row open


def test_afterstate_takes_the_mean_of_its_best_answers_rounded_down():
    afterstate = Learner(NOUGHTS, Settings("afterstate"))
    position = "XOX.O.OX."  # after X plays 8, O's 5 draws and O's 3 lets X win
    afterstate.learn_game([8, 5, 3], [0], start=position)
    assert Choice((8,), (1 + 127) // 2, True) in afterstate.holds(position)


def test_afterstate_wins_at_once_when_it_can():
    afterstate = Learner(NOUGHTS, Settings("afterstate", "self", random_starts=True))
    afterstate.play(1000, until="settled")
    assert afterstate.best_move("X.OX....O") == 6
