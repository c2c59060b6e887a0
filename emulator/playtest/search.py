"""Trying every input from a state, and going on from the one that did what the others did not.

That passes a row of doors or a password a step at a time, where random play must be lucky at every
step at once. Each try is compared with holding nothing, which leaves out counters and music.
"""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import reduce
from itertools import count
from operator import or_

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import STACK
from emulator.input.switches import Switches
from emulator.playtest.controls import EVERY_KEY, FIRE, WAYS, Controls, stick
from emulator.playtest.fingerprints import Fingerprint
from emulator.playtest.listener import KEY_WORKSPACE
from emulator.playtest.moves import NOTHING, Move
from emulator.playtest.novelty import Addresses, Bytes
from emulator.playtest.observer import Moment, Observer
from emulator.playtest.player import State
from emulator.playtest.stops import Stopped
from roms.budget import SCREEN_BYTES

HOLD, RELEASE = 4, 3  # frames, at a pace of 1

_READS_HEARD = 100
_SWITCHES = tuple(stick(port, bits) for port in (2, 1) for bits in (*WAYS[:4], FIRE))
_DIRECTIONS = {stick(port, way) for port in (2, 1) for way in WAYS}
_COMBINED = tuple(
    stick(port, bits) for port in (2, 1) for bits in (*WAYS[4:], *(way | FIRE for way in WAYS))
)
_KEPT_RUNNING = 0.7  # the share of a scene's code that still runs, if the scene goes on
_MOST_CHANGES = 200  # bytes: a try that changes more is judged by its first so many
_LEAST_PROMISE = 1 / 2000
_MOST_FOLLOWED, _MOST_BARREN = 5, 5
_MOST_FOR_DOORS = 6_000  # frames
_FEW_BUTTONS = 4
_ANY_KEY = 8  # inputs that give the same picture
_SPRITE_PLACES, _BITMAP = slice(0, 0x11), 0x2000
_NOT_STATE = np.array([*range(STACK, STACK + 0x100), *KEY_WORKSPACE])


@dataclass(frozen=True)
class Try:
    """One input, held and let go. The picture is from just before it was let go, and after."""

    held: Switches
    state: State
    addresses: NDArray[np.intp]
    times: NDArray[np.uint64]
    code: Addresses
    new: Addresses
    worth: float
    ram: Bytes
    sprites: bytes
    picture: bytes


