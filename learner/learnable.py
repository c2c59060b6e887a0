"""A game as `train`, `evaluate`, `export` and `brain_report` see it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from learner.brain.base import BaseBrain
from learner.display import Displayable
from learner.training.loop import Request, Trainer
from roms.budget import DEFAULT_BUDGET

if TYPE_CHECKING:
    from emulator.memory import MemoryReport
    from learner.on6502.export import Export


Sides = Sequence[int] | None
OnProgress = Callable[[int, int], None] | None  # given the work done and the work in all


class Learnable(ABC):
    """A video game is one. A board game is only rules, so `BoardGame` wraps it.

    Each refuses the arguments that do not suit it.
    """

    @property
    def usual_budget(self) -> int | None:
        """The bytes of a C64 that a run is held to, if it is not told."""
        return DEFAULT_BUDGET

    @abstractmethod
    def trainer(self, request: Request) -> Trainer: ...

    @abstractmethod
    def evaluate(
        self, player: Any, sides: Sides, games: int | None, seed: int | None, progress: OnProgress
    ) -> Displayable: ...

    @abstractmethod
    def blank_brain(self) -> BaseBrain:
        """The one that its finished game begins with."""

    @abstractmethod
    def export(self, brain: Any, on_disk: bool) -> "Export": ...

    @abstractmethod
    def memory(self, brain: Any, cpu: str, ram: int | None, budget: int) -> "MemoryReport": ...
