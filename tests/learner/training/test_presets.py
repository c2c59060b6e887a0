"""MENACE's presets, and Michie's experiment."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from learner import Hexapawn, Nim, Noughts, evaluate, load, player, train
from learner.brain import Brain
from learner.exact.solver import solve
from learner.learner import SOUND_GAMES, Learner
from learner.learners import PRESETS, Settings
from learner.matches import play_match
from learner.matches.interactive import InteractiveGame
from learner.on6502 import MachineLearner
from learner.sweeps import sweep
from matchbox64_common.errors import InputError
from tests.learner.learners.brute_force import can_be_beaten

NOUGHTS, HEXAPAWN = Noughts(), Hexapawn()
STRICT = (64,), (2, 1, -64)


def beads_and_rewards(training):
    return training.brain.settings.beads, training.brain.settings.rewards


@pytest.fixture(scope="module")
def dead():
    return train(NOUGHTS, preset="michie", games=220, opponent="perfect", seed=2)


@pytest.mark.parametrize("seeds", [1, pytest.param(100, marks=pytest.mark.slow)])
def test_menace_becomes_unbeatable_from_the_rules_alone(seeds):
    for seed in range(seeds):
        training = train(NOUGHTS, until_unbeatable=True, seed=seed, curve=False)
        assert training.unbeatable_after <= 30_000 and not training.brain.taught
        assert beads_and_rewards(training) == STRICT
        assert not any(can_be_beaten(NOUGHTS, training.brain, side) for side in (0, 1))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 33, 66, 99])
def test_the_6502_becomes_unbeatable_at_the_same_game(seed):
    host, machine = (
        train(NOUGHTS, until_unbeatable=True, seed=seed, on=on) for on in ("host", "6502")
    )
    assert machine.unbeatable and machine.brain == host.brain
    assert machine.bead_graph == host.bead_graph


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("game", "sides"), [(NOUGHTS, (0, 1)), (HEXAPAWN, (1,))])
def test_a_run_with_no_options_ends_unbeatable(game, sides, seeds):
    for seed in range(seeds):
        brain = train(game, seed=seed, curve=False).brain
        assert not any(can_be_beaten(game, brain, side) for side in sides)


def test_the_classic_preset_is_kept_when_it_is_asked_for():
    training = train(NOUGHTS, until_unbeatable=True, games=1, preset="classic")
    assert beads_and_rewards(training) == ((4, 3, 2, 1), (3, 1, -1)) and not training.notes


def test_a_resumed_brain_turns_strict_only_if_it_has_learned_nothing():
    def resumed(games):
        earlier = train(NOUGHTS, games=games, seed=3, preset="classic").brain
        return train(NOUGHTS, resume=earlier, until_unbeatable=True, games=50)

    assert resumed(0).brain == train(NOUGHTS, preset="strict", games=50, seed=3).brain
    assert beads_and_rewards(resumed(1)) != STRICT


def test_presets_that_cannot_be_had_are_refused():
    for options, reason in [
        ({"preset": "lax"}, "choose from strict, classic, michie, gardner"),
        ({"preset": "strict", "learner": "joy"}, "not joy's"),
    ]:
        with pytest.raises(InputError, match=reason):
            train(NOUGHTS, **options)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("opponent", ["random", "self"])
@pytest.mark.parametrize("game", [NOUGHTS, HEXAPAWN, Nim((1, 3), None)], ids=lambda game: game.name)
def test_each_preset_learns_alike_on_the_6502(game, opponent, preset):
    settings = Settings(opponent=opponent, **PRESETS[preset])
    host, machine = Learner(game, settings), MachineLearner(game, settings)
    assert machine.play(300) == host.play(300)
    assert (machine.state, machine.halvings) == (host.state, host.halvings)


def test_gardners_rule_takes_only_the_last_bead_of_a_lost_game():
    learner = Learner(HEXAPAWN, Settings(**PRESETS["gardner"]))
    assert set(learner.table) == {1}
    for _ in range(200):
        game = learner.watch_game()
        own = [step for step in game.steps if step.by_learner]
        assert [step for step in own if step.before != step.after] == own[-1:] * game.tally.losses
    assert not can_be_beaten(HEXAPAWN, learner, 1)


def test_gardners_rule_is_kept_by_a_file_and_by_a_sweep(tmp_path):
    brain = train(HEXAPAWN, preset="gardner", games=40, out=tmp_path / "brain.json").brain
    assert load(tmp_path / "brain.json") == brain and brain.settings.last_only
    assert "last_only" not in Brain.blank(HEXAPAWN, Settings()).dumps()
    cells = sweep(HEXAPAWN, {"preset": ["strict", "gardner"], "games": [40]}, [0]).cells
    assert cells[1].runs[0].table_sha256 == brain.table_sha256


def test_michies_opponent_plays_well_and_then_opens_unsoundly():
    learner, solver = Learner(NOUGHTS, Settings(opponent="michie", side="first")), solve(NOUGHTS)
    slips = [
        (number, ply)
        for number in range(220)
        for ply, step in enumerate(learner.watch_game().steps)
        if not step.by_learner and step.move not in solver.optimal_moves(step.position)
    ]
    assert {ply for _, ply in slips} == {1}
    assert SOUND_GAMES <= slips[0][0] < SOUND_GAMES + 10
    at_once = Learner(NOUGHTS, learner.settings)
    at_once.play(220)
    assert at_once.state == learner.state


def test_the_bead_graph_is_the_first_box_after_every_game():
    training = train(NOUGHTS, preset="michie", beads=(200, 3), games=220)
    learner, first_halving = Learner(NOUGHTS, training.brain.settings), None
    assert [point.games for point in training.bead_graph] == list(range(221))
    for point in training.bead_graph:
        assert point.beads == sum(choice.amount for choice in learner.holds(NOUGHTS.start))
        by_rewards = 600 + 3 * point.wins + point.draws - point.losses
        assert (point.beads == by_rewards) == (point.halvings == 0)
        first_halving = first_halving or (point.halvings and point.games)
        learner.play(1)
    assert first_halving and training.halvings == point.halvings


def test_a_machine_that_has_died_says_when(dead):
    beads = [point.beads for point in dead.bead_graph]
    assert dead.dead_sides == (0,) and "has died" in dead.notes[0]
    assert beads[dead.died_after - 1] == 1 and set(beads[dead.died_after :]) == {0}


def test_a_second_player_dies_when_all_its_first_boxes_are_empty():
    training = train(NOUGHTS, preset="michie", side="O", rewards=(-1, -1, -1), games=220)
    assert training.dead_sides == (1,) and training.bead_graph[0].beads == 4 * 12


def test_a_dead_machine_resigns_wherever_it_plays(dead):
    players = {"dead": dead.brain, "random": player("random", NOUGHTS)}
    (pairing,) = play_match(NOUGHTS, players, games=20).pairings
    assert pairing.exact[0].loss == 1 and pairing.total.losses == 20
    as_x = evaluate(NOUGHTS, dead.brain).sides[0]
    assert as_x.best.against_random.loss == Fraction(1)
    assert as_x.beaten_by.resigned and not as_x.beaten_by.moves
    assert Learner(NOUGHTS, dead.brain.settings, state=dead.brain.state).odds(0, best=True)[2] == 1
    game = InteractiveGame(NOUGHTS, dead.brain, side=1)
    assert game.reply() is None and game.outcome == -1


def test_an_empty_box_is_not_unbeatable_even_if_its_first_move_would_win():
    game = Nim((1,))
    training = train(game, preset="michie", beads=[1], rewards=(-1, 0, 0), games=1)
    assert not training.unbeatable and not evaluate(game, training.brain).unbeatable


@pytest.mark.slow
def test_the_manuals_table_of_cycles():
    page = (Path(__file__).parents[3] / "docs/reference/learners.md").read_text().replace(",", "")
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| (\d+) \| (\d+) ", page, re.M)
    assert len(rows) == 6
    for learner, opponent, games, cycles in rows:
        options = {"learner": learner, "opponent": opponent}
        training = train(
            NOUGHTS, **options, until_unbeatable=True, games=games, on="6502", curve=False
        )
        assert (training.unbeatable_after, training.cycles) == (int(games), int(cycles))
