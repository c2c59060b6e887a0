"""The exported programs in VICE on Open ROMs: started by RUN, and played by keys and sticks."""

from functools import partial

import pytest

from learner import Brain, Nim, Noughts, train
from learner.api.machine import export
from learner.learners import Settings
from learner.training.factory import resume_learner
from tests.roms.games.arcade import Picture, holds
from tests.support.vice import Hold, run_in_vice, taps

pytestmark = pytest.mark.slow

AWAKE = Hold(220)  # a blank MENACE takes longest
REPLY = Hold(90)


def pushes(port, *ways):
    return [Hold(4, **{f"joy{port}": held}) for way in ways for held in ([way], [])]


def play(source, script, folder):
    """The screen at the end of the script, and a test of what the brain has become."""
    exported = export(source)
    memory = run_in_vice(exported.prg, folder, script=script).memory
    return Picture(memory[0x0400:], exported.program), partial(holds, memory, exported.program)


def test_noughts_is_played_by_each_stick_and_the_keys(tmp_path):
    script = [
        *(AWAKE, *pushes(2, "down", "up", "fire"), REPLY),
        *(*pushes(1, "right", "fire"), REPLY),
        *(*pushes(2, "up", "fire"), REPLY),
        *(*taps("5"), REPLY),
    ]
    picture, holds_what = play("noughts", script, tmp_path)
    assert picture.squares == "..O/XXX/..O"
    assert picture.score == {"YOU": 1, "DRAWN": 0, "C64": 0}
    here = resume_learner(Brain.blank(Noughts(), Settings()))
    here.learn_game([5, 8, 3, 2, 4], sides=[1])
    assert holds_what(here)


def test_nim_is_played_by_each_stick_and_the_keys(tmp_path):
    brain = train(Nim((1, 3, 5), take=3), learner="afterstate", random_starts=True).brain
    script = [
        *(Hold(30), *taps("1"), Hold(20)),
        *(*pushes(1, "up", "left", "fire"), REPLY),
        *(*pushes(2, "fire"), REPLY),
        *(*taps("3", "1"), REPLY),
    ]
    picture, holds_what = play(brain, script, tmp_path)
    assert (picture.piles, picture.score) == ((0, 0, 0), {"YOU": 0, "C64": 1})
    here = resume_learner(brain)
    here.learn_game([(2, 2), (2, 1), (2, 1), (1, 3), (2, 1), (0, 1)], sides=[1])
    assert holds_what(here)


@pytest.mark.parametrize(
    ("game", "learner", "games", "frames", "least"),
    [
        (Noughts(), "menace", None, 400, 100),
        (Nim(), "afterstate", None, 500, 5),
        (Noughts(), "joy", 301, 150, 30),
        (Noughts(), "afterstate", 20, 150, 8),
        (Noughts(), "tiny", 3, 150, 8),
        (Nim((3, 5, 7), misere=True), "menace", 100, 150, 30),
    ],
    ids=str,
)
def test_training_there_leaves_the_same_table_as_here(
    game, learner, games, frames, least, tmp_path
):
    """With no `games`, the program is the ROM as it stands, and makes its own blank brain."""
    opponent = "self" if learner == "afterstate" else "random"
    brain = train(game, learner=learner, opponent=opponent, games=games or 0, curve=False).brain
    script = [AWAKE, *taps("4"), Hold(frames), *pushes(1, "fire"), Hold(120)]
    picture, holds_what = play(brain if games else game.name, script, tmp_path)
    assert "WIPE ITS BRAIN" in picture
    here = resume_learner(brain)
    assert here.play(picture.games - brain.games).games >= least
    assert holds_what(here)


def test_the_wedge_types_cleanly_with_a_stick_held(tmp_path):
    script = [Hold(10), Hold(4, joy1=["right"]), *taps("S", "K", "Y", joy1=["right"])]
    run = run_in_vice(export("wedge").prg, tmp_path, script=script)
    assert run.screen_text.split()[-1] == "SKY"
    assert run.memory[49158] == 0b01000


def test_the_joystick_demo_shows_the_bug_and_the_fix(tmp_path):
    script = [Hold(10), *taps("S", "K", "Y"), *pushes(1, "right")]
    lines = run_in_vice(export("joystick-demo").prg, tmp_path, script=script).screen_text.split(
        "\n"
    )
    stock, fixed = "".join(lines[:12]), "".join(lines[12:])
    assert "SKY2" in stock
    assert "SKY" in fixed
    assert "SKY2" not in fixed