class Search:
    """`pace` stretches each try, for a program that reads its input seldom."""

    def __init__(self, observer: Observer, pace: int) -> None:
        self.scene: Fingerprint | None = None
        self._observer, self._player, self._pace = observer, observer.player, pace
        self._queue: list[tuple[float, int, State]] = []
        self._order = count()
        self._values: defaultdict[int, set[int]] = defaultdict(set)
        self._code: Addresses = 0
        self._openers: dict[tuple[int, int], Switches] = {}
        self._has_opened = False
        self._followed = 0
        self.frames_of_a_try = (HOLD + RELEASE) * pace
        self.heard = NOTHING
        self.controls: Controls | None = None
        self.progress: State | None = None  # the most promising state that it had no time for

    def run(self, start: State, frames: int, patience: int) -> None:
        """Go on past `frames` while doors open, and stop sooner if several states give nothing."""
        began, state, barren, since_door = self._player.frames, start, 0, _MOST_BARREN
        while True:
            self._has_opened = False
            barren = 0 if self._expand(state) or self._has_opened else barren + 1
            since_door = 0 if self._has_opened else since_door + 1
            if not self._queue or barren > _MOST_BARREN:
                return
            state = heapq.heappop(self._queue)[-1]
            allowed = min(patience, _MOST_FOR_DOORS) if since_door < _MOST_BARREN else 0
            if self._player.frames - began >= max(frames, allowed):
                self.progress = state if barren < 2 else None
                return

    def listen(self, state: State) -> Try | None:
        """Hold nothing, and learn which inputs the program could see."""
        idle = self.attempt(state, NOTHING, _READS_HEARD)
        self.heard = self.heard.adding(self._player.listener.heard)
        return idle

    def attempt(self, state: State, held: Switches, reads: int = 1) -> Try | None:
        """None if that brought play to a stop."""
        observer, player = self._observer, self._player
        observer.resume(state, reads)
        try:
            player.play(Move(held, HOLD * self._pace))
            sprites, picture = self._sprites(), self._picture()
            player.play(Move(NOTHING, RELEASE * self._pace))
        except Stopped as stopped:
            observer.note_stop(stopped)
            return None
        ram = observer.ram.copy()
        ram[_NOT_STATE] = 0
        return Try(held, player.save(), *observer.count(), ram, sprites, picture + self._picture())

    def follow(self, tried: Try) -> None:
        """See what scene something new leads to, and keep it to go on from."""
        observer = self._observer
        if self._followed < _MOST_FOLLOWED:
            self._followed += 1
            observer.resume(tried.state)
            try:
                observer.rest(3)
            except Stopped as stopped:
                observer.note_stop(stopped)
                return
            if observer.recent and not observer.silent:
                latest = observer.recent[-1]
                observer.findings.moments.append(Moment(latest.state, tried.worth, latest.visit))
                return
        observer.findings.moments.append(Moment(tried.state, tried.worth))

    def _expand(self, state: State) -> float:
        """Queue the inputs that promise something. Gives the worth of the best to the playtest."""
        if not (idle := self.listen(state)):
            return 0
        tries = self._attempt_all(state, _SWITCHES + EVERY_KEY)
        staying = [each for each in tries if _stays(each, idle)]
        if self.controls is None:
            self.controls = self._controls(idle, tries, staying)
        if not self._queue_promising(idle, staying):
            combined = self._attempt_all(state, _COMBINED)
            self._queue_promising(idle, [each for each in combined if _stays(each, idle)])
            tries += combined
        for each in sorted(tries, key=lambda each: -each.worth):
            if each.new and not _stays(each, idle):
                self.follow(each)
            elif each.worth:
                self._observer.findings.moments.append(Moment(each.state, each.worth))
        return max((each.worth for each in staying), default=0)

    def _controls(self, idle: Try, tries: list[Try], staying: list[Try]) -> Controls:
        """A picture that differs while the code does not has only drawn another random number."""
        pictures = Counter(each.picture for each in staying)
        steering = [
            each
            for each in staying
            if each.picture != idle.picture
            and each.code != idle.code
            and pictures[each.picture] < _ANY_KEY
        ]
        buttons = [each for each in steering if each.held not in _DIRECTIONS]
        leaving = {each.held for each in tries} - {each.held for each in staying}
        if len(buttons) <= _FEW_BUTTONS:
            leaving |= {each.held for each in buttons if self._has_left(each)}
        steering = [each for each in steering if each.held not in leaving]
        return Controls(
            frozenset(each.held for each in steering),
            frozenset(leaving),
            reduce(or_, (each.code & ~idle.code for each in steering), 0),
            any(each.sprites != idle.sprites for each in steering),
        )

    def _has_left(self, tried: Try) -> bool:
        """A title may share most of its code with the game that fire starts, so look again."""
        observer = self._observer
        observer.resume(tried.state)
        try:
            observer.rest(2)
        except Stopped as stopped:
            observer.note_stop(stopped)
        if not (self.scene and observer.visit):
            return bool(self.scene)
        now = observer.visit.fingerprint
        has_died = not now.listens and self.scene.looks_like(now)
        return not (has_died or self.scene.matches(now))

    def _attempt_all(self, state: State, inputs: tuple[Switches, ...]) -> list[Try]:
        audible = (held for held in inputs if not any(held.without(self.heard)))
        return [tried for held in audible if (tried := self.attempt(state, held))]

    def _queue_promising(self, idle: Try, tries: list[Try]) -> bool:
        """New code is promising, and so is a new value, most of all if no other input gave it."""
        self._code |= idle.code
        changes = [self._new_values(each, idle) for each in tries]
        codes = [each.code & ~self._code for each in tries]
        givers, runners = Counter(pair for pairs in changes for pair in pairs), Counter(codes)
        for address, value in givers:
            self._values[address].update((value, int(idle.ram[address])))
        singly = Counter(address for (address, _), count in givers.items() if count == 1)
        queued = {(0, frozenset[tuple[int, int]]())}
        for each, pairs, code in zip(tries, changes, codes, strict=True):
            self._code |= code
            promise = bool(code) / runners[code]
            promise += sum(1 / len(self._values[pair[0]]) ** 2 / givers[pair] for pair in pairs)
            own = [pair for pair in pairs if givers[pair] == singly[pair[0]] == 1]
            steps = [(address, value - int(idle.ram[address])) for address, value in own]
            promise += self._opens_a_door(each.held, steps)
            if promise > _LEAST_PROMISE and (code, pairs) not in queued:
                queued.add((code, pairs))
                depth = len(each.state.moves)  # going on beats going back for an equal prize
                heapq.heappush(self._queue, (-promise * depth**2, next(self._order), each.state))
        return len(queued) > 1

    def _opens_a_door(self, held: Switches, steps: list[tuple[int, int]]) -> bool:
        """This input alone took these bytes on by so much. For a position it is always the same."""
        screen = self._player.c64.screen.address  # where a figure may enter a cell from any side
        steps = [step for step in steps if not 0 <= step[0] - screen < SCREEN_BYTES]
        opens = any(self._openers.get(step, held) != held for step in steps)
        self._openers |= dict.fromkeys(steps, held)
        self._has_opened |= opens
        return opens

    def _new_values(self, tried: Try, idle: Try) -> frozenset[tuple[int, int]]:
        changed = np.flatnonzero(tried.ram != idle.ram)[:_MOST_CHANGES]
        pairs = zip(changed.tolist(), tried.ram[changed].tolist(), strict=True)
        return frozenset(pair for pair in pairs if pair[1] not in self._values.get(pair[0], ()))

    def _sprites(self) -> bytes:
        return bytes(self._player.c64.board.chips.vic.registers[_SPRITE_PLACES])

    def _picture(self) -> bytes:
        """With the sprites' pointers, and the shapes of the characters or the bitmap."""
        c64, ram = self._player.c64, self._observer.ram
        vic, screen = c64.board.chips.vic, c64.screen
        size = _BITMAP if screen.bitmap else _BITMAP // 4
        shapes = vic.memory.base + (vic.registers[0x18] << 10 & 0x3FFF & -size)
        shown = ram[screen.address :][: SCREEN_BYTES + 24], ram[shapes:][:size]
        return self._sprites() + screen.colours + b"".join(map(bytes, shown))


def _stays(tried: Try, idle: Try) -> bool:
    """Whether the code that runs again and again with nothing held does so with this input too."""
    repeats = idle.times > 1
    addresses, times = idle.addresses[repeats], idle.times[repeats]
    places = np.minimum(tried.addresses.searchsorted(addresses), len(tried.addresses) - 1)
    kept = (tried.addresses[places] == addresses) & (2 * tried.times[places] > times)
    return bool(kept.sum() >= _KEPT_RUNNING * len(addresses))
