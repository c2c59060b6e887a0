"""Choosing each task from what the earlier ones found.

A task is chosen knowing all but the last few before it, whether or not those have ended. So several
can run at once, and the result does not depend on how many do.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.playtest.archive import Archive, KnownScene, Saved
from emulator.playtest.controls import Controls
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.moves import Route, frames_in
from emulator.playtest.novelty import Addresses, Seen
from emulator.playtest.observer import WINDOW, Findings, Hang
from emulator.playtest.player import State
from emulator.playtest.stops import Stop
from emulator.playtest.tasks import Kind, Outcome, Task

TASKS_AT_ONCE = 5
MOST_STOPS = 20

_ROLLOUT_FRAMES, _DEEP_FRAMES, _SEARCH_FRAMES = 600, 2_000, 250
_FIRST_LOOKS, _LEAST_DEEP_TASKS = 6, 5
_WORTH_GOING_ON, _LONGEST_STRIDE = 20, 4  # instructions, and times `_DEEP_FRAMES`
_IN_PLAY = 0.7  # the share of rollouts
_LEAST_SEARCHING, _MOST_SEARCHING = 0.06, 0.7  # shares of the frames
_STEP_BACK = 600  # frames of depth that a state loses with each visit
_SMALL = 500  # instructions in a scene
_SLOW_PACE = 4
_SURE, _LOOKS_A_SEARCH = 5, 15

Submit = Callable[[Task], Callable[[], Outcome]]


@dataclass(frozen=True)
class _Running:
    task: Task
    start: Saved
    scene: KnownScene | None
    result: Callable[[], Outcome]


class Explorer:
    """`routes` are all that were played, and `growth` the instructions reached after each task."""

    def __init__(self, start: State, frames: int, seed: int) -> None:
        self.root, self.archive, self.seen = Saved(start, Route()), Archive(), Seen()
        self.frames, self._budget, self._chance = 0, frames, Random(seed)
        self.stops: list[tuple[Route, Stop]] = []
        self.hangs: list[Hang] = []
        self.discoveries: list[tuple[Route, Addresses]] = []
        self.routes: list[Route] = []
        self.growth: list[tuple[int, int]] = []
        self.executions = np.zeros(MEMORY_SIZE, np.uint64)
        self.marks = np.zeros(MEMORY_SIZE, np.uint8)
        self.has_read = False
        self.opening = start  # when input is first read, if that comes with nothing held
        self._running: deque[_Running] = deque()
        self._progress: deque[tuple[Saved, KnownScene]] = deque(maxlen=2)
        self._searching = 0  # frames
        self._stride = 1  # the longest game goes on for longer while that reaches new code

    def explore(self, submit: Submit) -> Iterator[None]:
        """Yields after each task."""
        first = self._task("watch", self.root, _FIRST_LOOKS * WINDOW)
        self._running.append(_Running(first, self.root, None, submit(first)))
        while self._running:
            done = self._running.popleft()
            self._take_in(done, done.result())
            yield
            while len(self._running) < TASKS_AT_ONCE and self._frames_left() > 0:
                if not (choice := self._choose()):
                    break
                self._running.append(_Running(*choice, submit(choice[0])))

    def _frames_left(self) -> int:
        return self._budget - self.frames - sum(each.task.frames for each in self._running)

    # Choosing

    def _choose(self) -> tuple[Task, Saved, KnownScene | None] | None:
        scenes = [scene for scene in self.archive.scenes if scene.fingerprint.listens]
        if not scenes:  # it reads input, but too seldom or too briefly to have a scene yet
            task = self._task("roll out", self.root, _DEEP_FRAMES)
            return (task, self.root, None) if self.has_read else None
        play = self.archive.play_scenes()
        if (search := self._choose_search(scenes, play)) is not None:
            return search
        if play and self._chance.random() < _IN_PLAY:
            return self._choose_play(play)
        weights = [min(scene.looks, 3) / (1 + scene.rollouts) ** 2 for scene in scenes]
        [scene] = self._chance.choices(scenes, weights)
        scene.rollouts += 1
        start = self._any_state(scene)
        controls = scene.controls.joined(play[0].controls) if play else scene.controls
        # What is chosen in a menu, such as two players, shows only well into the game.
        is_menu = play and scene.first.route.frames < play[0].first.route.frames
        frames = self._deep_frames() if is_menu and scene.rollouts % 2 == 0 else _ROLLOUT_FRAMES
        return self._task("roll out", start, frames, controls), start, scene

    def _deep_frames(self) -> int:
        return max(_ROLLOUT_FRAMES + 1, min(_DEEP_FRAMES, self._budget // _LEAST_DEEP_TASKS))

    def _choose_play(self, play: list[KnownScene]) -> tuple[Task, Saved, KnownScene]:
        """Either the longest game so far goes on, or play goes back to something new."""
        states = [(saved, scene) for scene in play for saved in (scene.first, *scene.states)]
        if is_deep := not any(_is_deep(each.task) for each in self._running):
            start, scene = max(states, key=lambda pair: pair[0].depth - _STEP_BACK * pair[0].visits)
        else:
            [(start, scene)] = self._chance.choices(states, [saved.weight for saved, _ in states])
        scene.rollouts += 1
        frames = self._stride * self._deep_frames() if is_deep else _ROLLOUT_FRAMES
        return (
            self._task("roll out", start, frames, scene.controls, play=scene.fingerprint),
            start,
            scene,
        )

    def _choose_search(
        self, scenes: list[KnownScene], play: list[KnownScene]
    ) -> tuple[Task, Saved, KnownScene] | None:
        """Each scene that lasts is searched once, and again more often while play gets nowhere."""
        is_arcade = any(scene.controls.moves_a_sprite or scene.size > _SMALL for scene in play)
        share = self._searching / max(self.frames, 1)
        unsearched = [each for each in scenes if each.is_unsearched]
        best = play[0].size / (1 if play[0].controls.moves_a_sprite else 2) if play else 0
        doubtful = [each for each in scenes if each.size > best and each.searches < _SURE]
        doubtful = [each for each in doubtful if each.looks > _LOOKS_A_SEARCH * each.searches]
        kind: Kind = "search"
        if unsearched and share < _MOST_SEARCHING:
            scene = max(unsearched, key=lambda scene: scene.size)
            start = scene.first
        elif doubtful and share < _MOST_SEARCHING / 2:  # it may prove to be the real play
            scene = max(doubtful, key=lambda scene: scene.looks / (1 + scene.searches))
            start = self._any_state(scene)
        elif self._progress and share < (2 * _LEAST_SEARCHING if is_arcade else _MOST_SEARCHING):
            (start, scene), kind = self._progress.pop(), "search on"
        elif share < (_LEAST_SEARCHING if is_arcade else _MOST_SEARCHING / 2):
            weights = [min(each.looks, 50) / (1 + each.searches) ** 2 for each in scenes]
            [scene] = self._chance.choices(scenes, weights)
            start = self._any_state(scene)
        else:
            return None
        scene = scene.current
        pace = _SLOW_PACE if scene.searches % 2 and len(scene.controls.steer) < 2 else 1
        scene.searches += 1
        self._searching += _SEARCH_FRAMES  # until its outcome says how long it took
        return self._task(kind, start, _SEARCH_FRAMES, scene.controls, pace=pace), start, scene

    def _any_state(self, scene: KnownScene) -> Saved:
        states = [scene.settled, *scene.states]
        return self._chance.choices(states, [saved.weight for saved in states])[0]

    def _task(
        self,
        kind: Kind,
        start: Saved,
        frames: int,
        controls: Controls | None = None,
        *,
        play: Fingerprint | None = None,
        pace: int = 1,
    ) -> Task:
        start.visits += 1
        return Task(
            kind,
            start.state,
            min(frames, max(self._frames_left(), _DEEP_FRAMES)),
            (self._budget - self.frames) // (TASKS_AT_ONCE if self.has_read else 1),
            self._chance.getrandbits(64),
            self.seen.copy(),
            tuple(self.hangs),
            controls or Controls(),
            play,
            pace,
        )

    # Taking in

    def _take_in(self, done: _Running, outcome: Outcome) -> None:
        start, found = done.start, outcome.findings
        if _is_deep(done.task):
            pays = (found.seen.code & ~self.seen.code).bit_count() >= _WORTH_GOING_ON
            self._stride = min(self._stride + 1, _LONGEST_STRIDE) if pays else 1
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
        for moves, stop in found.stops:
            self._note_stop(start.route.then(moves), stop)

        if done.task.kind == "watch":
            heard = (visit.first for visit in found.visits if visit.fingerprint.listens)
            self.opening = next(heard, self.opening)
        scenes = [self.archive.add_visit(visit, start) for visit in found.visits]
        for scene in scenes:
            scene.current.follows_play |= bool(done.task.play)
        own = scenes[0] if scenes and done.task.kind == "search" else done.scene
        self._keep(found, start, [scene.current for scene in scenes], own)
        if own and outcome.controls:
            own.current.learn(outcome.controls, start.after(found.visits[0].first))
        if own and outcome.progress:
            self._progress.append((start.after(outcome.progress), own))
        if done.task.kind in ("search", "search on"):
            self._searching += outcome.frames - _SEARCH_FRAMES

    def _keep(
        self, found: Findings, start: Saved, scenes: list[KnownScene], own: KnownScene | None
    ) -> None:
        title = self.archive.title()
        for moment in found.moments:
            saved, scene = start.after(moment.state, moment.worth), own
            if moment.visit is not None:
                scene = scenes[moment.visit]
                for visit, visited in zip(found.visits, scenes[: moment.visit + 1], strict=False):
                    if visited is title:
                        saved.depth = frames_in(moment.state.moves) - frames_in(visit.first.moves)
            if scene:
                scene.current.states.append(saved)
        self.archive.trim()

    def _note_stop(self, route: Route, stop: Stop) -> None:
        for index, (earlier, known) in enumerate(self.stops):
            if stop.is_same(known):
                if route.frames < earlier.frames:
                    self.stops[index] = route, stop
                return
        if len(self.stops) < MOST_STOPS or stop.kind == "goal":
            self.stops.append((route, stop))


def _is_deep(task: Task) -> bool:
    return task.play is not None and task.frames > _ROLLOUT_FRAMES
