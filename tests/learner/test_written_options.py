"""The Python functions take what the commands take, and what numpy gives."""

from random import Random

import numpy as np
import pytest

from learner import Hexapawn, Noughts, evaluate, player, train
from learner.matches import play_match
from learner.players.adapters import as_player
from learner.sweeps import sweep
from matchbox64_common.errors import InputError

GAME = Noughts()
PLAIN = {"side": "first", "games": 200, "beads": (8, 4), "rewards": (2, 0, -1), "seed": 5}


@pytest.mark.parametrize(
    "options",
    [
        {"side": "X", "games": "0.2k", "beads": "8,4", "rewards": "2 0 -1", "seed": "5"},
        {"learner": "MENACE", "opponent": " Random", "on": "Host", "budget": "16K"},
        {"on": "6502", "ram": "16K"},
        {"on": "6502", "ram": np.int32(16_384), "budget": np.int16(16_384)},
        {"games": np.uint8(200), "beads": np.array([8, 4]), "seed": np.int64(5)},
        {"rewards": [np.int8(2), np.int8(0), np.int8(-1)], "random_starts": np.False_},
    ],
)
def test_train_gives_the_same_brain(options):
    assert train(GAME, **PLAIN | options).brain.dumps() == train(GAME, **PLAIN).brain.dumps()


@pytest.mark.parametrize(
    "options",
    [
        {"side": "Z"},
        {"games": "many"},
        {"budget": "big"},
        {"ram": 1.5},
        {"beads": np.array([1.5])},
        {"beads": np.ones((2, 2), int)},
        {"games": np.array([1, 2])},
        {"opponent": np.array(["random", "self"])},
    ],
)
def test_what_cannot_be_read_is_refused(options):
    with pytest.raises(InputError):
        train(GAME, **options)


def test_a_sweep_takes_arrays(tmp_path):
    grid = {"games": np.array([10, 20]), "beads": np.array([[2, 1]]), "side": ["Black"]}
    arrays = sweep(Hexapawn(), grid, np.arange(2), budget="16K", checkpoint=tmp_path / "kept")
    lists = sweep(Hexapawn(), {"games": ["10", 20], "beads": [(2, 1)], "side": ["second"]}, [0, 1])
    assert arrays.cells == lists.cells


def test_a_match_takes_numpy_numbers():
    players = {name: player("random", GAME, np.int64(1)) for name in "ab"}
    plain = play_match(GAME, players, games=20, seed=1, opening=1)
    for games in np.int8(20), "20":
        assert play_match(GAME, players, games=games, seed=np.int8(1), opening=np.int8(1)) == plain


def test_a_player_takes_a_numpy_seed():
    class Chooser:
        def __init__(self, game, random):
            self.drawn = random.random()

        def best_move(self, position):
            return GAME.moves(position)[0]

    for seed in np.int64(1), 1:
        assert as_player(Chooser, GAME, seed).drawn == Random(1).random()
        assert player("mcts", GAME, seed).random.random() == Random(1).random()


def test_a_brain_is_judged_on_the_sides_that_it_has_learned():
    brain = train(GAME, side="X", opponent="adversary", until_unbeatable=True).brain
    evaluation = evaluate(GAME, brain)
    assert [side.unbeatable for side in evaluation.sides] == [True, False]
    assert evaluation.unbeatable and evaluation.judged == (0,)
    assert not evaluate(GAME, brain, np.array([0, 1])).unbeatable
