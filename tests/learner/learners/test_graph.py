from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner import Antichess, Nim, Noughts
from learner.errors import GameTooLargeError
from learner.games.graph import MAX_EXTRA_TURNS, graph_of
from learner.games.rules import MAX_GAME_LENGTH
from learner.learner import Learner
from learner.learners import Settings, bytes_needed, check_budget, fits
from learner.learners.budget import size_of
from matchbox64_common.errors import InputError
from tests.learner.toy_games import Countdown, Roundabout


def test_menace_has_the_known_boxes_and_counters():
    graph = graph_of(Noughts())
    assert Counter(graph.turn.tolist()) == {0: 338, 1: 289}
    michies = [number for number, depth in enumerate(graph.depths) if depth in (0, 2, 4, 6)]
    assert Counter(graph.depths[number] for number in michies) == {0: 1, 2: 12, 4: 108, 6: 183}
    assert sum(len(graph.choices(number)) for number in michies) == 1087
    assert len(Learner(Noughts()).table) == 2096


def test_the_default_nim_is_counted_without_listing_it():
    assert size_of(Nim())._replace(moves=None) == (5004, None, 45045, 27, 54)


@given(
    st.lists(st.integers(0, 5), min_size=1, max_size=4).filter(any),
    st.sampled_from([1, 2, 3, None]),
)
def test_counting_a_nim_agrees_with_listing_it(piles, take):
    game = Nim(piles, take)
    graph = graph_of(game)
    counts = len(graph.positions), graph.move_count.sum(), len(graph.child)
    assert size_of(game) == (*counts, graph.move_count.max(), graph.longest_game)


def test_menace_is_refused_the_default_nim_and_told_what_would_fit():
    with pytest.raises(
        InputError, match=r"menace needs 5\d,\d{3} bytes.*afterstate would fit"
    ) as refusal:
        Learner(Nim(), Settings("menace"))
    assert f"{bytes_needed(Nim(), 'menace'):,} bytes" in str(refusal.value)
    assert fits(Nim(), "afterstate")


def test_the_budget_is_to_the_byte():
    needed = bytes_needed(Noughts(), "afterstate")
    assert check_budget(Noughts(), "afterstate", needed) == needed
    with pytest.raises(InputError, match="tiny would fit"):
        Learner(Noughts(), Settings("afterstate"), budget=needed - 1)
    with pytest.raises(InputError, match="no learner would fit"):
        Learner(Noughts(), budget=1_000)


def test_the_largest_nim_is_refused_in_one_short_line():
    with pytest.raises(InputError, match=r"needs over 10\^\d+ bytes") as refusal:
        Learner(Nim((1000,) * 100, None), Settings("afterstate"))
    assert len(str(refusal.value)) < 200


class Endless(Countdown):
    def play(self, position, move):
        return 2 * position[0] + move, 1 - position[1]


class Solitaire(Countdown):
    def play(self, position, move):
        return position[0] - move, 0


class Wide(Countdown):
    def moves(self, position):
        return range(1, position[0] + 1)


@pytest.mark.parametrize(
    ("game", "limit"),
    [
        (Antichess(), "65,535 positions"),
        (Endless(2), "65,535 positions"),
        (Wide(256), "255 moves in a position"),
        (Countdown(MAX_GAME_LENGTH + 1), "more than 2,000 moves"),
        (Solitaire(MAX_EXTRA_TURNS + 2), "200 extra turns"),
    ],
)
def test_a_game_past_a_limit_is_refused_by_it(game, limit):
    with pytest.raises(GameTooLargeError, match=limit):
        Learner(game)


def test_the_longest_run_of_extra_turns_is_followed_quickly():
    game = Solitaire(MAX_EXTRA_TURNS + 1)
    learner = Learner(game, Settings("afterstate", "self"))
    assert learner.holds(game.start)[0].amount == 0  # this game calls every ending a loss


def changed(**members):
    return type("Changed", (Countdown,), members)(4)


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (Roundabout(), "come round again"),
        (Countdown(0), "over before its first move"),
        (changed(moves=lambda self, position: []), "neither a move nor an outcome"),
        (changed(turn=lambda self, position: -1), "a turn must be 0 or 1"),
        (changed(outcome=lambda self, position: None if position[0] else "X"), "outcome 'X'"),
        (changed(play=lambda self, position, move: [position[0] - move, 0]), "hashable"),
    ],
)
def test_faulty_rules_are_named(game, fault):
    with pytest.raises(InputError, match=fault):
        Learner(game)


def test_a_wrong_symmetry_is_found_out():
    game = changed(canonical=lambda self, position: (min(position[0], 3), position[1]))
    with pytest.raises(InputError, match="canonical"):
        Learner(game).holds(game.start)


def test_positions_need_no_order():
    @dataclass(frozen=True)
    class Left:
        count: int
        side: int

        def __getitem__(self, index):
            return (self.count, self.side)[index]

    game = changed(play=lambda self, position, move: Left(position[0] - move, 1 - position[1]))
    learner = Learner(game, Settings("afterstate", "self"))
    learner.play(100, until="settled")
    assert learner.best_move(game.start) == 1
