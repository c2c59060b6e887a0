"""One learner at one game: its brain, its curve, and the training run that it may be in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, cast

from emulator.c64 import USUAL_CPU
from learner.api.training import train
from learner.brain.brain import Brain
from learner.exact.lines import Line, beating_line
from learner.exact.solver import solve
from learner.games.rules import FIRST, SECOND, own_member, sign_of
from learner.games.written import AnyWrittenGame
from learner.learners import PRESETS, Settings
from learner.training import CurvePoint, Training
from learner.training.factory import resume_learner
from learner.training.plan import SHORT_PATIENCE, finishes_by_itself
from learner.training.result import Ending
from matchbox64.lab import matchboxes
from matchbox64.lab.actions import Json
from matchbox64.lab.boards import board, board_after
from matchbox64.lab.news import story, tally_text
from matchbox64.lab.trainers import TrainingJob
from matchbox64.lab.workers import JobError
from matchbox64.views.learning import TAUGHT, as_side, as_sides, brain_title, percent
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import counted

_LEAST_SPACING = 1.03  # between the games of one point of the curve and the next
_USUAL_FORM = {name: getattr(Settings(), name) for name in PRESETS["gardner"]}
MENACE_FORMS: Mapping[str, Mapping[str, Any]] = {
    name: {**_USUAL_FORM, **preset} for name, preset in PRESETS.items()
}


class LearnerPanel:
    """`start_run` takes a brain and the options of `train`.

    `changed` gets each later brain, with the settings that the person chose.
    """

    def __init__(
        self,
        brain: Brain,
        start_run: Callable[..., TrainingJob],
        news: str = "",
        changed: Callable[[Brain], object] = bool,
    ) -> None:
        self._changed = changed
        self.game = cast(AnyWrittenGame, brain.game)
        self.lesson: Json | None = None
        self._start_run = partial(start_run, cpu=USUAL_CPU)
        self._curve: list[Json] = []
        self._run: TrainingJob | None = None
        self._help_given = ""  # to the run towards being unbeatable
        self._called_adversary = False
        self._shelf_number = 0
        self._take_on(brain, news)

    @property
    def training(self) -> bool:
        return self._run is not None

    @property
    def trained(self) -> bool:
        """Whether anything would be lost with it."""
        return self.training or self.brain.games > 0

    @property
    def chosen_settings(self) -> Settings:
        """Without the help that the lab has given by itself."""
        settings = self.brain.settings
        return replace(settings, opponent="random") if self._called_adversary else settings

    def unbeatable(self, side: int) -> bool:
        return bool(self._verdicts[side]["verdict"] == "unbeatable")

    def become(self, brain: Brain, news: str = "") -> None:
        """The news goes with the brain that it was true of."""
        self._take_on(brain, news)
        self._changed(replace(brain, settings=self.chosen_settings))

    def _take_on(self, brain: Brain, news: str) -> None:
        now = train(brain.game, resume=brain, games=0).curve
        self._curve = _extended(self._curve, brain.games, now)
        self._verdicts = [_verdict(brain, side) for side in (FIRST, SECOND)]
        self.brain, self.news = brain, news
        self.turn_to(self._shelf_number)

    def turn_to(self, shelf: int) -> None:
        self._shelf = matchboxes.shelf(self.brain, max(0, min(shelf, len(self.brain.table))))
        self._shelf_number = self._shelf["number"]

    def configure(self, seed: int | None = None, **changes: Any) -> None:
        """Starting beads and the seed take effect at once only in a brain that has not played."""
        self.check_free()
        brain, settings = self.brain, replace(self.brain.settings, **changes)
        self._called_adversary &= "opponent" not in changes
        if brain.games:
            self.become(replace(brain, settings=settings))
        else:
            self.become(blank(self.game, settings, brain.seed if seed is None else seed))

    def watch_game(self, on: str) -> None:
        self.check_free()
        learner = resume_learner(self.brain, on=on, cpu=USUAL_CPU)
        record = learner.watch_game()
        if len(record.sides) > 1:
            winner = f"it won {as_side(self.game, FIRST if record.outcome > 0 else SECOND)}"
            told = f"against itself, {winner if record.outcome else 'it drew'}"
        else:
            result = "won" if record.tally.wins else "drew" if record.tally.draws else "lost"
            side, opponent = as_side(self.game, record.sides[0]), self.brain.settings.opponent
            told = f"{side} against {opponent}, it {'resigned' if record.resigned else result}"
        self.become(self.brain.after(learner), f"Game {learner.games:,}: {told}.")
        self.lesson = matchboxes.lesson(self.brain, self.news, record.steps, drawn=True)

    def train(self, games: int, on: str) -> None:
        self.check_free()
        self._run = self._start_run(self.brain, games=games, on=self.brain.kind.place(on))
        self._help_given = ""

    def train_until_unbeatable(self, on: str) -> None:
        """With the help that `_outlook` has promised."""
        self.check_free()
        on = self.brain.kind.place(on)
        brain = self.brain
        limit = SHORT_PATIENCE if _may_call_adversary(brain.settings) else None
        self._run = self._start_run(
            brain, sequel=_with_adversary, until_unbeatable=True, games=limit, on=on
        )
        self._help_given = ""

    def stop(self) -> None:
        if self._run:
            self._run.stopping = True

    def catch_up(self) -> None:
        """Take on what a run has learned, if it has ended."""
        while (run := self._run) and (result := run.result) is not None:
            self._run = run.next
            if isinstance(result, JobError):
                self.news = f"The training {result}. The brain is as it was."
                return
            self._curve = _extended(self._curve, self.brain.games, result.curve)
            self.become(result.brain, story(result) + self._help_given)
            self.lesson = None
            if run.next:
                self._called_adversary = True
                self._help_given += f" The adversary took over after game {self.brain.games:,}."

    def check_free(self) -> None:
        if self.training:
            raise InputError("it is being trained; stop the run first, or wait for it")

    def state(self) -> Json:
        brain, curve = self.brain, self._curve
        if self._run and (progress := self._run.progress):
            curve = _extended(curve, brain.games, progress.curve)
        settings = (self._run.brain if self._run else brain).settings
        has_rom = not brain.kind.host_only
        return {
            "title": brain_title(brain),
            "games": brain.games,
            "seed": brain.seed,
            "settings": asdict(settings),
            "preset": _preset_of(settings),
            "places": brain.kind.places if own_member(self.game, "rules_6502") else ["host"],
            "has_beads": brain.kind.has_beads,
            "has_random_starts": brain.kind.random_starts,
            "has_prg": has_rom and own_member(self.game, "board_6502") is not None,
            "facts": _facts(brain),
            **self._outlook(),
            "news": self.news,
            "run": self._run and _run_so_far(self._run),
            "lesson": self.lesson,
            "curve": curve,
            "verdicts": self._verdicts,
            "shelf": self._shelf,
        }

    def _outlook(self) -> Json:
        """What to expect of "Until unbeatable", for showing before it is pressed."""
        settings = self.brain.settings
        verdicts = {self._verdicts[side]["verdict"] for side in settings.sides}
        hopeless = verdicts == {"lost"} and not settings.random_starts
        beatable, words = "beatable" in verdicts, []
        if hopeless:
            sides = as_sides(self.game, settings.sides)
            words.append(f"cannot succeed {sides}, where perfect play beats anyone")
        if beatable and settings.resigns:
            words.append("fails if it runs out of beads for its first move")
        if beatable and _may_call_adversary(settings):
            words.append(f"calls in the adversary if {SHORT_PATIENCE:,} games are too few")
        sure = settings.opponent in ("random", "adversary") or finishes_by_itself(settings)
        return {
            "hopeless": hopeless,
            "outlook": f"“Until unbeatable” {', and '.join(words)}." if words else "",
            "needs_adversary": beatable and not sure,
        }


def blank(game: AnyWrittenGame, settings: Settings, seed: int) -> Brain:
    brain = Brain.blank(game, settings, seed)
    if settings.kind.script:  # which has first values of its own
        return train(game, resume=brain, games=0, curve=False).brain
    return brain


def _may_call_adversary(settings: Settings) -> bool:
    """Random play is the usual trainer. Any other was chosen, to see what comes of it."""
    return settings.opponent == "random"


def _with_adversary(training: Training) -> Brain | None:
    """Its brain with a harder trainer, if the usual one has had all its games."""
    brain = training.brain
    out_of_games = training.ending is Ending.GAVE_UP and training.tally.games == SHORT_PATIENCE
    if out_of_games and _may_call_adversary(brain.settings):
        return replace(brain, settings=replace(brain.settings, opponent="adversary"))
    return None


def _preset_of(settings: Settings) -> str:
    """Whichever side it trains on. Other beads or rewards have no name."""
    for name, form in MENACE_FORMS.items():
        if all(getattr(settings, key) == value for key, value in form.items() if key != "side"):
            return name
    return ""


def _facts(brain: Brain) -> str:
    size = f"Its table is {counted(len(brain.table), 'byte')}"
    if brain.bytes_needed is None:
        size += "; it has no 6502 program, and so no .prg."
    else:
        size += f"; with program and screen it needs {brain.bytes_needed:,}."
    return (
        size
        + " An empty box resigns." * brain.settings.resigns
        + f" Taught: {TAUGHT}." * brain.taught
    )


def _run_so_far(run: TrainingJob) -> Json:
    progress = run.progress
    return {
        "stopping": run.stopping,
        "share": progress.tally.games / progress.limit if progress and progress.limit else None,
        "news": tally_text(run.brain, progress.tally) if progress else "Starting…",
    }


def _extended(curve: list[Json], games_before: int, points: Iterable[CurvePoint]) -> list[Json]:
    """The curve with a run's points added, and thinned so that it never grows large."""
    fresh = [
        {
            "games": games_before + point.games,
            "odds": {side: odds.random for side, odds in point.odds.items()},
            "labels": {side: [*map(percent, odds.random)] for side, odds in point.odds.items()},
        }
        for point in points
    ]
    *older, last = {point["games"]: point for point in curve + fresh}.values()
    kept: list[Json] = []
    for point in older:
        if not kept or point["games"] >= kept[-1]["games"] * _LEAST_SPACING:
            kept.append(point)
    return [*kept, last]


def _verdict(brain: Brain, side: int) -> Json:
    game = cast(AnyWrittenGame, brain.game)
    line = beating_line(game, brain, side)
    if line:
        return {"side": as_side(game, side), "verdict": "beatable", "replay": _replay(game, line)}
    lost = sign_of(side) * solve(game).value(game.start) < 0
    return {"side": as_side(game, side), "verdict": "lost" if lost else "unbeatable"}


def _replay(game: AnyWrittenGame, line: Line) -> list[Json]:
    learners_side = game.turn(line.positions[line.mistake])
    frames = [{"board": board(game, line.positions[0]), "caption": "The start."}]
    for ply, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        mover = "The learner" if game.turn(position) == learners_side else "Its opponent"
        caption = f"{ply + 1}. {mover} plays {game.format_move(position, move)}."
        caption += " That is the mistake." * (ply == line.mistake)
        caption += " The learner has lost." * (ply == len(line.moves) - 1)
        frames.append({"board": board_after(game, position, move), "caption": caption})
    return frames
