"""The training loop."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from learner.brain.brain import MAX_SEED, Brain, check_game, load
from learner.brain.disk import refuse_image
from learner.brain.file import BrainError
from learner.exact.solver import solve
from learner.games.rules import AnyGame, Player, check_rules, sign_of
from learner.games.video import VideoBrain, video_too
from learner.learner import Learner
from learner.learners import PRESETS, Tally
from learner.learners.scripted import traits_of
from learner.training import participants, plan
from learner.training.curve import Recorder
from learner.training.factory import make_learner
from learner.training.result import Ending, Progress, Training, TrainingInterrupted
from learner.training.signals import signals_held
from matchbox64_common.arguments import public
from matchbox64_common.files import PathLike, check_writable, is_stream
from matchbox64_common.numbers import parse_number
from roms.budget import DEFAULT_BUDGET

CHECKPOINT_SECONDS = 2.0

_BATCH_SECONDS = 0.05


@video_too
@public
def train(
    game: AnyGame,
    *,
    learner: str | type | None = None,
    opponent: PathLike | Player | Training | Callable[..., Any] | None = None,
    side: str | None = None,
    random_starts: bool | None = None,
    beads: Sequence[int] | str | None = None,
    rewards: Sequence[int] | str | None = None,
    preset: str | None = None,
    michie: bool = False,
    alpha: float | None = None,
    epsilon: float | None = None,
    gamma: float | None = None,
    parameters: Mapping[str, float] | None = None,
    games: int | str | None = None,
    until_unbeatable: bool = False,
    seed: int | str | None = None,
    on: str | None = None,
    cpu: str = "fast",
    budget: int | str = DEFAULT_BUDGET,
    ram: int | str | None = None,
    resume: Brain | Training | PathLike | None = None,
    out: PathLike | None = None,
    curve: bool = True,
    progress: Callable[[Progress], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Training:
    """Teach a learner a game.

    A setting left as None is the resumed brain's, or else the default: MENACE against random if
    that fits `budget`, and `afterstate` in self-play if not. With `until_unbeatable`, `games` is
    the most to play, and a new MENACE given no opponent, beads or rewards has the `strict` preset.
    Values may be written as for the command, like side="X", games="20k" and budget="16K".

    `learner` may be a class of your own, and `opponent` any player or brain. `alpha`, `epsilon`,
    `gamma` and any other `parameters` go to a learner that is written in Python. As `resume` or
    `opponent`, an earlier `Training` stands for its brain.

    The brain is saved to `out` every few seconds and at the end. `progress` is called about twenty
    times a second, and `stop` between batches of games. Ctrl-C raises `TrainingInterrupted`.

    `Rally()` trains on the 6502, and takes no opponent, side or settings.
    """
    check_rules(game)
    budget = plan.check_bytes(budget, "budget")
    ram = None if ram is None else plan.check_bytes(ram, "RAM")
    games = None if games is None else plan.check_games(games)
    if isinstance(seed, str):
        seed = parse_number(seed)
    if seed is not None:
        seed = plan.check_number(seed, "seed", MAX_SEED)
    if out is not None:
        refuse_image(out)
        check_writable(out)
    if isinstance(resume, Training):
        resume = resume.brain
    if isinstance(resume, VideoBrain):
        raise BrainError(f"the brain to resume is for another game: {resume.game.name}")
    if isinstance(opponent, Training):
        opponent = opponent.brain
    earlier = resume if resume is None or isinstance(resume, Brain) else load(resume, game)
    if earlier is not None:
        check_game(earlier, game)
    script = participants.own_learner(learner)
    opponent, rival = participants.rival_for(game, opponent, seed or 0)
    given = plan.read_options(
        game,
        learner=None if script else learner,
        side=side,
        random_starts=random_starts,
        beads=beads,
        rewards=rewards,
    )
    given = {**plan.preset_named(preset, michie), **given}
    if opponent:
        given["opponent"] = opponent
    if script:
        given |= {"learner": script.__name__, "own": traits_of(script)}
    settings = plan.choose_settings(game, budget, earlier.settings if earlier else None, given)
    usual = {"alpha": alpha, "epsilon": epsilon, "gamma": gamma}
    asked = {name: value for name, value in usual.items() if value is not None}
    settings = participants.with_parameters(settings, script, {**(parameters or {}), **asked})
    if settings.rival and rival is None:
        rival = participants.earlier_rival(game, settings.rival, seed or 0)
    notes = plan.cautions(settings) + participants.rival_cautions(settings, rival)
    untrained = earlier is None or earlier.games == 0
    if until_unbeatable and untrained and plan.needs_strictness(settings, given):
        settings = replace(settings, **PRESETS["strict"])
        earlier = earlier and Brain.blank(game, settings, earlier.seed)
        notes.append(plan.STRICT_NOTE)
    on = settings.kind.place(plan.word(on) if isinstance(on, str) else on)
    state = earlier.state if earlier else None
    student = make_learner(
        game,
        settings,
        seed=seed or 0,
        state=state,
        on=on,
        cpu=cpu,
        budget=budget,
        ram=ram,
        script=script,
    )
    if rival is not None:
        student.meet(rival)
    brain = earlier or Brain(game, settings, student.state, seed or 0)
    if seed not in (None, brain.seed):
        notes.append(f"a resumed brain goes on with its own generator, so seed {seed} is not used")

    with signals_held(may_hang=script is not None or rival is not None) as signals:
        run = _Run(student, brain, out, curve, progress, lambda: bool(signals or (stop and stop())))
        if until_unbeatable or (games is None and plan.finishes_by_itself(settings)):
            ending = run.play_to_goal(plan.patience(settings) if games is None else games)
        else:
            ending = run.play(plan.USUAL_GAMES if games is None else games)
        training = run.finish(ending, notes, on, budget)
    if signals:
        raise TrainingInterrupted(training)
    return training


class _Run:
    def __init__(
        self,
        learner: Learner,
        first_brain: Brain,
        out: PathLike | None,
        curve: bool,
        progress: Callable[[Progress], object] | None,
        stop: Callable[[], bool],
    ) -> None:
        self._learner = learner
        self._first_brain = first_brain
        self._out = None if out is None else Path(out)
        self._progress = progress
        self._stop = stop
        self._tally = Tally(0, 0, 0, 0)
        self._recorder = Recorder(learner, self._tally) if curve else None
        self._reason: str | None = None
        self._unbeatable_after: int | None = None
        self._started = self._saved_at = time.monotonic()
        self._reported_at = -_BATCH_SECONDS
        self._batch = 1
        game, settings = self._learner.game, self._learner.settings
        value = solve(game).value(game.start)
        self._lost_sides = tuple(side for side in settings.sides if sign_of(side) * value < 0)
        self._hopeless = self._lost_sides == settings.sides and not settings.random_starts

    def play(self, limit: int, goal: str | None = None) -> Ending:
        """Play until the run has had `limit` games, or sooner if it has reached a goal."""
        while not (goal and self._has_reached(goal)):
            if goal and (reason := plan.why_stuck(self._learner, self._tally)):
                return self._give_up(reason)
            if self._tally.games >= limit:
                return Ending.FINISHED
            self._report(None if goal else limit)
            if self._stop():
                return Ending.STOPPED
            self._play_batch(limit, goal)
            self._checkpoint()
        return Ending(goal)

    def play_to_goal(self, limit: int) -> Ending:
        settings = self._learner.settings
        if self._hopeless:
            return self._give_up(
                f"the {settings.side} player loses this game to perfect play whatever it does; "
                "train the other side"
            )
        ending = self.play(limit, "unbeatable")
        if ending is Ending.UNBEATABLE:
            self._unbeatable_after = self._tally.games
            if settings.kind.settles:
                ending = self.play(limit, "settled")
        if ending is not Ending.FINISHED:
            return ending
        if self._learner.unbeatable():
            return Ending.UNBEATABLE
        return self._give_up(plan.why_not_yet(settings, limit))

    def finish(self, ending: Ending, notes: list[str], on: str, budget: int) -> Training:
        seconds = time.monotonic() - self._started
        brain = self._first_brain.after(self._learner)
        # A run that was cut off before its first game must not blank a brain that is on the disk.
        worth_saving = self._tally.games > 0 or ending not in (Ending.STOPPED, Ending.GAVE_UP)
        if self._out is not None and worth_saving:
            brain.save(self._out)
        if self._recorder:
            self._recorder.close(self._tally)
        if (stuck := plan.why_stuck(self._learner, self._tally)) and stuck not in notes:
            notes = [*notes, stuck]
        notes = notes + plan.parting_notes(self._learner)
        contested = (side for side in brain.settings.sides if side not in self._lost_sides)
        return Training(
            brain=brain,
            tally=self._tally,
            ending=ending,
            reason=self._reason,
            notes=tuple(note for note in notes if note != self._reason),
            unbeatable_sides=tuple(filter(self._learner.unbeatable, contested)),
            lost_sides=self._lost_sides,
            unbeatable=self._learner.unbeatable() and not self._hopeless,
            unbeatable_after=self._unbeatable_after,
            settled=self._learner.settled,
            curve=tuple(self._recorder.curve) if self._recorder else (),
            scores=tuple(self._recorder.scores) if self._recorder else (),
            on=on,
            budget=budget,
            cycles=getattr(self._learner, "cycles", None),
            seconds=seconds,
            saved=self._out is not None and worth_saving,
            bead_graph=tuple(self._recorder.bead_graph) if self._recorder else (),
            halvings=self._learner.halvings,
            dead_sides=self._learner.dead_sides,
            learner=getattr(self._learner.method, "instance", None),
        )

    def _play_batch(self, limit: int, goal: str | None) -> None:
        """Batches grow until one takes a moment. How games are split never changes the result."""
        end = min(limit, self._recorder.next_stop) if self._recorder else limit
        games = min(self._batch, end - self._tally.games)
        started = time.monotonic()
        self._tally += self._learner.play(games, until=goal)
        if games == self._batch and time.monotonic() - started < _BATCH_SECONDS / 2:
            self._batch *= 2
        if self._recorder:
            self._recorder.note(self._tally)

    def _report(self, limit: int | None) -> None:
        if self._progress and time.monotonic() - self._reported_at >= _BATCH_SECONDS:
            curve = tuple(self._recorder.curve) if self._recorder else ()
            self._progress(Progress(self._tally, limit, curve, self._lost_sides))
            self._reported_at = time.monotonic()

    def _checkpoint(self) -> None:
        if self._out is not None and time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
            if not is_stream(self._out):  # a pipe should get one brain only
                self._first_brain.after(self._learner).save(self._out)
            self._saved_at = time.monotonic()

    def _has_reached(self, goal: str) -> bool:
        return self._learner.settled if goal == "settled" else self._learner.unbeatable()

    def _give_up(self, reason: str) -> Ending:
        self._reason = reason
        return Ending.GAVE_UP
