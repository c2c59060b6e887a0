"""C64Env, on a small game whose every point can be foretold."""

import copy
import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
from PIL import Image

from asm import assemble
from emulator import Disk
from emulator.screen.picture import as_image
from matchbox64_common.errors import InputError
from tests.emulator.cartridge.images import crt, rom, written
from tests.emulator.scoring import GAME, POINTS, SOURCE

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

from matchbox64.gym import BCD, Binary, C64Env, Digits, OnScreen  # noqa: E402

NOOP, FIRE, UP, RIGHT, LEFT, DOWN = range(6)
SAFE = [NOOP, FIRE, RIGHT, LEFT]


def make(program=GAME, score=None, **options):
    options = {"over": lambda c64: c64.peek("lives") == 0, "random_start": 2} | options
    env = C64Env(program, score or BCD("bcd", 3), **{"start": ""} | options)
    env.reset(seed=0)
    return env


def play(env, steps=6, seed=0):
    return [env.step(action) for action in np.random.default_rng(seed).choice(SAFE, steps)]


def same(first, second):
    return data_equivalence(first, second, exact=True)


@pytest.mark.parametrize("observation", ["pixels", "grey", "ram", ["frames", range(0x400, 0x410)]])
def test_check_env_has_nothing_to_say(observation):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(observation=observation, sticky=0.25, render_mode="rgb_array"))


@pytest.mark.parametrize(
    "score",
    [
        Binary("binary", 2),
        BCD("bcd", 3),
        Digits("digits", 6),
        OnScreen(2, 10, 6),
        lambda c64: np.uint16(c64.peek_word("binary")),
    ],
)
@pytest.mark.parametrize("frameskip", [1, 5])
def test_the_reward_is_the_rise_in_the_score(score, frameskip):
    env, each = make(score=score, frameskip=frameskip), POINTS * frameskip
    steps = [env.step(action)[1:] for action in (FIRE, NOOP, FIRE)]
    assert steps == [
        (each, False, False, {"score": each, "lives": 0}),
        (0, False, False, {"score": each, "lives": 0}),
        (each, False, False, {"score": 2 * each, "lives": 0}),
    ]


def test_a_score_that_cannot_be_read_stands_still():
    env = make(score=OnScreen(2, 10, 6))
    env.step(FIRE)
    env.c64.poke_bytes(0x045A, b" " * 6)
    assert env.step(NOOP)[1] == 0
    assert env.step(FIRE)[1] == 4 * POINTS
    with pytest.warns(UserWarning, match="finds no number"):
        make(score=OnScreen(20, 0, 6))


@pytest.mark.parametrize("model", ["pal", "ntsc"])
@pytest.mark.parametrize("frameskip", [1, 3])
def test_pictures_are_the_last_frame_of_the_step(model, frameskip):
    options = {"model": model, "frameskip": frameskip, "render_mode": "rgb_array"}
    colour, grey, ram = (make(observation=each, **options) for each in ("pixels", "grey", "ram"))
    c64 = make(**options).c64
    c64.joystick(2, "right")
    image = as_image([c64.frame() for _ in range(frameskip)][-1])
    assert same(colour.step(RIGHT)[0], np.array(image.convert("RGB")))
    assert same(grey.step(RIGHT)[0], np.array(image.convert("RGB").convert("L")))
    assert ram.step(RIGHT)[0].tobytes() == c64.peek_bytes(0, 0x10000, "ram")
    assert same(ram.render(), colour.observe())
    assert colour.metadata["render_fps"] == {"pal": 50, "ntsc": 60}[model] / frameskip


def test_drawing_changes_nothing_else():
    drawn, undrawn = make(observation="ram", render_mode="rgb_array"), make(observation="ram")
    assert same(play(drawn), play(undrawn))


def test_listed_addresses_among_the_chips_are_the_chips():
    env = make(observation=["lives", range(0xD00E, 0xD010)])
    env.c64.poke_bytes(0xD00E, [12, 34])
    assert env.step(NOOP)[0].tolist() == [env.c64.peek("lives"), 12, 34]


def test_a_subclass_has_no_spec_that_would_make_its_base():
    class Shaped(C64Env):
        pass

    assert Shaped(GAME, BCD("bcd", 3), start="").spec is None


def test_the_usual_actions_are_in_ales_order():
    ale_py = pytest.importorskip("ale_py")
    assert make().get_action_meanings() == list(ale_py.Action.__members__)


def test_actions_may_hold_keys_and_either_stick():
    env = make(actions=["", "Up FIRE", "q shift", "left space"], port=1, frameskip=1)
    assert env.get_action_meanings() == ["NOOP", "UPFIRE", "Q LSHIFT", "LEFT SPACE"]
    env.step(3)
    assert (env.c64.stick(1), env.c64.stick(2), env.c64.held_keys) == (("left",), (), ("SPACE",))
    assert [env.step(2)[2] for _ in range(3)] == [False, False, True]


