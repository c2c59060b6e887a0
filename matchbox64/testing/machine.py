"""The machine that the `c64` fixture gives: a C64 that can also wait, type and keep budgets."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from asm import Program
from emulator import C64, CallResult, Snapshot
from emulator.harness.steps import wait_for_address, wait_for_text
from emulator.harness.symbols import Where
from emulator.input.typist import type_text
from emulator.media.disk.disk import Disk
from emulator.media.opening import Opened
from emulator.memory.measuring import fresh_record
from emulator.memory.regions import find_regions
from matchbox64.testing.failure import LastCall, describe_failure
from matchbox64.testing.lines import LineCounter
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, legible
from matchbox64_common.keeping import keeping_files
from matchbox64_common.numbers import parse_size

PATIENCE = 250  # frames: five seconds on a real C64
_REGIONS_SHOWN = 5


class C64UnderTest(C64):
    """A file that is not in the current folder is looked for in `folder`, beside the test."""

    def __init__(
        self,
        cpu: str | None = None,
        *,
        roms: PathLike | None = None,
        folder: PathLike = ".",
        coverage: bool = False,
        started_in: PathLike = ".",
        save_frames: bool = False,
        **options: Any,
    ) -> None:
        self._folder = Path(folder)
        self._save_frames = save_frames
        self._frames_checked: set[Path] = set()
        self._frames_saved: list[str] = []
        self._files_kept: list[str] = []
        self._last_call: LastCall | None = None
        self._line_counter: LineCounter | None = None
        super().__init__(cpu, roms=roms and self._found(roms), **options)
        if coverage:
            folders = (Path.cwd(), Path(started_in), self._folder)
            self._line_counter = self.record = LineCounter(self.board, self, folders)

    def load(
        self,
        program: Program | Opened | PathLike,
        *,
        labels: PathLike | None = None,
        address: int | None = None,
    ) -> Program:
        self._line_counts()
        if isinstance(program, str | os.PathLike):
            program = self._found(program)
        loaded = super().load(program, labels=labels and self._found(labels), address=address)
        if self._line_counter:
            self._line_counter.find_sources()
        return loaded

    def insert(self, disk: Disk | PathLike, write: bool = False) -> None:
        super().insert(disk if isinstance(disk, Disk) else self._found(disk), write)

    def restore(self, saved: Snapshot | PathLike) -> None:
        self._line_counts()
        super().restore(saved if isinstance(saved, Snapshot) else self._found(saved))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_line_counter": None}  # a copy counts no coverage

    def call(self, where: Where, *arguments: Any, **options: Any) -> CallResult:
        result = super().call(where, *arguments, **options)
        self._last_call = LastCall(self.address_of(where), result, self.cycles)
        return result

    def type(self, text: str) -> None:
        """Type through the key matrix. A newline is RETURN, and `{F1}` names a key."""
        type_text(self, text)

    def wait_for(self, where: Where, *, frames: int = PATIENCE) -> None:
        """Run until the program is about to execute the instruction there, or fail the test."""
        if not wait_for_address(self, where, int(frames) * self.cycles_per_frame):
            raise self._timed_out(f"{self.locate(where)} was not reached", frames)

    def wait_for_text(self, text: str, *, frames: int = PATIENCE) -> None:
        """Run until the text is on the screen, or fail the test."""
        if not wait_for_text(self, text, int(frames) * self.cycles_per_frame):
            raise self._timed_out(f"{text!r} did not appear on the screen", frames)

    def assert_frame(self, picture: PathLike) -> None:
        """Run through the next whole frame, and fail the test unless the saved PNG shows it."""
        from matchbox64.testing import pictures

        path = Path(picture) if Path(picture).exists() else self._folder / picture
        if path.suffix.lower() != ".png":
            raise InputError(f"a saved picture's name must end in .png, and {picture} does not")
        frame = self.frame()
        # A picture is renewed once in a test, so two different frames cannot both pass for it.
        with keeping_files(lambda note: self._files_kept.append(legible(note))):
            if not self._save_frames or path in self._frames_checked:
                pictures.compare(frame, path)
            elif pictures.renew(frame, path):
                self._frames_saved.append(legible(str(path)))
        self._frames_checked.add(path)

    @contextmanager
    def frame_budget(self, frames: float = 1) -> Iterator[None]:
        """Fail the test if the block lasts longer than this, with the cycles the VIC steals."""
        if not 0 <= frames < float("inf"):
            raise InputError(f"a budget cannot be {frames} frames")
        budget, started, own = int(frames * self.cycles_per_frame), self.cycles, self.cpu_cycles
        yield
        taken = self.cycles - started
        if taken > budget:
            stolen = taken - (self.cpu_cycles - own)
            raise AssertionError(
                f"took {taken:,} cycles, of which the VIC stole {stolen:,}: {taken - budget:,} "
                f"over the budget of {frames:g} frame{'s' * (frames != 1)}, or {budget:,} cycles"
            )

    @contextmanager
    def cycle_budget(self, cycles: int) -> Iterator[None]:
        """Fail the test if the block takes more of the CPU's own cycles than this."""
        started = self.cpu_cycles
        yield
        taken = self.cpu_cycles - started
        if taken > cycles:
            raise AssertionError(
                f"took {taken:,} cycles, {taken - cycles:,} over the budget of {cycles:,}"
            )

    @contextmanager
    def memory_budget(self, size: int | str) -> Iterator[None]:
        """Fail the test if the block needs more RAM, counted as `matchbox64 memory` counts it."""
        budget = parse_size(str(size))
        with fresh_record(self):
            yield
        regions = sorted(find_regions(self), key=lambda region: -region.size)
        used = sum(region.size for region in regions)
        if used > budget:
            largest = ", ".join(f"{each.name} {each.size:,}" for each in regions[:_REGIONS_SHOWN])
            raise AssertionError(
                f"used {used:,} bytes, {used - budget:,} over the budget of {budget:,}; "
                f"the largest regions are {largest}"
            )

    def _line_counts(self) -> Mapping[tuple[str, int], int]:
        """Bring the coverage up to date. That must be done before the loaded programs change."""
        return self._line_counter.count() if self._line_counter else {}

    def _describe(self, error: BaseException | None) -> str:
        return describe_failure(self, self._last_call, error)

    def _timed_out(self, what: str, frames: int) -> AssertionError:
        hint = "" if self.running else "; no program is running (start one with c64.start())"
        return AssertionError(f"{what} within {frames:,} frames{hint}")

    def _found(self, path: PathLike) -> Path:
        beside_test = self._folder / path
        return beside_test if beside_test.exists() and not Path(path).exists() else Path(path)
