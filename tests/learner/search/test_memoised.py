import pytest

from learner.games import Nim, Noughts
from learner.search import Memoised, memoize, static_evaluation
from matchbox64_common.errors import InputError
from tests.learner.games.walk import reachable, unfinished

game = Noughts()


def test_memoize_works_each_answer_out_once():
    calls = []

    @memoize
    def fibonacci(n):
        calls.append(n)
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    assert fibonacci(30) == 832_040
    assert sorted(calls) == list(range(31))
    assert fibonacci.hits == 28


def test_each_board_has_its_own_index():
    assert len(set(map(game.position_index, reachable(game)))) == 5478
    assert game.position_index(game.parse("XO./.../..X")) == 1 + 2 * 3 + 3**8


def test_the_static_evaluation_keeps_its_extremes_for_wins():
    for position in reachable(game):
        outcome, score = game.outcome(position), static_evaluation(game, position)
        assert -100 < score < 100 if outcome is None else score == 100 * outcome


def test_the_static_evaluation_is_zero_when_even():
    scores = [static_evaluation(game, game.parse(text)) for text in ("X../.../..O", ".../.X./...")]
    assert [static_evaluation(game, game.start), *scores] == [0, 0, 4]


def assert_memo_changes_nothing(game, positions, depth):
    remembering, forgetting = Memoised(game, depth), Memoised(game, depth, memo=False)
    for position in positions:
        assert remembering.best_move(position) == forgetting.best_move(position)
    assert remembering.memo_hits > forgetting.memo_hits == 0
    assert remembering.nodes < forgetting.nodes


@pytest.mark.slow
def test_memoising_changes_no_move_in_all_of_noughts():
    assert_memo_changes_nothing(game, unfinished(game), None)


@pytest.mark.parametrize("depth", [2, 3, None])
def test_memoising_changes_no_move_at_any_depth(depth):
    assert_memo_changes_nothing(game, unfinished(game)[100::25], depth)
    nim = Nim((2, 3, 2), misere=True)
    assert_memo_changes_nothing(nim, unfinished(nim), depth)


def test_a_shallow_search_goes_by_the_static_evaluation():
    values = Memoised(game, depth=1).move_values(game.start)
    assert list(values.values()) == [3, 2, 3, 2, 4, 2, 3, 2, 3]  # the lines through each square
    with pytest.raises(InputError, match="depth"):
        Memoised(game, depth=0)
