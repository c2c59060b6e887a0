"""The back and forth of `play`: showing the board, asking for moves, and keeping the record."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding

from learner.analysis import Analysis, analyse
from learner.antichess import write_pgn
from learner.brain.boxes import open_box
from learner.errors import IllegalError, UnreadableError
from learner.games.notation import MAX_TEXT
from learner.games.written import AnyWrittenGame
from learner.matches.interactive import InteractiveGame
from learner.search.searcher import Searcher
from matchbox64.cli.interactive.typed_lines import typed_lines
from matchbox64.cli.output import console
from matchbox64.views import play as views
from matchbox64.views.analysis import values_view
from matchbox64.views.brain import box_view
from matchbox64.views.text import printable
from matchbox64_common.files import Saves, decode_text, is_stream, write_atomically

_QUIT = ("quit", "q", "exit")
_HELP = ("moves", "help", "?")


class Dialogue:
    """The records are rewritten after every move, so that leaving at any moment loses nothing."""

    def __init__(
        self,
        game: AnyWrittenGame,
        opponent: str,
        *,
        values: bool,
        trace: Path | None,
        pgn: Path | None,
    ) -> None:
        self._game = game
        self._opponent = printable(opponent)
        self._values = values
        self._trace = _Record(trace)
        self._pgn = _Record(pgn)
        self._console = console()
        self._games = 0
        self._lines = typed_lines(MAX_TEXT)

    def say(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True)

    def play(self, in_play: InteractiveGame) -> None:
        """Until the game is over, or the person leaves it."""
        self._games += 1
        if self._games == 1:
            self._console.print(views.welcome(self._game, in_play.side, self._opponent))
        else:
            self._console.print(f"\nGame {self._games}", style="bold")
        analyses: dict[int, Analysis] = {}
        try:
            while in_play.outcome is None:
                self._note(in_play, analyses)
                if not self._take_turn(in_play, analyses):
                    break
            else:
                self._show_board(in_play.position)
            self._console.print(views.verdict(self._game, in_play))
        finally:
            self._note(in_play, analyses, last=True)

    def _take_turn(self, in_play: InteractiveGame, analyses: dict[int, Analysis]) -> bool:
        position = in_play.position
        if self._values:
            judge = in_play.opponent if isinstance(in_play.opponent, Searcher) else None
            analysis = analyses[len(in_play.moves)] = analyse(self._game, position, judge)
            self._show(values_view(self._game, analysis))
        elif in_play.persons_turn:
            self._show_board(position)
        if in_play.persons_turn:
            move = self._ask(position)
            if move is not None:
                in_play.play(move)
            return move is not None
        if in_play.brain and (self._values or in_play.learning):
            self._console.print(box_view(in_play.brain, open_box(in_play.brain, position)))
        if (move := in_play.reply()) is not None:
            self.say(f"{self._opponent} plays {self._game.format_move(position, move)}.")
        return True

    def _ask(self, position: Any) -> Any:
        """A legal move, however many tries it takes; None if the person leaves."""
        while (text := _ask("Your move: ", self._lines)) is not None and text.lower() not in _QUIT:
            if text.lower() in _HELP:
                self._console.print(views.legal_moves_line(self._game, position))
            elif text:
                try:
                    return self._game.parse_move(position, text)
                except (UnreadableError, IllegalError) as error:
                    self.say(f"Try again: {error}.")
        return None

    def _show(self, view: RenderableType) -> None:
        self._console.print(Padding(view, (1, 0, 1, 2), expand=False))

    def _show_board(self, position: Any) -> None:
        self._show(views.board(self._game, position))
        if self._game.notation:
            self.say(f"{self._game.notation}: {self._game.format(position)}")

    def _note(
        self, in_play: InteractiveGame, analyses: dict[int, Analysis], last: bool = False
    ) -> None:
        if self._trace.path:
            lines = views.trace(self._game, in_play, self._opponent, analyses)
            self._trace.write("".join(f"{line}\n" for line in lines), last)
        if self._pgn.path:
            names = ["Person", self._opponent][:: -1 if in_play.side else 1]
            tags = dict(zip(self._game.sides, names, strict=True))
            moves, start = in_play.moves, in_play.positions[0]
            earlier = (write_pgn(moves[:made], start, tags) for made in range(len(moves), -1, -1))
            self._pgn.write(write_pgn(moves, start, tags), last, earlier)


class _Record:
    """A file of finished games, followed by the one in hand."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._finished = ""
        self._saves = Saves()

    def write(self, game: str, last: bool, earlier: Iterable[str] = ()) -> None:
        """`earlier` is this game as it stood before, as in a file that is being resumed."""
        if self.path is None:
            return
        if not is_stream(self.path):
            self._saves.write(
                self.path, self._finished + game, lambda old: decode_text(old) in earlier
            )
        elif last:  # a pipe cannot take back what it was given
            write_atomically(self.path, game)
        if last:
            self._finished += game + "\n"


def _ask(prompt: str, lines: Iterator[str]) -> str | None:
    """None at the end of the input. What comes from a pipe is echoed, as a terminal would."""
    sys.stdout.write(prompt)
    sys.stdout.flush()
    text = next(lines, None)
    if text is None or not sys.stdin.isatty():
        sys.stdout.write(printable((text or "")[:60]) + "\n")
    return text
