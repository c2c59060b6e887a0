"""What the archive remembers of visits that are made up."""

import gc
import weakref

import numpy as np

from emulator.playtest.archive import MOST_SCENES, Archive, Saved
from emulator.playtest.controls import FIRE, Controls, stick
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.moves import NOTHING, Move, Route
from emulator.playtest.observer import Visit
from emulator.playtest.player import State

TITLE, PLAY = 0, 1
START, UP, DOWN = stick(2, FIRE), stick(2, 1), stick(2, 2)


def visit(archive, start, scene, move):
    """Each scene has a loop of its own. Gives where the visit began, and the archive's scene."""
    code = 0xFF << 8 * scene
    fingerprint = Fingerprint(code, code, code, frozenset(), True, np.zeros(256, np.intp))
    state = State(snapshot=None, due=0, moves=(move,))
    [visited] = archive.add_visits([Visit(fingerprint, state, state)], start)
    return start.after(state, visited.entered), visited.scene


def test_a_scene_that_is_dropped_is_let_go_of():
    archive, saved, scenes = Archive(), Saved(None, Route()), []
    for number in range(4 * MOST_SCENES):
        saved, scene = visit(archive, saved, number, Move(NOTHING, 10))
        scenes.append(weakref.ref(scene))
    gc.collect()
    assert sum(each() is not None for each in scenes) == MOST_SCENES
    assert len(saved.entered) <= MOST_SCENES + 1


def test_the_first_guess_at_a_way_is_its_last_game_alone():
    archive = Archive()
    saved, _ = visit(archive, Saved(None, Route()), TITLE, Move(NOTHING, 10))
    saved, play = visit(archive, saved, PLAY, Move(START, 5))
    play.learn(Controls(frozenset({UP, DOWN})), saved)
    assert archive.ways_to(saved.route, saved.entered) == [saved.route.all_moves()]
    saved, _ = visit(archive, saved, TITLE, Move(UP, 900))
    saved, _ = visit(archive, saved, PLAY, Move(START, 7))
    route = saved.route.then((Move(DOWN, 30),))
    last_game = Move(NOTHING, 10), Move(START, 7), Move(DOWN, 30)
    assert archive.ways_to(route, saved.entered) == [last_game, route.all_moves()]
