"""The drive as the serial bus finds it: told to listen or to talk, on one of sixteen channels.

It has no CPU and takes no time.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from emulator.board import state
from emulator.board.state import BYTE, State
from emulator.errors import SnapshotError
from emulator.media.disk import commands
from emulator.media.disk.channel import Channel, Use
from emulator.media.disk.disk import Disk
from emulator.media.disk.errors import LONG_COMMAND, DiskError, DosError, Status
from emulator.media.disk.folder import Folder
from emulator.media.disk.host import WriteBack, find_absent_files, folders_near, read_folder
from emulator.media.disk.image import Image
from emulator.media.disk.names import to_text
from emulator.media.disk.opening import RETURN, open_channel
from emulator.media.disk.records import Records
from emulator.media.disk.volume import Volume
from emulator.media.disk_formats import NAME_SIZE, PAD
from matchbox64_common.files import PathLike

DEVICE = 8
STATUS_CHANNEL = 15
DATA, CLOSE, OPEN = 0x60, 0xE0, 0xF0  # a secondary address is one of these plus a channel
MAX_COMMAND = 58

_IDLE, _LISTENING, _TALKING = range(3)
_WRITING = (Use.WRITE, Use.RECORDS)
_VERSION = 1


class Drive:
    """With a `write_back`, each change goes to the host as soon as it is whole.

    Only a hash of `path` is kept, to tell disks apart without putting a path into snapshots.
    """

    def __init__(
        self, disk: Disk, write_back: WriteBack | None = None, path: PathLike | None = None
    ) -> None:
        self._disk = disk
        self.write_back = write_back
        self._source = _source(path) if path else b""
        self.tape = list(disk.tape)  # the files that a LOAD from device 1 has yet to pass
        self._channels: dict[int, Channel] = {}
        self._role = _IDLE
        self._secondary = DATA
        self._heard = bytearray()  # of a name or a command
        self._report(commands.greeting(disk.volume))

    @classmethod
    def holding(cls, disk: Disk | PathLike, *, write: bool = False) -> "Drive":
        if write not in (True, False):  # such as a second path, which would count as True
            raise DiskError(f"write is True or False, not {write!r}; the drive takes one disk")
        if isinstance(disk, Disk):
            if write:
                raise DiskError("write=True goes with a path; a Disk is written by its save()")
            return cls(disk)
        opened = Disk.open(disk)
        return cls(opened, WriteBack(disk, opened.volume) if write else None, disk)

    @property
    def disk(self) -> Disk:
        """With every record so far, for a program may never close a relative file."""
        for channel in self._channels.values():
            if isinstance(channel, Records):
                self._store(channel)
        return self._disk

    def writes_to(self, path: PathLike) -> bool:
        return self.write_back is not None and self._source == _source(path)

    def succeed(self, earlier: "Drive | None") -> None:
        """After a restore, go on writing to the host only if this is the disk that was allowed."""
        volume = self.disk.volume
        if earlier and isinstance(volume, Folder) and isinstance(earlier._disk.volume, Folder):
            volume.find_absent(earlier._disk.volume.files.get)
            if earlier._source == self._source:
                volume.came_from(earlier._disk.volume)
        if earlier and earlier.write_back and earlier._source == self._source:
            self.write_back = earlier.write_back.resumed(self.disk.volume)

    def find_folder(self, near: PathLike) -> None:
        """Look on the host for what the snapshot at `near` left out, or need not have held."""
        volume = self.disk.volume
        find_absent_files(volume)
        if isinstance(volume, Folder) and self._source and not volume.path:
            for folder in folders_near(near):
                with suppress(DiskError):
                    if _source(folder) == self._source:
                        volume.came_from(read_folder(folder))

    def next_on_tape(self, start: bytes) -> bytes | None:
        """Wind on to the next program whose name begins so."""
        while self.tape:
            name = self.tape.pop(0)
            if name.ljust(NAME_SIZE).startswith(start):
                return self.disk.get(to_text(name))
        return None

    @property
    def addressed(self) -> bool:
        return self._role != _IDLE

    def listen(self) -> None:
        self.release()
        self._role, self._secondary = _LISTENING, DATA

    def talk(self) -> None:
        self.release()
        self._role, self._secondary = _TALKING, DATA

    def second(self, secondary: int) -> None:
        self._secondary = secondary
        if self._role == _LISTENING and secondary & 0xF0 == CLOSE:
            with self._reporting():
                self._close(secondary & 0x0F)

    def receive(self, byte: int) -> None:
        number = self._secondary & 0x0F
        if self._role != _LISTENING:
            return
        if number == STATUS_CHANNEL or self._secondary & 0xF0 == OPEN:
            if len(self._heard) <= MAX_COMMAND + len(RETURN):
                self._heard.append(byte)
        elif number in self._channels:
            try:
                self._channels[number].write(byte)
            except DosError as error:
                self._report(str(error))

    def send(self) -> tuple[int, bool] | None:
        """The next byte, if there is one, and whether it is the last."""
        number = self._secondary & 0x0F
        if self._role != _TALKING:
            return None
        if number != STATUS_CHANNEL:
            try:
                return self._channels[number].read() if number in self._channels else None
            except DosError as error:
                self._report(str(error))
                return RETURN[0], True
        sent = self._status.read()
        if not sent or sent[1]:
            self._report(commands.OK)
        return sent

    def release(self) -> None:
        """Stop listening or talking. That ends a name or a command, so act on it."""
        heard, number = bytes(self._heard), self._secondary & 0x0F
        self._role = _IDLE
        self._heard.clear()
        if isinstance(channel := self._channels.get(number), Records):
            channel.end_record()
            if self.write_back:
                self._store(channel)
        if heard:
            with self._reporting():
                text = heard.removesuffix(RETURN)
                if len(text) > MAX_COMMAND:
                    raise DosError(LONG_COMMAND)
                if number != STATUS_CHANNEL:
                    self._open(number, heard)
                elif text.startswith(b"P"):
                    self._report(commands.position(self._channels, heard))
                else:
                    self._obey(text)

    def _obey(self, command: bytes) -> None:
        if commands.is_reset(command):
            self._report(commands.greeting(self.disk.volume))  # which keeps the records
            self._channels.clear()
        elif command:
            self._report(commands.obey(self.disk.volume, self._channels, command))

    def _open(self, number: int, name: bytes) -> None:
        self._close(number)
        writing = [each.name for each in self._channels.values() if each.use in _WRITING]
        channel = open_channel(self.disk.volume, number, name, writing)
        if channel.name in writing:
            raise DosError(Status.WRITE_FILE_OPEN)
        self._channels[number] = channel
        self._report(commands.OK)

    def _close(self, number: int) -> None:
        """Closing the status channel closes them all. The DOS writes no empty file."""
        for each in list(self._channels) if number == STATUS_CHANNEL else [number]:
            channel = self._channels.pop(each, None)
            if channel and channel.use == Use.WRITE:
                with self._reporting():
                    data = bytes(channel.data) or RETURN
                    self.disk.volume.write(channel.name, channel.kind, data)
            elif isinstance(channel, Records):
                self._store(channel)

    def _store(self, records: Records) -> None:
        if records.is_changed:
            records.is_changed = False
            with self._reporting():
                data = bytes(records.data)
                self._disk.volume.write(records.name, records.kind, data, records.size)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DosError as error:
            self._report(str(error))
        if self.write_back:
            self.write_back.flush(self.disk.volume)

    def _report(self, line: str) -> None:
        self._status = Channel(Use.READ, bytearray(line.encode() + RETURN))

    def save(self) -> State:
        """The disk and the channels, but never the right to write to the host."""
        return {
            "version": _VERSION,
            "volume": self._disk.volume.save(),
            "channels": {str(number): each.save() for number, each in self._channels.items()},
            "status": self._status.save(),
            "role": self._role,
            "secondary": self._secondary,
            "heard": bytes(self._heard),
            "source": self._source,
            "tape": b"".join(name.ljust(NAME_SIZE, PAD) for name in self.tape),
        }

    @classmethod
    def restored(cls, saved: State) -> "Drive":
        if state.number(saved, "version", 1 << 31) > _VERSION:
            raise SnapshotError("its drive is from a newer version; upgrade matchbox64")
        drive = cls(Disk(_restored_volume(state.field(saved, "volume", dict))))
        drive._source = state.field(saved, "source", bytes)
        tape = state.field(saved, "tape", bytes) if "tape" in saved else b""
        drive.tape = [name.rstrip(PAD) for name in re.findall(b"(?s).{%d}" % NAME_SIZE, tape)]
        channels = state.field(saved, "channels", dict)
        for number in range(STATUS_CHANNEL):
            if str(number) in channels:
                each = channels[str(number)]
                is_relative = state.field(each, "use", int) == Use.RECORDS
                drive._channels[number] = (Records if is_relative else Channel).restored(each)
        drive._status = Channel.restored(saved.get("status"))
        drive._role = state.number(saved, "role", _TALKING)
        drive._secondary = state.number(saved, "secondary", BYTE)
        drive._heard[:] = state.field(saved, "heard", bytes)
        return drive


def _source(path: PathLike) -> bytes:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).digest()


def _restored_volume(saved: State) -> Volume:
    if "image" in saved:
        try:
            return Image(state.field(saved, "image", bytes))
        except DiskError as error:
            raise SnapshotError(f"its disk is damaged: {error}") from None
    return Folder.restored(saved)
