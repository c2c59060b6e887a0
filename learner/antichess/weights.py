"""The numbers that the engine plays by and the tuner evolves."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass

from matchbox64_common.arguments import whole_number

MAX_WEIGHT = 2000
MAX_GAME_LENGTH = 200


@dataclass(frozen=True)
class Weights:
    """What each thing is worth to the side that has it. A burden is worth less than 0."""

    pawn: int = 0
    knight: int = 0
    bishop: int = 0
    rook: int = 0
    queen: int = 0
    king: int = 0
    advance: int = 0  # each rank that a pawn has gained
    mobility: int = 0  # each move to an empty square
    offers: int = 0  # each square where a piece could be put to be taken
    initiative: int = 0  # the other side has a capture to make
    game_length: int = 20  # the moves that the clock is expected to last

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            object.__setattr__(self, name, whole_number(value, name, *bounds(name)))

    @property
    def pieces(self) -> tuple[int, ...]:
        return self.pawn, self.knight, self.bishop, self.rook, self.queen, self.king

    def with_pieces(self, pieces: Sequence[int]) -> "Weights":
        """The same, with other values for the pieces from pawn to king."""
        return Weights(*pieces, *astuple(self)[len(pieces) :])


def bounds(name: str) -> tuple[int, int]:
    return (1, MAX_GAME_LENGTH) if name == "game_length" else (-MAX_WEIGHT, MAX_WEIGHT)


# Yardsticks for the tuner. Pieces as burdens play far better than pieces as assets.
EQUAL_WEIGHTS = Weights(-100, -100, -100, -100, -100, -100)
CHESS_VALUES = Weights(-100, -300, -300, -500, -900, -300)
