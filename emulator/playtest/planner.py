"""Choosing what to play next, from what is known of the game.

No one way suits every game, so the time is shared between four:

- `play on` is one long sitting that is never taken back, for what comes only with time or luck.
- `go deeper` goes on with the longest game so far, and takes back its deaths.
- `roll out` goes back to something new, and plays from there for a short while.
- `search` tries each input in turn.
"""

from collections import deque
from collections.abc import Collection
from random import Random
from typing import NamedTuple

from emulator.playtest.archive import Archive, KnownScene, Saved
from emulator.playtest.controls import Controls
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.tasks import Kind

SHORT_FRAMES = 600

_LONG_FRAMES, _SEARCH_FRAMES = 2_000, 250
_LEAST_LONG_TASKS = 10
_WORTH_GOING_ON, _STRIDE = 20, 3  # new instructions, after which a sitting goes on so much longer
_IN_PLAY = 0.8  # the share of short rollouts
_LEAST_SEARCHING, _MOST_SEARCHING = 0.06, 0.7  # shares of the frames
_STEP_BACK = 600  # frames of depth that a state loses with each visit
_SMALL = 500  # instructions in a scene
_SLOW_PACE = 4
_SURE, _LOOKS_A_SEARCH = 5, 15


class Plan(NamedTuple):
    """`start` is in `scene`, if that is known. `play` is the scene to play in."""

    kind: Kind
    start: Saved
    frames: int
    scene: KnownScene | None = None
    controls: Controls = Controls()
    play: Fingerprint | None = None
    pace: int = 1


class Planner:
    def __init__(self, archive: Archive, root: Saved, budget: int, chance: Random) -> None:
        self._archive, self._root, self._chance = archive, root, chance
        self._long_frames = max(SHORT_FRAMES, min(_LONG_FRAMES, budget // _LEAST_LONG_TASKS))
        self._sitting: Saved | None = root
        self._sitting_pays = False
        self._progress: deque[tuple[Saved, KnownScene]] = deque(maxlen=2)
        self._searching = 0  # frames

    def choose(self, frames_done: int, running: Collection[Kind]) -> Plan:
        scenes = [scene for scene in self._archive.scenes if scene.fingerprint.listens]
        play = self._archive.play_scenes()
        if "play on" not in running:
            return self._play_on(scenes, play)
        if not scenes:  # it reads input, but too seldom or too briefly to have a scene yet
            return Plan("roll out", self._root, SHORT_FRAMES)
        if search := self._search(scenes, play, self._searching / max(frames_done, 1)):
            return search
        if play and "go deeper" not in running:
            return self._go_deeper(play)
        if play and self._chance.random() < _IN_PLAY:
            states = _states_in(play)
            [(start, scene)] = self._chance.choices(states, [saved.weight for saved, _ in states])
            return _in_play("roll out", start, SHORT_FRAMES, scene)
        return self._roll_out_anywhere(scenes, play)

    def note(
        self, plan: Plan, frames: int, new: int, scene: KnownScene | None, end: Saved | None
    ) -> None:
        """Its frames, the `new` instructions that they ran, its scene, and where it could go on."""
        if plan.kind == "play on":
            self._sitting, self._sitting_pays = end, new >= _WORTH_GOING_ON
        elif plan.kind in ("search", "search on"):
            self._searching += frames - _SEARCH_FRAMES
            if scene and end:
                self._progress.append((end, scene))

    def _play_on(self, scenes: list[KnownScene], play: list[KnownScene]) -> Plan:
        """After a dead end, a new sitting need not wait for the unpacker again."""
        firsts = (scene.first for scene in scenes)
        start = self._sitting or min(firsts, key=lambda each: each.route.frames, default=self._root)
        if not play:
            return Plan("play on", start, self._long_frames)
        frames = self._long_frames * (_STRIDE if self._sitting_pays else 1)
        return Plan("play on", start, frames, None, play[0].controls, play[0].fingerprint)

    def _go_deeper(self, play: list[KnownScene]) -> Plan:
        title = self._archive.title()
        start, scene = max(
            _states_in(play),
            key=lambda pair: pair[0].frames_since(title) - _STEP_BACK * pair[0].visits,
        )
        return _in_play("go deeper", start, self._long_frames, scene)

    def _roll_out_anywhere(self, scenes: list[KnownScene], play: list[KnownScene]) -> Plan:
        weights = [min(scene.looks, 3) / (1 + scene.rollouts) ** 2 for scene in scenes]
        [scene] = self._chance.choices(scenes, weights)
        scene.rollouts += 1
        controls = scene.controls.joined(play[0].controls) if play else scene.controls
        # What is chosen in a menu, such as two players, shows only well into the game.
        is_menu = play and scene.first.route.frames < play[0].first.route.frames
        frames = self._long_frames if is_menu and scene.rollouts % 2 == 0 else SHORT_FRAMES
        return Plan("roll out", self._any_state(scene), frames, scene, controls)

    def _search(
        self, scenes: list[KnownScene], play: list[KnownScene], share: float
    ) -> Plan | None:
        """Each scene that lasts is searched once, and again more often while play gets nowhere."""
        is_arcade = any(scene.controls.moves_a_sprite or scene.size > _SMALL for scene in play)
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
            start = self._early_state(scene)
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
        return Plan(kind, start, _SEARCH_FRAMES, scene, scene.controls, pace=pace)

    def _early_state(self, scene: KnownScene) -> Saved:
        """The way into play will lead to where it was first steered, so that should be near."""
        states = [scene.settled, *scene.states]
        weights = [(1 + saved.route.frames * (1 + saved.visits)) ** -2 for saved in states]
        return self._chance.choices(states, weights)[0]

    def _any_state(self, scene: KnownScene) -> Saved:
        states = [scene.settled, *scene.states]
        return self._chance.choices(states, [saved.weight for saved in states])[0]


def _states_in(scenes: list[KnownScene]) -> list[tuple[Saved, KnownScene]]:
    return [(saved, scene) for scene in scenes for saved in (scene.first, *scene.states)]


def _in_play(kind: Kind, start: Saved, frames: int, scene: KnownScene) -> Plan:
    scene.rollouts += 1
    return Plan(kind, start, frames, scene, scene.controls, scene.fingerprint)
