import numpy as np
import pytest

from emulator import C64
from emulator.errors import MachineInputError
from emulator.playtest.moves import NOTHING, Move
from emulator.playtest.readiness import frames_until_ready
from emulator.playtest.run import PlaytestInterrupted, playtest
from emulator.playtest.tour import longest, tour
from tests.support.small_games import game, loaded, packed

UNREACHED = "never lda #1\n rts"


@pytest.fixture(scope="module")
def found():
    return playtest(loaded(game(more=UNREACHED)), minutes=3)


def test_each_scene_comes_once_and_only_play_is_play(found):
    scenes = [(each.caption, each.is_play, each.reads_input) for each in found.scenes]
    assert sorted(scenes) == [
        ("", True, True),
        ("GAME OVER", False, False),
        ("PAUSED", False, True),
        ("PRESS FIRE TO BEGIN", False, True),
    ]


def test_a_healthy_game_raises_no_alarm(found):
    assert (found.faults, found.obstacle, found.unpacking, found.ends) == ((), None, None, False)
    found.assert_no_faults()


def test_a_scenes_script_leads_to_its_picture(found):
    for scene in found.scenes:
        c64 = loaded(game(more=UNREACHED))
        c64.do(scene.script)
        assert np.array_equal(c64.frame(), scene.picture), scene.name


def test_the_way_into_play_is_short(found):
    assert found.play.script.count("joy2 fire") == found.play.script.count("joy") == 1


def test_the_scripts_run_every_instruction_that_it_ran(found):
    ran = np.zeros(0x10000, bool)
    for script in found.scripts:
        c64 = loaded(game(more=UNREACHED))
        c64.record.start()
        c64.do(script)
        ran |= np.array(c64.record.executions) > 0
    assert ran.sum() == found.instructions


def test_it_says_which_lines_never_ran(found):
    [gap] = found.coverage.never_run
    assert (gap.label, gap.lines, found.coverage.lines_run) == (
        "never",
        2,
        found.coverage.lines - 2,
    )


def test_the_machine_is_left_as_it_was():
    c64 = loaded(game())
    before = c64.snapshot()
    playtest(c64, minutes=0.1)
    assert c64.snapshot() == before


def test_a_packed_game_is_waited_for_and_its_start_is_found():
    c64 = loaded(packed(game()))
    found = playtest(c64, minutes=2)
    assert found.play and found.scenes[0].caption == "PRESS FIRE TO BEGIN"
    began = c64.cycles
    c64.do("until $0340; until 2061")
    assert found.unpacking.entry == 2061
    assert found.unpacking.frames == (c64.cycles - began) // c64.cycles_per_frame > 200


def test_ctrl_c_gives_what_it_has():
    def progress(done, total):
        if done > 2_000:
            raise KeyboardInterrupt

    with pytest.raises(PlaytestInterrupted) as interrupted:
        playtest(loaded(game()), progress=progress)
    assert 2_000 < interrupted.value.found.frames < 6_000
    assert interrupted.value.found.scenes[0].caption == "PRESS FIRE TO BEGIN"


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    check = lambda c64: c64.peek("lives") != 1  # noqa: E731
    one, two, other = (
        playtest(loaded(game()), minutes=4, check=check, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert one.faults and one == two and one.scripts == two.scripts
    assert one != other


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"minutes": 0}, "more than 0"),
        ({"minutes": float("nan")}, "more than 0"),
        ({"minutes": "20"}, "not '20'"),
        ({"minutes": 1e9}, "at most 1,440"),
        ({"check": True}, "a check is a function"),
        ({"seed": -1}, "the seed"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(MachineInputError, match=words):
        playtest(loaded(game()), **options)


def test_an_empty_machine_is_refused():
    with pytest.raises(MachineInputError, match="load"):
        playtest(C64())


DARK_AT_FIRST = """* = $1000
        sei : ldx #250
-       bit $d011 : bpl - : --  bit $d011 : bmi -- : dex : bne -
        lda #1 : sta $0500 : sta $d900
        jmp *
""".replace(" : --", "\n--")


def test_a_program_is_ready_when_it_is_unpacked_and_shows_something():
    assert frames_until_ready(loaded(game())) == 0
    assert frames_until_ready(loaded("* = $1000\njmp *")) == 0
    assert 200 <= frames_until_ready(loaded(packed(game()))) <= 250
    assert 250 <= frames_until_ready(loaded(DARK_AT_FIRST)) <= 300


def test_a_tour_goes_once_over_what_lines_share():
    up, down = NOTHING._replace(joy2=1), NOTHING._replace(joy2=2)
    lines = [
        (Move(up, 5), Move(down, 2)),
        (Move(up, 3), Move(NOTHING, 4)),
        (Move(up, 4),),
        (Move(up, 5), Move(down, 1)),
    ]
    played, ends, frames = [], set(), 0

    def resume(saved):
        played[:] = saved

    for held, count in tour(lines, played.copy, resume):
        played += [held] * count
        frames += count
        ends.add(tuple(played))
    assert frames == 5 + 2 + 4
    assert ends >= {tuple(held for held, count in line for _ in range(count)) for line in lines}
    assert longest(lines) == [lines[1], lines[0]]
