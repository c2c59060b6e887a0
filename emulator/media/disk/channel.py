"""One of the drive's channels, while it is open."""

from dataclasses import dataclass, field
from enum import IntEnum

from emulator.board import state
from emulator.board.state import State
from emulator.errors import SnapshotError
from emulator.media.disk.entry import PLAIN_KINDS, Kind
from emulator.media.disk.folder import MAX_FILE_BYTES
from emulator.media.disk.names import is_wild
from emulator.media.disk_formats import SECTOR_SIZE


class Use(IntEnum):
    READ = 0
    WRITE = 1  # the file reaches the disk when it is closed
    BUFFER = 2  # one sector, for the block commands
    RECORDS = 3


@dataclass
class Channel:
    use: Use
    data: bytearray = field(default_factory=bytearray)
    name: bytes = b""
    kind: Kind = Kind.SEQ
    position: int = 0
    last: int = SECTOR_SIZE - 1  # of a buffer's bytes, the one that ends a read

    def read(self) -> tuple[int, bool] | None:
        """The next byte, if there is one, and whether it is the last."""
        at = self.position
        if self.use == Use.BUFFER:
            self.position = (at + 1) % SECTOR_SIZE
            return self.data[at], at == self.last
        if self.use == Use.WRITE or at >= len(self.data):
            return None
        self.position += 1
        return self.data[at], self.position == len(self.data)

    def write(self, byte: int) -> None:
        if self.use == Use.BUFFER:
            self.data[self.position] = byte
            self.position = (self.position + 1) % SECTOR_SIZE
        elif self.use == Use.WRITE and len(self.data) <= MAX_FILE_BYTES:  # no disk holds more
            self.data.append(byte)

    def save(self) -> State:
        numbers = {name: int(getattr(self, name)) for name in ("use", "kind", "position", "last")}
        return {**numbers, "data": bytes(self.data), "name": self.name}

    @classmethod
    def restored(cls, saved: object) -> "Channel":
        use, data = Use(state.number(saved, "use", Use.BUFFER)), state.field(saved, "data", bytes)
        name, kind = state.field(saved, "name", bytes), Kind(state.number(saved, "kind", max(Kind)))
        position = state.number(saved, "position", len(data) - (use == Use.BUFFER))
        if (use == Use.BUFFER and len(data) != SECTOR_SIZE) or (
            use == Use.WRITE and (not name or is_wild(name) or kind not in PLAIN_KINDS)
        ):
            raise SnapshotError("an open channel of its drive is damaged")
        last = state.number(saved, "last", state.BYTE)
        return cls(use, bytearray(data), name, kind, position, last)
