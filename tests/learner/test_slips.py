"""The slips that come naturally in Python are named, and never give a wrong answer."""

import pytest

from learner import Hexapawn, Nim, Noughts, evaluate, perft, player, train
from learner.analysis import analyse
from learner.api.loading import loads
from learner.matches import play_match
from learner.matches.interactive import InteractiveGame
from matchbox64_common.errors import InputError

NIM, MISERE = Nim((2, 3)), Nim((2, 3), misere=True)


@pytest.fixture(scope="module")
def brain():
    return train(NIM, games=5).brain


@pytest.mark.parametrize(("game", "reason"), [("nim", "has no start, turn"), (Nim, "is a class")])
def test_what_is_not_a_game(game, reason, brain):
    for call in (
        lambda: player("random", game),
        lambda: train(game),
        lambda: evaluate(game, brain),
        lambda: loads(brain.dumps(), game),
    ):
        with pytest.raises(InputError, match=reason):
            call()


@pytest.mark.parametrize(
    "call",
    [
        lambda who: evaluate(MISERE, who),
        lambda who: analyse(MISERE, MISERE.start, who),
        lambda who: play_match(MISERE, {"a": who, "b": player("random", MISERE)}),
        lambda who: InteractiveGame(MISERE, who),
    ],
)
def test_what_is_not_a_player_of_this_game(call, brain):
    with pytest.raises(InputError, match="another game"):
        call(brain)
    with pytest.raises(InputError, match="has no best_move"):
        call("minimax")


@pytest.mark.parametrize("name", ["perfect", "random", "memoised"])
@pytest.mark.parametrize(
    ("game", "position"),
    [(NIM, "2,3"), (NIM, (2, 3)), (Hexapawn(), "BBB/.../WWW"), (Noughts(), "X../.../...")],
)
def test_a_position_that_was_not_parsed(name, game, position):
    with pytest.raises(InputError, match=r"read it with game\.parse"):
        player(name, game).best_move(position)


def test_half_a_match_cannot_be_taken():
    with pytest.raises(InputError, match="not a legal move"):
        NIM.play(NIM.start, (0, 1.5))


def test_perft_may_go_deeper_than_pythons_stack():
    game = Nim((1000,), take=1)
    assert perft(game, game.start, 1000) == 1
