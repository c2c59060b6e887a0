"""Games a second in training, beside OpenSpiel's tabular QLearner on the same game.

Each learns noughts and crosses from nothing against a random opponent, changing sides every game.
Building the game is outside the timing. Only learning is timed: each forgets all that it knows
before each run, and a run ends while it still has things to learn.
"""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.measure import Figure, best_seconds
from learner import Noughts
from learner.learner import Learner
from learner.learners import PRESETS, Settings
from learner.on6502 import MachineLearner

PEER_GAMES = 1_000
MACHINE_GAMES = 10_000
HOST_RUNS = {
    "menace": (Settings(**PRESETS["classic"]), 40_000, 10),
    "strict menace": (Settings(), 10_000, 40),
    "joy": (Settings("joy"), 2_000, 200),
    "afterstate": (Settings("afterstate"), 500, 200),
}
"""For each, the games in a run and the runs that are timed together."""


def q_learner() -> Callable[[], None]:
    from open_spiel.python import rl_environment
    from open_spiel.python.algorithms import random_agent, tabular_qlearner

    environment = rl_environment.Environment("tic_tac_toe")
    actions = environment.action_spec()["num_actions"]

    def train() -> None:
        pairings = [
            (tabular_qlearner.QLearner(0, actions), random_agent.RandomAgent(1, actions)),
            (random_agent.RandomAgent(0, actions), tabular_qlearner.QLearner(1, actions)),
        ]
        for game in range(PEER_GAMES):
            agents = pairings[game % 2]
            step = environment.reset()
            while not step.last():
                action = agents[step.observations["current_player"]].step(step).action
                step = environment.step([action])
            for agent in agents:
                agent.step(step)

    return train


def learn_afresh(learner: Learner, games: int, runs: int) -> None:
    for _ in range(runs):
        learner.engine.forget()
        learner.play(games)
        if learner.settled:
            raise SystemExit(f"{learner.settings.learner} has finished within {games:,} games")


def figures() -> Iterator[Figure]:
    runs = [
        *(
            (f"{name} on the host", Learner(Noughts(), settings), games, repeats, 500)
            for name, (settings, games, repeats) in HOST_RUNS.items()
        ),
        ("menace on the emulated 6502", MachineLearner(Noughts()), MACHINE_GAMES, 1, 1),
    ]
    peer_seconds, *seconds = best_seconds(
        q_learner(), *(partial(learn_afresh, *run[1:4]) for run in runs)
    )
    peer_rate = PEER_GAMES / peer_seconds
    for (name, _, games, repeats, target), taken in zip(runs, seconds, strict=True):
        rate = games * repeats / taken
        yield Figure(
            f"{name} against OpenSpiel's QLearner",
            rate / peer_rate,
            at_least=target,
            detail=f"{rate:,.0f} games a second against {peer_rate:,.0f}",
        )
