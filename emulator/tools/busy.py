"""Busy time: the cycles of each of a game's frames that it does not spend waiting.

A stretch of work begins when a wait ends or is interrupted. It overruns if it lasts longer than a
frame, or runs past the raster line that it then waits for. A game's frame is the stretches that
begin within one frame's time, so it may start at any line, and no stretch is cut in two.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import INTERRUPT, IRQ_VECTOR, MEMORY_SIZE, NMI_VECTOR, STACK
from emulator.c64 import C64
from emulator.harness.hooks import Access, Hook
from emulator.tools.profile import Key, Routine, RoutineMap
from emulator.tools.waits import Wait, wait_by_trial, wait_ending_at

_SOME_WAITING, _MUCH_WAITING = 24, 200  # cycles
_NEARLY_A_FRAME, _HALF_A_FRAME, _JITTER = 0.875, 0.5, 0.125
_NEIGHBOURS = 2  # frames on each side of one in play, in which play's own code must also run
_MOST_EXPERIMENTS, _STEADY = 60, 8
_LONGEST_HANDLER = 2  # frames
_MOST_ENDINGS = 8  # of one wait in a frame
_JSR_CYCLES = 6


@dataclass(frozen=True)
class Busy:
    """In the CPU's own cycles, over the `frames` that were timed. With none, it never waited.

    Frames are numbered from the start of `script`, which runs through the worst. `routines` ran
    in that one. `cycles` has every frame in the order timed, and `overran` their places in it.
    """

    frames: int = 0
    mean: float = 0
    worst: int = 0
    worst_frame: int | None = None
    script: str = ""
    routines: tuple[Routine, ...] = ()
    overrun_frames: tuple[int, ...] = ()
    cycles: Sequence[int] = field(default=(), repr=False)
    overran: tuple[int, ...] = field(default=(), repr=False)

    @property
    def overruns(self) -> int:
        return len(self.overrun_frames)

    def as_json(self) -> dict[str, object]:
        names = "mean", "worst", "worst_frame", "overruns", "overrun_frames", "frames", "script"
        routines = [
            {"name": each.name, "address": each.address, "cycles": each.cycles}
            for each in self.routines
        ]
        return {name: getattr(self, name) for name in names} | {"routines": routines}


@dataclass
class _Frame:
    """`counts` are the record's cycles for all known code as it began, and `spent` those since."""

    began: int
    opener: Wait | None
    counts: NDArray[np.uint64]
    busy: int = 0
    elapsed: int = 0
    overran: bool = False
    ran_play: bool = False
    spent: NDArray[np.uint64] | None = None
    script: Callable[[int], str] | None = None


