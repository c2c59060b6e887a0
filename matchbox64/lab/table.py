"""One game between the person and an opponent, in which nobody can have two turns."""

import secrets
from typing import Any

from learner.analysis import Analysis, analyse
from learner.antichess import Engine
from learner.brain import Brain
from learner.games.rules import Player
from learner.games.written import AnyWrittenGame
from learner.learners import TrainingMove
from learner.matches.interactive import InteractiveGame
from learner.search.mcts import MCTS
from learner.search.searcher import Searcher
from matchbox64.lab import matchboxes
from matchbox64.lab.actions import Json
from matchbox64.lab.boards import board, board_after, move_cells
from matchbox64.views.learning import as_side
from matchbox64.views.play import verdict

_HOW_TO_TAKE = "Choose a match to take it and those after it."


class Table:
    """`turn` names the present turn. A move must quote it, so one made twice counts once."""

    in_play: InteractiveGame
    _drew_every_move: bool

    def __init__(self, game: AnyWrittenGame, opponent: Player, side: int, learn: bool) -> None:
        self.game = game
        grid = game.grid(game.start)
        self._style = grid and grid.style
        self._begin(opponent, side, learn)

    def replace_brain(self, brain: Brain, *, learn: bool, unbeatable: bool) -> None:
        """A game in hand goes on from where it is, against what the brain has become.

        But one that is now `unbeatable` is not left to finish a game that it would not have played.
        """
        in_play = self.in_play
        same = in_play.opponent is brain and in_play.learning == learn
        if same or in_play.outcome is not None:
            return
        replies = self._replies()
        if unbeatable and any(brain.best_move(position) != move for position, move in replies):
            self._begin(brain, in_play.side, learn)
            self._preface = "It is now unbeatable, so this is a new game. "
        else:
            self._drew_every_move = learn and (self._drew_every_move or not replies)
            side, moves = in_play.side, in_play.moves
            self.in_play = InteractiveGame(self.game, brain, side, learn=learn, moves=moves)

    def play(self, move: str) -> None:
        self.in_play.play(self.game.parse_move(self.in_play.position, move))
        self._preface = ""
        self._next_turn()

    def reply(self) -> None:
        self.in_play.reply()
        self._next_turn()

    def lesson(self, title: str, learned: Brain | None = None) -> Json | None:
        """The boxes that a brain has opened in this game, and what it has `learned` from them."""
        brain = self.in_play.opponent
        if not isinstance(brain, Brain):
            return None
        steps = [
            TrainingMove(
                position, move, True, brain.holds(position), (learned or brain).holds(position)
            )
            for position, move in self._replies()
        ]
        drawn = self._drew_every_move
        return matchboxes.lesson(brain, title, steps, drawn=drawn) if steps else None

    def state(self, with_values: bool) -> Json:
        game, in_play = self.game, self.in_play
        position = in_play.position
        analysis = self._analysed() if with_values and in_play.persons_turn else None
        values = {each.move: each for each in analysis.moves} if analysis else {}
        different = {each.value for each in values.values()}
        best = max(different) if len(different) > 1 else None
        history = list(zip(in_play.positions, in_play.moves, strict=False))
        return {
            "turn": self.turn,
            "waiting_for": self._waiting_for,
            "status": self._status(history),
            "goal": self._preface + f"{_HOW_TO_TAKE} " * (self._style == "piles") + game.goal,
            "board": {
                **(board_after(game, *history[-1]) if history else board(game, position)),
                "flipped": bool(in_play.side) and self._style == "pieces",
            },
            "moves": [
                {
                    "name": game.format_move(position, move),
                    **move_cells(game, position, move),
                    "value": values[move].label if values else "",
                    "best": bool(values) and values[move].value == best,
                }
                for move in (game.moves(position) if in_play.persons_turn else ())
            ],
            "scale": analysis.scale if analysis else "",
            "history": [game.format_move(*step) for step in history],
        }

    @property
    def _waiting_for(self) -> str | None:
        if self.in_play.outcome is not None:
            return None
        return "person" if self.in_play.persons_turn else "computer"

    def _status(self, history: list[tuple[Any, Any]]) -> str:
        if self._waiting_for is None:
            return verdict(self.game, self.in_play).plain
        if self._waiting_for == "computer":
            return "Thinking…"
        if not history:
            return f"Your move, {as_side(self.game, self.in_play.side)}."
        verb = "took" if self._style == "piles" else "played"
        return f"It {verb} {self.game.format_move(*history[-1])}. Your move."

    def _replies(self) -> list[tuple[Any, Any]]:
        """The opponent's moves, each with its position."""
        in_play = self.in_play
        history = zip(in_play.positions, in_play.moves, strict=False)
        return [step for step in history if self.game.turn(step[0]) != in_play.side]

    def _begin(self, opponent: Player, side: int, learn: bool) -> None:
        self.in_play = InteractiveGame(self.game, opponent, side, learn=learn)
        self._drew_every_move, self._preface = learn, ""
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn = secrets.token_hex(8)
        self._analysis: Analysis | None = None

    def _analysed(self) -> Analysis:
        """A searcher gives its own values. Against anyone else they are the true ones."""
        if self._analysis is None:
            opponent = self.in_play.opponent
            judge = opponent if isinstance(opponent, Searcher | Engine | MCTS) else None
            self._analysis = analyse(self.game, self.in_play.position, judge)
        return self._analysis
