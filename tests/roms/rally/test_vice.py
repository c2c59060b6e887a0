"""Rally in VICE on Open ROMs, started by RUN."""

import pytest

import roms
from tests.roms.games.arcade import Picture
from tests.roms.rally.cabinet import FLAT_OUT, LEARNERS, MATCH, PRACTISE, state_after
from tests.support.vice import Hold, run_in_vice, taps

pytestmark = pytest.mark.slow


def play(script, folder, serves=0, learner="menace"):
    program = roms.build("rally", **LEARNERS[learner])
    prg, at = bytearray(program.to_prg()), program.symbols
    prg[2 + at["state"] - program.origin : 2 + at["state_end"] - program.origin] = state_after(
        serves, learner
    )
    memory = run_in_vice(prg, folder, script=script).memory
    return Picture(memory[0x0400:], program), memory, at


@pytest.mark.parametrize(
    ("learner", "before"), [("menace", 0), ("menace", 5000), ("boxes", 0), ("boxes", 3900)]
)
def test_the_same_serves_leave_the_same_table(learner, before, tmp_path):
    stop = [Hold(4, joy1=["fire"]), Hold(150)]
    script = [Hold(20), *taps(PRACTISE), Hold(200), *stop, *taps(FLAT_OUT), Hold(300), *stop]
    picture, memory, at = play(script, tmp_path, before, learner)
    serves = int.from_bytes(memory[at["serves"] :][:4], "little")
    assert serves > before + 400
    assert f"SERVES {serves} " in picture
    assert memory[at["state"] : at["state_end"]] == state_after(serves, learner)


def test_a_match_is_played_by_each_stick_and_the_keys(tmp_path):
    script = [
        *(Hold(20), *taps(MATCH), Hold(20)),
        *(Hold(10, joy1=["left"]), Hold(4, joy2=["right"]), Hold(2, ["A"]), Hold(4)),
        *(Hold(4, joy2=["fire"]), Hold(90)),
    ]
    _, memory, at = play(script, tmp_path)
    assert memory[at["player_x"]] == 72 + 3 * (-10 + 4 - 2)
    assert memory[at["match_balls"]] == 1
