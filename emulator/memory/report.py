"""The memory report, and the runs that it is made from."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

import roms
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.input.script import Script, parse_script, with_start
from emulator.media.loading import last_loaded
from emulator.media.opening import rom_in_ram
from emulator.memory.names import ZERO_PAGE
from emulator.memory.regions import C_STACK, Region, find_regions
from emulator.memory.resets import resets_left_out
from emulator.tools.frames import Profiler, SampledFrame
from emulator.tools.profile import Routine
from emulator.tools.runner import run_script
from matchbox64_common.arguments import plain, require
from roms.budget import DEFAULT_BUDGET

_RUN_COMMENT = re.compile(r"^; memory:(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class MemoryReport:
    """`run` says what the program was made to do. Each byte is in at most one region.

    `cycles` are the CPU's own, and `stolen` those that the VIC took. `frames` counts whole ones.
    """

    run: str
    cycles: int
    regions: tuple[Region, ...]
    routines: tuple[Routine, ...]
    budget: int = DEFAULT_BUDGET
    stolen: int = 0
    frames: int = 0
    samples: tuple[SampledFrame, ...] = ()
    ram: int = ADDRESS_SPACE  # how much is fitted

    @property
    def used(self) -> int:
        return sum(region.size for region in self.regions)

    @property
    def free(self) -> int:
        """What is left of the budget; negative if the program is over it."""
        return self.budget - self.used

    @property
    def fits(self) -> bool:
        return self.used <= self.budget

    @property
    def peak_stack(self) -> int:
        """Of the processor's own stack."""
        stacks = (region for region in self.regions if region.kind == "stack")
        return sum(region.size for region in stacks if region.name != C_STACK)

    @property
    def zero_page(self) -> int:
        spans = (span for region in self.regions for span in region.spans)
        return sum(len(ZERO_PAGE[span.start : span.stop]) for span in spans)

    @property
    def untouched(self) -> int:
        """Bytes of data and variables, loaded or reserved, that this run had no use for."""
        return sum(each.untouched for each in self.regions if each.kind not in ("code", "unknown"))

    @property
    def unknown(self) -> int:
        """Bytes of a binary that the run gave no reason to call either code or data."""
        return sum(region.size for region in self.regions if region.kind == "unknown")

    @property
    def code_not_run(self) -> int:
        return sum(region.untouched for region in self.regions if region.kind == "code")

    def region(self, name: str) -> Region:
        for region in self.regions:
            if region.name == name:
                return region
        raise KeyError(name)

    def as_json(self) -> dict[str, object]:
        totals = "budget", "used", "free", "fits", "peak_stack", "zero_page"
        return {
            **{name: getattr(self, name) for name in ("run", "cycles", *totals, "untouched")},
            **{
                name: getattr(self, name)
                for name in ("code_not_run", "unknown", "stolen", "frames")
            },
            "regions": [
                {
                    "name": region.name,
                    "kind": region.kind,
                    "address": region.address,
                    "size": region.size,
                    "share": region.size / self.budget,
                    "untouched": region.untouched,
                    "spans": [[span.start, len(span)] for span in region.spans],
                }
                for region in self.regions
            ],
            "routines": [asdict(routine) for routine in self.routines],
        }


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
        if not was_on:
            c64.record.stop()


def measure(
    c64: C64,
    run: Callable[[], object],
    description: str,
    *,
    budget: int = DEFAULT_BUDGET,
    sampling: bool = False,
) -> MemoryReport:
    """Report on the programs loaded in `c64`, from what they do while `run()` drives them.

    `sampling` also notes where in the frame each routine runs.
    """
    require(budget := plain(budget), float, "budget")
    started, own = c64.cycles, c64.cpu_cycles
    with fresh_record(c64):
        profiler = Profiler(c64, sampling=sampling)
        try:
            run()
        finally:
            profiler.stop()
    cycles = c64.cpu_cycles - own
    return MemoryReport(
        description,
        cycles,
        find_regions(c64),
        profiler.routines(),
        budget,
        stolen=c64.cycles - started - cycles,
        frames=profiler.frames,
        samples=profiler.samples(),
        ram=c64.ram_size,
    )


def program_report(
    c64: C64,
    script: Script = (),
    *,
    entry: str | None = None,
    cycles: int | None = None,
    budget: int = DEFAULT_BUDGET,
    sampling: bool = False,
) -> MemoryReport:
    """Run the loaded program as `run_script` does, and report on it."""
    steps = [str(step) for step in script]
    if with_start(script, entry) != script:
        steps.insert(0, f"from {entry or _starting_point(c64)}")
    outcomes = []
    report = measure(
        c64,
        lambda: outcomes.append(run_script(c64, script, entry=entry, cycles=cycles)),
        "",
        budget=budget,
        sampling=sampling,
    )
    return replace(report, run=f"{'; '.join(steps)} ({outcomes[0]})")


def rom_script(name: str) -> Script:
    """The run that a ROM asks for, in comment lines of the form `; memory: STEP`."""
    source = roms.path(name)
    return parse_script("\n".join(_RUN_COMMENT.findall(source.read_text("utf-8"))), source.name)


def rom_report(name: str, *, cpu: str | None = None, budget: int = DEFAULT_BUDGET) -> MemoryReport:
    """Report on one of our own ROMs."""
    c64 = C64(cpu=cpu)
    c64.load(rom_in_ram(name))
    return program_report(c64, rom_script(name), budget=budget)


def _starting_point(c64: C64) -> str:
    location = c64.locate(last_loaded(c64.programs).start)
    is_named = location.label in c64.symbols
    return location.name if is_named else f"${location.address:04X}"
