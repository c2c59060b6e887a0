"""Counting how often each line of 6502 source runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from operator import sub
from pathlib import Path

from asm import Program
from emulator import C64, Mark
from emulator.board.board import Board
from emulator.harness.record import AccessRecord


class LineCounter(AccessRecord):
    """A record, switched on, whose counts by (file, line) outlast `clear`.

    A source that is not in the current folder is looked for in each of `folders`.
    """

    def __init__(self, board: Board, c64: C64, folders: Sequence[Path]) -> None:
        super().__init__(board)
        self._c64, self._folders = c64, folders
        self._places: dict[Program, list[tuple[int, list[tuple[str, int]]]]] = {}
        self._lines: Counter[tuple[str, int]] = Counter()
        self.start()
        self._credited = self.executions.tolist()

    def clear(self) -> None:
        self.count()
        super().clear()
        self._credited = self.executions.tolist()

    def find_sources(self) -> None:
        """Call it as soon as a program is loaded, for the test may then change folder."""
        self._places = {
            program: self._places.get(program) or list(_lines_by_address(program, self._folders))
            for program in self._c64.programs
        }

    def note_copy(self, executions: Sequence[int], marks: bytes) -> None:
        self._credit(list(executions), marks)

    def count(self) -> Counter[tuple[str, int]]:
        """Credit the executions since last time to the programs that are loaded now."""
        before, self._credited = self._credited, self.executions.tolist()
        self._credit(list(map(sub, self._credited, before)), self.marks)
        return self._lines

    def _credit(self, executions: list[int], marks: bytes) -> None:
        self.find_sources()
        for program in reversed(self._c64.programs):  # the last one loaded lies on top
            most: Counter[tuple[str, int]] = Counter()
            for address, lines in self._places[program]:
                # A ROM shares its addresses with the RAM beneath, but only RAM is marked.
                fresh = executions[address] if marks[address] & Mark.EXECUTED else 0
                executions[address] = 0
                if lines and program.source_map[address].is_c:  # as often as its busiest part
                    for line in lines:
                        most[line] = max(most[line], fresh)
                else:
                    self._lines.update(dict.fromkeys(lines, fresh))
            self._lines.update(most)


def _lines_by_address(
    program: Program, folders: Sequence[Path]
) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    """Each instruction's line, if it is in a file. A macro's first also stands for the call."""

    @cache
    def found(name: str) -> str | None:
        paths = (folder / name for folder in (Path(), *folders))
        return next((str(path.resolve()) for path in paths if path.is_file()), None)

    call = None
    for address, source in program.source_map.items():
        if source.kind == "code":
            lines = [(source.file, source.line)]
            if source.called_from and source.called_from != call:
                lines.append(source.called_from)
            call = source.called_from
            yield address, [(file, line) for name, line in lines if (file := found(name))]
