"""The only code that touches the host: reading a disk, and writing it back when that is wanted."""

import os
from itertools import filterfalse, islice
from pathlib import Path

from emulator.media.compressed import MAX_BYTES, uncompressed
from emulator.media.disk.containers import plain_image
from emulator.media.disk.errors import DiskError
from emulator.media.disk.folder import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_FOLDER_BYTES,
    SUFFIX_KINDS,
    Folder,
)
from emulator.media.disk.image import Image
from emulator.media.disk.names import to_petscii, unshifted
from emulator.media.disk.volume import Volume
from emulator.media.disk_formats import SUFFIXES
from emulator.media.kinds import Kind, kind_named
from matchbox64_common.files import (
    FileError,
    PathLike,
    check_writable,
    read_bytes,
    remove,
    write_atomically,
)
from matchbox64_common.keeping import KEPT_NAME, kept_name

Files = dict[Path, bytes | None]


def is_image(path: PathLike) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_volume(path: PathLike) -> Volume:
    if os.path.isdir(path):  # noqa: PTH112, since Path("") would be the present folder
        return read_folder(Path(path))
    content = read_bytes(path, limit=MAX_BYTES, kind="disk image", is_input=False)
    return image_in(*uncompressed(os.fspath(path), content)[:2])


def image_in(name: str, content: bytes) -> Image:
    try:
        return Image(plain_image(content))
    except DiskError as error:
        meant = kind_named(name) is Kind.DISK
        how = "is a damaged disk image" if meant else "is not a folder or a disk image"
        raise DiskError(f"{name} {how}: {error}") from None


def read_folder(folder: Path) -> Folder:
    try:
        with os.scandir(folder) as found:
            visible = (each.name for each in found if not each.name.startswith("."))
            shown = filterfalse(KEPT_NAME.fullmatch, visible)
            names = list(islice(shown, MAX_FILES + 1))
    except OSError as error:
        raise DiskError(f"cannot read the folder {folder}: {error.strerror}") from error
    files, room = {}, MAX_FOLDER_BYTES
    for name in names:
        files[name] = data = _plain_file(folder / name, MAX_FILE_BYTES)
        room -= len(data or b"")
        if room < 0 or len(names) > MAX_FILES:
            raise DiskError(
                f"{folder} is too large for a disk, which holds {MAX_FILES:,} files and "
                f"{MAX_FOLDER_BYTES:,} bytes; put the program's files in a folder of their own"
            )
    return Folder(unshifted(to_petscii(folder.resolve().name)), files).read_from(folder)


def find_absent_files(volume: Volume) -> None:
    """Look for those that a snapshot refers to, in the folder where they were."""
    if isinstance(volume, Folder) and volume.path:
        folder = Path(volume.path)
        volume.find_absent(lambda name: _plain_file(folder / name, MAX_FILE_BYTES))


def folders_near(file: PathLike) -> set[Path]:
    """Its own and the present one, those above them, and those in them or beside them."""
    found: set[Path] = set()
    for start in Path(os.path.realpath(file)).parent, Path.cwd():
        found.update(start.parents, start.glob("*/"), start.parent.glob("*/"), [start])
    return found


def _plain_file(path: Path, limit: int) -> bytes | None:
    try:
        if path.is_symlink() or not path.is_file():
            return None
        return read_bytes(path, limit=limit, kind="file", is_input=False)
    except (FileError, OSError):
        return None


class WriteBack:
    """Keeps an image or a folder on the host in step with the volume that was read from it."""

    def __init__(self, path: PathLike, volume: Volume) -> None:
        self.path = Path(path).resolve()
        check_writable(self.path / ".probe" if isinstance(volume, Folder) else self.path)
        if isinstance(volume, Image) and _plain_file(self.path, MAX_BYTES) != volume.data:
            raise DiskError(
                f"{path} is compressed or holds raw tracks, so it cannot be written to; "
                "extract it first, or make a .d64 with Disk.open(...).save(...)"
            )
        self._in_memory = self._files(volume)
        self._on_host = dict(self._in_memory)
        self._written: set[Path] = set()

    def resumed(self, volume: Volume) -> "WriteBack | None":
        """Going back to a snapshot is not itself a change to write."""
        if isinstance(volume, Folder) != self.path.is_dir():
            return None
        self._in_memory = self._files(volume)
        return self

    def flush(self, volume: Volume) -> None:
        """New content goes out before anything is removed, so a rename cannot lose its file."""
        files = self._files(volume)
        for path in [*files, *self._in_memory.keys() - files.keys()]:
            data = files.get(path)
            if data != self._in_memory.get(path):
                self._put(path, data, files)
                self._on_host[path] = data
        self._in_memory = files

    def _put(self, path: Path, data: bytes | None, files: Files) -> None:
        if os.path.lexists(path):
            found = _plain_file(path, MAX_FILE_BYTES)
            if found is None or found != self._on_host.get(path):
                raise DiskError(
                    f"{path} has changed since the disk was inserted, so it was left alone; "
                    "what the program wrote is still in memory"
                )
        # The program was told to write here, so one copy of the original is enough.
        is_drives = path == self.path or path.suffix.lower() in (*SUFFIX_KINDS, ".r00")
        is_later = path in self._written or (is_drives and kept_name(path, 1).exists())
        if data is None:
            remove(path, continues=lambda old: is_later or old in files.values())  # if renamed
        else:
            write_atomically(path, data, continues=lambda _: is_later)
        self._written.add(path)

    def _files(self, volume: Volume) -> Files:
        if isinstance(volume, Image):
            return {self.path: volume.data}
        return {self.path / name: data for name, data in volume.files.items()}
