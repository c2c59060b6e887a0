"""The learner's public calls, given NumPy's integers and values of the wrong type."""

import json

import numpy as np
import pytest

import matchbox64 as m

GAME = m.Nim((2, 3))


def test_numpy_integers_neither_wrap_nor_reach_a_file():
    def results(number):
        training = m.train(GAME, games=number(250), seed=number(255))
        return [
            json.dumps(training.as_json()),
            m.Brain.blank(GAME, m.Settings(), number(7)).dumps(),
            m.player("random", GAME, number(3)).best_move(GAME.start),
            m.search.MCTS(GAME, number(1), number(255)).visits(GAME.start),
            m.Learner(GAME, seed=number(1)).play(number(255)),
            m.perft(GAME, GAME.start, number(2)),
        ]

    assert results(np.uint8) == results(int)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: m.load(None), "`path` must be"),
        (lambda: m.loads(7), "`data` must be"),
        (lambda: m.export(7), "or give a brain"),
        (lambda: m.brain_report("brain.json"), "`brain` must be"),
        (lambda: m.player("random", GAME, 1.5), "`seed` must be a whole number"),
        (lambda: m.train(GAME, resume=7), "is not a brain"),
        (lambda: m.train(GAME, parameters=[1]), "`parameters` must be"),
        (lambda: m.evaluate(GAME, m.player("random", GAME), games=5), "are exact"),
        (lambda: m.Learner(GAME, "menace"), "`settings` must be"),
        (lambda: m.search.Minimax("nim"), "is not a game"),
    ],
)
def test_a_wrong_argument_is_named(mistake, words):
    with pytest.raises(m.InputError, match=words):
        mistake()
