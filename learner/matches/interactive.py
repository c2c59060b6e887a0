"""One game between a person and a player, from which a brain may learn."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from learner.brain import Brain
from learner.errors import IllegalError
from learner.games.rules import FIRST, SECOND, AnyGame, Player, legal_moves, sign_of
from learner.players.asking import best_move, check_player, resigns_at
from learner.training.factory import resume_learner
from matchbox64_common.arguments import whole_number
from matchbox64_common.errors import InputError


class InteractiveGame:
    """The person plays `side`, and the opponent its `best_move`, after any `moves` already made.

    With `learn`, the opponent must be a brain. It then moves as it does in training, drawing
    beads if it has them, and when the game is over `brain` is what it has become.
    """

    def __init__(
        self,
        game: AnyGame,
        opponent: Player,
        side: int = FIRST,
        start: Any = None,
        learn: bool = False,
        moves: Sequence[Any] = (),
    ) -> None:
        check_player(game, opponent)
        self.brain = opponent if isinstance(opponent, Brain) else None
        if learn and self.brain is None:
            raise InputError("only a brain can learn; train one, and play against its file")
        self.game = game
        self.opponent = opponent
        self.side = whole_number(side, "a side", FIRST, SECOND)
        self.positions = [game.start if start is None else start]
        self.moves = list(moves)
        for move in moves:
            self.positions.append(game.play(self.position, move))
        self.resigned = False
        self.learning = learn
        self._learner = resume_learner(self.brain) if learn and self.brain else None
        legal_moves(game, self.position)
        if self.brain:
            self.brain.holds(self.position)  # refuses a position that it has no box for

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def outcome(self) -> int | None:
        """None while the game goes on; then +1, 0 or -1 for the first player."""
        return sign_of(self.side) if self.resigned else self.game.outcome(self.position)

    @property
    def persons_turn(self) -> bool:
        return self.outcome is None and self.game.turn(self.position) == self.side

    def play(self, move: Any) -> None:
        """Make the person's move."""
        self._check_turn(person=True)
        if move not in self.game.moves(self.position):
            raise IllegalError(f"{move!r} is not a legal move here")
        self._make(move)

    def reply(self) -> Any:
        """Make the opponent's move and give it. It is None if an empty box has `resigned`."""
        self._check_turn(person=False)
        learner, position = self._learner, self.position
        self.resigned = resigns_at(self.opponent, position)
        choose = learner.draw_move if learner else partial(best_move, self.game, self.opponent)
        move = None if self.resigned else choose(position)
        self._make(move)
        return move

    def _check_turn(self, *, person: bool) -> None:
        if self.outcome is not None:
            raise IllegalError("the game is over")
        if self.persons_turn != person:
            raise IllegalError("it is the other side's turn")

    def _make(self, move: Any) -> None:
        if not self.resigned:
            self.positions.append(self.game.play(self.position, move))
            self.moves.append(move)
        if self.outcome is not None and self._learner and self.brain:
            sides = (1 - self.side,)
            self._learner.learn_game(self.moves, sides, self.positions[0], self.resigned)
            self.brain = self.brain.after(self._learner, sides).grown_from(self.brain)
