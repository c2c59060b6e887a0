"""Where the memory and the time went, measured on a replay of the frames that have just been shown.

Measuring takes longer than a frame lasts, so a worker does it.
"""

import base64
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from asm.program import ADDRESS_SPACE
from emulator import C64, EmulationError
from emulator.memory import Region
from emulator.memory.binaries import either
from emulator.memory.free import FreeBlock, free_blocks, without_padding
from emulator.memory.regions import find_regions
from emulator.tools.busy import BusyTimer
from emulator.tools.frames import Profiler
from emulator.tools.profile import RoutineMap
from matchbox64.lab.actions import Json
from matchbox64.lab.run.budget import budget_so_far
from matchbox64.lab.run.playback import Recording
from matchbox64.lab.run.programs import machine_from
from matchbox64_common.errors import InputError

_ROUTINES_NAMED = 6


class Use(NamedTuple):
    """All that the program has done with RAM, as the access record has it."""

    marks: bytes
    video: bytes
    lowest_sp: int

    @classmethod
    def recorded(cls, c64: C64) -> "Use":
        return cls(c64.record.marks, c64.record.video, c64.record.lowest_sp)

    def add_to_record(self, c64: C64) -> None:
        board, own = c64.board, Use.recorded(c64)
        board.bus.marks[:] = either(self.marks, own.marks)
        board.chips.vic.memory.seen[:] = either(self.video, own.video)
        board.cpu.lowest_sp = min(self.lowest_sp, own.lowest_sp)


@dataclass(frozen=True)
class Survey:
    """`marks` and `time` are of the last few frames, and the rest of the whole run."""

    marks: bytes
    time: Json
    use: Use
    regions: tuple[Region, ...]
    free: tuple[FreeBlock, ...]
    overruns: tuple[int, ...]
    is_timed: bool

    def as_json(self) -> Json:
        regions = [
            {
                "name": region.name,
                "kind": region.kind,
                "size": region.size,
                "spans": [[span.start, len(span)] for span in region.spans],
            }
            for region in self.regions
        ]
        return {
            "time": self.time,
            "marks": base64.b64encode(self.marks).decode(),
            "regions": regions,
            "kinds": sorted({region.kind for region in self.regions}),
            "used": sum(region.size for region in self.regions),
            "overran": self.overruns[-self.time["frames"] :],
            "budget": budget_so_far(self.free, self.overruns, self.is_timed),
        }


def survey(recording: Recording, frames: int, earlier: Survey | None, remap: bool) -> Survey:
    """Of the last `frames` of a recording. The regions, the slowest part, wait for `remap`."""
    c64, waiting = machine_from(recording.start), recording.waiting
    c64.record.start()
    origin = waiting.due - recording.frame * c64.cycles_per_frame
    timer = BusyTimer(c64, origin, lambda: lambda _: "")
    Profiler(c64, on_frame=timer.note_frame)
    for held in recording.inputs[:-frames]:
        waiting = waiting.run_frame(c64, held)
    before = Use.recorded(c64)
    c64.record.forget_since(bytes(ADDRESS_SPACE), range(ADDRESS_SPACE))  # the timer needs the rest
    profiler, stolen = Profiler(c64, sampling=True), c64.cycles - c64.cpu_cycles
    for held in recording.inputs[-frames:]:
        waiting = waiting.run_frame(c64, held)
    stolen = c64.cycles - c64.cpu_cycles - stolen
    marks = c64.record.marks
    if profiler.frames < frames:  # its frames begin at the top of the raster, and a script's drift
        with suppress(EmulationError, InputError):
            c64.run(cycles=-c64.cycles % c64.cycles_per_frame)
    before.add_to_record(c64)
    time = _time(profiler, stolen / frames, c64.cycles_per_frame)

    busy, known = timer.result(RoutineMap(c64)), earlier.overruns if earlier else ()
    overruns = *known, *(each for each in busy.overrun_frames if not known or each > known[-1])
    is_timed = bool(busy.frames or (earlier and earlier.is_timed))
    if earlier:
        earlier.use.add_to_record(c64)
    regions, free = (earlier.regions, earlier.free) if earlier and not remap else _map(c64)
    return Survey(marks, time, Use.recorded(c64), regions, free, overruns, is_timed)


def _map(c64: C64) -> tuple[tuple[Region, ...], tuple[FreeBlock, ...]]:
    regions = find_regions(c64)
    free = free_blocks(c64, regions)
    return without_padding(regions, free), free


def _time(profiler: Profiler, stolen: float, frame_cycles: int) -> Json:
    """The costliest routines, by address so that they keep their places, and each line's own."""
    means = {each: each.frame_mean for each in profiler.routines() if each.frame_mean}
    costliest = sorted(means, key=lambda each: -means[each])[:_ROUTINES_NAMED]
    named = sorted(costliest, key=lambda each: each.address)
    numbers = {(each.name, each.address): number for number, each in enumerate(named)}
    rows = [(each.name, means[each], each.frame_worst) for each in named]
    if others := means.keys() - named:
        rows.append((f"{len(others)} more", sum(means[each] for each in others), None))
    if not rows and profiler.frames:  # no instruction has run
        rows.append(("Halted", frame_cycles - stolen, None))
    return {
        "frames": profiler.frames,
        "routines": [
            {"name": name, "mean": round(mean), "worst": worst, "share": mean / frame_cycles}
            for name, mean, worst in rows
        ],
        "stolen": {"mean": round(stolen), "share": stolen / frame_cycles},
        "lines": [
            [numbers.get(key, len(named)) for key in frame.lines] for frame in profiler.samples()
        ],
    }
