"""What a learner reports."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class State:
    """All that changes as a learner trains. `games` decides whose side comes next."""

    table: bytes = field(repr=False)
    generator: int
    games: int
    answers: bytes = field(default=b"", repr=False)  # those of a user's 6502 learner


@dataclass(frozen=True)
class Tally:
    """Results for the learner, or in self-play for the first player."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.wins + other.wins,
            self.draws + other.draws,
            self.losses + other.losses,
        )


@dataclass(frozen=True)
class Choice:
    """Moves that are alike by symmetry, and what the learner holds for them.

    The learner's `Amounts` says what `amount` and `settled` mean.
    """

    moves: tuple[Any, ...]
    amount: int
    settled: bool


@dataclass(frozen=True)
class TrainingMove:
    """One move of a game, with what the learner held there before and after learning from it."""

    position: Any
    move: Any
    by_learner: bool
    before: tuple[Choice, ...]
    after: tuple[Choice, ...]


@dataclass(frozen=True)
class TrainingGame:
    """One training game. `outcome` is +1, 0 or -1 for the first player."""

    sides: tuple[int, ...]
    start: Any
    steps: tuple[TrainingMove, ...]
    outcome: int
    resigned: bool
    tally: Tally
