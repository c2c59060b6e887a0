"""Nim, with any piles, a limit on the matches taken, and normal or misere play.

A move is `(pile, matches)`, with piles counted from 0. People type and read piles from 1.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from numbers import Integral
from operator import xor
from typing import Any, NamedTuple

from learner.errors import GameTooLargeError, IllegalError, UnreadableError
from learner.games.grid import Grid, MoveCells, Piece
from learner.games.notation import not_a_position, quoted, tidy
from learner.games.rules import FIRST, SECOND, GameSize, Rules6502, legal_moves, too_large_for_6502
from learner.games.written import WrittenGame

MAX_PILES = 100
MAX_MATCHES = 1_000
"""The most matches in one pile."""
NO_TAKE_LIMIT = 0
"""How a command says so."""
MAX_6502_MATCHES_AND_PILES = 255
MAX_6502_MOVES = 127
MAX_SCREEN_PILES = 9
MAX_SCREEN_MATCHES = 18
"""What the board on the C64 has room for."""

_MATCH = Piece("match", "|")
_LONGEST_ROW_DRAWN = 30
_PILE_THEN_MATCHES = re.compile(r"(?:pile ?)?(?P<pile>[0-9]+)[ ,:]+(?:take )?(?P<matches>[0-9]+)")
_MATCHES_FROM_PILE = re.compile(r"(?:take )?(?P<matches>[0-9]+) from (?:pile )?(?P<pile>[0-9]+)")

NimMove = tuple[int, int]


class NimPosition(NamedTuple):
    piles: tuple[int, ...]
    turn: int = FIRST


@dataclass(frozen=True, init=False)
class Nim(WrittenGame[NimPosition, NimMove]):
    """Take 1 to `take` matches from one pile, or any number if `take` is None.

    Whoever takes the last match wins, or in misere play loses.
    """

    piles: tuple[int, ...]
    take: int | None
    misere: bool

    name = "nim"
    built_in = True
    options = ("piles", "take", "misere")
    suits_matchboxes = False  # a slip loses only to a run of right moves, too rare in random play
    diagram_styles = ((r"\|", "bold yellow"),)

    def __init__(
        self, piles: Sequence[int] = (6,) * 9, take: int | None = 3, misere: bool = False
    ) -> None:
        sizes = _checked_piles(piles)
        if not any(sizes):
            raise IllegalError("Nim needs at least one match to play for")
        if take is not None and not (_is_whole(take) and 1 <= take <= MAX_MATCHES):
            raise IllegalError(
                f"the take limit must be from 1 to {MAX_MATCHES:,}, or none at all, not {take!r}"
            )
        if misere not in (True, False):
            raise IllegalError(f"misere must be true or false, not {misere!r}")
        object.__setattr__(self, "piles", sizes)
        object.__setattr__(self, "take", None if take is None else int(take))
        object.__setattr__(self, "misere", bool(misere))

    @property
    def start(self) -> NimPosition:
        return NimPosition(self.piles)

    def turn(self, position: NimPosition) -> int:
        return position.turn

    def moves(self, position: NimPosition) -> list[NimMove]:
        return [
            (pile, matches)
            for pile, size in enumerate(position.piles)
            for matches in range(1, self._most(size) + 1)
        ]

    def play(self, position: NimPosition, move: NimMove) -> NimPosition:
        pile, matches = move
        piles = list(position.piles)
        if not (0 <= pile < len(piles) and matches in range(1, self._most(piles[pile]) + 1)):
            raise IllegalError(f"{move!r} is not a legal move in {self.format(position)}")
        piles[pile] -= int(matches)
        return NimPosition(tuple(piles), 1 - position.turn)

    def outcome(self, position: NimPosition) -> int | None:
        if type(position) is not NimPosition:
            raise not_a_position(position)
        if any(position.piles):
            return None
        first_took_last = position.turn == SECOND
        return 1 if first_took_last != self.misere else -1

    def canonical(self, position: NimPosition) -> NimPosition:
        """Largest pile first. Both sides have the same moves, so the mover is called first."""
        return NimPosition(tuple(sorted(position.piles, reverse=True)))

    def parse(self, text: str) -> NimPosition:
        """Read `6,6,5`, or `6,6,5 second` with that side to move. Piles left out are empty."""
        words = tidy(text, "position")
        turn = SECOND if words.endswith("second") else FIRST
        piles = parse_piles(words.removesuffix(self.sides[turn]))
        return NimPosition(piles + (0,) * (len(self.piles) - len(piles)), turn)

    def format(self, position: NimPosition) -> str:
        return ",".join(map(str, position.piles)) + (" second" if position.turn else "")

    def diagram(self, position: NimPosition) -> str:
        number_width, size_width = len(str(len(position.piles))), len(str(max(position.piles)))
        rows = (
            f"pile {pile:>{number_width}}: {size:>{size_width}}  {_row_of_matches(size)}".rstrip()
            for pile, size in enumerate(position.piles, 1)
        )
        return "\n".join(rows)

    def parse_move(self, position: NimPosition, text: str) -> NimMove:
        words = tidy(text, "move")
        found = _PILE_THEN_MATCHES.fullmatch(words) or _MATCHES_FROM_PILE.fullmatch(words)
        if found is None:
            raise UnreadableError(
                f"{quoted(text)} is not a move; type the pile and then the matches, like 1 2"
            )
        pile, matches = int(found["pile"]), int(found["matches"])
        if self.outcome(position) is not None:
            raise IllegalError("the game is over")
        if not 1 <= pile <= len(position.piles):
            raise IllegalError(f"there is no such pile; choose from 1 to {len(position.piles)}")
        most = self._most(position.piles[pile - 1])
        if most == 0:
            raise IllegalError(f"pile {pile} is empty; choose another")
        if not 1 <= matches <= most:
            allowed = "only 1" if most == 1 else f"1 to {most}"
            raise IllegalError(f"you can take {allowed} from pile {pile}")
        return pile - 1, matches

    def format_move(self, position: NimPosition, move: NimMove) -> str:
        pile, matches = move
        return f"{matches} from pile {pile + 1}"

    @property
    def title(self) -> str:
        if len(self.piles) > 3 and len(set(self.piles)) == 1:
            piles = f"{len(self.piles)} piles of {self.piles[0]}"
        else:
            piles = f"piles {self.format(self.start)}"
        take = {None: "any number", 1: "1"}.get(self.take, f"1 to {self.take}")
        return f"nim ({piles}, take {take}{', misere' if self.misere else ''})"

    @property
    def goal(self) -> str:
        return f"Whoever takes the last match {'loses' if self.misere else 'wins'}."

    @property
    def instructions(self) -> str:
        return f"{self.goal}\nType a pile and how many matches to take, like 1 2"

    def with_options(self, **options: Any) -> "Nim":
        if isinstance(options.get("piles"), str):
            options["piles"] = parse_piles(options["piles"])
        if options.get("take") == NO_TAKE_LIMIT:
            options["take"] = None
        return super().with_options(**options)

    def fitted_to(self, text: str) -> "Nim":
        """The game that starts with these piles, so that only what follows need be searched."""
        piles = Nim((1,)).parse(text).piles
        return self.with_options(piles=piles) if any(piles) else self

    def grid(self, position: NimPosition) -> Grid:
        piles, places = position.piles, range(self._columns(position))
        names = [f"pile {pile + 1}, place {at + 1}" for pile in range(len(piles)) for at in places]
        pieces = [_MATCH if at < size else None for size in piles for at in places]
        return Grid("piles", len(places), names, pieces)

    def move_cells(self, position: NimPosition, move: NimMove) -> MoveCells:
        pile, matches = move
        end = pile * self._columns(position) + position.piles[pile]
        return MoveCells(None, end - matches, range(end - matches, end))

    def all_moves(self) -> list[NimMove]:
        return self.moves(self.start)

    def size_from(self, position: NimPosition) -> GameSize:
        """Pile by pile, smallest first, since a large Nim has too many positions to list."""
        # Each list is by the height of the pile in hand, over all ways to fill it and those below.
        piles, positions, moves, choices = position.piles, [1], [0], [0]
        for tallest in sorted(piles):
            room = [0] * (tallest + 1 - len(positions))
            own = list(map(self._most, range(tallest + 1)))
            positions = list(accumulate(positions + room))
            moves = _add_moves(moves + room, own, positions)
            choices = _add_moves(choices + room, own, [0, *positions])  # only above a lower pile
        most_moves = sum(map(self._most, piles))
        return GameSize(sum(positions) - 1, sum(moves), sum(choices), most_moves, sum(piles))

    def moves_in_canonical_order(self, position: NimPosition) -> list[NimMove]:
        """Largest pile first, so that the order of the piles makes no difference to a search.

        Exact odds in the default Nim then need its 5,005 sorted positions, not all forty million.
        """
        return sorted(legal_moves(self, position), key=lambda move: -position.piles[move[0]])

    def exact_value(self, position: NimPosition) -> int:
        """+1 or -1 for the player about to move, by Bouton's rule on each pile's remainder."""
        return self._bouton(*self._summary(position))

    def exact_move_values(self, position: NimPosition) -> dict[NimMove, int]:
        moves = legal_moves(self, position)
        nim_sum, large = self._summary(position)
        values = {}
        for pile, matches in moves:
            before = self._residue(position.piles[pile])
            after = self._residue(position.piles[pile] - matches)
            still_large = large - (before > 1) + (after > 1)
            values[pile, matches] = -self._bouton(nim_sum ^ before ^ after, still_large)
        return values

    def exact_best_move(self, position: NimPosition) -> NimMove:
        """The winning move that takes most, else one match; from the largest pile on a tie."""
        values = self.exact_move_values(position)
        return max(
            values,
            key=lambda move: (values[move], values[move] * move[1], position.piles[move[0]]),
        )

    def rules_6502(self) -> Rules6502:
        piles = sorted(filter(None, self.piles), reverse=True)
        if sum(piles) + len(piles) > MAX_6502_MATCHES_AND_PILES:
            raise too_large_for_6502(
                f"more than {MAX_6502_MATCHES_AND_PILES} matches and piles together"
            )
        size = self.size_from(self.start)
        if size.most_moves > MAX_6502_MOVES:
            raise too_large_for_6502(f"more than {MAX_6502_MOVES} moves in a position")
        defines = {
            "NIM_PILES": len(piles),
            "NIM_TALLEST": piles[0],
            "NIM_MATCHES": sum(piles),
            "NIM_TAKE": self._most(piles[0]),
            "NIM_MOVES": size.most_moves,
            "NIM_POSITIONS": size.positions,
            "NIM_CHOICES": size.choices,
            "NIM_MISERE": int(self.misere),
        }
        return Rules6502("nim", defines, {"nim_piles": bytes(piles)})

    def table_bytes_6502(self) -> int:
        """Those of roms/rules/nim.asm that grow with the game: its weights and counts."""
        piles = list(filter(None, self.piles))
        return 2 * sum(piles) + 4 * len(piles) + max(piles)

    def smallest(self) -> "Nim":
        """The one from which the memory of a Nim too large to assemble is scaled."""
        return Nim((1,))

    def board_6502(self) -> Rules6502:
        """`pile_ranks` gives each pile's place among them when the tallest is first."""
        piles = [pile for pile in self.piles if pile]
        if len(piles) > MAX_SCREEN_PILES or max(piles) > MAX_SCREEN_MATCHES:
            raise GameTooLargeError(
                f"{self.title} does not fit the C64's screen, which has room for {MAX_SCREEN_PILES}"
                f" piles of up to {MAX_SCREEN_MATCHES}; train a brain on a smaller Nim"
            )
        tallest_first = sorted(range(len(piles)), key=piles.__getitem__, reverse=True)
        ranks = bytes(map(tallest_first.index, range(len(piles))))
        return Rules6502("nim", values={"pile_ranks": ranks})

    def _columns(self, position: NimPosition) -> int:
        return max(self.piles + position.piles)

    def _residue(self, size: int) -> int:
        return size % (self.take + 1) if self.take else size

    def _summary(self, position: NimPosition) -> tuple[int, int]:
        """The XOR of the residues, and how many of them are above 1."""
        residues = [self._residue(size) for size in position.piles]
        return reduce(xor, residues), sum(residue > 1 for residue in residues)

    def _bouton(self, nim_sum: int, large: int) -> int:
        reversed_by_misere = self.misere and not large
        return 1 if bool(nim_sum) != reversed_by_misere else -1

    def _most(self, size: int) -> int:
        return size if self.take is None or size < self.take else self.take


