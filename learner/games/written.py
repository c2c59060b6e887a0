"""What a game tells the commands, the plots and the lab about itself."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

from learner.errors import UnreadableError
from learner.games.grid import Grid, MoveCells
from learner.games.notation import quoted, tidy
from learner.games.rules import Game, Move, Player, Position, legal_moves

SIDE_STYLES = ("bold cyan", "bold magenta")
"""The colours of each side's pieces in a terminal."""


class WrittenGame(Game[Position, Move]):
    """A game that people can read, write and see.

    A subclass is a frozen dataclass with the rules, `name`, `parse` and `format`. The rest has
    defaults. Such games compare equal when their rules are the same, and they pickle.

    A game may also define these. A subclass of it inherits none of them, since it may have changed
    the rules.

    - `rules_6502()` names its file in roms/rules/. Without that it trains only on the host.
    - `board_6502()` names its finished game for a C64. Without that it cannot be exported.
    - If its size varies, `smallest()` is its smallest form and `table_bytes_6502()` is the bytes of
      its 6502 rules that grow. The budget uses them for a game that is too large to assemble, whose
      rules are otherwise allowed as much as those of noughts.
    - Short cuts for the solver and the searchers. Nim has `size_from`, `exact_value`,
      `exact_move_values`, `exact_best_move` and `moves_in_canonical_order`, and noughts has
      `static_evaluation` and `position_index`.
    """

    name: ClassVar[str]
    built_in: ClassVar[bool] = False  # it is in the catalogue; a subclass does not inherit this
    aliases: ClassVar[tuple[str, ...]] = ()
    sides: ClassVar[tuple[str, str]] = ("first", "second")
    options: ClassVar[tuple[str, ...]] = ()  # the fields that vary its rules; files store them
    enumerable: ClassVar[bool] = True  # whether its positions are few enough to list
    suits_matchboxes: ClassVar[bool] = True  # whether MENACE is its usual learner, where that fits
    kit_preset: ClassVar[str | None] = None  # that of a new MENACE for a classroom
    players: ClassVar[Mapping[str, Callable[[Any], Player]]] = {}  # in place of the searchers
    diagram_styles: ClassVar[tuple[tuple[str, str], ...]] = ()  # each a pattern and its style
    notation: ClassVar[str] = ""  # what `format` writes, if other programs read it too
    has_pgn: ClassVar[bool] = False

    @property
    def title(self) -> str:
        """The name, with whatever else tells it from other games of that name."""
        return self.name

    @property
    def goal(self) -> str:
        """A sentence on how to win."""
        return ""

    @property
    def instructions(self) -> str:
        """What a person at the terminal is told, without a full stop."""
        example = self.format_move(self.start, self.moves(self.start)[0])
        return f"{self.goal}\nType a move like {example}".lstrip()

    def with_options(self, **options: Any) -> Self:
        """This game, changed by some of its `options` as a command gives them."""
        return replace(self, **options) if options else self  # type: ignore[type-var]

    def fitted_to(self, text: str, /) -> Self:
        """The game in which a written position is most cheaply analysed."""
        return self

    @abstractmethod
    def parse(self, text: str, /) -> Position: ...

    @abstractmethod
    def format(self, position: Position, /) -> str:
        """The one line that `parse` reads back."""

    def diagram(self, position: Position, /) -> str:
        """The position drawn in ASCII, over one line or several."""
        return self.format(position)

    def parse_move(self, position: Position, text: str, /) -> Move:
        """A legal move, from what a person typed."""
        word = tidy(text, "move")
        for move in legal_moves(self, position):
            if tidy(self.format_move(position, move), "move") == word:
                return move
        raise UnreadableError(f"{quoted(text)} is not one of the moves here")

    def format_move(self, position: Position, move: Move, /) -> str:
        return str(move)

    def drawn_by(self, position: Position, /) -> str | None:
        """The rule that has drawn the game, if there are several."""
        return None

    def grid(self, position: Position, /) -> Grid | None:
        """Without one, the game is shown as its diagram and a list of moves."""
        return None

    def move_cells(self, position: Position, move: Move, /) -> MoveCells:
        raise NotImplementedError(f"{self.name} has a grid, so it needs move_cells too")


AnyWrittenGame = WrittenGame[Any, Any]
