"""The memory report."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from asm.program import ADDRESS_SPACE
from emulator.memory.free import FreeBlock
from emulator.memory.names import ZERO_PAGE
from emulator.memory.regions import C_STACK, Region
from emulator.tools.frames import SampledFrame
from emulator.tools.profile import Routine
from roms.budget import DEFAULT_BUDGET

if TYPE_CHECKING:
    from emulator.tools.busy import Busy


@dataclass(frozen=True)
class MemoryReport:
    """`run` says what the program was made to do. Each byte is in at most one region.

    `cycles` are the CPU's own, and `stolen` those that the VIC took. `frames` counts whole ones.
    Of a playtest, `unpacking` is the frames that were left out, `growth` the bytes that it first
    used near its end, and `fault` one that it met. With either of the last two, nothing `fits`.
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
    free_blocks: tuple[FreeBlock, ...] = ()
    busy: "Busy | None" = None
    is_played: bool = False
    unpacking: int | None = None
    growth: int = 0
    fault: str | None = None

    @property
    def used(self) -> int:
        return sum(region.size for region in self.regions)

    @property
    def free(self) -> int:
        """What is left of the budget; negative if the program is over it."""
        return self.budget - self.used

    @property
    def fits(self) -> bool:
        return self.used <= self.budget and not (self.growth or self.fault)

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
        names = (
            *("run", "cycles", "budget", "used", "free", "fits", "peak_stack", "zero_page"),
            *("untouched", "code_not_run", "unknown", "stolen", "frames"),
            *("unpacking", "growth", "fault"),
        )
        return {
            **{name: getattr(self, name) for name in names},
            "free_blocks": [[block.address, block.size] for block in self.free_blocks],
            "free_block_places": [asdict(block) for block in self.free_blocks],
            "busy": self.busy and self.busy.as_json(),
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
