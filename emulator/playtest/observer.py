"""Watching a player between moves: for new code and data, scenes, hangs and the program's end."""

from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import MEMORY_SIZE, STACK, WRITE
from emulator.media.romset import BASIC, KERNAL
from emulator.playtest.counter import Count, Counter
from emulator.playtest.fingerprints import Fingerprint, characters_in
from emulator.playtest.moves import NOTHING, Move, Moves, frames_in
from emulator.playtest.novelty import Addresses, Seen, addresses_in
from emulator.playtest.player import Player, State
from emulator.playtest.stops import Stop, Stopped, calls_on_stack, is_endless
from roms.budget import SCREEN_BYTES

WINDOW = 25  # frames between looks, at least
SILENCE = 100  # frames without a read of input, after which none is offered
HANG_FRAMES = 9_000  # three minutes: longer than any unpacker, tune or ending that we have met

_LONG_WINDOW = 50
_LAST_STRETCH = 1_500  # frames before a hang is declared, in which the program must be stuck
_BUSIEST, _SHARE_OF_A_LOOP = 32, 0.5  # instructions, and the share of the time that they take
_STEADY = 0.005  # the share of the time that may move from one stretch to the next
_FAREWELL = 4  # characters, at least
_MOST_VISITS = 32  # before those that read no input are forgotten
_READY_VECTOR = 0x0302
_ROM_CODE = sum((1 << area.stop) - (1 << area.start) for area in (BASIC, KERNAL, range(STACK)))


@dataclass(frozen=True)
class Hang:
    """A hang or an endless ending, with its code, by which it is known again without the wait."""

    stop: Stop
    code: Addresses


@dataclass
class Visit:
    """An unbroken stay in one scene. `settled` is a little later than `first`, if it lasted."""

    fingerprint: Fingerprint
    first: State
    settled: State
    looks: int = 1


@dataclass(frozen=True, eq=False)
class Moment:
    """A state that may be worth going on from. With no `visit`, it is in the task's own scene."""

    state: State
    worth: float
    visit: int | None = None


@dataclass
class Findings:
    """What a task saw. `discoveries` are the moves after which code had run for the first time."""

    seen: Seen
    visits: list[Visit] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    discoveries: list[tuple[Moves, Addresses]] = field(default_factory=list)
    stops: list[tuple[Moves, Stop]] = field(default_factory=list)
    branches: list[Moves] = field(default_factory=list)  # the ends of all lines of play
    hangs: list[Hang] = field(default_factory=list)


@dataclass(frozen=True)
class _Window:
    """What ran in some frames, and how things stood at their end."""

    code: Addresses
    heard: bool
    worth: float
    state: State
    places: tuple[int, ...]  # the calls on the stack, and then the next instruction
    busiest: int
    characters: NDArray[np.intp]


