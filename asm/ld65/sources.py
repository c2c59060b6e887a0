"""Finding the source files that a debug file names."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from asm.assembler.limits import MAX_SOURCE_BYTES
from asm.ld65.link import Line, base_name
from matchbox64_common.files import FileError, decode_text, read_bytes


class Sources:
    """Paths are from where the build ran: the debug file's folder, one above it, or this one."""

    def __init__(self, debug_file: Path, sizes: Mapping[str, int]) -> None:
        self._debug_file = debug_file
        self._sizes = sizes
        self._file = cache(self._search)

    def path(self, name: str) -> str:
        return self._file(name)[0]

    def lines(self, name: str) -> list[str]:
        """No lines, if the file is not there."""
        return self._file(name)[1]

    def text(self, line: Line) -> str:
        lines = self.lines(line.file)
        return lines[line.number - 1] if 0 < line.number <= len(lines) else ""

    def _search(self, name: str) -> tuple[str, list[str]]:
        relative, folders = name.replace("\\", "/"), self._debug_file.absolute().parents
        places = [folder / relative for folder in (*folders, Path.cwd())]
        found = {}
        for path in dict.fromkeys([*places, folders[0] / base_name(name)]):
            with suppress(OSError, ValueError, FileError):
                if path.is_file():
                    found[path] = read_bytes(path, limit=MAX_SOURCE_BYTES, kind="source file")
        if not found:
            return relative, []
        unchanged = [path for path, data in found.items() if len(data) == self._sizes.get(name)]
        path = (unchanged or list(found))[0]
        if name in self._sizes and not unchanged:
            warnings.warn(
                f"{path} has changed since {self._debug_file.name} was written, "
                "so its line numbers may be wrong; build again",
                stacklevel=2,
            )
        return str(path), decode_text(found[path]).split("\n")
