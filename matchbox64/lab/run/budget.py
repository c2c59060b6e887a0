"""Free blocks and overrun frames, as the panels show them: so far, or over a whole playtest."""

from collections.abc import Sequence

from emulator.memory import MemoryReport
from emulator.memory.free import FreeBlock
from matchbox64.lab.actions import Json
from matchbox64.views.budget import block_cells
from matchbox64_common.numbers import counted

_UNTIMED = "No frame was timed: it has not waited for the raster or an interrupt."


def budget_so_far(blocks: Sequence[FreeBlock], overruns: Sequence[int], is_timed: bool) -> Json:
    timing = "No frame has overrun so far." if is_timed else _UNTIMED
    if overruns:
        timing = f"{counted(len(overruns), 'frame')} overran so far, the last at {overruns[-1]:,}."
    return _budget(blocks, "so far", timing)


def budget_of_playtest(report: MemoryReport) -> Json:
    timing = _UNTIMED
    if (busy := report.busy) and busy.frames:
        timing = f"In the playtest, {busy.overruns:,} of {busy.frames:,} frames overran."
    return _budget(report.free_blocks, "in the playtest", timing)


def _budget(blocks: Sequence[FreeBlock], when: str, timing: str) -> Json:
    largest = f"Largest free {when}: {block_cells(blocks[0])[0]}" if blocks else ""
    return {
        "blocks": [_as_region(block) for block in blocks],
        "free": largest or f"No block is free {when}",
        "timing": timing,
    }


def _as_region(block: FreeBlock) -> Json:
    under = f", under {' and '.join(block.under)}" * bool(block.under)
    return {
        "name": f"free to ${block.span[-1]:04X}{under}",
        "kind": "free",
        "size": block.size,
        "spans": [[block.address, block.size]],
    }
