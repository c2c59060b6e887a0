"""A run at a board game: its goal, its curve of exact odds, and what it has proved."""

from typing import Any

from learner.brain import Brain
from learner.exact.solver import solve
from learner.games.rules import sign_of
from learner.learner import Learner
from learner.training import plan
from learner.training.curve import Recorder
from learner.training.loop import Request, Trainer
from learner.training.result import Ending, Progress, Training


class BoardTrainer(Trainer):
    def __init__(self, learner: Learner, request: Request, first: Brain, notes: list[str]) -> None:
        game, settings, games = learner.game, learner.settings, request.games
        self._learner, self._first, self._notes = learner, first, notes
        self._on = settings.kind.place(request.on)
        self.may_hang = bool(settings.is_users or settings.rival)
        finishes = games is None and plan.finishes_by_itself(settings)
        self._goal = "unbeatable" if finishes or "until_unbeatable" in request.options else None
        usual = plan.patience(settings) if self._goal else plan.USUAL_GAMES
        self._limit = usual if games is None else games
        self._recorder = Recorder(learner, self.tally) if request.curve else None
        self._reason: str | None = None
        self._unbeatable_after: int | None = None
        value = solve(game).value(game.start)
        self._lost_sides = tuple(side for side in settings.sides if sign_of(side) * value < 0)
        self._hopeless = self._lost_sides == settings.sides and not settings.random_starts

    @property
    def brain(self) -> Brain:
        return self._first.after(self._learner)

    def ending(self) -> Ending | None:
        learner, settings, games = self._learner, self._learner.settings, self.tally.games
        if self._goal is None:
            return Ending.FINISHED if games >= self._limit else None
        if self._hopeless:
            return self._give_up(
                f"the {settings.side} player loses this game to perfect play whatever it does; "
                "train the other side"
            )
        if self._goal == "unbeatable" and learner.unbeatable():
            self._unbeatable_after = games
            if not settings.kind.settles:
                return Ending.UNBEATABLE
            self._goal = "settled"
        if self._goal == "settled" and learner.settled:
            return Ending.SETTLED
        if reason := plan.why_stuck(learner, self.tally):
            return self._give_up(reason)
        if games < self._limit:
            return None
        if learner.unbeatable():
            return Ending.UNBEATABLE
        return self._give_up(plan.why_not_yet(settings, self._limit))

    def play(self, most: int) -> None:
        end = min(self._limit, self._recorder.next_stop) if self._recorder else self._limit
        self.tally += self._learner.play(min(most, end - self.tally.games), until=self._goal)
        if self._recorder:
            self._recorder.note(self.tally)

    def progress(self) -> Progress:
        curve = tuple(self._recorder.curve) if self._recorder else ()
        return Progress(self.tally, None if self._goal else self._limit, curve, self._lost_sides)

    def result(self, notes: tuple[str, ...] = (), **common: Any) -> Training:
        learner, recorder = self._learner, self._recorder
        if recorder:
            recorder.close(self.tally)
        stuck = plan.why_stuck(learner, self.tally)
        said = dict.fromkeys([*self._notes, *notes, stuck, *learner.parting_notes()])
        contested = (side for side in learner.settings.sides if side not in self._lost_sides)
        return Training(
            **common,
            reason=self._reason,
            notes=tuple(note for note in said if note and note != self._reason),
            unbeatable_sides=tuple(filter(learner.unbeatable, contested)),
            lost_sides=self._lost_sides,
            unbeatable=learner.unbeatable() and not self._hopeless,
            unbeatable_after=self._unbeatable_after,
            settled=learner.settled,
            bytes_needed=learner.bytes_needed,
            curve=tuple(recorder.curve) if recorder else (),
            scores=tuple(recorder.scores) if recorder else (),
            bead_graph=tuple(recorder.bead_graph) if recorder else (),
            on=self._on,
            cycles=getattr(learner, "cycles", None),
            halvings=learner.halvings,
            dead_sides=learner.dead_sides,
            learner=getattr(learner.method, "instance", None),
        )

    def _give_up(self, reason: str) -> Ending:
        self._reason = reason
        return Ending.GAVE_UP
