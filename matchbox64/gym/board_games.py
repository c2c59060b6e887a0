"""A board game as a PettingZoo environment, laid out as PettingZoo's own classic games are."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete
from numpy.typing import NDArray
from pettingzoo import AECEnv

from learner.catalogue import named_game
from learner.errors import GameTooLargeError
from learner.games.graph import check_size
from learner.games.own import written
from learner.games.rules import (
    AnyGame,
    check_rules,
    checked_outcome,
    checked_turn,
    legal_moves,
    own_member,
    position_key,
    sign_of,
)
from matchbox64_common.errors import InputError

AGENTS = ("player_0", "player_1")

Bits = NDArray[np.int8]


class BoardGameEnv(AECEnv):  # type: ignore[misc]
    """A game, or a built-in one's name. Action `n` is `moves[n]`, and an illegal one loses.

    On a grid, an observation has a plane for each of `pieces`, one for empty cells, and a last one
    that is set for the first player. Otherwise it has a bit for each position, and that last bit.
    """

    metadata = {  # noqa: RUF012
        "name": "matchbox64_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, game: AnyGame | str, render_mode: str | None = None) -> None:
        super().__init__()
        rules = named_game(game) if isinstance(game, str) else game
        check_rules(rules)
        if render_mode not in (None, "ansi", "human"):
            raise InputError(f"there is no render mode {render_mode!r}; use ansi or human")
        self.game, self.render_mode = written(rules), render_mode
        self.position = self.game.start
        all_moves, all_pieces = own_member(rules, "all_moves"), own_member(rules, "all_pieces")
        self.moves: list[Any] = list(all_moves() if all_moves else self._explored[1])
        self._actions = {move: action for action, move in enumerate(self.moves)}
        grid = self.game.grid(self.position)
        pieces = all_pieces() if all_pieces else filter(None, grid.pieces if grid else ())
        self.pieces = sorted(set(pieces), key=lambda piece: (piece.side, piece.name))

        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        board, mask = self._board().shape, (len(self.moves),)
        self.action_spaces = {agent: Discrete(len(self.moves)) for agent in AGENTS}
        self.observation_spaces = {
            agent: Dict(observation=Box(0, 1, board, np.int8), action_mask=Box(0, 1, mask, np.int8))
            for agent in AGENTS
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[0]
        self._arrive(self.game.start)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ResetNeeded("call reset() first")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[agent].contains(action):
            raise InputError(
                f"an action is a whole number from 0 to {len(self.moves) - 1}, not {action!r}"
            )
        if int(action) in self._legal:
            self._arrive(self.game.play(self.position, self.moves[action]))
        else:
            self.infos[agent]["illegal"] = self.moves[action]
            self._end(-sign_of(AGENTS.index(agent)))
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Bits]:
        board, mask = self._board(), np.zeros(len(self.moves), np.int8)
        board[..., -1] = agent == AGENTS[0]
        if self.agents and agent == self.agent_selection:
            mask[self._legal] = 1
        return {"observation": board, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game.diagram(self.position), end="\n\n")  # noqa: T201  # PettingZoo's rule
        return self.game.diagram(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing."""

    def _arrive(self, position: Any) -> None:
        self.position = position
        if (outcome := checked_outcome(self.game, position)) is not None:
            self._end(outcome)
        else:
            moves = legal_moves(self.game, position)
            if unlisted := [move for move in moves if move not in self._actions]:
                raise InputError(f"the move {unlisted[0]!r} is legal, but not in all_moves()")
            self._legal = [self._actions[move] for move in moves]
            self.agent_selection = AGENTS[checked_turn(self.game, position)]

    def _end(self, outcome: int) -> None:
        self._legal = []
        self.rewards = {agent: sign_of(side) * outcome for side, agent in enumerate(AGENTS)}
        self.terminations = dict.fromkeys(AGENTS, True)
        self.agent_selection = AGENTS[1 - AGENTS.index(self.agent_selection)]
        self._accumulate_rewards()

    def _board(self) -> Bits:
        grid = self.game.grid(self.position) if self.pieces else None
        if grid is None:
            numbers = self._explored[0]
            bits = np.zeros(len(numbers) + 1, np.int8)
            bits[numbers[self.position]] = 1
            return bits
        kinds = [*self.pieces, None]
        if unlisted := [piece for piece in grid.pieces if piece not in kinds]:
            raise InputError(f"the game needs an all_pieces() that includes {unlisted[0]!r}")
        planes = np.eye(len(kinds) + 1, dtype=np.int8)[list(map(kinds.index, grid.pieces))]
        return planes.reshape(-1, grid.columns, len(kinds) + 1)

    @cached_property
    def _explored(self) -> tuple[dict[Any, int], list[Any]]:
        """A number for each position, and every move, in order if moves have one."""
        game, start = self.game, position_key(self.game, self.game.start, symmetric=False)
        if not game.enumerable:
            raise GameTooLargeError(
                f"{game.name} has too many positions to number; it needs all_moves() and a grid"
            )
        numbers, queue, moves, played = {start: 0}, [start], dict[Any, None](), 0
        for position in queue:
            for move in legal_moves(game, position) if game.outcome(position) is None else ():
                moves[move], after, played = None, game.play(position, move), played + 1
                if after not in numbers:
                    numbers[after] = len(queue)
                    queue.append(after)
            check_size(len(queue), played)
        try:
            return numbers, sorted(moves)
        except TypeError:
            return numbers, list(moves)
