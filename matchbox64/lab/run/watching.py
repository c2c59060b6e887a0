"""Noticing that a file which a build read has been saved again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from matchbox64_common.keeping import keeping_files

_Stamp = tuple[int, int] | None


class Watch:
    """A program's own file, and all the others that were read for it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps: dict[Path, _Stamp] = {}

    @property
    def is_stale(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    @contextmanager
    def building(self) -> Iterator[None]:
        """A build that fails may be mended by a new file, so then the folders are watched too."""
        before = _stamps_of([self._path, *self._stamps])  # so a save during the build is seen
        with keeping_files() as names:
            try:
                yield
            except Exception:
                files = {*map(Path, names), *(path for path in before if not path.is_dir())}
                self._stamps = _stamps_of([*files, *(path.parent for path in files)]) | before
                raise
        read = _stamps_of([self._path, *map(Path, names)])
        self._stamps = {path: before.get(path, stamp) for path, stamp in read.items()}


def _stamps_of(paths: Iterable[Path]) -> dict[Path, _Stamp]:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
