"""Handing out tasks, and gathering what they find.

A task is chosen knowing all but the last few before it, whether or not those have ended. So several
can run at once, and the result does not depend on how many do.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import log2
from random import Random
from typing import NamedTuple

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.playtest.archive import Archive, Entered, Saved
from emulator.playtest.moves import Route
from emulator.playtest.novelty import Addresses, Seen
from emulator.playtest.observer import WINDOW, Hang
from emulator.playtest.planner import SHORT_FRAMES, Plan, Planner
from emulator.playtest.player import State
from emulator.playtest.stops import Stop
from emulator.playtest.tasks import Outcome, Task

TASKS_AT_ONCE = 5
MOST_STOPS = 20

_FIRST_LOOKS = 6

Submit = Callable[[Task], Callable[[], Outcome]]


class _Running(NamedTuple):
    plan: Plan
    result: Callable[[], Outcome]


class Reached(NamedTuple):
    stop: Stop
    route: Route
    entered: Entered


class Explorer:
    """`routes` are all that were played, and `growth` the instructions reached after each task."""

    def __init__(self, start: State, frames: int, seed: int) -> None:
        self.root, self.archive, self.seen = Saved(start, Route()), Archive(), Seen()
        self.frames, self._budget, self._chance = 0, frames, Random(seed)
        self.stops: list[Reached] = []
        self.hangs: list[Hang] = []
        self.discoveries: list[tuple[Route, Addresses]] = []
        self.routes: list[Route] = []
        self.growth: list[tuple[int, int]] = []
        self.executions = np.zeros(MEMORY_SIZE, np.uint64)
        self.marks = np.zeros(MEMORY_SIZE, np.uint8)
        self.has_read = False
        self.opening = start  # when input is first read, if that comes with nothing held
        self._planner = Planner(self.archive, self.root, frames, self._chance)
        self._running: deque[_Running] = deque()

    def explore(self, submit: Submit) -> Iterator[None]:
        """Yields after each task."""
        self._begin(Plan("watch", self.root, _FIRST_LOOKS * WINDOW), submit)
        while self._running:
            plan, result = self._running.popleft()
            outcome, known = result(), self.seen.code
            self._take_in(plan.start, outcome)
            self._archive(plan, outcome, new=(self.seen.code & ~known).bit_count())
            yield
            while self.has_read and len(self._running) < TASKS_AT_ONCE and self._frames_left() > 0:
                kinds = [each.plan.kind for each in self._running]
                self._begin(self._planner.choose(self.frames, kinds), submit)

    def _frames_left(self) -> int:
        return self._budget - self.frames - sum(each.plan.frames for each in self._running)

    def _begin(self, plan: Plan, submit: Submit) -> None:
        plan.start.visits += 1
        task = Task(
            plan.kind,
            plan.start.state,
            min(plan.frames, max(self._frames_left(), SHORT_FRAMES)),
            (self._budget - self.frames) // (TASKS_AT_ONCE if self.has_read else 1),
            self._chance.getrandbits(64),
            self.seen.copy(),
            tuple(self.hangs),
            plan.controls,
            plan.play,
            plan.pace,
        )
        self._running.append(_Running(plan, submit(task)))

    def _take_in(self, start: Saved, outcome: Outcome) -> None:
        found = outcome.findings
        for moves, code in found.discoveries:
            if new := code & ~self.seen.code:
                self.discoveries.append((start.route.then(moves), new))
                self.seen.code |= new
        self.seen.add(found.seen)
        self.executions[outcome.ran] += outcome.executions
        self.marks |= np.frombuffer(outcome.marks, np.uint8)
        self.frames += outcome.frames
        self.growth.append((self.frames, self.seen.code.bit_count()))
        self.routes += map(start.route.then, found.branches)
        self.has_read |= outcome.has_read
        self.hangs += found.hangs

    def _archive(self, plan: Plan, outcome: Outcome, new: int) -> None:
        start, found = plan.start, outcome.findings
        if plan.kind == "watch":
            heard = (visit.first for visit in found.visits if visit.fingerprint.listens)
            self.opening = next(heard, self.opening)
        visited = self.archive.add_visits(found.visits, start)
        own = visited[0].scene if visited and plan.kind == "search" else plan.scene
        for moment in found.moments:
            scene, entered = (own, None) if moment.visit is None else visited[moment.visit]
            if scene:
                saved = start.after(moment.state, entered)
                saved.worth = (1 + log2(1 + moment.worth)) * self._lateness()
                scene.current.states.append(saved)
        self.archive.trim()
        if own and outcome.controls:
            own.current.learn(outcome.controls, start.after(found.visits[0].first))
        latest = visited[-1].entered if visited and plan.kind == "play on" else start.entered
        for moves, stop in found.stops:
            self._note_stop(Reached(stop, start.route.then(moves), latest))
        end = start.after(outcome.progress, latest) if outcome.progress else None
        self._planner.note(plan, outcome.frames, new, own, end)

    def _lateness(self) -> float:
        """At first all is new. A later state is worth more: its news is rarer, its play longer."""
        return (self.frames / (2 * SHORT_FRAMES)) ** 2

    def _note_stop(self, reached: Reached) -> None:
        for index, earlier in enumerate(self.stops):
            if reached.stop.is_same(earlier.stop):
                self.stops[index] = min(earlier, reached, key=lambda each: each.route.frames)
                return
        if len(self.stops) < MOST_STOPS or reached.stop.kind == "goal":
            self.stops.append(reached)
