"""Training a move at a time, for when the learner or its opponent is written in Python.

The compiled loop knows a position only by its number, which those alike share. This one keeps the
position itself, since a user's player need not treat them alike.
"""

from contextlib import nullcontext
from functools import lru_cache
from random import Random
from typing import Any

from learner.games.graph import NOBODY, RESIGNS
from learner.games.rules import FIRST, SECOND, Player
from learner.learners.core import Method, Trail
from learner.learners.engine import Engine, Teacher
from learner.learners.settings import Settings
from learner.own.seeding import shared_random
from learner.players.entrants import RESIGNATION, draw_move, ready
from matchbox64_common.errors import InputError

WINNERS = {1: FIRST, 0: NOBODY, -1: SECOND}
"""By the outcome."""

_REMEMBERED_POSITIONS = 20_000


class StepwiseLoop:
    def __init__(
        self, method: Method, agent: Engine | Method, settings: Settings, teacher: Teacher | None
    ) -> None:
        self._method, self._agent, self._settings, self._teacher = method, agent, settings, teacher
        self._graph = method.game.graph
        self._look_up = lru_cache(_REMEMBERED_POSITIONS)(self._number_and_moves)
        self.rival: Player | None = None
        self.trail = Trail(self._graph.longest_game)

    def play(self, numbers: range) -> tuple[int, int]:
        """Play and learn from the games with these numbers. Gives the wins and draws."""
        settings, trail, wins, draws = self._settings, self.trail, 0, 0
        if settings.rival and self.rival is None:
            raise InputError(f"it needs its opponent, {settings.rival}; give that to train")
        for number in numbers:
            side = settings.side_in_game(number)
            trail.learning_sides = 0b11 if settings.opponent == "self" else 1 << side
            plies: list[list[int]] = []
            seed = f"{self._method.generator.state} {number}"
            with (
                shared_random(f"{seed} shared") if settings.own or settings.rival else nullcontext()
            ):
                trail.winner = self._play_game(seed, plies)
                trail.set_plies(plies)
                if plies:
                    self._agent.learn(trail)
            wins += trail.winner == side
            draws += trail.winner == NOBODY
        return wins, draws

    def _play_game(self, seed: str, plies: list[list[int]]) -> int:
        graph, game, trail, chance = self._graph, self._graph.game, self.trail, Random(seed)
        rival = None if self.rival is None else ready(self.rival, seed)
        position, trail.start = game.start, graph.start
        if self._settings.random_starts:
            trail.start = chance.randrange(len(graph.positions))
            position = graph.positions[trail.start]
        while (outcome := game.outcome(position)) is None:
            mover: int = game.turn(position)
            number, choices, moves = self._look_up(position)
            if trail.learning_sides >> mover & 1:
                choice = self._agent.choose(number)
                move = RESIGNATION if choice == RESIGNS else moves[choice]
            elif rival is not None:
                move = draw_move(game, rival, position, chance)
            elif self._teacher:
                move = moves[self._teacher(number)]
            else:
                move = chance.choice(list(choices))
            if move is RESIGNATION:
                return 1 - mover
            plies.append([number, choices[move], mover])
            position = game.play(position, move)
        return WINNERS[outcome]

    def _number_and_moves(self, position: Any) -> tuple[int, dict[Any, int], dict[int, Any]]:
        choices = self._graph.choices_by_move(position)
        first_moves = {choice: move for move, choice in reversed(choices.items())}
        return self._graph.number(position), choices, first_moves
