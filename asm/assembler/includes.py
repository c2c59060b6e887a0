"""Finding and reading the files that a source names."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from asm.assembler.errors import SourceError
from asm.assembler.limits import MAX_BINARY_BYTES, MAX_SOURCE_BYTES
from asm.assembler.source import Allowance, SourceFile
from matchbox64_common.files import FileError, PathLike, read_bytes


class Includes:
    """Each file is read once, however many passes there are. With no `directory`, none is."""

    def __init__(self, directory: PathLike | None, include_paths: Iterable[PathLike]) -> None:
        self._folders = [] if directory is None else [Path(directory), *map(Path, include_paths)]
        self._found: dict[tuple[str, bool, str], Path] = {}
        self._binaries: dict[Path, bytes] = {}
        self._binary_bytes = 0
        self._allowance = Allowance()
        self.sources: dict[Path, SourceFile] = {}

    def find(self, name: str, library: bool, wanted_by: SourceFile) -> Path:
        if not self._folders:
            raise SourceError(
                "a source that is compressed cannot include files; unpack it, with its folder"
            )
        key = name, library, wanted_by.name
        if key not in self._found:
            folders = [_library()] if library else self._folders_for(wanted_by)
            paths = (folder / each for folder in folders for each in _spellings(name))
            found = next((path for path in paths if os.path.isfile(path)), None)  # noqa: PTH113
            as_on_windows = (in_any_case(each, re.split(r"[/\\]+", name)) for each in folders)
            found = found or next(filter(None, as_on_windows), None)
            if found is None:
                places = ", ".join(dict.fromkeys(os.path.realpath(each) for each in folders))
                mend = "" if library else "; add its folder with -I or include_paths"
                raise SourceError(f"cannot find {name} in {places}{mend}")
            self._found[key] = found
        return self._found[key]

    def _folders_for(self, wanted_by: SourceFile) -> list[Path]:
        """ACME's folders come first, so whatever it can assemble means the same here."""
        main = next(iter(self.sources))
        return [*self._folders, Path(wanted_by.name).parent, main.parent]

    def add_source(self, name: str, data: bytes) -> SourceFile:
        source = self.sources[Path(name)] = SourceFile(name, data, self._allowance)
        return source

    def source(self, path: Path) -> SourceFile:
        if path not in self.sources:
            self.add_source(str(path), self._read(path, MAX_SOURCE_BYTES, "source file"))
        return self.sources[path]

    def binary(self, path: Path) -> bytes:
        if path not in self._binaries:
            self._binaries[path] = self._read(path, MAX_BINARY_BYTES, "binary file")
            self._binary_bytes += len(self._binaries[path])
            if self._binary_bytes > MAX_BINARY_BYTES:
                raise SourceError(f"binary files are past the limit of {MAX_BINARY_BYTES:,} bytes")
        return self._binaries[path]

    def paths(self) -> tuple[Path, ...]:
        return (*self.sources, *self._binaries)

    def _read(self, path: Path, limit: int, kind: str) -> bytes:
        try:
            return read_bytes(path, limit=limit, kind=kind)
        except FileError as error:
            raise SourceError(str(error)) from error


class Uploaded(Includes):
    """Files that came with the source, by their paths. None on this computer is read."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(None, ())
        self._files = {Path(name): content for name, content in files.items()}
        self._by_path = {_plain(name): Path(name) for name in files}
        self._by_name: dict[str, list[Path]] = {}
        for name, path in self._by_path.items():
            self._by_name.setdefault(posixpath.basename(name), []).append(path)

    def find(self, name: str, library: bool, wanted_by: SourceFile) -> Path:
        """Files that are picked one by one lose their folders, so a name alone will do."""
        main = next(iter(self.sources))
        for folder in main.parent, Path(wanted_by.name).parent, *main.parents:
            if path := self._by_path.get(_plain(f"{folder}/{name}")):
                return path
        namesakes = self._by_name.get(posixpath.basename(_plain(name)), [])
        if len(namesakes) != 1:
            raise SourceError(
                f"cannot find {name} among the files that were dropped; "
                "drop the source together with its includes, or their folder"
            )
        return namesakes[0]

    def _read(self, path: Path, limit: int, kind: str) -> bytes:
        return self._files[path]


def _plain(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).lower()


def in_any_case(folder: Path, parts: Iterable[str]) -> Path | None:
    """The file at that path, as Windows would find it."""
    try:
        for part in parts:
            if (folder / part).exists():
                folder /= part
            else:
                folder = min(each for each in folder.iterdir() if each.name.lower() == part.lower())
        return folder if folder.is_file() else None
    except (OSError, ValueError):
        return None


def _spellings(name: str) -> Iterator[str]:
    """A source saved as Latin-1 may name a file in Latin-1 too."""
    yield name
    with suppress(UnicodeError):
        yield os.fsdecode(name.encode("latin-1"))


def _library() -> Path:
    if not os.environ.get("ACME"):
        raise SourceError("a <library> file needs the variable ACME set to the library's folder")
    return Path(os.environ["ACME"])
