"""td, q and sarsa, against updates worked by hand and against the solved game."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from learner import Hexapawn, Nim, Noughts, evaluate, load, train
from learner.api.loading import loads
from learner.api.machine import export
from learner.exact.solver import solve
from learner.learners.catalogue import TEXTBOOK
from learner.learners.textbook import TD, Q, Sarsa
from learner.matches.interactive import InteractiveGame
from learner.sweeps import sweep
from matchbox64_common.errors import InputError

GAME, SMALL = Noughts(), Hexapawn()
STEPS = [(GAME.start, 0), (GAME.parse("X../O../..."), 1), (GAME.parse("XX./OO./..."), 2)]
each_method = pytest.mark.parametrize("name", TEXTBOOK)


@pytest.mark.parametrize(("method", "first"), [(Q, 0.5 * 0.9 * 0.8), (Sarsa, 0.5 * 0.9 * 0.2)])
def test_q_backs_up_the_best_next_move_and_sarsa_the_one_made(method, first):
    learner = method(GAME, Random(0), alpha=0.5, gamma=0.9)
    learner.set_value(*STEPS[1], 0.2)
    learner.set_value(STEPS[1][0], 4, 0.8)
    learner.learn(STEPS, 1)
    assert [learner.value(*step) for step in STEPS] == pytest.approx([first, 0.1, 0.5])


@pytest.mark.parametrize(("other", "first"), [(0.6, 0.6), (0.8, 0.5)])
def test_td_learns_nothing_from_an_exploring_move(other, first):
    learner = TD(GAME, Random(0), alpha=0.5)
    learner.set_value(*STEPS[1], 0.7)
    learner.set_value(STEPS[1][0], 4, other)
    learner.learn(STEPS, 1)
    assert [learner.value(*step) for step in STEPS] == pytest.approx([first, 0.85, 1])


def test_q_finds_the_solvers_values_against_perfect_play():
    game = Nim((2, 3), None)
    options = {"alpha": 1, "epsilon": 1, "random_starts": True, "opponent": "perfect"}
    training = train(game, learner="q", games=600, curve=False, **options)
    for position in training.brain.positions:
        for move, value in solve(game).move_values(position).items():
            assert training.learner.value(position, move) == value


@pytest.mark.slow
def test_sarsa_that_always_explores_finds_the_value_of_random_play():
    @cache
    def mean(position):
        if (outcome := SMALL.outcome(position)) is not None:
            return outcome
        moves = SMALL.moves(position)
        return sum(mean(SMALL.play(position, move)) for move in moves) / len(moves)

    brain = train(SMALL, learner="sarsa", side="first", epsilon=1, games=0).brain
    for alpha in 0.1, 0.02, 0.004:  # large steps to get near, and small ones to settle
        training = train(SMALL, resume=brain, alpha=alpha, games=4_000, curve=False)
        brain, sarsa = training.brain, training.learner
    start = SMALL.canonical(SMALL.start)
    for move in SMALL.moves(start):
        assert sarsa.value(start, move) == pytest.approx(mean(SMALL.play(start, move)), abs=0.08)


@each_method
def test_it_learns_to_win_hexapawn(name):
    training = train(SMALL, learner=name, side="second", until_unbeatable=True, games=2_000)
    assert evaluate(SMALL, training.brain).unbeatable


@each_method
@pytest.mark.parametrize("opponent", ["random", "self", "adversary", "mcts-3"])
def test_two_runs_give_the_file_that_one_would(name, opponent):
    options = {"learner": name, "opponent": opponent, "alpha": 0.3, "seed": 4, "curve": False}
    half = loads(train(SMALL, games=15, **options).brain.dumps())
    whole = train(SMALL, games=40, **options).brain
    assert train(SMALL, resume=half, games=25).brain.dumps() == whole.dumps()


@each_method
def test_a_stored_brain_opens_and_is_what_its_seed_gives(name):
    stored = load(Path(__file__).parents[1] / "samples" / f"1-hexapawn-{name}.json")
    assert stored == train(SMALL, learner=name, games=100, curve=False).brain


def test_it_learns_from_a_person():
    before = train(SMALL, learner="q", games=0).brain
    game = InteractiveGame(SMALL, before, learn=True)
    while game.outcome is None:
        game.play(SMALL.moves(game.position)[0]) if game.persons_turn else game.reply()
    assert (game.brain.games, game.brain.table != before.table) == (1, True)


def test_a_sweep_gives_each_learner_the_parameters_that_it_has():
    found = sweep(SMALL, {"learner": ["menace", "td", "q"], "gamma": [0.5, 1], "games": [9]}, [0])
    assert [cell.settings.get("gamma") for cell in found.cells] == [None, None, 0.5, 1]
    alone = train(SMALL, learner="q", gamma=0.5, games=9).brain
    assert found.cells[2].runs[0].table_sha256 == alone.table_sha256


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"learner": "q", "alpha": 2}, "alpha must be from 0 to 1"),
        ({"learner": "q", "alpha": float("nan")}, "alpha must be a number"),
        ({"learner": "td", "gamma": 1}, "td has no parameter gamma"),
        ({"alpha": 0.1}, "menace has no parameter alpha"),
        ({"learner": "td", "on": "6502"}, "only on the host"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        train(SMALL, games=1, **options)


def test_it_cannot_be_exported():
    with pytest.raises(InputError, match="only on the host"):
        export(train(SMALL, learner="td", games=0).brain)
