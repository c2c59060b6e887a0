import pickle
from fractions import Fraction

import pytest

from learner.catalogue import named_game
from learner.errors import GameTooLargeError, IllegalError
from learner.exact.lines import beating_line
from learner.exact.odds import Contest
from learner.exact.solver import solve
from learner.games import Hexapawn, Nim, Noughts
from learner.games.graph import graph_of
from learner.named_players import player, player_names
from learner.players.asking import BestMoves
from learner.search.searcher import MAX_DEPTH
from matchbox64_common.errors import InputError
from tests.learner.games.walk import reachable, unfinished
from tests.learner.toy_games import Countdown, Roundabout, SecondHelping

EXACT = ("minimax", "alphabeta", "memoised")
AVERAGING = ("averaging-1.0", "averaging-1.1")
SEARCHERS = EXACT + AVERAGING
noughts = Noughts()


def assert_exact(game, positions):
    solver = solve(game)
    minimax, alphabeta, memoised = (player(name, game) for name in EXACT)
    for position in positions:
        values = solver.move_values(position)
        assert minimax.move_values(position) == alphabeta.move_values(position) == values
        assert memoised.move_values(position) == {move: 100 * values[move] for move in values}
        move = memoised.best_move(position)
        assert minimax.best_move(position) == alphabeta.best_move(position) == move
        assert values[move] == max(values.values())


@pytest.mark.slow
def test_the_exact_searchers_agree_on_all_of_noughts():
    assert len(reachable(noughts)) == 5478
    assert_exact(noughts, unfinished(noughts))


def test_the_exact_searchers_agree_from_the_fourth_move_of_noughts():
    kinds = set(map(noughts.canonical, unfinished(noughts)))
    assert_exact(noughts, [position for position in kinds if position.count(".") <= 6])


@pytest.mark.parametrize(
    "game", [Hexapawn(), Nim((2, 3, 1), 2), Nim((3, 3), None, True), Countdown(9), SecondHelping()]
)
def test_other_games_are_searched_rightly(game):
    assert_exact(game, unfinished(game))
    for name in AVERAGING:
        searcher, solver = player(name, game), solve(game)
        for position in unfinished(game):
            assert searcher.best_move(position) in solver.optimal_moves(position)


@pytest.mark.parametrize("name", [pytest.param("minimax", marks=pytest.mark.slow), *SEARCHERS[1:]])
def test_each_is_unbeatable_on_both_sides(name):
    searcher = BestMoves(player(name, noughts))
    assert [beating_line(noughts, searcher, side) for side in (0, 1)] == [None, None]


def test_minimax_visits_the_whole_tree_and_alphabeta_a_part():
    minimax, alphabeta = player("minimax", noughts), player("alphabeta", noughts)
    centre = noughts.parse(".../.X./...")
    assert minimax.move_values(centre) == alphabeta.move_values(centre)
    assert minimax.nodes + 1 == 55_505
    assert alphabeta.nodes < minimax.nodes / 5


@pytest.mark.parametrize("name", AVERAGING)
def test_averaging_values_on_the_empty_board(name):
    corner, edge, centre = Fraction(383, 384), Fraction(763, 768), Fraction(191, 192)
    values = player(name, noughts).move_values(noughts.start)
    assert list(values.values()) == [corner, edge, corner, edge, centre, edge, corner, edge, corner]


def test_only_the_older_averaging_hurries():
    position = noughts.parse("X.O/X../..O")
    assert [player(name, noughts).best_move(position) for name in AVERAGING] == [6, 5]


def test_a_move_that_allows_a_win_in_one_is_worth_nothing():
    values = player("averaging-1.1", noughts).move_values(noughts.parse("XX./.O./..."))
    assert [move for move, value in values.items() if value] == [2]


@pytest.mark.parametrize("name", AVERAGING)
def test_averaging_wins_as_often_as_a_safe_player_can(name):
    searcher, opponent = player(name, noughts), player("random", noughts)
    wins = [Contest(noughts, searcher, opponent).odds(side).win for side in (0, 1)]
    assert wins == [Fraction(191, 192), Fraction(866, 945)]


def test_the_order_of_nims_piles_makes_no_difference():
    game = Nim((2, 3, 4))
    for name in SEARCHERS[1:]:
        searcher, reached = player(name, game), {}
        for position in unfinished(game):
            after = game.canonical(game.play(position, searcher.best_move(position)))
            assert reached.setdefault(game.canonical(position), after) == after


@pytest.mark.slow
def test_the_default_nim_needs_a_memo():
    with pytest.raises(GameTooLargeError, match=r"too large for alphabeta.*use memoised"):
        player("alphabeta", Nim())
    assert player("averaging-1.1", Nim()).best_move(Nim().start) == (0, 2)


@pytest.mark.parametrize("name", SEARCHERS)
def test_games_past_the_limits_are_refused(name):
    with pytest.raises(GameTooLargeError, match="use perfect"):
        player(name, Nim((1000,) * 100, None))
    with pytest.raises(GameTooLargeError, match=f"more than {MAX_DEPTH} moves"):
        player(name, Nim((MAX_DEPTH + 1,), take=1))
    with pytest.raises(GameTooLargeError, match="choose from engine"):
        player(name, named_game("antichess"))
    with pytest.raises(IllegalError, match="may never end"):
        player(name, Roundabout())


@pytest.mark.parametrize("name", SEARCHERS)
def test_the_longest_game_allowed_fits_the_stack(name):
    game = Nim((MAX_DEPTH,), take=1)
    assert player(name, game).best_move(game.start) == (0, 1)


def test_a_position_larger_than_the_game_is_measured_too():
    game = Nim((1, 2))
    with pytest.raises(GameTooLargeError):
        player("minimax", game).best_move(game.parse("20,20"))


@pytest.mark.parametrize("name", SEARCHERS)
def test_there_is_no_move_in_a_finished_game(name):
    with pytest.raises(IllegalError, match="over"):
        player(name, noughts).best_move(noughts.parse("XXX/OO./..."))


def test_every_named_player_can_be_sent_to_a_worker():
    game = Hexapawn()
    for name in player_names(game):
        original = player(name.upper(), game)
        move = original.best_move(game.start)
        assert pickle.loads(pickle.dumps(original)).best_move(game.start) == move


def test_an_unknown_player_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no player 'engine' for noughts.*averaging-1\.1"):
        player("engine", noughts)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "memoised", "averaging-1.0", "perfect"])
def test_a_win_in_one_is_never_passed_up(name):
    game = Noughts()
    searcher = player(name, game)
    assert searcher.best_move(game.parse(".../..X/OOX")) == 2
    for position in graph_of(game).positions:
        wins = [move for move in game.moves(position) if game.outcome(game.play(position, move))]
        assert not wins or searcher.best_move(position) in wins
