"""A user's player, whose moves may vary."""

import random

import pytest

from learner import Noughts, evaluate, player
from learner.analysis import analyse
from learner.exact.report import accuracy
from learner.matches import play_match
from learner.search import Memoised
from matchbox64 import VaryingPlayerError
from tests.learner.students import Leftmost

GAME = Noughts()
PERFECT = player("perfect", GAME)


class Slips:
    """Plays perfectly, but for some moves made at random."""

    def __init__(self, chance):
        self.chance, self.random = chance, random.Random(0)

    def best_move(self, position):
        if self.random.random() < self.chance:
            return self.random.choice(GAME.moves(position))
        return PERFECT.best_move(position)


class Fickle(Memoised):
    def best_move(self, position):
        return self.random.choice(GAME.moves(position))

    random = random.Random(0)


def test_a_player_that_moves_by_chance_is_asked_every_time():
    (pairing,) = play_match(GAME, {"mine": Slips(1), "perfect": PERFECT}, games=1_000).pairings
    assert not pairing.exact
    assert pairing.played[0].losses / 500 == pytest.approx(0.7775, abs=0.06)


def test_its_match_is_played_when_it_can_have_no_exact_odds():
    players = {"mine": Slips(1), "steady": Slips(0), "perfect": PERFECT}
    pairings = play_match(GAME, players).pairings
    assert [(bool(each.exact), each.total.games) for each in pairings] == [
        (False, 100),
        (False, 100),
        (True, 0),
    ]


@pytest.mark.parametrize("judge", [evaluate, accuracy])
@pytest.mark.parametrize("mine", [Slips(1), Slips(0.02), Fickle(GAME)])
def test_nothing_is_proved_of_it(judge, mine):
    with pytest.raises(VaryingPlayerError, match=r"it chose \d and then \d"):
        judge(GAME, mine)


def test_a_player_that_says_it_varies_is_believed():
    mine = Slips(0)
    assert evaluate(GAME, mine).unbeatable
    mine.deterministic = False
    with pytest.raises(VaryingPlayerError):
        evaluate(GAME, mine)


@pytest.mark.parametrize("given", [Leftmost, lambda position: GAME.moves(position)[0]])
def test_a_class_or_a_function_is_taken_wherever_a_player_is(given):
    made = Leftmost(GAME)
    assert evaluate(GAME, given) == evaluate(GAME, made)
    assert accuracy(GAME, given) == accuracy(GAME, made)
    assert analyse(GAME, GAME.start, given).best_move == 0
    (pairing,) = play_match(GAME, {"given": given, "made": made}).pairings
    assert (pairing.exact[0].win, pairing.exact[1].loss) == (1, 1)