class BusyTimer:
    """Follows the record, which must be on. A `Profiler` must call `note_frame`.

    With `play`, the addresses of code that runs only in play, other frames are left out. `where()`
    gives a function that makes the script for so many frames of the present line of play.
    """

    def __init__(
        self,
        c64: C64,
        origin: int,
        where: Callable[[], Callable[[int], str]],
        play: NDArray[np.intp] | None = None,
    ) -> None:
        self._c64, self._cpu, self._clock = c64, c64.board.cpu, c64.board.clock
        self._origin, self._where, self._play = origin, where, play
        self._frame_cycles = c64.cycles_per_frame
        self._record = np.frombuffer(c64.record.cycles, np.uint64)
        self._is_known, self._known = np.zeros(MEMORY_SIZE, bool), np.zeros(0, np.intp)
        self._exits: dict[Wait, list[Hook]] = {}  # none for a wait within an interrupt's handler
        self._outside_handlers: set[Wait] = set()
        self._seen_at: dict[Wait, np.uint64] = {}
        self._spare, self._spare_set = np.zeros(0, np.intp), set[int]()
        self._calling: list[Wait] = []
        self._resting: list[Wait] = []  # until the next frame
        self._endings = Counter[frozenset[int]]()  # of each wait, in this frame
        self._tried: set[int] = set()
        self._interrupts: list[Hook] = []
        self._steady = 0  # frames running in which a wait has ended
        self._follow_interrupts()
        self._cycles: list[int] = []
        self._overruns: list[tuple[int, int]] = []
        self._elapsed, self._worst = 0, _Frame(0, None, self._record[:0])
        self.resume()

    def resume(self) -> None:
        """Forget the work under way, as after a snapshot has been restored."""
        self._frame: _Frame | None = None
        self._recent: deque[_Frame] = deque(maxlen=2 * _NEIGHBOURS + 1)
        self._stretch_began = self._work_before = self._waited_before = self._own_before = 0
        self._last_exit, self._play_before = (0, 0), 0
        self._handler: tuple[int, bytes] | None = None
        self._following_since = self._clock.now
        self._interrupted_at = -1

    def stop(self) -> None:
        for hook in chain(*self._exits.values(), self._interrupts):
            hook.remove()

    def note_frame(self, addresses: NDArray[np.intp], cycles: NDArray[np.uint32]) -> None:
        """Look for waits among the code that has run for the first time, and in the busiest."""
        self._steady += 1
        self._endings.clear()
        while self._resting:
            self._watch_exits(self._resting.pop())
        if self._clock.now - self._last_exit[0] > self._frame_cycles:
            self._follow_interrupts()
        elif self._interrupts and self._steady > _STEADY:  # they are many, and tell nothing more
            while self._interrupts:
                self._interrupts.pop().remove()
            self._handler = None
        if len(new := addresses[~self._is_known[addresses]]):
            self._is_known[new], self._known = True, np.concatenate((self._known, new))
            for address in new.tolist():
                self._add(wait_ending_at(self._c64.peek, address))
        busiest = int(addresses[cycles.argmax()]) if len(addresses) else None
        if busiest is None or busiest in self._spare_set or busiest in self._tried:
            return
        if len(self._tried) < _MOST_EXPERIMENTS:
            self._tried.add(busiest)
            wait = wait_by_trial(self._c64)
            if wait and not wait.addresses <= self._spare_set:
                self._add(wait)

    def result(self, routines: RoutineMap) -> Busy:
        worst, frame = self._worst, self._frame_cycles
        if worst.spent is None or worst.script is None:
            return Busy()
        for address, cycles in list(self._in_calls(worst.spent)):
            worst.spent[address] -= min(cycles, int(worst.spent[address]))
        worst.spent[self._spare] = 0
        spent: dict[Key, int] = {}
        for address in np.flatnonzero(worst.spent).tolist():
            key = routines.key_at(address)
            spent[key] = spent.get(key, 0) + int(worst.spent[address])
        number = self._number(worst)
        return Busy(
            len(self._cycles),
            min(worst.busy, sum(self._cycles) / max(len(self._cycles), self._elapsed / frame)),
            worst.busy,
            number,
            worst.script(number + worst.elapsed // frame + 1),
            tuple(Routine(*key, spent[key], 0) for key in sorted(spent, key=lambda k: -spent[k])),
            tuple(number for _, number in self._overruns),
            self._cycles,
            tuple(place for place, _ in self._overruns),
        )

    def _add(self, wait: Wait | None) -> None:
        if wait and wait not in self._exits:
            if self._record[list(wait.addresses)].sum() > _MUCH_WAITING:
                self.resume()  # its time has been taken for work
            self._exits[wait] = []
            self._set_spare(self._spare_set | wait.addresses)
            for each in self._exits:
                if each is wait or each.exits & wait.addresses:
                    self._watch_exits(each)

    def _watch_exits(self, wait: Wait) -> None:
        """But not those that lead only to more waiting."""
        self._ignore_exits(wait)
        if wait.addresses <= self._spare_set:
            exits, left = wait.exits - self._spare_set, partial(self._left, wait)
            self._exits[wait] = [self._c64.breakpoint(address, left) for address in exits]

    def _set_spare(self, addresses: set[int]) -> None:
        before, self._spare_set = self._waited(), addresses
        self._calling = [each for each in self._exits if each.calls and each.addresses <= addresses]
        self._spare = np.array(sorted(addresses), np.intp)
        self._waited_before += self._waited() - before

    def _follow_interrupts(self) -> None:
        self._steady = 0
        if not self._interrupts:
            self._following_since = self._clock.now
            self._interrupts = [
                self._c64.watch(vector, self._interrupted, read=True, write=False)
                for vector in (IRQ_VECTOR, NMI_VECTOR)
            ]

    def _waited(self) -> int:
        in_calls = sum(cycles for _, cycles in self._in_calls(self._record))
        return sum(self._record[self._spare].tolist()) + in_calls

    def _in_calls(self, spent: NDArray[np.uint64]) -> Iterator[tuple[int, int]]:
        """The part of `spent` that subroutines took for a wait. Its JSR counts the turns."""
        for wait in self._calling:
            turns = int(spent[wait.call]) // _JSR_CYCLES
            yield from ((address, turns * cycles) for address, cycles in wait.calls)

    def _interrupted(self, read: Access) -> None:
        ram, top = self._c64.board.bus.ram, STACK + self._cpu.sp
        pushed = bytes(ram[top + 1 : top + 4])
        if self._cpu.pc & 0xFF == read.value:  # and not just a read of the vector
            self._handler = top, pushed
            if (address := int.from_bytes(pushed[1:], "little")) in self._spare_set:
                self._interrupted_at = address
                self._begin_stretch(None)

    def _left(self, wait: Wait) -> None:
        self._endings[wait.exits] += 1
        if self._endings[wait.exits] > _MOST_ENDINGS:  # as in raster bars, where they cost much
            self._ignore_exits(wait)
            self._resting.append(wait)
        spent = self._record[min(wait.addresses)]
        if spent == self._seen_at.get(wait):  # it came here by another way
            return
        self._seen_at[wait] = spent
        if wait not in self._outside_handlers:
            if self._cpu.p & INTERRUPT and not self._handler:
                self._follow_interrupts()  # to know next time
                if self._clock.now - self._following_since < _LONGEST_HANDLER * self._frame_cycles:
                    return
            if self._is_in_handler():
                self._ignore_exits(wait)
                self._set_spare(self._spare_set - wait.addresses)
                return
            self._outside_handlers.add(wait)
        self._begin_stretch(wait)

    def _ignore_exits(self, wait: Wait) -> None:
        while self._exits[wait]:
            self._exits[wait].pop().remove()

    def _is_in_handler(self) -> bool:
        """Nothing else can use the time that an interrupt's handler waits, so that is work."""
        if not (self._handler and self._cpu.p & INTERRUPT):
            return False
        top, pushed = self._handler
        return STACK + self._cpu.sp <= top and self._c64.board.bus.ram[top + 1 : top + 4] == pushed

    def _begin_stretch(self, wait: Wait | None) -> None:
        now, frame, length = self._clock.now, self._frame, self._frame_cycles
        own, waited, is_late = now - self._clock.stolen, self._waited(), False
        if frame:
            rest = waited - self._waited_before
            was_in_it = wait and not frame.opener and self._interrupted_at in wait.addresses
            if wait and rest < _SOME_WAITING and wait != frame.opener and not was_in_it:
                return  # a test in the midst of work, which did not have to wait
            work, elapsed = max(0, own - self._own_before - rest), now - self._stretch_began
            lasted = work * elapsed // max(1, own - self._own_before)  # with its stolen cycles
            self._work_before += lasted
            frame.busy += work
            is_late = lasted > length or bool(wait and self._missed_line(wait))
            frame.overran |= is_late
        self._stretch_began, self._own_before, self._waited_before = now, own, waited
        if wait or is_late:
            self._last_exit = now, self._work_before
        share = _HALF_A_FRAME if wait and frame and wait == frame.opener else _NEARLY_A_FRAME
        if not frame or now - frame.began >= share * length:
            if frame:
                self._close(frame)
            self._frame = _Frame(now, wait, self._record[self._known])
        elif not frame.opener:
            frame.opener = wait

    def _missed_line(self, wait: Wait) -> bool:
        """Whether the work went on past the line's first coming. An interrupt may hide it too."""
        when, work = self._last_exit
        first_came = self._clock.now - when - self._frame_cycles
        is_late = _JITTER * self._frame_cycles < first_came < self._work_before - work
        return wait.polls_raster and bool(when) and is_late

    def _close(self, frame: _Frame) -> None:
        frame.elapsed = self._clock.now - frame.began
        if frame.busy > self._worst.busy:
            frame.spent, frame.script = self._record.copy(), self._where()
            frame.spent[self._known[: len(frame.counts)]] -= frame.counts
        if self._play is None:
            self._count(frame)
            return
        total = int(self._record[self._play].sum())
        frame.ran_play, self._play_before = bool(self._recent) and total > self._play_before, total
        self._recent.append(frame)
        ran = [each.ran_play for each in self._recent]
        if len(ran) > 2 * _NEIGHBOURS and any(ran[:_NEIGHBOURS]) and any(ran[-_NEIGHBOURS:]):
            self._count(self._recent[_NEIGHBOURS])

    def _count(self, frame: _Frame) -> None:
        if frame.overran:
            self._overruns.append((len(self._cycles), self._number(frame)))
        self._cycles.append(frame.busy)
        self._elapsed += frame.elapsed
        if frame.busy > self._worst.busy:
            self._worst = frame

    def _number(self, frame: _Frame) -> int:
        return (frame.began - self._origin) // self._frame_cycles + 1
