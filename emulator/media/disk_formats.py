"""Where things are in a .d64, a .d71 and a .d81."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

SECTOR_SIZE = 256
NAME_SIZE, PAD = 16, b"\xa0"

Block = tuple[int, int]  # a track, from 1, and a sector, from 0

_SIDE = (21,) * 17 + (19,) * 7 + (18,) * 6 + (17,) * 5
_BACK_MAP = (53, 0)  # a 1571 keeps the map of its second side here, and the track to itself
_TWO_SIDES = 0x80
_TRACKS_1581, _DOS_1581 = 80, "COPYRIGHT CBM DOS V10 1581"


@dataclass(frozen=True)
class Format:
    """A 1541's disk. Tracks past 35 can be read, but its DOS has no map of them to write by."""

    suffix: str
    sectors: tuple[int, ...]  # on each track
    dos: str = "CBM DOS V2.6 1541"
    header: Block = (18, 0)
    directory: Block = (18, 1)
    name_at: int = 0x90  # in the header; the ID follows after two bytes of padding
    version: bytes = b"2A"
    interleave: int = 10
    directory_interleave: int = 3

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(self.sectors))

    @property
    def blocks(self) -> int:
        return self._starts[-1]

    @property
    def size(self) -> int:
        return self.blocks * SECTOR_SIZE

    def has(self, track: int, sector: int) -> bool:
        return 1 <= track <= len(self.sectors) and 0 <= sector < self.sectors[track - 1]

    def offset(self, track: int, sector: int) -> int:
        return (self._starts[track - 1] + sector) * SECTOR_SIZE

    def track(self, track: int) -> list[Block]:
        return [(track, sector) for sector in range(self.sectors[track - 1])]

    def mapped_tracks(self, image: bytes | bytearray) -> range:
        return range(1, len(_SIDE) + 1)

    def map_of(self, track: int) -> tuple[int, int]:
        """The offsets of a track's count of free sectors, and of its bit for each."""
        count = self.offset(*self.header) + 4 * track
        return count, count + 1

    def reserved(self) -> list[Block]:
        """The blocks that belong to the DOS, apart from the directory."""
        return [self.header]

    def write_header(self, image: bytearray, name: bytes, identity: bytes) -> None:
        start = self.offset(*self.header)
        image[start : start + 3] = bytes(self.directory) + self.version[1:]
        label = name.ljust(NAME_SIZE + 2, PAD) + identity + PAD + self.version + PAD * 2
        image[start + self.name_at : start + self.name_at + len(label)] = label
        self._write_own_marks(image, start, identity)

    def _write_own_marks(self, image: bytearray, header: int, identity: bytes) -> None:
        image[header + 0xA9 : header + 0xAB] = PAD * 2


class _Format1571(Format):
    def mapped_tracks(self, image: bytes | bytearray) -> range:
        sides = 2 if image[self.offset(*self.header) + 3] & _TWO_SIDES else 1
        return range(1, sides * len(_SIDE) + 1)

    def map_of(self, track: int) -> tuple[int, int]:
        back = track - len(_SIDE) - 1
        if back < 0:
            return super().map_of(track)
        return self.offset(*self.header) + 0xDD + back, self.offset(*_BACK_MAP) + 3 * back

    def reserved(self) -> list[Block]:
        return [self.header, *self.track(_BACK_MAP[0])]

    def _write_own_marks(self, image: bytearray, header: int, identity: bytes) -> None:
        super()._write_own_marks(image, header, identity)
        image[header + 3] = _TWO_SIDES


class _Format1581(Format):
    def mapped_tracks(self, image: bytes | bytearray) -> range:
        return range(1, _TRACKS_1581 + 1)

    def map_of(self, track: int) -> tuple[int, int]:
        half, place = divmod(track - 1, 40)
        count = self.offset(40, 1 + half) + 0x10 + 6 * place
        return count, count + 1

    def reserved(self) -> list[Block]:
        return [self.header, (40, 1), (40, 2)]

    def _write_own_marks(self, image: bytearray, header: int, identity: bytes) -> None:
        for sector, link in (1, b"\x28\x02"), (2, b"\x00\xff"):
            start = self.offset(40, sector)
            image[start : start + 7] = link + b"D\xbb" + identity + b"\xc0"


FORMATS = (
    *(Format(".d64", _SIDE + (17,) * extra) for extra in range(8)),
    _Format1571(".d71", _SIDE * 2, "CBM DOS V3.0 1571", interleave=6),
    *(
        _Format1581(".d81", (40,) * tracks, _DOS_1581, (40, 0), (40, 3), 4, b"3D", 1, 1)
        for tracks in range(_TRACKS_1581, _TRACKS_1581 + 4)
    ),
)
SUFFIXES = tuple(dict.fromkeys(each.suffix for each in FORMATS))
READ_ONLY_SUFFIXES = (".g64", ".g71", ".x64")

# An image may end with a byte for each sector, which says what error reading it gives.
BY_SIZE = {each.size + extra: each for each in FORMATS for extra in (0, each.blocks)}
