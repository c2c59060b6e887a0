"""Which lines of a program's source a playtest ran."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from emulator.board.constants import EXECUTE
from emulator.harness.symbols import Symbols, is_cartridge
from emulator.playtest.novelty import Bytes, Mask


@dataclass(frozen=True)
class NeverRun:
    """Lines of code in a row, the first of which is at `label`."""

    file: str
    first: int
    last: int
    lines: int
    label: str

    def __str__(self) -> str:
        span = f"{self.first}-{self.last}" if self.last > self.first else self.first
        return f"{PurePath(self.file).name}:{span} {self.label}".rstrip()


@dataclass(frozen=True)
class Coverage:
    """Of so many `lines` of code. The longest stretch that never ran comes first."""

    lines: int
    never_run: tuple[NeverRun, ...]

    @property
    def lines_run(self) -> int:
        return self.lines - sum(each.lines for each in self.never_run)

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 is all."""
        return 100 * self.lines_run // self.lines


def coverage_of(symbols: Symbols, ran: Mask, marks: Bytes) -> Coverage | None:
    """None with no source. A ROM shares its addresses with the RAM beneath, which has the marks."""
    lines: dict[tuple[str, int], tuple[bool, int]] = {}
    for program in symbols.programs:
        has_run = ran if is_cartridge(program) else ran & (marks & EXECUTE != 0)
        for address, source in program.source_map.items():
            if source.kind == "code":
                before, first = lines.get((source.file, source.line), (False, address))
                lines[source.file, source.line] = before or bool(has_run[address]), first
    if not lines:
        return None
    gaps = sorted(_gaps(lines, symbols), key=lambda gap: -gap.lines)
    return Coverage(len(lines), tuple(gaps))


def _gaps(lines: dict[tuple[str, int], tuple[bool, int]], symbols: Symbols) -> Iterator[NeverRun]:
    for (file, has_run), run in groupby(sorted(lines), lambda line: (line[0], lines[line][0])):
        if not has_run:
            first, *rest = run
            label = symbols.locate(lines[first][1], as_code=True).name
            yield NeverRun(file, first[1], (first, *rest)[-1][1], 1 + len(rest), label)
