"""An OpenSpiel game as one of ours. A move is OpenSpiel's number for the action."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from learner.errors import IllegalError, UnreadableError
from learner.games.notation import not_a_position, quoted, tidy
from learner.games.written import WrittenGame
from matchbox64_common.errors import InputError

_START = "start"


class SpielPosition:
    """`state` is OpenSpiel's, and must be left as it is."""

    __slots__ = ("_key", "game", "state")

    def __init__(self, game: "OpenSpielGame", state: Any) -> None:
        self.game, self.state = game, state
        # The count of moves keeps a game from coming round again, and decides long draws.
        self._key = (
            (str(state), state.current_player(), state.move_number(), *state.legal_actions())
            if game.transpositions and not state.is_terminal()
            else (str(state) if game.transpositions else tuple(state.history()), *state.returns())
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielPosition) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return " ".join(map(str, self.state.history())) or _START

    def __reduce__(self) -> tuple[Any, ...]:
        return _after, (self.game, self.state.history())


@dataclass(frozen=True, init=False)
class OpenSpielGame(WrittenGame[SpielPosition, int]):
    """A `pyspiel.Game`, or what `pyspiel.load_game` takes, such as "nim(pile_sizes=1;3;5)".

    With `transpositions`, states that print alike after as many moves are one position. Turn that
    off for rules that look further back, as chess does for repetitions.
    """

    description: str
    transpositions: bool
    _rules: Any = field(compare=False, repr=False)
    _first: int = field(compare=False, repr=False)  # its number for whoever begins: 1 in chess

    def __init__(self, game: Any, *, transpositions: bool = True) -> None:
        rules = _loaded(game) if isinstance(game, str) else game
        if not isinstance(rules, _pyspiel().Game):
            raise InputError(f"give an OpenSpiel game or its name, not a {type(game).__name__}")
        description = str(rules).removesuffix("()")
        if unfit := _unfit(rules):
            raise InputError(
                f"{description} {' and '.join(unfit)}; a game here has two opponents who take "
                "turns, with no chance and nothing hidden"
            )
        vars(self).update(
            description=description, name=description, transpositions=transpositions, _rules=rules
        )
        vars(self)["_first"] = rules.new_initial_state().current_player()

    @property
    def start(self) -> SpielPosition:
        return SpielPosition(self, self._rules.new_initial_state())

    def turn(self, position: SpielPosition) -> int:
        state = position.state
        if state.is_terminal():
            return int(state.full_history()[-1].player == self._first)
        return int(state.current_player() != self._first)

    def moves(self, position: SpielPosition) -> list[int]:
        return list(position.state.legal_actions())

    def play(self, position: SpielPosition, move: int) -> SpielPosition:
        if move not in position.state.legal_actions():  # which OpenSpiel does not check
            raise IllegalError(f"{move!r} is not a legal move after {position!r}")
        return SpielPosition(self, position.state.child(int(move)))

    def outcome(self, position: SpielPosition) -> int | None:
        """Whoever has the higher return wins, by however much."""
        if type(position) is not SpielPosition:
            raise not_a_position(position)
        if not position.state.is_terminal():
            return None
        returns = position.state.returns()
        first, second = returns[self._first], returns[1 - self._first]
        return int(first > second) - int(first < second)

    def parse(self, text: str) -> SpielPosition:
        words = tidy(text, "position").removeprefix(_START).replace(",", " ").split()
        if not all(word.isascii() and word.isdecimal() for word in words):
            raise UnreadableError(
                f"cannot read the position {quoted(text)}; write `{_START}`, or the numbers of "
                "the actions so far"
            )
        return _after(self, list(map(int, words)))

    def format(self, position: SpielPosition) -> str:
        return repr(position)

    def diagram(self, position: SpielPosition) -> str:
        return str(position.state).strip("\n")

    def format_move(self, position: SpielPosition, move: int) -> str:
        return str(position.state.action_to_string(move))


def _after(game: OpenSpielGame, moves: list[int]) -> SpielPosition:
    position = game.start
    for move in moves:
        position = game.play(position, move)
    return position


@cache
def _pyspiel() -> Any:
    try:
        import pyspiel
    except ModuleNotFoundError:
        raise InputError("this game needs OpenSpiel; run `pip install open_spiel`") from None
    return pyspiel


def _loaded(description: str) -> Any:
    pyspiel = _pyspiel()
    if description.partition("(")[0] not in pyspiel.registered_names():
        raise InputError(
            f"OpenSpiel has no game {quoted(description)}; pyspiel.registered_names() lists them"
        )
    try:
        return pyspiel.load_game(description)
    except (pyspiel.SpielError, IndexError, ValueError) as error:
        raise InputError(f"OpenSpiel cannot load {quoted(description)}: {error}") from None


def _unfit(rules: Any) -> list[str]:
    kind, players = rules.get_type(), rules.num_players()
    faults = {
        f"is for {players} player{'s' * (players != 1)}": players != 2,
        "has chance": kind.chance_mode.name != "DETERMINISTIC",
        "has hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "has simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        "is not zero-sum": players == 2 and kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"),
    }
    return [fault for fault, holds in faults.items() if holds]
