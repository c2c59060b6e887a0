"""What a game is, and what a player is."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from learner.errors import GameTooLargeError, IllegalError
from matchbox64_common.arguments import plain, whole_number
from matchbox64_common.errors import InputError

Position = TypeVar("Position", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)

FIRST, SECOND = 0, 1

MAX_GAME_LENGTH = 2_000
"""The most moves, counting both sides, in a game that is learned or solved."""
MAX_LEGAL_MOVES = 100_000
"""The most moves in one position."""

_MEMBERS = ("start", "turn", "moves", "play", "outcome")


class Game(Protocol[Position, Move]):
    """Rules and nothing else. Any object with these five members is a game.

    A game with symmetries may add `canonical(position)`, which gives one position for all those
    that are alike to the player about to move.
    """

    @property
    def start(self) -> Position: ...

    def turn(self, position: Position, /) -> int:
        """0 when the first player is to move, 1 for the second."""

    def moves(self, position: Position, /) -> Sequence[Move]:
        """The legal moves, always in the same order; none once the game is over."""

    def play(self, position: Position, move: Move, /) -> Position: ...

    def outcome(self, position: Position, /) -> int | None:
        """None while the game goes on; then +1, 0 or -1 for the first player."""


AnyGame = Game[Any, Any]


class Player(Protocol):
    """Anything that chooses moves.

    One that draws its moves by chance adds `move_odds(position)`, a mapping from move to
    `Fraction`, from which exact odds are worked out. One with a clock adds `new_game()`, which
    gives a fresh player, and the seconds `remaining`.
    """

    def best_move(self, position: Any, /) -> Any:
        """Its move. Exact odds and proofs need the same one every time for the same position."""


class GameSize(NamedTuple):
    positions: int  # with a move to make, those that are alike counting once
    moves: int  # in all of those
    choices: int  # the same, but moves that lead to positions alike count once
    most_moves: int  # in one position
    longest_game: int


class Rules6502(NamedTuple):
    """A game's 6502 source, and what sets it up for one game of its kind."""

    name: str  # the file's stem
    defines: Mapping[str, int] = {}  # for the assembler
    values: Mapping[str, bytes] = {}  # to be patched in, by label


def own_member(game: object, name: str) -> Any:
    """A short cut that a game offers, or None.

    A subclass does not inherit it, since it may have changed the rules.
    """
    return getattr(game, name) if name in vars(type(game)) else None


def has_6502_rules(game: object) -> bool:
    return own_member(game, "rules_6502") is not None


def too_large_for_6502(needs: str) -> GameTooLargeError:
    return GameTooLargeError(
        f"on the 6502 this game needs {needs}; choose a smaller game, or train it on the host"
    )


def canonical(game: Game[Position, Move], position: Position) -> Position:
    representative = getattr(game, "canonical", None)
    return position if representative is None else representative(position)


def sign_of(side: int) -> int:
    """What turns the first player's value into that side's, and back."""
    return 1 if side == FIRST else -1


def check_rules(game: object) -> None:
    """Refuse what is not a game: its name, say, or its class, or a video game."""
    if isinstance(game, type):
        raise InputError(f"{game.__name__} is a class; give a game made by it, {game.__name__}()")
    if missing := [member for member in _MEMBERS if not hasattr(game, member)]:
        usual = (
            f"a {type(game).__name__} is not a game: it has no {', '.join(missing)}; "
            "give a game such as Noughts()"
        )
        raise InputError(getattr(game, "why_no_rules", usual))


# A user's rules may be wrong, so whatever first explores a game asks through the next four.


def legal_moves(game: Game[Position, Move], position: Position) -> Sequence[Move]:
    """The moves of a position in which somebody has been asked to move."""
    if game.outcome(position) is not None:
        raise IllegalError("the game is over, so there is no move to make")
    moves = tuple(islice(game.moves(position) or (), MAX_LEGAL_MOVES + 1))
    if not moves:
        raise IllegalError(f"the rules give neither a move nor an outcome for {position!r}")
    if len(moves) > MAX_LEGAL_MOVES:
        raise GameTooLargeError(f"a position has more than {MAX_LEGAL_MOVES:,} moves")
    return moves


def checked_turn(game: Game[Position, Move], position: Position) -> int:
    turn = game.turn(position)
    if turn not in (FIRST, SECOND):
        raise IllegalError(f"the rules give the turn {turn!r}; a turn must be 0 or 1")
    return turn


def checked_outcome(game: Game[Position, Move], position: Position) -> int | None:
    outcome = game.outcome(position)
    if outcome not in (None, 1, 0, -1):
        raise IllegalError(
            f"the rules give the outcome {outcome!r}; an outcome must be None, +1, 0 or -1"
        )
    return outcome


def position_key(game: Game[Position, Move], position: Position, symmetric: bool) -> Position:
    """What to file a position under: itself, or if `symmetric` the one for all those alike."""
    try:
        hash(position)
    except TypeError:
        raise IllegalError(
            f"positions must be hashable, and {position!r} is not; use tuples in place of lists"
        ) from None
    return canonical(game, position) if symmetric else position


def endless_game() -> IllegalError:
    return IllegalError(
        "a position of this game can come round again, so it may never end; "
        "put a count of moves in the position, and call a long game drawn"
    )


def perft(game: Game[Position, Move], position: Position, depth: int) -> int:
    """The number of lines of play exactly `depth` moves long."""
    check_rules(game)
    position, depth = plain(position), whole_number(depth, "the depth")
    if own_count := getattr(game, "perft", None):
        return int(own_count(position, depth))
    lines, waiting = 0, [(position, depth)]
    while waiting:
        position, left = waiting.pop()
        if left == 0:
            lines += 1
        elif game.outcome(position) is None:
            waiting += [(game.play(position, move), left - 1) for move in game.moves(position)]
    return lines
