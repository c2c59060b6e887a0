"""A game's two daily questions in a terminal: what RAM is free, and which frames are slow."""

from collections.abc import Iterator
from textwrap import indent

from rich.console import Group, RenderableType
from rich.text import Text

from emulator.memory import MemoryReport
from emulator.memory.free import FreeBlock
from matchbox64.views.tables import plain_table
from matchbox64.views.text import printable

_BLOCKS_SHOWN, _ROUTINES_SHOWN, _OVERRUNS_SHOWN = 8, 4, 6
_LONGEST_SCRIPT = 400  # characters


def free_view(report: MemoryReport, *, everything: bool = False) -> RenderableType:
    blocks = report.free_blocks
    if not blocks:
        return Text("No block of RAM is free.")
    table = plain_table(
        ["Free block", "Lies under", "The VIC sees"], ["Bytes"], header_style="bold"
    )
    shown = blocks if everything else blocks[:_BLOCKS_SHOWN]
    for block in shown:
        table.add_row(*block_cells(block))
    if rest := blocks[len(shown) :]:
        table.add_row(f"{len(rest):,} smaller", "", "", f"{sum(each.size for each in rest):,}")
    return table


def block_cells(block: FreeBlock) -> tuple[str, str, str, str]:
    seen = "all" if block.vic_sees == block.size else f"{block.vic_sees:,}" * bool(block.vic_sees)
    span = f"${block.address:04X}-${block.span[-1]:04X}"
    return span, ", ".join(block.under), seen, f"{block.size:,}"


def busy_view(report: MemoryReport, *, everything: bool = False) -> Group:
    lines: list[RenderableType] = [Text(printable(each)) for each in busy_sentences(report)]
    if report.busy and (script := report.busy.script) and report.is_played:
        if everything or len(script) <= _LONGEST_SCRIPT:
            lines.append(Text(indent(printable(script), "  "), overflow="ignore", no_wrap=True))
        else:
            lines.append(Text("--all or --json gives the script that leads to it.", "dim"))
    return Group(*lines)


def busy_sentences(report: MemoryReport) -> Iterator[str]:
    busy = report.busy
    if not busy or not busy.frames:
        yield "No frame was timed, for the program did not wait for the raster or an interrupt."
        return
    yield f"Busy time: {busy.mean:,.0f} cycles a frame, and {busy.worst:,} at worst."
    if busy.overruns:
        listed = ", ".join(map(str, busy.overrun_frames[:_OVERRUNS_SHOWN]))
        which = f": {listed}" + ", and more" * (busy.overruns > _OVERRUNS_SHOWN)
        which = "" if report.is_played else which  # each line of play has its own numbers
        yield f"{busy.overruns:,} of {busy.frames:,} frames overran{which}."
    else:
        yield f"None of {busy.frames:,} frames overran."
    ran = ", ".join(f"{each.name} {each.cycles:,}" for each in busy.routines[:_ROUTINES_SHOWN])
    yield f"The worst is frame {busy.worst_frame:,}: {ran}."
