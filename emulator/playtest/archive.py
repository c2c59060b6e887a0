"""The scenes that have been met, and the saved states in each from which play can go on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from emulator.playtest.controls import FIRE, Controls, stick
from emulator.playtest.fingerprints import Fingerprint, Tally
from emulator.playtest.moves import NOTHING, Move, Moves, Route, after_frames, frames_in, joined
from emulator.playtest.observer import Visit
from emulator.playtest.player import State

MOST_SCENES, MOST_STATES = 64, 160

_AS_MUCH = 0.85

# The frame of a route in which it last came to each scene. Scenes go by their numbers here, so that
# a saved state does not keep alive one that has been dropped, with all of that one's states.
Entered = Mapping[int, int]


@dataclass(eq=False)
class Saved:
    """`visits` are the tasks begun from it."""

    state: State
    route: Route
    entered: Entered = field(default_factory=dict)
    worth: float = 1
    visits: int = 0

    def after(self, state: State, entered: Entered | None = None) -> "Saved":
        return Saved(state.as_start(), self.route.then(state.moves), entered or self.entered)

    def frames_since(self, scene: "KnownScene | None") -> int:
        return self.route.frames - _last_entry(self.entered, scene)

    @property
    def weight(self) -> float:
        return self.worth / (1 + self.visits) ** 2


@dataclass(eq=False)
class KnownScene:
    """`first` is the earliest state in it, and `settled` one to take its picture from.

    `steered` is the earliest in which the player was seen to be in control. It has the `numbers` of
    the scenes that proved to be it, and `follows` those that have come at any time before it.
    """

    tally: Tally
    first: Saved
    settled: Saved
    longest_visit: int = 0  # in looks
    controls: Controls = field(default_factory=Controls)
    states: list[Saved] = field(default_factory=list)
    steered: Saved | None = None
    numbers: set[int] = field(default_factory=set)
    follows: set[int] = field(default_factory=set)
    searches: int = 0
    rollouts: int = 0
    became: "KnownScene | None" = None  # when it proves to be the same as another

    @property
    def current(self) -> "KnownScene":
        return self.became.current if self.became else self

    @property
    def fingerprint(self) -> Fingerprint:
        return self.tally.fingerprint

    @property
    def looks(self) -> int:
        return self.tally.looks

    @property
    def size(self) -> int:
        return self.tally.size

    @property
    def is_unsearched(self) -> bool:
        return self.fingerprint.listens and self.longest_visit > 1 and not self.searches

    @property
    def likeness_to_play(self) -> float:
        """A menu answers the stick too, but runs less code, and seldom moves a sprite."""
        controls = self.controls
        weight = min(len(controls.steer), 4) * (3 if controls.moves_a_sprite else 1)
        return self.size * weight * (0.1 if controls.is_typing else 1)

    def is_or_follows(self, scenes: list["KnownScene"]) -> bool:
        return self in scenes or any(each.numbers & self.follows for each in scenes)

    def learn(self, controls: Controls, where: Saved | None) -> None:
        self.controls = self.controls.joined(controls)
        if where and controls.steer:
            known = self.steered or where
            self.steered = where if where.route.frames < known.route.frames else known

    def absorb(self, other: "KnownScene") -> None:
        self.tally.add(other.tally)
        self.learn(other.controls, other.steered)
        if other.first.route.frames < self.first.route.frames:
            self.first = other.first
        self.settled = max(self, other, key=_fitness_for_a_picture).settled
        self.longest_visit = max(self.longest_visit, other.longest_visit)
        self.numbers |= other.numbers
        self.follows |= other.follows
        self.searches += other.searches
        self.rollouts += other.rollouts
        self.states += other.states
        other.became = self


class Visited(NamedTuple):
    scene: KnownScene
    entered: Entered


class Archive:
    def __init__(self) -> None:
        self.scenes: list[KnownScene] = []
        self._numbers = count()

    def add_visits(self, visits: list[Visit], start: Saved) -> list[Visited]:
        visited, entered = [], start.entered
        for visit in visits:
            frame = start.route.frames + frames_in(visit.first.moves)
            kept = {number for scene in self.scenes for number in scene.numbers}
            # An entry after this frame has been taken back.
            entered = {
                number: at for number, at in entered.items() if number in kept and at < frame
            }
            first, settled = start.after(visit.first, entered), start.after(visit.settled, entered)
            met = KnownScene(Tally(visit.fingerprint, visit.looks), first, settled, visit.looks)
            met.follows = set(entered)
            scene = self._add(met)
            scene.numbers = scene.numbers or {next(self._numbers)}
            entered[min(scene.numbers)] = frame
            visited.append(Visited(scene, entered))
        return visited

    def _add(self, met: KnownScene) -> KnownScene:
        self.scenes.append(met)
        # A scene that has grown may now be seen to be the same as others.
        while match := self._match_for(met):
            older, newer = sorted((met, match), key=self.scenes.index)
            older.absorb(newer)
            self.scenes.remove(newer)
            met = older
        if len(self.scenes) > MOST_SCENES:
            self.scenes.remove(min(self.scenes[:-1], key=lambda scene: scene.looks))
        return met

    def trim(self) -> None:
        """Each scene keeps its deepest state, whatever that is worth."""
        ranked, title = [], self.title()
        for scene in self.scenes:
            shallower = sorted(scene.states, key=lambda saved: saved.frames_since(title))[:-1]
            ranked += [(saved, scene) for saved in shallower]
        for saved, scene in sorted(ranked, key=lambda pair: -pair[0].weight)[MOST_STATES:]:
            scene.states.remove(saved)

    def play_scenes(self) -> list[KnownScene]:
        """The one most like play, then any that are steered in the same way or are as like play."""
        steered = [scene for scene in self.scenes if scene.likeness_to_play]
        steered.sort(key=lambda scene: -scene.likeness_to_play)
        return [scene for scene in steered if _is_like(scene, steered[0])]

    def title(self) -> KnownScene | None:
        """The earliest scene that play comes back to, if that is earlier than play."""
        play = self.play_scenes()
        again = [each for each in self.scenes if each.is_or_follows(play)]
        title = min(again, key=lambda scene: scene.first.route.frames, default=None)
        return None if title in play else title

    def ways_to(self, route: Route, entered: Entered) -> list[Moves]:
        """Its moves, after a guess at far fewer: those of its last game alone."""
        moves, title = route.all_moves(), self.title()
        began = _last_entry(entered, title)
        if not title or 2 * (title.first.route.frames + route.frames - began) > route.frames:
            return [moves]
        return [joined(title.first.route.all_moves() + after_frames(moves, began)), moves]

    def steady_ways(self, frames: int) -> list[Moves]:
        """Into play, and then so many frames with nothing held, or only a stick's fire."""
        return [
            joined((*play.first.route.all_moves(), Move(held, frames)))
            for play in self.play_scenes()[:1]
            for held in (NOTHING, *(stick(port, FIRE) for port in play.controls.ports))
        ]

    def _match_for(self, met: KnownScene) -> KnownScene | None:
        others = sorted(self.scenes, key=lambda scene: -scene.looks)
        alike = (each for each in others if each.fingerprint.matches(met.fingerprint))
        return next((each for each in alike if each is not met), None)


def _last_entry(entered: Entered, scene: KnownScene | None) -> int:
    return max(entered.get(number, 0) for number in scene.numbers) if scene else 0


def _fitness_for_a_picture(scene: KnownScene) -> tuple[int, int]:
    return min(scene.longest_visit, 3), -scene.settled.route.frames


def _is_like(scene: KnownScene, play: KnownScene) -> bool:
    if scene.likeness_to_play >= _AS_MUCH * play.likeness_to_play:
        return True
    ours, usual = scene.controls, play.controls
    shared = (ours.code & usual.code).bit_count()
    is_large = 2 * scene.fingerprint.always.bit_count() >= play.fingerprint.always.bit_count()
    steers_alike = 2 * shared > ours.code.bit_count() and 5 * shared > usual.code.bit_count()
    return is_large and steers_alike and len(ours.steer & usual.steer) > 2
