"""Games in Portable Game Notation."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from learner.antichess.fen import read_fen, write_fen
from learner.antichess.game import Antichess
from learner.antichess.position import Position
from learner.antichess.san import read_move, write_san
from learner.errors import IllegalError, UnreadableError
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_text

MAX_PGN_LENGTH = 16 * 2**20
MAX_PGN_GAMES = 100_000
MAX_VARIATION_DEPTH = 1000
MAX_GAME_PLIES = 13_000  # the fifty-move rule ends every game before this
SUICIDE_DIFFERS = (
    "Suicide gives a stalemate to the side with fewer pieces, and only Antichess is played here"
)

_RESULTS = {1: "1-0", 0: "1/2-1/2", -1: "0-1", None: "*"}
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_VARIANTS = ("antichess", "giveaway", "suicide", "losingchess")
_TAG_NAME = "[A-Za-z0-9_]{1,255}"
_TOKEN = re.compile(
    rf'(?P<tag>\[\s*+(?P<name>{_TAG_NAME})\s*+"(?P<value>(?:[^"\\\n]|\\.)*+)"\s*+\])'
    r"|(?P<result>1-0|0-1|1/2-1/2|\u00bd-\u00bd|\*)"
    r"|(?P<skipped>\{[^}]*+\}|;.*|^%.*|\$[0-9]+|[0-9]++(?!-)|[.\u2026!?\ufeff]+|e\.p\.)"
    r"|(?P<open>\()|(?P<close>\))|(?P<move>[^\s\[\]{}();$*]+)|(?P<stray>\S)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class GameRecord:
    moves: tuple[str, ...]
    start: Position = Antichess.start
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def end(self) -> Position:
        position = self.start
        for move in self.moves:
            position = position.after(move)
        return position


def write_pgn(
    moves: Sequence[str], start: Position = Antichess.start, tags: Mapping[str, str] | None = None
) -> str:
    """One game. The result comes from the board, unless a Result tag says how it ended."""
    words: list[str] = []
    position = start
    for move in moves:
        number = f"{position.move_number}{'...' if position.turn else '.'}\0"
        words.append((number if not (position.turn and words) else "") + write_san(position, move))
        position = position.after(move)
    result = _RESULTS[Antichess().outcome(position)]
    header = {**_ROSTER, "Result": result, **(tags or {}), "Variant": "Antichess"}
    if write_fen(start) != write_fen(Antichess.start):
        header |= {"SetUp": "1", "FEN": write_fen(start)}
    if header["Result"] not in _RESULTS.values():
        raise InputError(f"a result is one of {', '.join(_RESULTS.values())}")
    # NUL stands for the space after a move number, so that no line ends there.
    movetext = textwrap.fill(" ".join([*words, header["Result"]]), 79, break_on_hyphens=False)
    return "".join(map(_tag_line, header.items())) + "\n" + movetext.replace("\0", " ") + "\n"


def _tag_line(tag: tuple[str, str]) -> str:
    name, value = tag
    if not re.fullmatch(_TAG_NAME, name):
        raise InputError(f"{name!r} cannot name a PGN tag; use letters, digits and _")
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{text}"]\n'


def is_suicide(tags: Mapping[str, str]) -> bool:
    return any(
        (name.lower(), value.lower().replace(" ", "")) == ("variant", "suicide")
        for name, value in tags.items()
    )


def load_pgn(path: PathLike) -> list[GameRecord]:
    return read_pgn(read_text(path, limit=MAX_PGN_LENGTH, kind="PGN file"))


def read_pgn(text: str) -> list[GameRecord]:
    """The main line of every game. Comments, annotations and variations are passed over."""
    if len(text) > MAX_PGN_LENGTH:
        raise UnreadableError(f"the PGN is longer than the limit of {MAX_PGN_LENGTH:,} characters")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    games: list[GameRecord] = []
    draft = _Draft()
    for token in _main_line(text):
        try:
            if len(games) >= MAX_PGN_GAMES:
                raise UnreadableError(f"there are more than the limit of {MAX_PGN_GAMES:,} games")
            if token["tag"] and draft.moves:  # the last game had no result
                games.append(draft.record())
                draft = _Draft()
            if token["tag"]:
                draft.add_tag(token["name"], re.sub(r"\\(.)", r"\1", token["value"]))
            elif token["move"]:
                draft.add_move(token["move"])
            else:
                draft.tags.setdefault("Result", token["result"].replace("\u00bd", "1/2"))
                games.append(draft.record())
                draft = _Draft()
        except (IllegalError, UnreadableError) as error:
            raise type(error)(f"{_place(token)}: {error}") from None
    return [*games, draft.record()] if draft.moves or draft.tags else games


def _main_line(text: str) -> Iterator[re.Match[str]]:
    depth, outermost = 0, None
    for token in _TOKEN.finditer(text):
        if token["stray"] or (token["close"] and not depth):
            raise UnreadableError(f"{_place(token)}: {token[0]!r} is unmatched or out of place")
        if depth > MAX_VARIATION_DEPTH:
            raise UnreadableError(
                f"{_place(token)}: variations nest past the limit of {MAX_VARIATION_DEPTH:,}"
            )
        if token["open"] and not depth:
            outermost = token
        if token["open"] or token["close"]:
            depth += 1 if token["open"] else -1
        elif not depth and not token["skipped"]:
            yield token
    if depth and outermost:
        raise UnreadableError(f"{_place(outermost)}: this variation is never closed")


def _place(token: re.Match[str]) -> str:
    line = token.string.count("\n", 0, token.start()) + 1
    return f"line {line} of the PGN"


def _stalemate_with_no_fewer_pieces(position: Position) -> bool:
    """The one ending that Antichess gives to the side to move, and Suicide does not."""
    pieces = [sum(map(is_its, position.placement)) for is_its in (str.isupper, str.islower)]
    stuck = not position.board().legal_moves()
    return stuck and pieces[position.turn] >= pieces[1 - position.turn]


class _Draft:
    """A game being read. It may go on past a draw, which elsewhere has to be claimed."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.moves: list[str] = []
        self.start = self.position = Antichess.start

    def add_tag(self, name: str, value: str) -> None:
        self.tags[name] = value
        if name.lower() == "fen":
            self.start = self.position = read_fen(value)
        if name.lower() == "variant" and value.lower().replace(" ", "") not in _VARIANTS:
            raise IllegalError(f"this is a game of {value[:40]!r}, not of Antichess")

    def add_move(self, text: str) -> None:
        if len(self.moves) == MAX_GAME_PLIES:
            raise IllegalError(f"the game is longer than the limit of {MAX_GAME_PLIES:,} plies")
        self.moves.append(read_move(self.position, text))
        self.position = self.position.after(self.moves[-1])

    def record(self) -> GameRecord:
        if is_suicide(self.tags) and _stalemate_with_no_fewer_pieces(self.position):
            raise IllegalError(f"this game ends in stalemate: {SUICIDE_DIFFERS}")
        return GameRecord(tuple(self.moves), self.start, self.tags)
