"""The Joystick and Memory views."""

import base64

import pytest

from emulator import Mark
from emulator.joystick import SCENES, Comparison
from matchbox64.lab.memory import misfits


def pairings():
    return [(game, name) for game, why in misfits().items() for name in why if not why[name]]


def hold(tab, keys=(), joy1=(), joy2=(), ports=1, jiffies=3, clear=False):
    switches = {"keys": keys, "joy1": joy1, "joy2": joy2}
    return tab.act("joystick/run", **switches, ports=ports, jiffies=jiffies, clear=clear)


def test_a_sticks_path_through_a_key_is_told_from_the_scans(tab):
    state = hold(tab, ["W", "SPACE"], joy2=["down"], ports=3)
    assert state["low_by_stick"] == {"a": 0b10, "b": 0b10}
    assert state["low"] == {"a": 0b1000_0010, "b": 0b1_0010}
    assert state["stock"]["dc01"] == state["low"]["b"] ^ 0xFF


def test_a_scene_fed_a_jiffy_at_a_time_ends_as_the_library_plays_it(tab):
    direct = Comparison(cpu="fast")
    for scene, sent in zip(SCENES, tab.catalogue["scenes"], strict=True):
        hold(tab, jiffies=0, clear=True)
        for step in sent["steps"]:
            for _ in range(step["jiffies"]):
                state = hold(tab, **step["held"], ports=sent["ports"], jiffies=1)
        expected = direct.play(scene).as_json()
        for side in "stock", "fixed":
            del state[side]["screen"], expected[side]["screen"]
        assert {key: state[key] for key in expected} == expected


def touched(state, mark):
    """The names of the regions that have that mark."""
    marks = base64.b64decode(state["marks"])
    assert len(marks) == 16_384
    return {
        region["name"]
        for region in state["regions"]
        for start, size in region["spans"]
        if any(each & mark for each in marks[start : start + size])
    }


@pytest.mark.parametrize(("game", "learner"), pairings())
@pytest.mark.slow
def test_training_lights_the_code_and_the_brain(tab, game, learner):
    state = tab.act("memory/load", game=game, learner=learner)
    assert state["used"] == sum(region["size"] for region in state["regions"]) <= 16_384
    assert not touched(state, Mark.READ | Mark.WRITTEN | Mark.EXECUTED)
    state = tab.act("memory/step", size="burst")
    assert any(name.endswith(f"{learner}.asm") for name in touched(state, Mark.EXECUTED))
    assert any(name.endswith("brain") for name in touched(state, Mark.WRITTEN))
    assert "screen" not in touched(state, Mark.WRITTEN)


def test_the_slices_of_a_game_add_up_to_the_game(new_tab):
    slow, quick = new_tab(), new_tab()
    for games in "1 game", "2 games":
        whole, together, slices = quick.act("memory/step", size="game"), 0, 0
        state = slow.act("memory/look")
        while not state["tally"].startswith(games):
            state = slow.act("memory/step", size="slice")
            together |= int.from_bytes(base64.b64decode(state["marks"]))
            slices += 1
        assert together == int.from_bytes(base64.b64decode(whole["marks"]))
        assert (state["cycles"], state["tally"]) == (whole["cycles"], whole["tally"])
        assert slices == 40
