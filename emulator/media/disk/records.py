"""An open relative file: records of one size, which are read and written in any order."""

from dataclasses import dataclass
from typing import Self

from emulator.board import state
from emulator.board.state import BYTE, WORD, State
from emulator.errors import SnapshotError
from emulator.media.disk.channel import Channel, Use
from emulator.media.disk.entry import BLOCK_DATA, Kind, blocks_for
from emulator.media.disk.errors import DosError, Status
from emulator.media.disk.folder import MAX_FILE_BYTES

_UNWRITTEN = b"\xff"  # begins each record that was made only to fill the file


def grown(data: bytes | bytearray, size: int, records: int) -> bytes:
    """With so many records, and as many more as its last block has room for."""
    whole = len(data) // size
    total = blocks_for(records * size) * BLOCK_DATA // size
    return bytes(data[: whole * size]) + _UNWRITTEN.ljust(size, b"\0") * (total - whole)


@dataclass
class Records(Channel):
    """`position` is within `record`, and both count from 0. `room` is the most that it may hold."""

    use: Use = Use.RECORDS
    kind: Kind = Kind.REL
    size: int = 1
    room: int = 0
    record: int = 0
    is_writing: bool = False
    is_changed: bool = False

    @property
    def _start(self) -> int:
        return self.record * self.size

    @property
    def is_present(self) -> bool:
        return self._start + self.size <= len(self.data)

    def seek(self, record: int, position: int) -> None:
        """A program counts both from 1, and 0 does for 1."""
        self.record, self.position = max(0, record - 1), 0
        if position > self.size:
            raise DosError(Status.OVERFLOW_IN_RECORD)
        self.position = max(0, position - 1)
        if not self.is_present:
            raise DosError(Status.RECORD_NOT_PRESENT)

    def read(self) -> tuple[int, bool]:
        """A record ends at its last byte that is not 0."""
        if not self.is_present:
            raise DosError(Status.RECORD_NOT_PRESENT)
        rest = self.data[self._start + self.position : self._start + self.size]
        is_last = not any(rest[1:])
        self.position += 1
        if is_last:
            self._next_record()
        return rest[0], is_last

    def write(self, byte: int) -> None:
        if not self.is_present:
            if self._start + self.size > self.room:
                raise DosError(Status.FILE_TOO_LARGE)
            self.data[:] = grown(self.data, self.size, self.record + 1)
        if self.position == self.size:
            raise DosError(Status.OVERFLOW_IN_RECORD)
        self.data[self._start + self.position] = byte
        self.position += 1
        self.is_writing = self.is_changed = True

    def end_record(self) -> None:
        """Each message to the drive is one record, and the rest of it is cleared."""
        if self.is_writing:
            rest = slice(self._start + self.position, self._start + self.size)
            self.data[rest] = bytes(self.size - self.position)
            self.is_changed = True
            self._next_record()

    def _next_record(self) -> None:
        self.record, self.position, self.is_writing = min(self.record + 1, WORD), 0, False

    def save(self) -> State:
        names = ("size", "room", "record", "is_writing", "is_changed")
        return super().save() | {name: int(getattr(self, name)) for name in names}

    @classmethod
    def restored(cls, saved: object) -> Self:
        records = cls(
            data=bytearray(state.field(saved, "data", bytes)),
            name=state.field(saved, "name", bytes),
            position=state.number(saved, "position", BYTE),
            size=state.number(saved, "size", BLOCK_DATA),
            room=state.number(saved, "room", MAX_FILE_BYTES),
            record=state.number(saved, "record", WORD),
            is_writing=bool(state.number(saved, "is_writing", 1)),
            is_changed=bool(state.number(saved, "is_changed", 1)),
        )
        is_within = records.position < records.size + records.is_writing
        if not (records.size and is_within and (records.is_present or not records.is_writing)):
            raise SnapshotError("an open relative file of its drive is damaged")
        return records
