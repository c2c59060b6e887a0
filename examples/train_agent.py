"""A stock Stable-Baselines3 agent learns Rally. It needs the extra `gym`, and stable-baselines3."""

import gymnasium
import numpy as np
from gymnasium.wrappers import DtypeObservation, NormalizeObservation
from stable_baselines3 import PPO

import matchbox64.gym  # noqa: F401  # registers the environment


def compare(steps: int = 30_000, seed: int = 0) -> tuple[float, float]:
    """The mean score of random play, and of the agent once it has trained."""
    # "state" is six bytes: where the bat and the ball are, and which way the ball is going.
    env = gymnasium.make("matchbox64/Rally-v0", observation="state", frameskip=6, max_steps=500)
    env = NormalizeObservation(DtypeObservation(env, np.float32))
    agent = PPO("MlpPolicy", env, n_steps=1024, learning_rate=2e-3, gamma=0.9, seed=seed)
    agent.learn(steps)

    def game(number: int, trained: bool) -> int:
        seen, info = env.reset(seed=number)
        ended = cut_short = False
        while not (ended or cut_short):
            action = (
                agent.predict(seen, deterministic=True)[0] if trained else env.action_space.sample()
            )
            seen, _, ended, cut_short, info = env.step(action)
        return info["score"]

    return tuple(np.mean([game(n, trained) for n in range(20)]) for trained in (False, True))


if __name__ == "__main__":
    print("Returns a game: {:.1f} at random, {:.1f} after training".format(*compare()))
