"""OpenSpiel's games as ours."""

import pickle
import random

import pytest

from learner.games.open_spiel import OpenSpielGame
from learner.games.rules import perft
from matchbox64 import (
    GameTooLargeError,
    IllegalError,
    InputError,
    UnreadableError,
    evaluate,
    loads,
    player,
    train,
)
from tests.learner.games.walk import reachable

pyspiel = pytest.importorskip("pyspiel")

NIM = "nim(is_misere=False,pile_sizes=1;2;4)"


@pytest.mark.slow
def test_transpositions_are_one_position_unless_turned_off():
    game = OpenSpielGame(pyspiel.load_game("tic_tac_toe"))
    assert len(set(reachable(game))) == 5478
    assert perft(game, game.start, 3) == 9 * 8 * 7
    assert game.parse("0 4 8") == game.parse("8, 4, 0")
    apart = OpenSpielGame("tic_tac_toe", transpositions=False)
    assert apart.parse("0 4 8") != apart.parse("8 4 0")


@pytest.mark.parametrize(
    "name", [NIM, "dots_and_boxes(num_rows=1,num_cols=2)", "hex(board_size=2)"]
)
@pytest.mark.parametrize("searcher", ["alphabeta", "memoised"])
def test_our_searchers_agree_with_open_spiels(name, searcher):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game, theirs = OpenSpielGame(name), pyspiel.load_game(name)
    values = player(searcher, game).move_values(game.start)
    for move, value in values.items():
        state = theirs.new_initial_state().child(move)
        wanted, _ = alpha_beta_search(theirs, state, maximizing_player_id=0)
        assert (value > 0) - (value < 0) == wanted


def test_whoever_begins_is_the_first_player_though_open_spiel_numbers_white_1():
    game = OpenSpielGame("chess")
    position, turns = game.start, []
    for move in "f3", "e5", "g4", "Qh4#":
        turns.append(game.turn(position))
        position = game.play(position, game.parse_move(position, move))
    assert (turns, game.turn(position), game.outcome(position)) == ([0, 1, 0, 1], 0, -1)


def test_a_brain_learns_one_and_is_stored():
    game = OpenSpielGame(NIM)
    brain = train(game, learner="afterstate", opponent="self").brain
    assert evaluate(game, brain).unbeatable
    again = loads(brain.dumps(), OpenSpielGame(NIM))
    assert game.format_move(game.start, again.best_move(game.start)) == "pile:3, take:1;"


@pytest.mark.parametrize("name", ["connect_four", "mancala", "othello", "breakthrough"])
def test_a_large_game_plays_to_its_end_and_pickles(name):
    game, choose = OpenSpielGame(name), random.Random(0).choice
    position, state = game.start, pyspiel.load_game(name).new_initial_state()
    while game.outcome(position) is None:
        assert game.turn(position) == state.current_player()
        move = choose(game.moves(position))
        assert game.parse_move(position, game.format_move(position, move)) == move
        position = game.play(position, move)
        state.apply_action(move)
    assert game.outcome(position) == state.returns()[0]
    assert pickle.loads(pickle.dumps((game, position))) == (game, game.parse(game.format(position)))


@pytest.mark.slow
def test_the_commands_take_one_from_a_file(cli, tmp_path):
    source = f"from learner.games.open_spiel import OpenSpielGame\ngame = OpenSpielGame({NIM!r})"
    (tmp_path / "spiel.py").write_text(source)
    finished = cli("match", "spiel.py:game", "perfect", "mcts", "--games", 2)
    assert (finished.code, finished.err) == (0, "")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("backgammon", "has chance;"),
        ("phantom_ttt", "has hidden information"),
        ("kuhn_poker", "has chance and has hidden information"),
        ("matrix_rps", "has simultaneous moves"),
        ("chinese_checkers(players=3)", "is for 3 players"),
        ("noughts", "has no game 'noughts'"),
        ("nim(piles=3)", "Unknown parameter 'piles'"),
        (3, "give an OpenSpiel game or its name"),
    ],
)
def test_unfit_games_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        OpenSpielGame(name)


def test_bad_positions_are_refused():
    game = OpenSpielGame("tic_tac_toe")
    with pytest.raises(IllegalError, match="4 is not a legal move after 4"):
        game.parse("4 4")
    with pytest.raises(UnreadableError):
        game.parse("x..")


@pytest.mark.slow
def test_a_game_too_large_to_learn_is_refused():
    with pytest.raises(GameTooLargeError, match="too large to learn"):
        train(OpenSpielGame("connect_four"))
