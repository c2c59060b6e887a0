"""A user's game, made fit for the commands and the plots."""

from typing import Any

from learner.errors import UnreadableError
from learner.games.graph import MAX_POSITIONS
from learner.games.naming import game_name
from learner.games.notation import quoted
from learner.games.rules import AnyGame, check_rules
from learner.games.written import AnyWrittenGame, WrittenGame
from learner.own import OwnCodeError, named_object, place_of
from matchbox64_common.errors import InputError

_RULES = ("turn", "moves", "play", "outcome")
_OPTIONAL = ("canonical", "sides", "format", "parse", "diagram", "format_move", "parse_move")


def own_game(text: str) -> AnyWrittenGame:
    """The game, or the class of game, that `file.py:Name` names."""
    game = named_object(text)
    try:
        game = game() if isinstance(game, type) else game
        check_rules(game)
    except (InputError, TypeError) as error:
        raise OwnCodeError(f"{place_of(game, '')}: {error}") from error
    return written(game)


def written(game: AnyGame) -> AnyWrittenGame:
    return game if isinstance(game, WrittenGame) else PlainlyWritten(game)  # type: ignore[abstract]


class PlainlyWritten(WrittenGame[Any, Any]):
    """Bare rules, whose positions and moves are written as Python writes them."""

    def __init__(self, rules: AnyGame) -> None:
        self.rules = rules
        members = (each for each in _RULES + _OPTIONAL if hasattr(rules, each))
        vars(self).update({each: getattr(rules, each) for each in members}, name=game_name(rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return PlainlyWritten, (self.rules,)

    @property
    def start(self) -> Any:
        return self.rules.start

    def format(self, position: Any, /) -> str:
        return str(position)

    def parse(self, text: str, /) -> Any:
        """Looks for the position that is written so, among those that can arise."""
        wanted, queue, seen = "".join(text.split()), [self.start], {self.start}
        for position in queue:
            if "".join(self.format(position).split()) == wanted:
                return position
            if self.outcome(position) is None and len(seen) < MAX_POSITIONS:
                following = {self.play(position, move) for move in self.moves(position)} - seen
                seen |= following
                queue += following
        raise UnreadableError(
            f"found no position {quoted(text)} in {self.name}; "
            f"write one like {self.format(self.start)}"
        )
