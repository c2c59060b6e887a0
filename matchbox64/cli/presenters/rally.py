"""Rally, as `train`, `evaluate` and `show` present it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from learner.rally import Rally, RallyBrain, RallyEvaluation, Sample
from matchbox64.views import rally
from matchbox64.views.rally_brains import brain_view
from matchbox64_common.errors import InputError


@dataclass
class RallyPresenter:
    game: Rally
    unit = "serve"
    judging = "played"
    progress = staticmethod(rally.progress_view)
    training = staticmethod(rally.training_view)

    def last_command(self, game: str, brain: Path) -> list[str]:
        return ["export", str(brain)]

    def evaluation(
        self, name: str, player: RallyBrain, evaluation: RallyEvaluation | Sample, json: bool
    ) -> Any:
        if isinstance(evaluation, RallyEvaluation):
            return evaluation.as_json() if json else rally.evaluation_view(player, evaluation)
        if json:
            return {"seed": evaluation.seed, "exact": False, **evaluation.as_json()}
        return rally.sample_view(player, evaluation)

    def boxes(self, brain: RallyBrain, position: str | None, count: int | None, every: bool) -> Any:
        if position is not None or count is not None:
            raise InputError(
                f"{'--position' if count is None else '--boxes'} is for a board game's brain; "
                "leave it out, and all of rally's boxes are drawn"
            )

    def brain(self, brain: RallyBrain, boxes: None, json: bool) -> Any:
        return brain.as_json() if json else brain_view(brain)

    def figure(self, brain: RallyBrain, boxes: None) -> Any:
        from matchbox64.plots.rally import brain_figure

        return brain_figure(brain)
