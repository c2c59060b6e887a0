"""A disk as Python sees it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from asm import Program
from asm.prg import parse_prg
from emulator.media.disk.containers import plain_image
from emulator.media.disk.entry import FILE_KINDS, PLAIN_KINDS, Entry, Kind
from emulator.media.disk.errors import DiskError, DosError
from emulator.media.disk.folder import Folder
from emulator.media.disk.host import read_volume
from emulator.media.disk.image import Image
from emulator.media.disk.names import to_petscii, to_text, unshifted
from emulator.media.disk.opening import plain_name
from emulator.media.disk.volume import Volume
from emulator.media.disk_formats import FORMATS, NAME_SIZE, PAD, READ_ONLY_SUFFIXES, SUFFIXES
from matchbox64_common.arguments import as_bytes, require
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, Saves


class Disk(Mapping[str, bytes]):
    """A disk's files by name, in either case. A program's first two bytes are its address.

    It is all in memory: `put` changes nothing on the host, and `save` writes an image there.
    """

    def __init__(self, volume: Volume, where: str = "the disk") -> None:
        if not isinstance(volume, Volume):
            raise DiskError("a Disk is made by Disk.open, Disk.blank or Disk.from_bytes")
        self.volume = volume
        self.tape: tuple[bytes, ...] = ()  # if it stands for one, the names after the first
        self._where = where
        self._began_as = volume.data if isinstance(volume, Image) else None
        self._saves = Saves()

    @classmethod
    def open(cls, path: PathLike) -> "Disk":
        """Read a folder, or a disk image."""
        return cls(read_volume(path), str(path))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Disk":
        return cls(Image(plain_image(as_bytes(data, "data"))))

    @classmethod
    def blank(cls, name: str = "blank", suffix: str = ".d64") -> "Disk":
        for layout in FORMATS:
            if layout.suffix == suffix.lower():
                return cls(Image.blank(layout, unshifted(to_petscii(name)), b"64"))
        raise DiskError(f"there is no disk image {suffix!r}; use {', '.join(SUFFIXES)}")

    @classmethod
    def of_tape(cls, programs: Sequence[tuple[bytes, bytes]], where: str) -> "Disk":
        """Each has a name and its bytes. One with no name, or the same name, gets a number."""
        files: dict[bytes, bytes] = {}
        for number, (title, data) in enumerate(programs):
            name = title.rstrip(b" \0" + PAD)
            if not name or name in files:
                name = name.ljust(NAME_SIZE)[: NAME_SIZE - 3] + b"%03d" % number
            files[name] = data
        disk = cls(Folder(b"TAPE", {f"{to_text(each)}.prg": files[each] for each in files}), where)
        disk.tape = tuple(files)[1:]
        return disk

    def __repr__(self) -> str:
        return f"<Disk: {', '.join(self) or 'empty'}>"

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(to_text(entry.name) for entry in self._files()))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> bytes:
        spelt = to_petscii(name) if isinstance(name, str) else b""
        files = self._files()
        exact = [entry for entry in files if entry.name == spelt]
        for entry in exact + self.volume.find(spelt) + self.volume.find(unshifted(spelt)):
            if entry in files:
                return self._read(entry)
        raise KeyError(name)

    def put(self, name: str, data: bytes, kind: str = "prg") -> None:
        """Add or replace a "prg", "seq" or "usr" file, named as if typed without SHIFT."""
        require(name, str, "name")
        require(kind, str, "kind")
        kinds = {each.name: each for each in PLAIN_KINDS}
        spelt = unshifted(to_petscii(name))
        if kind.upper() not in kinds:
            raise DiskError(f"there is no kind of file {kind!r}; use prg, seq or usr")
        if len(spelt) > NAME_SIZE:
            raise DiskError(f"the name {name!r} is longer than {NAME_SIZE} characters")
        try:
            self.volume.write(plain_name(spelt), kinds[kind.upper()], as_bytes(data, "data"))
        except DosError as error:
            raise DiskError(f"cannot put {name!r} on {self._where}: {error}") from None

    def first_program(self, address: int | None = None) -> Program:
        """What LOAD "*",8,1 brings. An entry of no length that leads to no program is a drawing."""
        for entry in self.volume.find(b"*"):
            if entry.kind == Kind.PRG and entry.closed:
                name = f'"{to_text(entry.name)}" on {self._where}'
                try:
                    return parse_prg(self._read(entry), name, address)
                except InputError:
                    if entry.blocks:
                        raise
        raise DiskError(f"there is no program on {self._where}")

    def save(self, path: PathLike) -> None:
        """Write an image. A folder's files go on a new one, of the kind that `path` names."""
        volume, suffix = self.volume, Path(path).suffix.lower()
        known = {*SUFFIXES, *READ_ONLY_SUFFIXES}
        if not isinstance(volume, Image) or suffix in known - {volume.layout.suffix}:
            volume = self._copied(suffix)
        assert isinstance(volume, Image)
        self._saves.write(path, volume.data, self._continues)

    def _continues(self, old: bytes) -> bool:
        """Whether this disk began as that image, or is a later build of it.

        A build differs at most in its first program and in having more files, and nothing has been
        scratched from it or written to its sectors.
        """
        if old == self._began_as:
            return True
        try:
            earlier = Disk.from_bytes(old)
            assert isinstance(earlier.volume, Image)
            is_as_built = earlier._copied(earlier.volume.layout.suffix).save() == {"image": old}
            changed = [
                each for each in earlier._files() if earlier._read(each) != self[to_text(each.name)]
            ]
            programs = [each for each in earlier._files() if each.kind == Kind.PRG]
        except (DiskError, KeyError):
            return False
        return is_as_built and changed in ([], programs[:1])

    def _copied(self, suffix: str) -> Volume:
        """Every file on a new image, or an error. A folder's are named as if without SHIFT."""
        files, copy = self._files(), Disk.blank(to_text(self.volume.label()[0]), suffix).volume
        cannot = f"cannot copy {self._where} to a {suffix}"
        if any(entry.kind == Kind.CBM for entry in self.volume.entries()):
            raise DiskError(f"{cannot}: it has a partition")
        for entry in files:
            name = entry.name if isinstance(self.volume, Image) else unshifted(entry.name)
            try:
                if copy.find(plain_name(name)):
                    raise DiskError(f'{cannot}: two files would be named "{to_text(name)}"')
                copy.write(name, entry.kind, self._read(entry), entry.record_size)
            except DosError as error:
                raise DiskError(f'{cannot}, at "{to_text(name)}": {error}') from None
        return copy

    def _files(self) -> list[Entry]:
        return [each for each in self.volume.entries() if each.kind in FILE_KINDS]

    def _read(self, entry: Entry) -> bytes:
        try:
            return self.volume.read(entry)
        except DosError as error:
            name, cause = to_text(entry.name), error.cause
            raise DiskError(f'cannot read "{name}" on {self._where}: {cause}') from None
