import pytest

from learner.catalogue import named_game
from learner.errors import GameTooLargeError
from learner.games import Noughts
from learner.search.tree import top_of_tree

game = Noughts()


def test_alike_positions_are_merged():
    root = top_of_tree(game, game.start)
    assert [child.moves for child in root.children] == [[0, 2, 6, 8], [1, 3, 5, 7], [4]]
    assert [len(child.children) for child in root.children] == [5, 5, 2]


def test_a_finished_game_has_no_branches():
    root = top_of_tree(game, game.parse("XX./OO./XO."), depth=9)
    assert [len(child.children) for child in root.children] == [0, 2, 2]


def test_a_wide_tree_is_cut_to_one_move_unless_more_were_asked_for():
    antichess = named_game("antichess")
    assert len(top_of_tree(antichess, antichess.start).leaves()) == 20
    with pytest.raises(GameTooLargeError, match="less depth"):
        top_of_tree(antichess, antichess.start, depth=2)
