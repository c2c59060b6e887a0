"""Adding up 6502 line coverage over a test session, and reporting it."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import pytest

from matchbox64.views.text import printable
from matchbox64_common.files import FileError, write_atomically
from matchbox64_common.keeping import keeping_files

LineCounts = Mapping[tuple[str, int], int]  # (file, line): times run, 0 included

_ATTRIBUTE = "c64_line_counts"


class CoverageReporter:
    def __init__(self, config: pytest.Config, least: float | None, lcov: str | None) -> None:
        self._folder = config.invocation_params.dir
        self._is_worker = hasattr(config, "workerinput")
        self._least = least
        self._lcov = lcov
        self._files: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._failures: list[str] = []
        self._files_kept: list[str] = []

    @staticmethod
    def attach(report: pytest.TestReport, counts: LineCounts) -> None:
        """Counts travel on the test's report, so that they come back from xdist's workers too."""
        if counts:
            setattr(report, _ATTRIBUTE, [(*place, count) for place, count in counts.items()])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for file, line, count in getattr(report, _ATTRIBUTE, ()):
            self._files[file][line] += count

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._is_worker or session.config.getoption("collectonly"):
            return
        percent = _percent(self._all_counts())
        if self._least is not None and percent < self._least:
            self._failures.append(f"6502 coverage is {percent:.2f}%, under {self._least:g}%")
        if self._lcov and self._files:
            data = os.fsencode("\n".join([*self._lcov_lines(), ""]))  # tools must find the files
            try:
                with keeping_files(self._files_kept.append):
                    write_atomically(self._folder / self._lcov, data, build=True)
            except FileError as error:
                self._failures.append(str(error))
        if self._failures and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("6502 coverage")
        for line in self._table():
            terminalreporter.line(printable(line))
        for note in self._files_kept:
            terminalreporter.line(printable(note), yellow=True)
        for failure in self._failures:
            terminalreporter.line(printable(f"FAILED: {failure}"), red=True)

    def _all_counts(self) -> list[int]:
        return [count for lines in self._files.values() for count in lines.values()]

    def _table(self) -> Iterator[str]:
        if not self._files:
            yield "No test loaded a source file. A .prg has no lines to count without a .dbg file."
            return
        rows = [
            (self._shown(file), list(lines.values()), _missed(lines))
            for file, lines in sorted(self._files.items())
        ]
        rows.append(("Total", self._all_counts(), ""))
        width = max(len(name) for name, _, _ in rows)
        yield f"{'File':<{width}}  Lines  Missed  Cover  Lines not run"
        for name, counts, missed in rows:
            figures = f"{len(counts):>5}  {counts.count(0):>6}  {int(_percent(counts)):>4}%"
            yield f"{name:<{width}}  {figures}  {missed}".rstrip()

    def _shown(self, file: str) -> str:
        """On one line, for LCOV has no way to quote."""
        path = Path(file)
        path = path.relative_to(self._folder) if path.is_relative_to(self._folder) else path
        return "?".join(str(path).splitlines())

    def _lcov_lines(self) -> Iterator[str]:
        for file, lines in sorted(self._files.items()):
            yield f"SF:{self._shown(file)}"
            yield from (f"DA:{line},{count}" for line, count in sorted(lines.items()))
            yield from (f"LF:{len(lines)}", f"LH:{len(+lines)}", "end_of_record")


def _percent(counts: list[int]) -> float:
    return 100 * (len(counts) - counts.count(0)) / len(counts) if counts else 0


def _missed(lines: Counter[int]) -> str:
    """Such as "4, 9-12". A run of missed instructions goes on across comments."""
    stretches = groupby(sorted(lines), key=lambda line: lines[line] > 0)
    runs = [list(run) for ran, run in stretches if not ran]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
