"""Finding the source files that a debug file names, wherever it was written."""

import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from asm.assembler.includes import in_any_case
from asm.assembler.limits import MAX_SOURCE_BYTES
from matchbox64_common.files import FileError, decode_text, read_bytes

_FOLDERS_ABOVE = 3  # how far above a debug file its project may begin
_DEEPEST = 12  # folders within a project


class Sources:
    """A path is from where the build ran, or from another computer, when its end is what counts."""

    def __init__(self, debug_file: Path, sizes: Mapping[str, int] | None = None) -> None:
        self._debug_file = debug_file
        self._sizes = sizes or {}
        self._file = cache(self._search)
        self._changed: set[str] = set()

    def path(self, name: str) -> str:
        return self._file(name)[0]

    def lines(self, name: str) -> list[str]:
        """No lines, if the file is not there."""
        return self._file(name)[1]

    def text(self, name: str, number: int) -> str:
        lines = self.lines(name)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def warn_of_change(self, path: str) -> None:
        if path not in self._changed:
            self._changed.add(path)
            warnings.warn(
                f"{path} has changed since {self._debug_file.name} was written, "
                "so its line numbers may be wrong; build again",
                stacklevel=2,
            )

    def _search(self, name: str) -> tuple[str, list[str]]:
        found = None
        for path in self._places(name):
            with suppress(FileError):
                data = read_bytes(path, limit=MAX_SOURCE_BYTES, kind="source file")
                if name not in self._sizes or self._sizes[name] in _sizes_of(data):
                    return str(path), decode_text(data).split("\n")
                found = found or (str(path), decode_text(data).split("\n"))
        if found:
            self.warn_of_change(found[0])
        return found or (name.replace("\\", "/"), [])

    def _places(self, name: str) -> Iterator[Path]:
        above, name = self._debug_file.absolute().parents, name.replace("\\", "/")
        whole = (folder / name for folder in (*above, Path.cwd()))
        yield from filter(os.path.isfile, dict.fromkeys(whole))
        parts: Sequence[str] = re.findall(r"[^/]+", name)[-_DEEPEST:]
        for start in range(len(parts)):
            for folder in above[: 1 + _FOLDERS_ABOVE]:
                if path := in_any_case(folder, parts[start:]):
                    yield path


def _sizes_of(data: bytes) -> tuple[int, ...]:
    """A checkout may have other line endings than the build had."""
    plain = len(data) - data.count(b"\r\n")
    return len(data), plain, plain + data.count(b"\n")


def base_name(path: str) -> str:
    """The path may have been written on Windows."""
    return path.replace("\\", "/").rpartition("/")[2]
