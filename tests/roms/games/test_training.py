"""Self-training in the finished games, against the learners that train without a screen."""

import pytest

import roms
from learner import Brain, Nim, Noughts, train
from learner.api.machine import export
from learner.games.graph import graph_of
from learner.learners import PRESETS, Settings
from learner.training.factory import resume_learner
from tests.roms.games.arcade import Arcade

SMALL_NIM = Nim((2, 5, 0, 4), take=2, misere=True)
PAIRINGS = {
    "menace": (Noughts(), Settings("menace")),
    "menace second": (
        Noughts(),
        Settings("menace", side="second", beads=(9, 1), rewards=(7, 0, -2)),
    ),
    "michie": (SMALL_NIM, Settings(**PRESETS["michie"] | {"beads": (1,)})),
    "joy": (Noughts(), Settings("joy", random_starts=True)),
    "afterstate": (Noughts(), Settings("afterstate", "self")),
    "tiny": (Noughts(), Settings("tiny")),
    "tiny alone": (Noughts(), Settings("tiny", "self")),
    "nim from anywhere": (Nim(), Settings("afterstate", "self", random_starts=True)),
}


def experienced(game, settings, games=5):
    brain = Brain.blank(game, settings, seed=7)
    return brain.after(having_played(brain, games))


def having_played(brain, games):
    learner = resume_learner(brain)
    learner.play(games)
    return learner


@pytest.mark.parametrize("pairing", PAIRINGS)
def test_training_goes_on_from_the_brain_as_it_would_have_here(pairing):
    brain = experienced(*PAIRINGS[pairing])
    arcade = Arcade(export(brain).program)
    arcade.train(30)
    assert arcade.holds(having_played(brain, arcade.picture.games - brain.games))


@pytest.mark.parametrize("pairing", ["menace", "afterstate", "tiny", "michie"])
def test_watching_slowly_plays_the_same_games(pairing):
    brain = experienced(*PAIRINGS[pairing])
    arcade = Arcade(export(brain).program)
    arcade.train(4, item=3)
    assert arcade.holds(having_played(brain, arcade.picture.games - brain.games))


@pytest.mark.parametrize(("rom", "game"), [("noughts", Noughts()), ("nim", Nim())])
def test_without_a_brain_it_trains_as_a_bare_train_does(rom, game):
    arcade = Arcade(roms.build(rom))
    arcade.train(12)
    assert arcade.holds(train(game, games=arcade.picture.games, curve=False).brain)


def test_a_taught_brain_goes_on_against_random():
    brain = train(Noughts(), opponent="adversary", games=41, curve=False).brain
    arcade = Arcade(export(brain).program)
    arcade.train(20)
    more = arcade.picture.games - 41
    assert arcade.holds(train(Noughts(), resume=brain, opponent="random", games=more).brain)


def test_the_score_is_the_tally_and_the_count_carries():
    brain = experienced(Noughts(), Settings(), games=990)
    arcade = Arcade(export(brain).program)
    arcade.choose(4)
    arcade.c64.run(frames=500)
    arcade.until("training_begin_game")
    tally = resume_learner(brain).play(arcade.picture.games - 990)
    assert tally.games > 100
    assert arcade.picture.score == {"WON": tally.wins, "DRAWN": tally.draws, "LOST": tally.losses}


def test_left_and_right_set_the_speed():
    arcade = Arcade(export(Brain.blank(Noughts(), Settings())).program)
    arcade.choose(3)
    played = []
    for way in "right", "left":
        arcade.push(2, way)
        before = arcade.picture.games
        arcade.c64.run(frames=250)
        played.append(arcade.picture.games - before)
    assert played[0] > 80
    assert played[1] <= 2


def learned_positions(brain):
    """Worked out from what the library says that the brain holds, or from the table's layout."""
    positions, table = graph_of(brain.game).positions, brain.table
    if brain.name == "menace":
        beads = [{choice.amount for choice in brain.holds(each)} for each in positions]
        return [number for number, counts in enumerate(beads) if len(counts) > 1]
    if brain.name == "joy":
        return [number for number, thrown_out in enumerate(table[1::2]) if thrown_out]
    blank = Brain.blank(brain.game, brain.settings).table
    return [number for number, byte in enumerate(table) if byte != blank[number]]


@pytest.mark.parametrize(
    ("pairing", "positions_a_dot"),
    [("menace", 1), ("joy", 1), ("afterstate", 1), ("nim from anywhere", 8)],
)
def test_the_map_lights_what_has_been_learned(pairing, positions_a_dot):
    brain = experienced(*PAIRINGS[pairing])
    arcade = Arcade(export(brain).program)
    arcade.choose(4)
    arcade.c64.run(frames=400)
    arcade.until("training_begin_game")
    now = brain.after(having_played(brain, arcade.picture.games - brain.games))
    assert now.games > brain.games
    assert arcade.picture.lit_dots == {each // positions_a_dot for each in learned_positions(now)}


def test_a_small_game_has_a_whole_character_for_each_position():
    brain = experienced(SMALL_NIM, Settings(), games=10)
    arcade = Arcade(export(brain).program)
    arcade.choose(1)
    learned = learned_positions(brain)
    assert learned
    assert arcade.picture.lit_dots == {4 * each + dot for each in learned for dot in range(4)}


def test_the_map_has_a_dot_for_each_position_in_tinys_list():
    brain = train(Noughts(), learner="tiny", curve=False).brain
    arcade = Arcade(export(brain).program)
    arcade.choose(1)
    listed = sum(any(brain.table[at : at + 2]) for at in range(0, len(brain.table), 2))
    assert len(arcade.picture.lit_dots) == listed > 10


@pytest.mark.parametrize(
    ("answer", "wiped"), [("Y", True), ("D", True), ("N", False), ("SPACE", False)]
)
def test_wiping_needs_a_yes(answer, wiped):
    brain = experienced(Noughts(), Settings(), games=51)
    arcade = Arcade(export(brain).program)
    arcade.choose(5)
    arcade.tap(answer)
    arcade.until("menu_wait")
    expected = Brain.blank(Noughts(), Settings()) if wiped else brain
    assert arcade.c64.peek_bytes("brain", len(brain.table)) == expected.table
    assert arcade.picture.games == expected.games
    assert arcade.c64.peek("learner_side") == expected.games % 2
