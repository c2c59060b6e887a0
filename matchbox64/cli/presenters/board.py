"""A board game, as `train`, `evaluate` and `show` present it."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from learner.brain import Brain
from learner.brain.boxes import Box, all_boxes, open_box
from learner.exact.boxes import boxes_in_use
from learner.exact.report import Evaluation, accuracy
from learner.games.rules import Player
from learner.games.written import AnyWrittenGame
from learner.learners import SIDES
from learner.own import is_own_name
from learner.training import Progress
from matchbox64.cli.output import console, print_note
from matchbox64.views.brain import USUAL_BOXES, box_json, brain_view
from matchbox64.views.evaluation import evaluation_view, side_json
from matchbox64.views.learning import TAUGHT, brain_title
from matchbox64.views.text import printable
from matchbox64.views.training import progress_view, training_view


@dataclass
class BoardPresenter:
    """`evaluation` and `brain` return the JSON if that is asked for, and otherwise a view."""

    game: AnyWrittenGame
    unit = "game"  # what a run counts
    judging = "of the lines tried"  # what an evaluation's progress bar counts
    training = staticmethod(training_view)

    def progress(self, progress: Progress) -> RenderableType:
        return progress_view(self.game, progress)

    def last_command(self, game: str, brain: Path) -> list[str]:
        """What to suggest after `evaluate` and `show`."""
        return ["play", *[game, "--against"] * is_own_name(game), str(brain)]

    def evaluation(self, name: str, player: Player, evaluation: Evaluation, json: bool) -> Any:
        game, brain = self.game, player if isinstance(player, Brain) else None
        sides = [each.side for each in evaluation.sides]
        right = accuracy(game, brain, sides) if brain else None
        taught = bool(brain and brain.taught)
        if json:
            return {
                "taught": taught,
                "unbeatable": evaluation.unbeatable,
                "accuracy": right and right._asdict(),
                "sides": {SIDES[each.side]: side_json(game, each) for each in evaluation.sides},
            }
        title = Text(printable(brain_title(brain) if brain else f"{name} at {game.title}"), "bold")
        view = evaluation_view(game, evaluation, right)
        return Group(title, "", view, *[f"Taught: {TAUGHT}."] * taught)

    def boxes(self, brain: Brain, position: str | None, count: int | None, every: bool) -> Any:
        """Those that `show` is to draw."""
        if position is not None:
            return [open_box(brain, self.game.parse(position))]
        return list(
            all_boxes(brain) if every else islice(boxes_in_use(brain), count or USUAL_BOXES)
        )

    def brain(self, brain: Brain, boxes: list[Box], json: bool) -> Any:
        if json:
            opened = [box_json(self.game, box) for box in boxes]
            return {**brain.settings.as_json(), "taught": brain.taught, "boxes": opened}
        return brain_view(brain, boxes, console().width)

    def figure(self, brain: Brain, boxes: list[Box]) -> Any:
        from matchbox64.plots.brain import MOST_BOXES, brain_figure

        if len(boxes) > MOST_BOXES:
            print_note(f"Note: the picture holds the first {MOST_BOXES} positions.")
        return brain_figure(brain, boxes)
