import pytest

from learner.analysis import analyse
from learner.catalogue import named_game
from learner.errors import IllegalError
from learner.games import Nim, Noughts
from learner.named_players import player
from learner.search import Memoised

game = Noughts()
position = game.parse("X.O/X../..O")


def labels(analysis):
    return [each.label for each in analysis.moves]


@pytest.mark.parametrize("name", ["perfect", "minimax", "alphabeta", "memoised"])
def test_exact_players_give_verdicts(name):
    analysis = analyse(game, position, player(name, game))
    assert [each.move for each in analysis.moves] == [1, 4, 5, 6, 7]
    assert labels(analysis) == ["loss", "loss", "win", "win", "loss"]


def test_the_counts_are_those_of_this_analysis():
    searcher = player("memoised", game)
    first, second = (analyse(game, game.start, searcher) for _ in range(2))
    assert first.nodes > 1000
    assert (second.nodes, second.memo_hits) == (9, 9)


def test_a_guess_is_not_called_a_draw():
    assert labels(analyse(game, game.start, Memoised(game, depth=1)))[:2] == ["+3", "+2"]


def test_only_a_certain_win_reads_as_one():
    nim = Nim((4, 5, 6))
    analysis = analyse(nim, nim.start, player("averaging-1.1", nim))
    for each in analysis.moves:
        assert (each.value == 1) == (each.label in ("1", "1.0000"))


def test_a_player_without_values_shows_its_chances():
    analysis = analyse(game, position, player("random", game))
    assert (labels(analysis), analysis.nodes) == (["20%"] * 5, None)


@pytest.mark.parametrize("name", ["engine-easy", "engine-clock"])
def test_the_engine_names_a_forced_end(name):
    antichess = named_game("antichess")
    ending = antichess.parse("7r/8/8/8/8/8/8/R7 w - - 0 1")
    analysis = analyse(antichess, ending, player(name, antichess))
    wins = {each.move for each in analysis.moves if each.label == "win in 1"}
    assert wins == {"a1a8", "a1h1"}
    assert analysis.best_move in wins
    assert analysis.nodes > 0


def test_a_finished_game_is_refused():
    with pytest.raises(IllegalError, match="over"):
        analyse(game, game.parse("XXX/OO./..."))
