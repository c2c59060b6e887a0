"""Free blocks: RAM that a run never touched, and that holds nothing but padding."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress

from asm import Program
from asm.program import ADDRESS_SPACE
from emulator.c64 import C64
from emulator.harness.record import Mark
from emulator.memory.binaries import either, having
from emulator.memory.regions import Region, spans_of
from emulator.memory.video import needed_video

SMALLEST_BLOCK = 64

_PADDING = re.compile(rb"\0{256,}|\xff{256,}")  # shorter runs are common within data
_GRAIN = 64  # data may begin or end with the padding's own value, as a sprite often does
_SYSTEM = (range(0x02A7), range(0x0300, 0x0334))
_CLEARED = {range(0x02A7, 0x0300): 0, range(0x0334, 0x0400): 0, range(0x0400, 0x07E8): 0x20}
_OVER_RAM = {
    "BASIC": range(0xA000, 0xC000),
    "I/O": range(0xD000, 0xE000),
    "the KERNAL": range(0xE000, ADDRESS_SPACE),
}
_BANK, _FONT_ROM = 0x4000, range(0x1000, 0x2000)  # the VIC sees that in its even banks
_USE = Mark.READ | Mark.WRITTEN | Mark.EXECUTED


@dataclass(frozen=True)
class FreeBlock:
    """`under` names what lies over any of it. The VIC can see `vic_sees` bytes of it, from the
    banks that the program used."""

    address: int
    size: int
    under: tuple[str, ...]
    vic_sees: int

    @property
    def span(self) -> range:
        return range(self.address, self.address + self.size)


def free_blocks(c64: C64, regions: Iterable[Region], spent: bytes = b"") -> tuple[FreeBlock, ...]:
    """The largest first. `spent` has a 1 for each byte of packed data that has been unpacked."""
    marks, ram = c64.record.marks, c64.peek_bytes(0, ADDRESS_SPACE, "ram")
    video = needed_video(c64.record.video, marks)
    blank = c64.board.bus.save()["blank"]
    empty = either(blank, spent) if spent else blank
    vacant = bytearray(empty)
    for run in _PADDING.finditer(ram):
        start, stop = run.span()
        start += 0 if start and empty[start - 1] else -start % _GRAIN
        stop -= 0 if empty[stop : stop + 1] != b"\0" else stop % _GRAIN
        _fill(vacant, range(start, stop), 1)
    for area, value in _CLEARED.items():  # by the reset, and of no use to the KERNAL
        if ram.count(value, area.start, area.stop) >= len(area) - 1:  # unpackers flash one cell
            _fill(vacant, area, 1)
    for area in (*_SYSTEM, range(c64.ram_size, ADDRESS_SPACE), *_spoken_for(c64.programs, regions)):
        _fill(vacant, area, 0)
    for address in compress(range(ADDRESS_SPACE), either(having(marks, _USE), video)):
        vacant[address] = 0
    banks = {address // _BANK for address in compress(range(ADDRESS_SPACE), video)}
    banks = banks or {c64.screen.address // _BANK}
    runs = (range(*run.span()) for run in re.finditer(b"\1{%d,}" % SMALLEST_BLOCK, vacant))
    return tuple(sorted((_block(run, banks) for run in runs), key=lambda block: -block.size))


def without_padding(regions: Iterable[Region], blocks: Iterable[FreeBlock]) -> tuple[Region, ...]:
    """A binary's padding is no more needed than the gaps between a source's segments."""
    free = {address for block in blocks for address in block.span}
    kept = []
    for region in regions:
        idle = region.idle if region.kind == "unknown" else ()
        if not all(map(free.isdisjoint, idle)):
            spans, idle = (
                spans_of([at for span in each for at in span if at not in free])
                for each in (region.spans, region.idle)
            )
            region = replace(region, spans=spans, idle=idle)
        kept += [region.renamed()] if region.spans else []
    return tuple(sorted(kept, key=lambda region: region.address))


def _spoken_for(programs: Iterable[Program], regions: Iterable[Region]) -> Iterator[range]:
    """What a source or a linker has named or reserved is not padding, whatever it holds."""
    for program in programs:
        labelled = set(program.labels.values())
        yield from (part.addresses for part in program.parts if part.kind != "room")
        for address, line in program.source_map.items():
            if address in labelled or not re.match(r"\s*[!.](fi|align)", line.text, re.IGNORECASE):
                yield range(address, address + line.size)
    for region in regions:
        if _has_a_size(region, programs):
            yield from region.spans


def _has_a_size(region: Region, programs: Iterable[Program]) -> bool:
    return region.kind in ("stack", "screen", "font") or any(
        f"{region.name}_size" in program.symbols for program in programs
    )


def _block(span: range, banks: set[int]) -> FreeBlock:
    under = [name for name, area in _OVER_RAM.items() if _overlap(span, area)]
    seen = 0
    for bank in banks:
        base = bank * _BANK
        seen += _overlap(span, range(base, base + _BANK))
        seen -= _overlap(span, range(base + _FONT_ROM.start, base + _FONT_ROM.stop)) * (~bank & 1)
    return FreeBlock(span.start, len(span), tuple(under), seen)


def _overlap(first: range, second: range) -> int:
    return len(range(max(first.start, second.start), min(first.stop, second.stop)))


def _fill(flags: bytearray, area: range, value: int) -> None:
    flags[area.start : area.stop] = bytes([value]) * len(area)
