from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.catalogue import GAMES, described_game, named_game
from learner.games import Nim, Noughts
from learner.games.naming import describe_game, game_title
from matchbox64_common.errors import InputError
from tests.learner.toy_games import Countdown


def test_games_by_name():
    assert named_game("TicTacToe") == Noughts()
    assert named_game("nim") == Nim()
    assert named_game("Nim", piles="3 4,5", take=0, misere=True) == Nim((3, 4, 5), None, True)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(InputError, match="noughts, nim, hexapawn, antichess"):
        named_game("go")


def test_nims_rules_are_refused_elsewhere():
    with pytest.raises(InputError, match="rules of nim"):
        named_game("noughts", take=2)


def test_titles_tell_nims_apart():
    assert game_title(Nim()) == "nim (9 piles of 6, take 1 to 3)"
    assert game_title(Nim((3, 4), None, True)) == "nim (piles 3,4, take any number, misere)"


def test_a_users_game_is_never_rebuilt_as_a_built_in_one():
    class Variant(Noughts):
        pass

    for game in (Variant(), Countdown(5)):
        with pytest.raises(InputError, match="not a built-in game"):
            described_game(describe_game(game))


ATOMS = st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.sampled_from([*GAMES])
VALUES = ATOMS | st.lists(ATOMS, max_size=3)


@given(st.fixed_dictionaries({"name": ATOMS, "piles": VALUES, "take": VALUES, "misere": ATOMS}))
def test_any_description_gives_a_game_or_our_own_error(description):
    with suppress(InputError):
        game = described_game(description)
        assert game.moves(game.start)
