"""A folder as a disk. It is read once, so no name that a program opens reaches the host."""

import os
import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import PurePath
from typing import Self

from emulator.board import state
from emulator.board.state import State
from emulator.errors import SnapshotError
from emulator.media.archives import P00_HEADER, P00_SIGNATURE
from emulator.media.disk.entry import BLOCK_DATA, FILE_KINDS, PLAIN_KINDS, Entry, Kind, blocks_for
from emulator.media.disk.errors import DiskError, DosError, NotModelledError, Status
from emulator.media.disk.names import matches, to_file_stem, to_petscii, unshifted
from emulator.media.disk_formats import NAME_SIZE, PAD
from matchbox64_common.files import PathLike

MAX_FILE_BYTES = 1 << 20
MAX_FOLDER_BYTES = 8 << 20
MAX_FILES = 2000

SUFFIX_KINDS = {f".{kind.name.lower()}": kind for kind in PLAIN_KINDS}
_ARCHIVED_KINDS = {kind.name[0].lower(): kind for kind in FILE_KINDS}
_ARCHIVE_NAME = re.compile(r"\.([psurPSUR])[0-9]{2}$")


class Folder:
    """`files` are by the host's names. None stands for a link, a folder or too large a file.

    `score.seq` is the sequential file SCORE, and opens by either name, in either case.
    """

    def __init__(self, name: bytes, files: Mapping[str, bytes | None]) -> None:
        self.name = name[:NAME_SIZE]
        self.files = dict(files)
        self.path: str | None = None
        self.unopened: frozenset[str] = frozenset()  # still just as they are on the host
        self.absent: dict[str, bytes] = {}  # the digest of each that a snapshot's file left out

    def read_from(self, path: PathLike) -> Self:
        self.path = os.path.realpath(path)
        self.unopened = frozenset(name for name, data in self.files.items() if data is not None)
        return self

    def find_absent(self, content_of: Callable[[str], bytes | None]) -> None:
        for name, digest in list(self.absent.items()):
            if (data := content_of(name)) is not None and sha256(data).digest() == digest:
                self.files[name] = data
                del self.absent[name]

    def came_from(self, host: "Folder") -> None:
        """For one that does not say what was opened: what the `host` also has can be left there."""
        if not self.path:
            same = (name for name in host.unopened if self.files.get(name) == host.files[name])
            self.path, self.unopened = host.path, frozenset(same)

    def note_opened(self, entry: Entry) -> None:
        self.unopened -= {str(entry.key)}

    def save(self) -> State:
        files = {name: 0 if data is None else data for name, data in self.files.items()}
        on_host = {"path": self.path, "unopened": self.unopened, "absent": dict(self.absent)}
        return {"name": self.name, "files": files, **on_host}

    @classmethod
    def restored(cls, saved: State) -> "Folder":
        files = state.field(saved, "files", dict)
        if any(name != PurePath(name).name or name[:1] in ("", ".") for name in files):
            raise SnapshotError("its disk holds a name that no file in a folder has")
        folder = cls(
            state.field(saved, "name", bytes),
            {name: None if files[name] == 0 else state.field(files, name, bytes) for name in files},
        )
        if type(saved.get("unopened")) is frozenset:  # as no file can say, so it is our own word
            folder.path, folder.unopened = saved["path"], saved["unopened"]
            folder.absent = dict(saved["absent"])
        return folder

    def label(self) -> tuple[bytes, bytes]:
        return self.name, b"00 2A"

    def entries(self) -> list[Entry]:
        entries = []
        for key, data in sorted(self.files.items()):
            if data is None:
                continue
            if kind := _archived_kind(key, data):
                name, size = data[len(P00_SIGNATURE) :][:NAME_SIZE], len(data) - P00_HEADER
                name = name.partition(b"\0")[0].rstrip(PAD)
                record_size = min(sum(data[P00_HEADER - 1 : P00_HEADER]), BLOCK_DATA)
                record_size *= kind == Kind.REL
                entries.append(Entry(key, name, kind, blocks_for(size), record_size=record_size))
            else:
                kind, name, blocks = _kind(key), _stem(key)[:NAME_SIZE], blocks_for(len(data))
                entries.append(Entry(key, name, kind or Kind.PRG, blocks, any_kind=not kind))
        return entries

    def find(self, pattern: bytes) -> list[Entry]:
        found = [entry for entry in self.entries() if _answers_to(entry, pattern)]
        # `*` should find a program, and not the README beside it.
        return sorted(found, key=lambda entry: (entry.name != pattern, entry.any_kind))

    def explain_absence(self, name: bytes) -> None:
        for key in filter(_ARCHIVE_NAME.search, self.absent):  # whose own name is inside it
            self._content(key)
        for key, data in self.files.items():
            if data is None and unshifted(name) in _spellings(key):
                raise NotModelledError(
                    f"it opened {key}, which is left off the disk: it is a link, a folder, "
                    f"unreadable, or larger than {MAX_FILE_BYTES:,} bytes"
                )

    def blocks_free(self) -> int:
        used = sum(len(data or b"") for data in self.files.values())
        return max(0, min(MAX_FILE_BYTES, MAX_FOLDER_BYTES - used)) // BLOCK_DATA

    def room_for_records(self, entry: Entry) -> int:
        return min(self.blocks_free(), (MAX_FILE_BYTES - P00_HEADER) // BLOCK_DATA) * BLOCK_DATA

    def read(self, entry: Entry) -> bytes:
        key = str(entry.key)
        return self._content(key)[len(self._header(key)) :]

    def _header(self, key: str) -> bytes:
        data = self.files.get(key) or b""
        return data[:P00_HEADER] if _archived_kind(key, data) else b""

    def _content(self, key: str) -> bytes:
        if key in self.absent:
            raise DiskError(
                f"the snapshot does not hold {key}, which is gone from its folder or has "
                "changed; insert a folder that has it as it was, and then restore the snapshot"
            )
        return self.files[key] or b""

    def write(self, name: bytes, kind: Kind, data: bytes, record_size: int = 0) -> None:
        old = next(iter(self.find(name)), None)
        if blocks_for(len(data)) > self.blocks_free() or (not old and len(self.files) >= MAX_FILES):
            raise DosError(Status.DISK_FULL)
        key = str(old.key) if old and old.is_a(kind) else self._new_key(name, kind)
        header = _relative_header(name, record_size) if record_size else self._header(key)
        if old:
            self.scratch(old)
        self.files[key] = header + data

    def scratch(self, entry: Entry) -> None:
        del self.files[str(entry.key)]
        self.absent.pop(str(entry.key), None)
        self.note_opened(entry)

    def rename(self, entry: Entry, name: bytes) -> None:
        key = self._new_key(name, entry.kind)
        header = _relative_header(name, entry.record_size) if entry.kind == Kind.REL else b""
        self.files[key] = header + self.read(entry)
        self.scratch(entry)

    def _new_key(self, name: bytes, kind: Kind) -> str:
        key = f"{to_file_stem(name[:NAME_SIZE])}.{'r00' if kind == Kind.REL else kind.name.lower()}"
        if key.lower() in map(str.lower, self.files):
            raise DosError(Status.FILE_EXISTS)
        return key


def _relative_header(name: bytes, record_size: int) -> bytes:
    """Only a PC64 archive has a place for the size of a record."""
    return (P00_SIGNATURE + name[:NAME_SIZE]).ljust(P00_HEADER - 1, b"\0") + bytes([record_size])


def _kind(key: str) -> Kind | None:
    return SUFFIX_KINDS.get(PurePath(key).suffix.lower())


def _stem(key: str) -> bytes:
    return to_petscii(PurePath(key).stem if _kind(key) else key)


def _spellings(key: str) -> set[bytes]:
    return {unshifted(name) for name in (_stem(key), _stem(key)[:NAME_SIZE], to_petscii(key))}


def _archived_kind(key: str, data: bytes) -> Kind | None:
    """That of the file inside a PC64 archive, such as VICE writes to a folder."""
    named = data.startswith(P00_SIGNATURE) and _ARCHIVE_NAME.search(key)
    return _ARCHIVED_KINDS[named[1].lower()] if named else None


def _answers_to(entry: Entry, pattern: bytes) -> bool:
    """A name that was too long when it was written finds its file, as on a disk."""
    pattern, key = unshifted(pattern.partition(PAD)[0]), str(entry.key)
    if _ARCHIVE_NAME.search(key) and not entry.any_kind:
        return matches(pattern[:NAME_SIZE], unshifted(entry.name))
    stem = unshifted(_stem(key))
    return matches(pattern[:NAME_SIZE], stem) or any(matches(pattern, s) for s in _spellings(key))
