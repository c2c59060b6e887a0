"""Watching a machine for a memory report, whatever drives it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from asm import Program
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.harness.record import Mark
from emulator.memory.free import free_blocks, without_padding
from emulator.memory.regions import find_regions
from emulator.memory.report import MemoryReport
from emulator.memory.resets import resets_left_out
from emulator.memory.unpacked import unpacked
from emulator.tools.frames import Profiler
from emulator.tools.profile import RoutineMap
from matchbox64_common.arguments import plain, require

if TYPE_CHECKING:
    from emulator.tools.busy import BusyTimer


@contextmanager
def fresh_record(c64: C64) -> Iterator[None]:
    """Record the block from nothing, and then leave the record on only if it was before."""
    was_on = c64.record.on
    c64.record.clear()
    c64.record.start()
    try:
        with resets_left_out(c64):
            yield
    finally:
        (c64.record.start if was_on else c64.record.stop)()


class Measurement:
    """Use it inside `fresh_record`. With `timer`, it also times each frame and finds free RAM."""

    def __init__(
        self, c64: C64, *, sampling: bool, timer: Callable[[], "BusyTimer"] | None = None
    ) -> None:
        self._c64, self._sampling, self._new_timer = c64, sampling, timer
        self._programs: tuple[Program, ...] | None = None
        self._spent = b""
        self._since: tuple[int, int] | None = None  # the clocks, unless it is paused
        self._cycles = self._own = 0
        self._begin()

    def begin_again(self, *, is_unpacked: bool) -> None:
        """Forget the run so far. What an unpacker has left takes the place of what was loaded."""
        self.stop()
        if is_unpacked:
            self._programs, self._spent = unpacked(self._c64)
            mark_as_loaded(self._c64, self._programs)
        self._c64.record.clear()
        self._begin()

    def pause(self) -> None:
        """As before a snapshot is restored."""
        if self._since is not None:
            cycles, own = self._since
            self._own += self._c64.cpu_cycles - own
            self._cycles += self._c64.cycles - cycles
        self._since = None
        self._profiler.stop()
        self._c64.record.stop()
        if self._timer:
            self._timer.resume()

    def resume(self) -> None:
        self._since = self._c64.cycles, self._c64.cpu_cycles
        self._c64.record.start()
        self._profiler.resume()
        if self._timer:
            self._timer.resume()

    def stop(self) -> None:
        self.pause()
        if self._timer:
            self._timer.stop()

    def report(self, description: str, budget: int | None) -> MemoryReport:
        """With no budget, the program is held to the RAM that is fitted."""
        c64, timer = self._c64, self._timer
        regions = find_regions(c64, self._programs)
        blocks = free_blocks(c64, regions, self._spent)
        return MemoryReport(
            description,
            self._own,
            without_padding(regions, blocks) if timer else regions,
            self._profiler.routines(),
            c64.ram_size if budget is None else budget,
            stolen=self._cycles - self._own,
            frames=self._profiler.frames,
            samples=self._profiler.samples(),
            ram=c64.ram_size,
            free_blocks=blocks,
            busy=timer.result(RoutineMap(c64)) if timer else None,
        )

    def _begin(self) -> None:
        c64 = self._c64
        c64.record.start()
        timer = self._timer = self._new_timer() if self._new_timer else None
        on_frame = timer.note_frame if timer else None
        self._profiler = Profiler(c64, sampling=self._sampling, on_frame=on_frame)
        self._since = c64.cycles, c64.cpu_cycles
        self._cycles = self._own = 0


def mark_as_loaded(c64: C64, programs: tuple[Program, ...]) -> None:
    """Give the record no marks but those, as if these alone had just been loaded."""
    marks = bytearray(ADDRESS_SPACE)
    for segment in (each for program in programs for each in program.segments):
        marks[segment.start : segment.stop] = bytes([Mark.LOADED]) * len(segment)
    c64.record.forget_since(bytes(marks), range(ADDRESS_SPACE))


def checked_budget(budget: int | None) -> int | None:
    number: int | None = plain(budget)
    require(number, float | None, "budget")
    return number


def measure(
    c64: C64,
    run: Callable[[], object],
    description: str,
    *,
    budget: int | None = None,
    sampling: bool = False,
) -> MemoryReport:
    """Report on the programs loaded in `c64`, from what they do while `run()` drives them.

    `sampling` also notes where in the frame each routine runs.
    """
    budget = checked_budget(budget)
    with fresh_record(c64):
        measurement = Measurement(c64, sampling=sampling)
        try:
            run()
        finally:
            measurement.stop()
    return measurement.report(description, budget)