@pytest.mark.slow
def test_sticky_actions_arrive_late_frame_by_frame():
    env, frames = make(sticky=0.5, observation=["lives"], random_start=0), []
    for seed in range(1000):
        env.reset(seed=seed)
        frames.append(env.step(FIRE)[1] / POINTS)
    shares = np.bincount(np.array(frames, int)) / len(frames)
    assert shares == pytest.approx([1 / 16, 1 / 16, 1 / 8, 1 / 4, 1 / 2], abs=0.05)


def test_a_seed_decides_the_start_and_repeats_exactly():
    env = make(observation=["frames", "pair"], random_start=3, randomise=["pair"])
    starts = np.array([env.reset(seed=seed)[0] for seed in range(40)])
    assert set(starts[:, 0] - starts[:, 0].min()) == {0, 1, 2, 3}
    assert len(set(starts[:, 1])) > 30
    first, second = (make(sticky=0.5, random_start=5) for _ in range(2))
    play(second, seed=9)
    assert same(*([env.reset(seed=5), play(env), env.reset()] for env in (first, second)))


def test_an_episode_is_cut_short_at_its_limit():
    env = make(max_steps=3)
    for _ in range(2):
        assert [step[2:4] for step in play(env, 3)] == [(False, False)] * 2 + [(False, True)]
        env.reset()


def test_a_restored_state_gives_the_same_picture_and_steps():
    env, other = make(sticky=0.5, max_steps=10), make(sticky=0.5, max_steps=10)
    last = play(env, seed=1)[-1]
    state, following = env.clone_state(), play(env)
    for each, saved in (env, state), (other, pickle.loads(pickle.dumps(state))):
        each.restore_state(saved)
        assert same(each.observe(), last[0])
        assert same(play(each), following)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_by_itself(duplicate):
    env = make(score=lambda c64: c64.peek_word("binary"), sticky=0.5)
    play(env, seed=1)
    twin = duplicate(env)
    assert same(*([each.observe(), play(each), each.reset()] for each in (env, twin)))


@pytest.mark.parametrize(
    "mode", ["sync", *(pytest.param(each, marks=pytest.mark.slow) for each in ("async", "spawn"))]
)
def test_vector_environments_give_what_single_ones_do(mode):
    env = make(sticky=0.25)
    if mode == "spawn":
        envs = gymnasium.vector.AsyncVectorEnv([lambda: env] * 2, context="spawn")
    else:
        envs = gymnasium.make_vec(env.spec, 2, mode)
    envs.reset(seed=10)
    steps = [envs.step(np.array([FIRE, RIGHT])) for _ in range(3)]
    envs.close()
    for index, action in enumerate([FIRE, RIGHT]):
        env.reset(seed=10 + index)
        for pictures, rewards, *_ in steps:
            picture, reward, *_ = env.step(action)
            assert same(pictures[index], picture)
            assert rewards[index] == reward


@pytest.mark.slow
def test_the_video_recorder_films_an_episode(tmp_path):
    moviepy = pytest.importorskip("moviepy")
    env = gymnasium.wrappers.RecordVideo(make(render_mode="rgb_array"), str(tmp_path / "videos"))
    first, _ = env.reset(seed=0)
    play(env, 24)
    env.close()
    with moviepy.VideoFileClip(tmp_path / "videos/rl-video-episode-0.mp4") as clip:
        assert (tuple(clip.size), clip.duration) == ((384, 272), pytest.approx(2, abs=0.1))
        seen, shown = (Image.fromarray(each).convert("L") for each in (clip.get_frame(0), first))
    assert np.abs(np.array(seen, int) - shown).mean() < 5


@pytest.mark.parametrize(
    ("code", "reason"),
    [("!byte 2", "the CPU halted at $C000"), ("lda #$37\nsta $01\njmp $b000", "$B000")],
)
def test_a_fault_ends_the_episode_with_its_reason(code, reason):
    env = make()
    env.c64.poke_bytes("trouble", b"\x4c\x00\xc0")
    env.c64.poke_bytes(0xC000, assemble(f"* = $c000\n{code}").data)
    assert not env.step(NOOP)[2]
    _, _, ended, _, info = env.step(UP)
    assert ended
    assert reason in info["fault"]
    env.reset()
    assert env.step(UP)[2:] == (False, False, {"score": 0, "lives": 0})


def test_a_return_ends_the_episode_unless_the_game_runs_on_in_an_interrupt():
    env = make()
    env.c64.poke("leaving", 1)
    assert env.step(NOOP)[2:] == (True, False, {"returned": True, "score": 0, "lives": 0})
    env = make(assemble("* = $1000\nrts"), Binary(0xA2), over=None)  # the KERNAL's clock
    assert env.step(NOOP)[1] > 0
    assert not env.step(NOOP)[2]