class Observer:
    """`silent` counts the frames since input was last read. It clears the player's record."""

    def __init__(self, player: Player, start: State, seen: Seen, hangs: tuple[Hang, ...]) -> None:
        self.player, self.findings, self._hangs = player, Findings(seen), hangs
        c64 = self._c64 = player.c64
        self._counter = Counter(c64, seen)
        self.ram = np.frombuffer(c64.board.bus.ram, np.uint8)
        self.marks = np.frombuffer(c64.board.bus.marks, np.uint8)
        self.resume(start)
        self.findings.branches.clear()

    def resume(self, state: State, reads: int = 1) -> None:
        self.findings.branches.append(self.player.moves)
        self.player.resume(state)
        self.player.listener.listen(reads)
        self._counter.resume()
        self._last: _Window | None = None
        self.visit: Visit | None = None
        self.looked_at, self.silent, self._has_left = self.player.frames, 0, False
        self.recent: list[Moment] = []
        self._last_listening = state

    def take_back(self, state: State) -> None:
        self.count()
        self.resume(state)

    def count(self) -> Count:
        """What has run since the last count."""
        count = self._counter.count()
        if count.new:
            self.findings.discoveries.append((self.player.moves, count.new))
        return count

    def note_stop(self, stopped: Stopped) -> None:
        self.count()
        self.findings.stops.append((self.player.moves, stopped.stop))

    def play(self, move: Move, window: int = WINDOW) -> None:
        """And then look, if it is time to."""
        self.player.play(move)
        if self.player.frames - self.looked_at >= window:
            self._look()

    def rest(self, windows: int) -> None:
        for _ in range(windows):
            self.play(Move(NOTHING, WINDOW))

    def wait_for_a_read(self, patience: int) -> bool:
        """With nothing held. False if the program is still at work after so many frames."""
        began, spent = self.player.moves, np.zeros(MEMORY_SIZE, np.uint64)
        while self.silent:
            cycles, written = np.array(self._c64.record.cycles), self._written()
            for _ in range(_LAST_STRETCH // _LONG_WINDOW):
                self.play(Move(NOTHING, _LONG_WINDOW))
                if not self.silent:
                    return True
                self._look_for_known_hang(began)
            before, spent = spent, np.array(self._c64.record.cycles) - cycles
            is_stuck = written == self._written() and _is_a_loop(before, spent)
            if self.silent >= HANG_FRAMES and is_stuck:
                if not self.player.listener.has_heard:
                    return False
                self._declare_hang(spent, began)
            if self.silent >= max(patience, HANG_FRAMES):
                return False
        return True

    def _look(self) -> None:
        c64, player = self._c64, self.player
        addresses, times, code, _, worth = self.count()
        heard = any(player.listener.heard)
        self.silent = 0 if heard else self.silent + player.frames - self.looked_at
        self.looked_at = player.frames
        self._look_for_end(code)
        window = _Window(
            code,
            heard,
            worth,
            player.save(),
            (*calls_on_stack(c64, c64.board.cpu.sp + 1), c64.board.cpu.pc),
            int(addresses[times.argmax()]) if len(addresses) else 0,
            self._characters(),
        )
        if self._last:
            self._note_moment(self._last, window)
        self._last = window
        player.listener.listen()

    def _note_moment(self, before: _Window, after: _Window) -> None:
        """Code that ran both before and after a moment is of its scene, and of no other."""
        code, visits = before.code & after.code, self.findings.visits
        leading_in = list(takewhile(lambda place: not code >> place & 1, before.places[:-1]))
        outermost = before.places[len(leading_in)]
        loop = (1 << outermost | 1 << before.busiest) & code
        listens = before.heard and after.heard
        callers = frozenset([leading_in[-1] if leading_in else None])
        fingerprint = Fingerprint(code, code, loop, callers, listens, before.characters)
        if self.visit and self.visit.fingerprint.matches(fingerprint):
            self.visit.fingerprint = self.visit.fingerprint.joined(fingerprint)
            self.visit.looks += 1
            if self.visit.looks <= 3:
                self.visit.settled = before.state
        else:
            if len(visits) > _MOST_VISITS and not visits[-1].fingerprint.listens:
                visits.pop()
            self.visit = Visit(fingerprint, before.state, before.state)
            visits.append(self.visit)
        if listens:
            self._last_listening = before.state
            self.recent.append(Moment(before.state, before.worth, len(visits) - 1))
            if before.worth:
                self.findings.moments.append(self.recent[-1])

    def _look_for_end(self, code: Addresses) -> None:
        """One that returns may live on in an interrupt, so it has ended only if ROMs alone run."""
        kernal = self.player.rules.symbols.kernal
        ready = kernal.labels["kernal_idle"] if kernal else self._c64.peek_word(_READY_VECTOR)
        self._has_left |= not self._c64.running or bool(code & 1 << ready)
        if self._has_left and not code & ~_ROM_CODE and self._c64.board.bus.is_rom(ready):
            raise Stopped(Stop("end"))

    def _characters(self) -> NDArray[np.intp]:
        return characters_in(self.ram[self._c64.screen.address :][:SCREEN_BYTES])

    def _written(self) -> int:
        return int(np.count_nonzero(self.marks & WRITE))

    def _look_for_known_hang(self, began: Moves) -> None:
        if self.silent < 3 * SILENCE or not self._last:
            return
        for hang in self._hangs:
            place = hang.stop.location
            if place and self._last.code >> place.address & 1 and not self._last.code & ~hang.code:
                self.player.moves = began
                raise Stopped(hang.stop)

    def _declare_hang(self, spent: NDArray[np.uint64], began: Moves) -> None:
        """It is blamed on the outermost call that keeps being made, or else on the busiest loop."""
        c64, (busiest,) = self._c64, np.flatnonzero(spent >= spent.max() // 2)[:1].tolist()
        self.count()
        c64.run(2, until=busiest)
        calls = list(calls_on_stack(c64, c64.board.cpu.sp + 1))
        place = next((call for call in calls if spent[call]), busiest)
        if c64.board.bus.is_rom(place):
            place = next((call for call in calls[::-1] if not c64.board.bus.is_rom(call)), place)
        stop = Stop("hang", "the program stopped reading input", c64.locate(place), place)
        if is_endless(c64.peek, busiest) and self._has_said_farewell(busiest, began):
            stop = Stop("end", location=stop.location)
        self.findings.hangs.append(Hang(stop, addresses_in(spent != 0)))
        self.player.moves = began
        raise Stopped(stop)

    def _has_said_farewell(self, loop: int, moves: Moves) -> bool:
        """Whether it wrote on the screen after its last read, and came to a loop that is new."""
        player, start = self.player, self._last_listening
        shown = at_last_read = self._characters()
        player.resume(start)
        if self._c64.run(1, until=loop).reason == "until":
            return False
        player.resume(start)
        each_frame = [held for held, frames in moves for _ in range(frames)]
        for held in each_frame[frames_in(start.moves) :]:
            before = self._characters()
            player.listener.listen()
            player.play(Move(held, 1))
            at_last_read = before if any(player.listener.heard) else at_last_read
        return bool((shown - at_last_read).clip(0).sum() >= _FAREWELL)


def _is_a_loop(before: NDArray[np.uint64], spent: NDArray[np.uint64]) -> bool:
    """A long calculation, such as a move of chess, spreads its time widely and unevenly."""
    total, busiest = spent.sum(), np.sort(spent[spent != 0])[-_BUSIEST:].sum()
    moved = np.abs(spent.astype(float) - before).sum()
    return bool(busiest >= _SHARE_OF_A_LOOP * total or moved <= _STEADY * total)
