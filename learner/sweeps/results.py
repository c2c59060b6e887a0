"""What a sweep finds: a run for each seed, gathered in a cell for each setting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple

from learner.display import Displayable, Row
from learner.games.naming import game_title
from learner.games.rules import AnyGame


class Point(NamedTuple):
    """Exact odds against random play, averaged over the sides trained, after so many games."""

    games: int
    win: float
    loss: float


@dataclass(frozen=True)
class Run:
    """One training run. `train` with the same settings and seed gives the same table."""

    seed: int
    games: int
    wins: int
    draws: int
    losses: int
    ending: str
    unbeatable: bool
    unbeatable_after: int | None
    table_sha256: str
    curve: tuple[Point, ...] = field(repr=False)
    died: bool | None = False  # None if it came from a checkpoint that does not say

    @property
    def win_chance(self) -> float:
        return self.curve[-1].win

    @property
    def loss_chance(self) -> float:
        return self.curve[-1].loss

    def as_json(self) -> dict[str, Any]:
        """Flat, with only the end of the curve."""
        figures = {name: value for name, value in vars(self).items() if name != "curve"}
        del figures["died"]  # it goes last, so that no column of a CSV moves
        chances = {"win_chance": self.win_chance, "loss_chance": self.loss_chance}
        return {**figures, **chances, "died": self.died}


class Spread(NamedTuple):
    least: float
    median: float
    most: float


@dataclass(frozen=True)
class Cell:
    """One point of the grid. `settings` are complete, with the defaults filled in."""

    settings: Mapping[str, Any]
    taught: bool
    notes: tuple[str, ...]
    runs: tuple[Run, ...] = field(repr=False)  # in the order of the seeds
    draws_by_chance: bool = False  # its odds are for drawing beads, and not for its best moves

    @property
    def unbeatable(self) -> int:
        """How many of the runs ended so."""
        return sum(run.unbeatable for run in self.runs)

    @property
    def died(self) -> int:
        """How many of the runs are known to have ended with no bead for a first move."""
        return sum(bool(run.died) for run in self.runs)

    def values(self, figure: str) -> list[float]:
        """One of `Run`'s figures, such as "loss_chance", from each run that has it."""
        return [value for run in self.runs if (value := getattr(run, figure)) is not None]

    def spread(self, figure: str) -> Spread | None:
        values = self.values(figure)
        return Spread(min(values), median(values), max(values)) if values else None


@dataclass(frozen=True)
class Sweep(Displayable):
    game: AnyGame
    cells: tuple[Cell, ...]
    resumed: int  # runs that came from the checkpoint

    def __repr__(self) -> str:
        runs = sum(len(cell.runs) for cell in self.cells)
        return (
            f"<Sweep: {game_title(self.game)}, {len(self.cells):,} x {runs // len(self.cells):,} "
            f"runs, {sum(cell.unbeatable for cell in self.cells):,} unbeatable>"
        )

    def __iter__(self) -> Iterator[Row]:
        """A row for each run."""
        for cell in self.cells:
            settings = {
                "games_asked" if name == "games" else name: (
                    " ".join(map(str, value)) if isinstance(value, tuple) else value
                )
                for name, value in cell.settings.items()
            }
            yield from ({**settings, "taught": cell.taught, **run.as_json()} for run in cell.runs)

    @cached_property
    def varied(self) -> list[str]:
        """The settings in which the cells differ."""
        values: dict[str, set[object]] = {}
        for cell in self.cells:
            for name, value in {**cell.settings, "preset": cell.settings.get("preset", "")}.items():
                values.setdefault(name, set()).add(value)
        return [name for name, each in values.items() if len(each - {None}) > 1]
