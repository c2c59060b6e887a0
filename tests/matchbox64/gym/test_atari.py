"""Code that was written for ALE."""

import pickle

import numpy as np
import pytest

from matchbox64_common.errors import InputError
from tests.emulator.scoring import GAME

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from matchbox64.gym import BCD, C64Env  # noqa: E402

RALLY, LEFT = "matchbox64/Rally-v0", 1


def make(**options):
    env = C64Env(GAME, BCD("bcd", 3), start="", random_start=0, **options)
    return env, env.reset(seed=0)[0]


def test_ale_gives_the_screen():
    (env, colour), (_, grey) = make(), make(obs_type="grayscale")
    into = np.zeros_like(grey)
    env.ale.getScreenGrayscale(into)
    assert np.array_equal(into, grey)
    assert np.array_equal(pickle.loads(pickle.dumps(env)).ale.getScreenRGB(), colour)
    with pytest.raises(InputError, match="does not fit"):
        env.ale.getScreenRGB(into)
    with pytest.raises(InputError, match="draws no pictures"):
        make(obs_type="ram")[0].ale.getScreenRGB()


def test_ales_options_are_understood():
    options = {"repeat_action_probability": 1, "max_num_frames_per_episode": 8}
    env, _ = make(actions=[""], full_action_space=True, obs_type="ram", **options)
    env = gymnasium.make(env.spec)
    assert (env.action_space.n, env.reset()[0].shape) == (18, (0x10000,))
    assert [env.step(1)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]
    with pytest.raises(TypeError, match="no option 'frame_skip'"):
        make(frame_skip=1)


def lives_at_each_end(env):
    lives = []
    env.reset(seed=0)
    while 0 not in lives:
        picture, _, ended, _, info = env.step(LEFT)
        assert picture in env.observation_space
        assert picture.std() > 5
        lives += [info["lives"]] * ended
    return lives


@pytest.mark.slow
@pytest.mark.parametrize("grey", [True, False])
def test_gymnasiums_preprocessing(grey):
    pytest.importorskip("cv2")
    env = gymnasium.wrappers.AtariPreprocessing(
        gymnasium.make(RALLY, frameskip=1), terminal_on_life_loss=True, grayscale_obs=grey
    )
    assert lives_at_each_end(env) == [4, 3, 2, 1, 0]


@pytest.mark.slow
def test_stable_baselines_wrapper():
    pytest.importorskip("cv2")
    wrappers = pytest.importorskip("stable_baselines3.common.atari_wrappers")
    env = wrappers.AtariWrapper(gymnasium.make(RALLY, frameskip=1))
    assert lives_at_each_end(env) == [4, 3, 2, 1, 0]
    assert wrappers.AtariWrapper(make(frameskip=1)[0]).reset()[0].shape == (84, 84, 1)
