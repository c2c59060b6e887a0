"""A stock Stable-Baselines3 agent learns Rally. It needs the extra `gym`, and stable-baselines3."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import DtypeObservation, NormalizeObservation
from stable_baselines3 import PPO

import matchbox64.gym  # noqa: F401  # registers the environment

GAMES = 10


def mean_score(env: gymnasium.Env, choose: Callable[[Any], Any]) -> float:
    total = 0
    for game in range(GAMES):
        seen, info = env.reset(seed=game)
        ended = cut_short = False
        while not (ended or cut_short):
            seen, _, ended, cut_short, info = env.step(choose(seen))
        total += info["score"]
    return total / GAMES


def compare(steps: int = 8_192, seed: int = 0) -> tuple[float, float]:
    """The returns in a game of random play, and in one of the agent's once it has trained."""
    torch.set_num_threads(1)  # more only slow so small a network
    # "state" is six bytes: where the bat and the ball are, and which way the ball is going.
    env = gymnasium.make("matchbox64/Rally-v0", observation="state", frameskip=6, max_steps=400)
    env = NormalizeObservation(DtypeObservation(env, np.float32))
    agent = PPO(
        "MlpPolicy", env, n_steps=512, batch_size=128, learning_rate=3e-3, gamma=0.9, seed=seed
    )
    agent.learn(steps)
    return (
        mean_score(env, lambda _: env.action_space.sample()),
        mean_score(env, lambda seen: agent.predict(seen, deterministic=True)[0]),
    )


if __name__ == "__main__":
    print("Returns a game: {:.1f} at random, {:.1f} after training".format(*compare()))
