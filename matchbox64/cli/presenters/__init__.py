"""How `train`, `evaluate` and `show` present each kind of game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from rich.console import RenderableType

from learner.rally import Rally
from learner.training import Progress
from matchbox64.cli.presenters.board import BoardPresenter
from matchbox64.cli.presenters.rally import RallyPresenter


class Presenter(Protocol):
    """Each method takes what its kind of game gives, and returns the JSON if that is asked for."""

    unit: str  # what a run counts
    proves: bool  # whether an evaluation is exact

    def progress(self, progress: Progress) -> RenderableType: ...

    def training(self, training: Any) -> RenderableType: ...

    def last_command(self, game: str, brain: Path) -> list[str]:
        """What to suggest after `evaluate` and `show`."""

    def evaluation(self, name: str, player: Any, evaluation: Any, json: bool) -> Any: ...

    def boxes(self, brain: Any, position: str | None, count: int | None, every: bool) -> Any:
        """Those that `show` is to draw."""

    def brain(self, brain: Any, boxes: Any, json: bool) -> Any: ...

    def figure(self, brain: Any, boxes: Any) -> Any: ...


_OWN_PRESENTERS: dict[type, Callable[[Any], Presenter]] = {Rally: RallyPresenter}


def presenter_for(game: Any) -> Presenter:
    return _OWN_PRESENTERS.get(type(game), BoardPresenter)(game)
