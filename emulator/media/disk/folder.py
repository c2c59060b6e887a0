"""A folder as a disk. It is read once, so no name that a program opens reaches the host."""

from collections.abc import Mapping
from pathlib import PurePath

from emulator.board.state import State
from emulator.media.disk.entry import BLOCK_DATA, PLAIN_KINDS, Entry, Kind, blocks_for
from emulator.media.disk.errors import DosError, NotModelledError, Status
from emulator.media.disk.names import matches, to_petscii, to_text, unshifted
from emulator.media.disk_formats import NAME_SIZE

MAX_FILE_BYTES = 1 << 20
MAX_FOLDER_BYTES = 8 << 20
MAX_FILES = 2000

SUFFIX_KINDS = {f".{kind.name.lower()}": kind for kind in PLAIN_KINDS}


class Folder:
    """`files` are by the host's names. None stands for a link, a folder or too large a file.

    `score.seq` is the sequential file SCORE, and opens by either name, in either case.
    """

    def __init__(self, name: bytes, files: Mapping[str, bytes | None]) -> None:
        self.name = name[:NAME_SIZE]
        self.files = dict(files)

    def save(self) -> State:
        files = {name: 0 if data is None else data for name, data in self.files.items()}
        return {"name": self.name, "files": files}

    def label(self) -> tuple[bytes, bytes]:
        return self.name, b"00 2A"

    def entries(self) -> list[Entry]:
        return [
            Entry(
                key,
                _stem(key)[:NAME_SIZE],
                _kind(key) or Kind.PRG,
                blocks_for(len(data)),
                any_kind=not _kind(key),
            )
            for key, data in sorted(self.files.items())
            if data is not None
        ]

    def find(self, pattern: bytes) -> list[Entry]:
        found = [entry for entry in self.entries() if _answers_to(str(entry.key), pattern)]
        # `*` should find a program, and not the README beside it.
        return sorted(found, key=lambda entry: (entry.name != pattern, entry.any_kind))

    def explain_absence(self, name: bytes) -> None:
        for key, data in self.files.items():
            if data is None and unshifted(name) in _spellings(key):
                raise NotModelledError(
                    f"it opened {key}, which is left off the disk: it is a link, a folder, "
                    f"unreadable, or larger than {MAX_FILE_BYTES:,} bytes"
                )

    def blocks_free(self) -> int:
        used = sum(len(data or b"") for data in self.files.values())
        return max(0, min(MAX_FILE_BYTES, MAX_FOLDER_BYTES - used)) // BLOCK_DATA

    def read(self, entry: Entry) -> bytes:
        return self.files[str(entry.key)] or b""

    def write(self, name: bytes, kind: Kind, data: bytes) -> None:
        old = next(iter(self.find(name)), None)
        if blocks_for(len(data)) > self.blocks_free() or (not old and len(self.files) >= MAX_FILES):
            raise DosError(Status.DISK_FULL)
        key = str(old.key) if old and old.is_a(kind) else self._new_key(name, kind)
        if old:
            self.scratch(old)
        self.files[key] = data

    def scratch(self, entry: Entry) -> None:
        del self.files[str(entry.key)]

    def rename(self, entry: Entry, name: bytes) -> None:
        key = self._new_key(name, entry.kind)
        self.files[key] = self.files.pop(str(entry.key))

    def _new_key(self, name: bytes, kind: Kind) -> str:
        key = f"{to_text(name[:NAME_SIZE])}.{kind.name.lower()}"
        if key.lower() in map(str.lower, self.files):
            raise DosError(Status.FILE_EXISTS)
        return key


def _kind(key: str) -> Kind | None:
    return SUFFIX_KINDS.get(PurePath(key).suffix.lower())


def _stem(key: str) -> bytes:
    return to_petscii(PurePath(key).stem if _kind(key) else key)


def _spellings(key: str) -> set[bytes]:
    return {unshifted(name) for name in (_stem(key), _stem(key)[:NAME_SIZE], to_petscii(key))}


def _answers_to(key: str, pattern: bytes) -> bool:
    """A name that was too long when it was written finds its file, as on a disk."""
    pattern, stem = unshifted(pattern), unshifted(_stem(key))
    return matches(pattern[:NAME_SIZE], stem) or any(matches(pattern, s) for s in _spellings(key))
