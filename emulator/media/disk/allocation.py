"""The block availability map: which sectors are free, and which to use next."""

from collections.abc import Collection, Iterator

from emulator.media.disk_formats import Block, Format


class BlockMap:
    """A view of the map inside `image`, which `mark` changes."""

    def __init__(self, layout: Format, image: bytearray) -> None:
        self._layout, self._image = layout, image
        self.tracks = layout.mapped_tracks(image)

    def is_free(self, track: int, sector: int) -> bool:
        if track not in self.tracks:
            return False
        _, bits = self._layout.map_of(track)
        return bool(self._image[bits + sector // 8] >> sector % 8 & 1)

    def mark(self, block: Block, *, free: bool) -> None:
        track, sector = block
        if track in self.tracks:
            count, bits = self._layout.map_of(track)
            self._image[bits + sector // 8] &= ~(1 << sector % 8)
            self._image[bits + sector // 8] |= free << sector % 8
            self._image[count] = sum(self.is_free(*each) for each in self._layout.track(track))

    def rebuild(self, used: Collection[Block]) -> None:
        for track in self.tracks:
            count, bits = self._layout.map_of(track)
            blocks = self._layout.track(track)
            free = sum(1 << block[1] for block in blocks if block not in used)
            size = (len(blocks) + 7) // 8
            self._image[count] = free.bit_count()
            self._image[bits : bits + size] = free.to_bytes(size, "little")

    def blocks_free(self) -> int:
        return sum(self._image[self._layout.map_of(track)[0]] for track in self._file_tracks())

    def for_files(self) -> Iterator[Block]:
        """Free blocks, nearest the directory first and spaced out, as a real drive reads best."""
        for track in self._file_tracks():
            yield from self._spaced(track, 0, self._layout.interleave)

    def for_directory(self) -> Iterator[Block]:
        return self._spaced(*self._layout.directory, self._layout.directory_interleave)

    def _file_tracks(self) -> list[int]:
        middle = self._layout.header[0]
        others = (track for track in self.tracks if track != middle)
        return sorted(others, key=lambda track: (track > middle, abs(track - middle)))

    def _spaced(self, track: int, sector: int, interleave: int) -> Iterator[Block]:
        count = self._layout.sectors[track - 1]
        left = set(range(count))
        while left:
            while sector not in left:
                sector = (sector + 1) % count
            left.remove(sector)
            if self.is_free(track, sector):
                yield track, sector
            sector = (sector + interleave) % count
