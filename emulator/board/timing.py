"""What a television standard fixes: the clock's speed and the shape of a frame."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Timing:
    name: str
    cycles_per_second: int
    cycles_per_line: int
    lines_per_frame: int
    first_line_shown: int  # a picture is cut as VICE's screenshots are
    lines_shown: int
    first_sprite_cycle: int  # in which sprite 0's pointer is fetched

    @cached_property
    def cycles_per_frame(self) -> int:
        return self.cycles_per_line * self.lines_per_frame


PAL = Timing("pal", 985_248, 63, 312, 16, 272, 58)
NTSC = Timing("ntsc", 1_022_730, 65, 263, 28, 247, 59)
MODELS = {timing.name: timing for timing in (PAL, NTSC)}

CYCLES_PER_FRAME, CYCLES_PER_SECOND = PAL.cycles_per_frame, PAL.cycles_per_second
