"""Rally, with an agent holding the stick."""

import runpy
from pathlib import Path

import pytest

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402

RALLY = "matchbox64.gym:matchbox64/Rally-v0"
STAY, LEFT, RIGHT = range(3)


@pytest.fixture(scope="module")
def env():
    return gymnasium.make(RALLY, observation="state")


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_check_env_has_nothing_to_say():
    check_env(gymnasium.make(RALLY).unwrapped)


def test_gymnasium_adds_its_own_render_modes():
    env = gymnasium.make(RALLY, render_mode="rgb_array_list")
    env.reset()
    env.step(STAY)
    assert [picture.shape for picture in env.render()] == [(272, 384, 3)] * 2


def test_the_seed_draws_the_first_serve(env):
    serves = [tuple(env.reset(seed=seed)[0]) for seed in (1, 2, 3, 4, 1)]
    assert serves[0] == serves[4]
    assert len(set(serves)) == 4


def test_the_fifth_miss_ends_the_game(env):
    env.reset(seed=0)
    lives = []
    while not env.step(LEFT)[2]:
        lives.append(env.unwrapped.c64.peek("lives"))
    assert list(dict.fromkeys(lives)) == [5, 4, 3, 2, 1]


def test_following_the_ball_earns_one_for_each_return(env):
    (bat, ball, _, _, falling, _), _ = env.reset(seed=0)
    rewards, returns = [], 0
    for _ in range(300):
        gap, was_falling = int(ball) - int(bat) - 12, falling
        seen, reward, *_ = env.step(RIGHT if gap > 6 else LEFT if gap < -6 else STAY)
        bat, ball, depth, _, falling, _ = seen
        rewards.append(reward)
        returns += bool(was_falling and not falling and depth > 100)
    assert set(rewards) == {0, 1}
    assert sum(rewards) == returns > 4


@pytest.mark.slow
def test_the_example_agent_beats_random_play():
    pytest.importorskip("stable_baselines3")
    example = runpy.run_path(Path(__file__).parents[3] / "examples/train_agent.py")
    at_random, trained = example["compare"]()
    assert trained > 2 * at_random
