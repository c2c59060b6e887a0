import pytest

from learner.errors import IllegalError
from learner.games import Hexapawn
from learner.named_players import player
from tests.learner.games.walk import reachable, unfinished

game = Hexapawn()


def test_the_second_player_wins():
    assert set(player("minimax", game).move_values(game.start).values()) == {-1}


def test_the_known_counts():
    assert len(reachable(game)) == 135
    blacks = {game.canonical(position) for position in unfinished(game) if position.turn == 1}
    assert len(blacks) == 19


def test_pawns_step_forward_and_capture_diagonally():
    position = game.parse("bbb/.w./w.w b")
    moves = [game.format_move(position, move) for move in game.moves(position)]
    assert moves == ["a3-a2", "a3xb2", "c3xb2", "c3-c2"]


def test_reaching_the_far_rank_wins():
    position = game.parse(".BB/BW./W.W w")
    assert game.outcome(position) is None
    assert game.outcome(game.play(position, game.parse_move(position, "b2xc3"))) == 1


def test_the_side_with_no_move_loses():
    position = game.start
    for text in ("a1a2", "B3 B2", "c1-c2"):
        position = game.play(position, game.parse_move(position, text))
    assert game.outcome(position) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("BBB/W../WWW", "White has more than three"),
        ("BBB/.../WWW b", "only with White to move"),
        ("W../.../..B", "both sides"),
        ("B../.../WWW", "no moves lead to it"),
    ],
)
def test_an_impossible_board_says_why(text, reason):
    with pytest.raises(IllegalError, match=reason):
        game.parse(text)


def test_an_illegal_move_lists_the_legal_ones():
    with pytest.raises(IllegalError, match="a1-a2, b1-b2, c1-c2"):
        game.parse_move(game.start, "a1xb2")
