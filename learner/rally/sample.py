"""How well a brain returns serves that it is not learning from."""

from collections.abc import Iterator
from dataclasses import dataclass

from learner.display import Displayable, Row
from matchbox64_common.intervals import wilson_interval


@dataclass(frozen=True, repr=False)
class Sample(Displayable):
    """A game is one serve, and a win is a return. It is evidence, and no proof."""

    games: int
    wins: int
    seed: int

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for its chance of returning a serve."""
        return wilson_interval(self.rate, self.games)

    def as_json(self) -> Row:
        low, high = self.interval
        return {"games": self.games, "wins": self.wins, "rate": self.rate, "low": low, "high": high}

    def __iter__(self) -> Iterator[Row]:
        yield self.as_json()

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"<Sample: {self.wins:,} of {self.games:,} serves returned; "
            f"95% interval {low:.4f} to {high:.4f}>"
        )
