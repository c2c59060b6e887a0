"""How any game with rules is trained, judged and exported."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from learner.api import participants
from learner.brain import Brain
from learner.exact.report import Evaluation, evaluate_exactly
from learner.games.naming import game_title
from learner.games.rules import AnyGame, check_rules
from learner.learnable import Learnable, OnProgress, Sides
from learner.learners import PRESETS
from learner.learners.budget import usual_budget
from learner.learners.scripted import traits_of
from learner.training import plan
from learner.training.board import BoardTrainer
from learner.training.factory import make_learner
from learner.training.loop import Request
from matchbox64_common.errors import InputError

if TYPE_CHECKING:
    from emulator.memory import MemoryReport
    from learner.on6502.export import Export

SETTINGS = ("side", "random_starts", "beads", "rewards")

_OLD_SOURCE = "it ran the copy of {0} that the brain holds; for an edited one, give --learner {0}"


def learnable(game: AnyGame | Learnable) -> Learnable:
    if isinstance(game, Learnable):
        return game
    check_rules(game)
    return BoardGame(game)


@dataclass(frozen=True)
class BoardGame(Learnable):
    """`on6502` is imported only when it is wanted, since it brings the whole machine."""

    rules: AnyGame

    @property
    def usual_budget(self) -> int | None:
        return usual_budget(self.rules)

    def trainer(self, request: Request) -> BoardTrainer:
        game, earlier, seed = self.rules, request.earlier, request.seed
        script = participants.own_learner(request.learner)
        opponent, rival = participants.rival_for(game, request.options.get("opponent"), seed)
        given = self._given(request, script, opponent)
        settings = plan.choose_settings(game, request.budget, earlier and earlier.settings, given)
        settings = participants.with_parameters(settings, script, request.options)
        if settings.rival and rival is None:
            rival = participants.earlier_rival(game, settings.rival, seed)
        notes = plan.cautions(settings) + participants.rival_cautions(settings, rival)
        notes += settings.source.assembled(game).notes if settings.source else []
        if settings.source and request.learner is None:
            notes.append(_OLD_SOURCE.format(settings.learner))
        is_blank = earlier is not None and earlier.games == 0
        to_goal = "until_unbeatable" in request.options
        if is_blank and to_goal and plan.needs_strictness(settings, given):
            settings = replace(settings, **PRESETS["strict"])
            earlier = Brain.blank(game, settings, earlier.seed)
            notes.append(plan.STRICT_NOTE)
        options = {"seed": seed, "state": earlier and earlier.state, "budget": request.budget}
        options |= {"script": script} if script else {}
        learner = make_learner(game, settings, request.on, request.cpu, request.ram, **options)
        if rival is not None:
            learner.meet(rival)
        first = earlier or Brain.blank(game, settings, seed)
        return BoardTrainer(learner, request, first, notes)

    def _given(self, request: Request, script: type | None, opponent: str | None) -> dict[str, Any]:
        """The settings that were asked for."""
        named = {name: request.options.get(name) for name in SETTINGS}
        source = participants.own_source(self.rules, request.learner)
        learner = None if script or source else request.learner
        given = plan.read_options(self.rules, learner=learner, **named)
        given = {**plan.preset_named(request.options.get("preset")), **given}
        if opponent:
            given["opponent"] = opponent
        if script:
            given |= {"learner": script.__name__, "own": traits_of(script)}
        if source:
            given |= {"learner": source.name, "source": source}
        return given

    def evaluate(
        self, player: Any, sides: Sides, games: int | None, seed: int | None, progress: OnProgress
    ) -> Evaluation:
        if games is not None or seed is not None:
            raise InputError(
                f"the odds at {game_title(self.rules)} are exact, and no games are played; "
                "leave out the games and the seed"
            )
        return evaluate_exactly(self.rules, player, sides, progress)

    def blank_brain(self) -> Brain:
        from learner.on6502.export import blank_brain

        return blank_brain(self.rules)

    def export(self, brain: Brain, on_disk: bool) -> "Export":
        from learner.on6502.export import export_brain

        return export_brain(brain, on_disk)

    def memory(self, brain: Brain, cpu: str, ram: int | None, budget: int) -> "MemoryReport":
        from learner.on6502.memory import training_report

        return training_report(brain, cpu, ram, budget)
