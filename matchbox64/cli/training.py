"""How `train` shows a run, for each kind of game."""

from dataclasses import dataclass
from functools import singledispatch
from pathlib import Path
from typing import Any, ClassVar, Protocol

from rich.console import RenderableType

from learner.display import Row
from learner.games.catalogue import game_name
from learner.games.written import AnyWrittenGame
from learner.rally import Rally, RallyProgress, RallyTraining
from learner.training import Ending, Progress, Training
from matchbox64.views import rally
from matchbox64.views.training import progress_view, training_view
from matchbox64_common.numbers import counted

AnyTraining = Training | RallyTraining


class TrainingShown(Protocol):
    """Each method takes what a run of that kind of game gives."""

    unit: ClassVar[str]  # what a run counts

    def progress(self, progress: Any) -> RenderableType: ...

    def view(self, training: Any) -> RenderableType: ...

    def bead_graph(self, training: Any) -> list[Row]: ...

    def ending(self, training: Any, out: Path) -> str | None:
        """A note, if the run was cut short."""

    def next_commands(self, brain: Path) -> list[list[str]]: ...


@singledispatch
def shown_for(game: Any, own_name: str | None) -> TrainingShown:
    """`own_name` is the file.py:Name of a user's game."""
    return _BoardShown(game, own_name)


@shown_for.register(Rally)
def _(game: Rally, own_name: None) -> TrainingShown:
    return _RallyShown()


@dataclass(frozen=True)
class _BoardShown:
    unit: ClassVar[str] = "game"
    game: AnyWrittenGame
    own_name: str | None

    def progress(self, progress: Progress) -> RenderableType:
        return progress_view(self.game, progress)

    def view(self, training: Training) -> RenderableType:
        return training_view(training)

    def bead_graph(self, training: Training) -> list[Row]:
        return [point._asdict() for point in training.bead_graph]

    def ending(self, training: Training, out: Path) -> str | None:
        if training.ending is Ending.GAVE_UP:
            return f"Gave up: {training.reason}."
        own = training.brain.settings.own
        return _interruption(training, self.unit, out if not own or own.resumes else None)

    def next_commands(self, brain: Path) -> list[list[str]]:
        game = self.own_name or game_name(self.game)
        rules = ["--game", game] if self.own_name else []
        return [
            ["evaluate", str(brain), *rules],
            ["show", str(brain), *rules],
            ["play", game, "--against", str(brain)],
        ]


class _RallyShown:
    unit: ClassVar[str] = "serve"

    def progress(self, progress: RallyProgress) -> RenderableType:
        return rally.progress_view(progress)

    def view(self, training: RallyTraining) -> RenderableType:
        return rally.training_view(training)

    def bead_graph(self, training: RallyTraining) -> list[Row]:
        return []

    def ending(self, training: RallyTraining, out: Path) -> str | None:
        return _interruption(training, self.unit, out)

    def next_commands(self, brain: Path) -> list[list[str]]:
        return [[command, str(brain)] for command in ("evaluate", "show", "export")]


def _interruption(training: AnyTraining, unit: str, resume: Path | None) -> str | None:
    if training.ending is not Ending.STOPPED:
        return None
    saved = f"saved; go on with --resume {resume}" if resume else "its moves are saved"
    after = counted(training.tally.games, unit)
    return f"Interrupted after {after}: {saved if training.saved else 'nothing to save'}."
