"""Two games that the package knows nothing of, for tests to add to the catalogue."""

from dataclasses import dataclass

from learner.errors import UnreadableError
from learner.games.grid import Grid, MoveCells, Piece
from learner.games.written import WrittenGame


@dataclass(frozen=True)
class Race(WrittenGame):
    """It says no more than it must. Add 1 or 2 to the total; whoever makes it 7 wins."""

    name = "race"
    built_in = True
    start = (0, 0)

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [step for step in (1, 2) if position[0] + step <= 7]

    def play(self, position, move):
        return position[0] + move, 1 - position[1]

    def outcome(self, position):
        return None if position[0] < 7 else 1 if position[1] else -1

    def format(self, position):
        return f"total {position[0]}, {self.sides[position[1]]} to move"

    def parse(self, text):
        known = {self.format((n, turn)): (n, turn) for n in range(8) for turn in (0, 1)}
        if text not in known:
            raise UnreadableError("write it like: total 3, first to move")
        return known[text]


@dataclass(frozen=True)
class Pairs(WrittenGame):
    """It has a grid that is not square, and pieces that nothing has a picture of."""

    name = "pairs"
    built_in = True
    sides = ("A", "Z")
    goal = "Two side by side win."
    start = "." * 8

    def turn(self, position):
        return position.count(".") % 2

    def moves(self, position):
        empty = [at + 1 for at, mark in enumerate(position) if mark == "."]
        return empty if self.outcome(position) is None else []

    def play(self, position, move):
        return position[: move - 1] + self.sides[self.turn(position)] + position[move:]

    def outcome(self, position):
        rows = self.format(position)
        return 1 if "AA" in rows else -1 if "ZZ" in rows else None if "." in rows else 0

    def format(self, position):
        return f"{position[:4]}/{position[4:]}"

    def parse(self, text):
        return text.replace("/", "")

    def grid(self, position):
        pieces = {mark: Piece(mark, mark, side) for side, mark in enumerate(self.sides)}
        return Grid("marks", 4, list("12345678"), list(map(pieces.get, position)))

    def move_cells(self, position, move):
        return MoveCells(None, move - 1, [move - 1])


LINES = {"race": Race, "pairs": Pairs}
