from itertools import combinations_with_replacement

import numpy as np
import pytest

from learner.errors import IllegalError, UnreadableError
from learner.games import Nim
from learner.games.nim import MAX_MATCHES, MAX_PILES, NimPosition
from learner.named_players import player


@pytest.mark.slow
def test_the_known_counts_of_the_default_game():
    game = Nim()
    assert game == Nim(piles=(6,) * 9, take=3, misere=False)
    positions = [NimPosition(piles) for piles in combinations_with_replacement(range(7), 9)]
    assert len(set(map(game.canonical, positions))) == 5005
    different_moves = (
        {game.canonical(game.play(position, move)) for move in game.moves(position)}
        for position in positions
    )
    assert sum(map(len, different_moves)) == 45_045
    searcher = player("memoised", game)
    lost = [each for each in positions[1:] if max(searcher.move_values(each).values()) < 0]
    assert 1 + len(lost) == 1260  # with the empty table


def test_piles_keep_their_order():
    game = Nim([1, 5, 3], take=2)
    assert game.moves(game.start) == [(0, 1), (1, 1), (1, 2), (2, 1), (2, 2)]
    assert game.play(game.start, (1, 2)) == NimPosition((1, 3, 3), 1)


@pytest.mark.parametrize(("misere", "outcome"), [(False, 1), (True, -1)])
def test_who_wins_with_the_last_match(misere, outcome):
    game = Nim((9,), take=None, misere=misere)
    assert game.outcome(game.play(game.start, (0, 9))) == outcome


@pytest.mark.parametrize("text", ["6,6,5", "6 6 5", " 6, 6,\t5,\r\n", "(6, 6, 5)", "6,6,5 FIRST"])
def test_piles_as_people_write_them(text):
    assert Nim((6, 6, 6)).parse(text) == NimPosition((6, 6, 5), 0)


def test_piles_left_out_are_empty():
    assert Nim().parse("6,6,5 second") == NimPosition((6, 6, 5, 0, 0, 0, 0, 0, 0), 1)


@pytest.mark.parametrize("text", ["2 3", "2,3", "2:3", "3 from 2", "Take 3 from pile 2"])
def test_moves_as_people_write_them(text):
    assert Nim().parse_move(Nim().start, text) == (1, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("0 1", "no such pile"), ("2 1", "empty"), ("1 4", "1 to 3"), ("3 2", "only 1")],
)
def test_an_illegal_move_says_why(text, reason):
    game = Nim((6, 0, 1))
    with pytest.raises(IllegalError, match=reason):
        game.parse_move(game.start, text)


@pytest.mark.parametrize(
    "rules",
    [
        {"piles": ()},
        {"piles": 6},
        {"piles": (0, 0)},
        {"piles": (3, -1)},
        {"piles": (2.5,)},
        {"piles": "345"},
        {"piles": (MAX_MATCHES + 1,)},
        {"piles": (1,) * (MAX_PILES + 1)},
        {"take": 0},
        {"take": True},
        {"misere": "no"},
    ],
    ids=lambda rules: str(rules)[:24],
)
def test_nonsense_rules_are_refused(rules):
    with pytest.raises(IllegalError):
        Nim(**rules)


def test_numpy_integers_become_plain_ones():
    game = Nim(np.array([3, 4]), np.int64(2))
    assert {type(number) for number in (*game.piles, game.take)} == {int}


def test_the_largest_game_can_be_written_read_and_drawn():
    game = Nim((MAX_MATCHES,) * MAX_PILES, take=None)
    assert game.parse(game.format(game.start)) == game.start
    assert max(map(len, game.diagram(game.start).splitlines())) <= 80
    with pytest.raises(IllegalError, match="pile 2 must hold 0 to 1,000"):
        game.parse("1,1001")
    with pytest.raises(UnreadableError):
        game.parse("1,2.5")