def _add_moves(earlier: list[int], own: list[int], ways: list[int]) -> list[int]:
    totals = zip(accumulate(earlier), own, ways, strict=False)
    return [inherited + each * count for inherited, each, count in totals]


def parse_piles(text: str) -> tuple[int, ...]:
    """Read pile sizes split by commas or spaces."""
    words = tidy(text, "list of piles").strip("()[]").replace(",", " ").split()
    if not words or not all(re.fullmatch(r"-?[0-9]+", word) for word in words):
        raise UnreadableError(f"cannot read the piles {quoted(text)}; write them like 6,6,5")
    return _checked_piles([int(word) for word in words])


def _checked_piles(piles: Iterable[int]) -> tuple[int, ...]:
    sizes = tuple(piles) if isinstance(piles, Iterable) else (None,)
    if not 1 <= len(sizes) <= MAX_PILES:
        raise IllegalError(f"Nim takes 1 to {MAX_PILES} piles, not {len(sizes):,}")
    checked = []
    for pile, size in enumerate(sizes, 1):
        if size is None or not _is_whole(size):
            raise IllegalError("the piles must be whole numbers, like (6, 6, 5)")
        if not 0 <= size <= MAX_MATCHES:
            raise IllegalError(f"pile {pile} must hold 0 to {MAX_MATCHES:,} matches")
        checked.append(int(size))
    return tuple(checked)


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _row_of_matches(size: int) -> str:
    return "| " * min(size, _LONGEST_ROW_DRAWN) + ("..." if size > _LONGEST_ROW_DRAWN else "")
