"""What every game must do. A new built-in game joins by being in the catalogue."""

import json
import pickle
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.catalogue import all_games, described_game
from learner.errors import IllegalError, UnreadableError
from learner.games import Nim
from learner.games.naming import describe_game, game_title
from learner.games.notation import MAX_TEXT
from learner.games.rules import canonical, perft, sign_of
from learner.games.written import WrittenGame
from tests.learner.games.walk import random_games

GAMES = [*all_games(), Nim((3, 0, 5), take=None, misere=True)]
NEAR_MISSES = st.text("XOxoWBwb./|,- 0123456789abcKQkq:²٣\n\ufeff", max_size=24)


@pytest.fixture(scope="module", params=GAMES, ids=game_title)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def positions(game):
    return list(random_games(game, 2 if game.name == "antichess" else 25))


def test_it_is_a_written_game_with_the_first_player_to_move(game):
    assert isinstance(game, WrittenGame)
    assert game.turn(game.start) == 0
    assert game.outcome(game.start) is None


def test_there_are_moves_exactly_until_there_is_an_outcome(game, positions):
    for position in positions:
        assert game.outcome(position) in (None, 1, 0, -1)
        assert bool(game.moves(position)) == (game.outcome(position) is None)


def test_moves_are_distinct_and_keep_their_order(game, positions):
    for position in positions:
        moves = list(game.moves(position))
        assert len(set(moves)) == len(moves)
        assert list(game.moves(pickle.loads(pickle.dumps(position)))) == moves


def test_a_move_passes_the_turn_and_leaves_its_position_alone(game, positions):
    for position in positions:
        copy = pickle.loads(pickle.dumps(position))
        for move in game.moves(position):
            assert game.turn(game.play(position, move)) == 1 - game.turn(position)
        assert (position, hash(position)) == (copy, hash(copy))


def test_a_move_that_is_not_legal_is_refused(game, positions):
    opening_moves = set(game.moves(game.start))
    for position in positions:
        for move in opening_moves - set(game.moves(position)):
            with pytest.raises(IllegalError):
                game.play(position, move)


def test_positions_read_back_as_written(game, positions):
    for position in positions:
        text = game.format(position)
        again = game.parse(f"  {text}\r\n")
        assert game.format(again) == text
        assert game.turn(again) == game.turn(position)
        assert game.diagram(again) == game.diagram(position)
        assert game.diagram(position).isascii()


def test_moves_read_back_as_written(game, positions):
    for position in positions:
        for move in game.moves(position):
            assert game.parse_move(position, f" {game.format_move(position, move)}\n") == move


def test_a_canonical_position_is_the_same_to_the_mover(game, positions):
    def prospects(position):
        outcome = game.outcome(position)
        children = (canonical(game, game.play(position, move)) for move in game.moves(position))
        return outcome and outcome * sign_of(game.turn(position)), Counter(children)

    for position in positions:
        representative = canonical(game, position)
        assert canonical(game, representative) == representative
        assert prospects(representative) == prospects(position)


def test_perft_counts_the_lines(game):
    replies = [game.moves(game.play(game.start, move)) for move in game.moves(game.start)]
    counts = [perft(game, game.start, depth) for depth in range(3)]
    assert counts == [1, len(replies), sum(map(len, replies))]


def test_it_survives_pickling_and_json(game):
    described = described_game(json.loads(json.dumps(describe_game(game))))
    for copy in (pickle.loads(pickle.dumps(game)), described):
        assert (copy, hash(copy)) == (game, hash(game))
    assert GAMES.count(game) == 1


def test_unreadable_text_has_its_own_error(game):
    for text in ("", "pardon?", "9" * (MAX_TEXT + 1)):
        with pytest.raises(UnreadableError):
            game.parse(text)
        with pytest.raises(UnreadableError):
            game.parse_move(game.start, text)


@given(text=st.text(max_size=30) | NEAR_MISSES, place=st.integers(0, 60), data=st.data())
def test_any_text_gives_something_playable_or_our_own_error(game, positions, text, place, data):
    position = data.draw(st.sampled_from(positions))
    written = game.format(position)
    for attempt in (text, written[:place] + text[:1] + written[place + 1 :]):
        with suppress(UnreadableError, IllegalError):
            parsed = game.parse(attempt)
            assert bool(game.moves(parsed)) == (game.outcome(parsed) is None)
    for attempt in (text, text[:3]):
        with suppress(UnreadableError, IllegalError):
            assert game.parse_move(position, attempt) in game.moves(position)