TITLE = """
        lda #0
        sta $fb
        sta $fc
-       lda $dc00
        and #$10
        bne -
-       lda $dc00
        and #$10
        beq -
        lda #7
        sta $fb
        inc $fc
        jmp *
"""


@pytest.mark.parametrize("medium", ["prg", "d64", "crt"])
def test_any_medium_starts_with_a_tap_of_what_is_left_held(medium, tmp_path):
    path, prg = tmp_path / f"game.{medium}", b"\x00\x10" + assemble(f"* = $1000\n{TITLE}").data
    if medium == "crt":
        path = written(tmp_path, crt([(0, 0x8000, rom(TITLE))]))
    elif medium == "prg":
        path.write_bytes(prg)
    else:
        disk = Disk.blank()
        disk.put("game", prg)
        disk.save(path)
    options = {"score": Binary(0xFB), "over": lambda c64: c64.peek(0xFC) != 1}
    env = make(path, start="wait 100; joy2 fire", **options)
    assert env.reset()[1]["score"] == 7
    assert env.c64.stick(2) == ()


LUCKY = """
        * = $1000
        sei
title   inc $fb                 ; the luck
        lda #100
-       cmp $d012
        bne -
-       cmp $d012
        beq -
        lda $dc00
        and #$10
        beq play
        {}
        jmp title
play    jmp play
"""


def test_a_game_that_draws_its_luck_at_the_title_differs_between_episodes():
    def lucks(extra="", random_start=3):
        options = {"start": "wait 5; joy2 fire", "over": None, "observation": [0xFB]}
        env = make(
            assemble(LUCKY.format(extra)), Binary(0xFC), random_start=random_start, **options
        )
        return sorted({int(env.reset(seed=seed)[0][0]) for seed in range(20)})

    [prompt] = lucks(random_start=0)
    assert lucks() == list(range(prompt, prompt + 4))
    goes_to_a_demo = f"lda $fb\ncmp #{prompt + 1}\nbeq *"
    assert lucks(goes_to_a_demo) == [prompt, prompt + 1]


def test_a_vector_does_not_round_one_score_to_the_type_of_another():
    envs = gymnasium.vector.SyncVectorEnv(
        [lambda: make(score=lambda c64: c64.peek("binary") / 8 or 0, observation=[0])] * 2
    )
    envs.reset(seed=0)
    assert envs.step(np.array([NOOP, FIRE]))[4]["score"].tolist() == [0, 4 * POINTS / 8]


def test_start_may_be_a_function():
    env = make(SOURCE, start=lambda c64: (c64.run(until="idle"), c64.poke("bcd", 0x12)))
    assert env.reset()[1]["score"] == 120000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "bcd"}, "score must be a function"),
        ({"score": lambda c64: "12"}, "must give a number"),
        ({"score": BCD("bdc")}, "no label 'bdc'"),
        ({"lives": 3}, "lives must be a function"),
        ({"lives": lambda c64: "3"}, "lives must give a number"),
        ({"over": True}, "over must be a function"),
        ({"start": "jump"}, "'jump' is not a step"),
        ({"start": ["wait 1"]}, "start is a function, or steps"),
        pytest.param({"start": "until earn"}, "before `until earn`", marks=pytest.mark.slow),
        ({"start": "poke idle 2"}, "before play began, the CPU halted"),
        pytest.param({"over": lambda c64: True}, "has not begun", marks=pytest.mark.slow),
        ({"port": 3}, "no joystick port 3"),
        ({"actions": "left"}, "as a list"),
        ({"actions": ["fier"]}, "no key 'fier'"),
        ({"actions": ["RESTORE"]}, "not in the matrix"),
        ({"frameskip": 0}, "frameskip must be .* from 1 to"),
        ({"sticky": 25}, "a chance from 0 to 1"),
        ({"random_start": -1}, "random_start must be"),
        ({"max_steps": 0}, "max_steps must be .* from 1 up"),
        ({"observation": "rgb"}, "use pixels, grey, ram"),
        ({"observation": []}, "use pixels, grey, ram"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        make(**options)


def test_bad_steps_are_refused():
    with pytest.raises(gymnasium.error.ResetNeeded):
        C64Env(GAME, BCD("bcd"), start="").step(0)
    env = make()
    for action in -1, 18, 1.0, "fire", None, np.array([1, 2]):
        with pytest.raises(InputError, match="from 0 to 17"):
            env.step(action)


@pytest.mark.slow
def test_without_the_extra_the_error_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import matchbox64.gym"
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "needs the extra `gym`: run `pip install gymnasium`" in finished.stderr
