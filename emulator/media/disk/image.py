"""A disk image: its sectors, the chains that they form, and the files in its directory."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from emulator.board.state import State
from emulator.media.disk import side_sectors
from emulator.media.disk.allocation import BlockMap
from emulator.media.disk.entry import BLOCK_DATA, Entry, Kind, blocks_for
from emulator.media.disk.errors import ChainError, DiskError, DosError, Status
from emulator.media.disk.names import matches
from emulator.media.disk_formats import BY_SIZE, FORMATS, NAME_SIZE, PAD, SECTOR_SIZE, Block, Format

# A slot in the directory
SLOT_SIZE, TYPE, START, NAME, SIDE_SECTORS, RECORD_SIZE, BLOCKS = 32, 2, 3, 5, 21, 23, 30
KIND_BITS, LOCKED, CLOSED = 0x07, 0x40, 0x80

LAST_SECTOR = b"\x00\xff"  # the link of a full sector that ends its chain
_ERROR_CODES = {byte: byte + 18 for byte in range(2, 12)} | {15: Status.DRIVE_NOT_READY}


class Image:
    """`data` is the whole file, error bytes and all. Each change replaces it."""

    def __init__(self, data: bytes) -> None:
        if len(data) not in BY_SIZE:
            raise DiskError(
                f"it has {len(data):,} bytes, and an image has whole tracks, with or without a "
                f"byte more for each sector; the usual .d64 has {FORMATS[0].size:,}"
            )
        self.data = data
        self.layout = BY_SIZE[len(data)]

    @classmethod
    def blank(cls, layout: Format, name: bytes, identity: bytes) -> "Image":
        image = cls(bytes(layout.size))
        image.format(name, identity)
        return image

    def save(self) -> State:
        return {"image": self.data}

    # Sectors

    def read_block(self, block: Block) -> bytes:
        start = self._offset(block)
        if code := self._error_at(block):
            raise DosError(code, *block)
        return self.data[start : start + SECTOR_SIZE]

    def write_block(self, block: Block, content: bytes) -> None:
        self.read_block(block)
        self._patch(self._offset(block), content)

    def read_chain(self, first: Block) -> bytes:
        sectors = map(self.read_block, self._chain(first))
        return b"".join(each[2:] if each[0] else each[2 : each[1] + 1] for each in sectors)

    def allocate(self, block: Block) -> None:
        """If it is taken, the error names the next that is free."""
        self._offset(block)
        blocks = BlockMap(self.layout, bytearray(self.data))
        if not blocks.is_free(*block):
            later = (each for each in blocks.for_files() if each > block)
            raise DosError(Status.NO_BLOCK, *min(later, default=(0, 0)))
        self._mark([block], free=False)

    def release(self, block: Block) -> None:
        self._offset(block)
        self._mark([block], free=True)

    # The whole disk

    def label(self) -> tuple[bytes, bytes]:
        """The disk's name, and the five characters of its ID and format."""
        start = self.layout.offset(*self.layout.header) + self.layout.name_at
        label = self.data[start : start + NAME_SIZE + 7]
        return label[:NAME_SIZE], label[-5:]

    def blocks_free(self) -> int:
        return BlockMap(self.layout, bytearray(self.data)).blocks_free()

    def format(self, name: bytes, identity: bytes) -> None:
        layout = self.layout
        image = bytearray(layout.size).ljust(len(self.data), b"\x01")
        layout.write_header(image, name[:NAME_SIZE], identity[:2].ljust(2))
        start = layout.offset(*layout.directory)
        image[start : start + 2] = LAST_SECTOR
        BlockMap(layout, image).rebuild({*layout.reserved(), layout.directory})
        self.data = bytes(image)

    def validate(self) -> None:
        """Drop the files that were never closed, and free every block that no file has."""
        for entry in self.entries():
            if not entry.closed:
                self._patch(int(entry.key) + TYPE, b"\0")
        image = bytearray(self.data)
        BlockMap(self.layout, image).rebuild(self._in_use())
        self.data = bytes(image)

    # Files

    def entries(self) -> list[Entry]:
        return [self._entry(slot) for slot in self._slots() if self.data[slot + TYPE]]

    def find(self, pattern: bytes) -> list[Entry]:
        pattern = pattern[:NAME_SIZE].partition(PAD)[0]
        return [each for each in self.entries() if matches(pattern, each.name.partition(PAD)[0])]

    def read(self, entry: Entry) -> bytes:
        return self.read_chain(self._link(int(entry.key) + START))

    def write(self, name: bytes, kind: Kind, data: bytes, record_size: int = 0) -> None:
        """Make a file, in place of any that has the name."""
        draft = Image(self.data)
        old = draft.find(name)[:1]
        for entry in old:
            draft.scratch(entry)
        slot = int(old[0].key) if old else draft._free_slot()
        blocks = draft._write_chain(data)
        fields = bytes([CLOSED | kind, *blocks[0]]) + name[:NAME_SIZE].ljust(NAME_SIZE, PAD)
        if record_size:
            index = draft._write_side_sectors(blocks, record_size)
            fields, blocks = fields + bytes([*index[0], record_size]), blocks + index
        fields = fields.ljust(BLOCKS - TYPE, b"\0") + len(blocks).to_bytes(2, "little")
        draft._patch(slot + TYPE, fields)
        self.data = draft.data

    def room_for_records(self, entry: Entry) -> int:
        """The most bytes that a relative file can grow to."""
        blocks = self.blocks_free() + len(self._blocks_of(int(entry.key)))
        blocks -= side_sectors.sectors_needed(self.layout, blocks)
        return max(0, min(blocks, side_sectors.most_blocks(self.layout))) * BLOCK_DATA

    def rewrite(self, entry: Entry, data: bytes) -> None:
        """Give a file new content, at least as long, in the blocks that it has and any more.

        Those are blank ones, for a game may keep data in blocks that the map calls free.
        """
        draft, slot = Image(self.data), int(entry.key)
        blocks = list(draft._chain(draft._link(slot + START)))
        more = blocks_for(len(data)) - len(blocks)
        free = BlockMap(self.layout, bytearray(self.data)).for_files()
        blocks += draft._take(filter(self._is_blank, free), more)
        draft._fill(blocks, _in_blocks(data))
        draft._patch(slot + BLOCKS, (entry.blocks + more & 0xFFFF).to_bytes(2, "little"))
        self.data = draft.data

    def scratch(self, entry: Entry) -> None:
        blocks = self._blocks_of(int(entry.key))
        self._patch(int(entry.key) + TYPE, b"\0")
        self._mark(list(blocks - self._in_use()), free=True)

    def rename(self, entry: Entry, name: bytes) -> None:
        self._patch(int(entry.key) + NAME, name[:NAME_SIZE].ljust(NAME_SIZE, PAD))

    def _entry(self, slot: int) -> Entry:
        fields = self.data[slot : slot + SLOT_SIZE]
        kind = fields[TYPE] & KIND_BITS
        return Entry(
            slot,
            fields[NAME : NAME + NAME_SIZE].rstrip(PAD),
            Kind(kind) if kind <= Kind.CBM else Kind.DEL,
            int.from_bytes(fields[BLOCKS:], "little"),
            closed=bool(fields[TYPE] & CLOSED),
            locked=bool(fields[TYPE] & LOCKED),
            record_size=min(fields[RECORD_SIZE], BLOCK_DATA) if kind == Kind.REL else 0,
        )

    def _directory(self) -> Iterator[Block]:
        """As far as any bad link, with which some disks hide or decorate their listing."""
        with suppress(ChainError):
            yield from self._chain(self.layout.directory)

    def _slots(self) -> Iterator[int]:
        for block in self._directory():
            start = self._offset(block)
            yield from range(start, start + SECTOR_SIZE, SLOT_SIZE)

    def _free_slot(self) -> int:
        for slot in self._slots():
            if not self.data[slot + TYPE]:
                return slot
        *_, last = self._directory()
        (block,) = self._take(BlockMap(self.layout, bytearray(self.data)).for_directory(), 1)
        self._patch(self._offset(last), bytes(block))
        self._patch(self._offset(block), LAST_SECTOR.ljust(SECTOR_SIZE, b"\0"))
        return self._offset(block)

    def _write_chain(self, data: bytes) -> list[Block]:
        blocks = self._take_for_file(blocks_for(len(data)))
        self._fill(blocks, _in_blocks(data))
        return blocks

    def _write_side_sectors(self, blocks: list[Block], record_size: int) -> list[Block]:
        if len(blocks) > side_sectors.most_blocks(self.layout):
            raise DosError(Status.FILE_TOO_LARGE)
        places = self._take_for_file(side_sectors.sectors_needed(self.layout, len(blocks)))
        self._fill(places, side_sectors.contents(self.layout, places, blocks, record_size))
        return places

    def _is_blank(self, block: Block) -> bool:
        """As formatting leaves it. A 1541 makes the first byte differ from the rest."""
        start = self._offset(block)
        return len(set(self.data[start + 1 : start + SECTOR_SIZE])) == 1

    def _take_for_file(self, amount: int) -> list[Block]:
        return self._take(BlockMap(self.layout, bytearray(self.data)).for_files(), amount)

    def _fill(self, blocks: list[Block], parts: Iterator[bytes]) -> None:
        image = bytearray(self.data)
        for index, (block, part) in enumerate(zip(blocks, parts, strict=False)):
            link = blocks[index + 1] if index + 1 < len(blocks) else (0, len(part) + 1)
            start = self._offset(block)
            image[start : start + SECTOR_SIZE] = bytes(link) + part.ljust(BLOCK_DATA, b"\0")
        self.data = bytes(image)

    def _take(self, free: Iterator[Block], amount: int) -> list[Block]:
        """The map may be wrong, so a block that a file has is never given out."""
        used = self._in_use()
        sound = (block for block in free if block not in used and not self._error_at(block))
        blocks = list(islice(sound, amount))
        if len(blocks) < amount:
            raise DosError(Status.DISK_FULL)
        self._mark(blocks, free=False)
        return blocks

    def _in_use(self) -> set[Block]:
        used = {*self.layout.reserved(), *self._directory()}
        return used.union(*(self._blocks_of(int(entry.key)) for entry in self.entries()))

    def _blocks_of(self, slot: int) -> set[Block]:
        """As many as can be found, with a relative file's side sectors or a partition's run."""
        entry, first = self._entry(slot), self._link(slot + START)
        if entry.kind == Kind.CBM:
            tracks = range(1, len(self.layout.sectors) + 1)
            later = (each for track in tracks for each in self.layout.track(track) if each >= first)
            return set(islice(later, entry.blocks))
        blocks: set[Block] = set()
        for start in first, self._link(slot + SIDE_SECTORS):
            with suppress(ChainError):
                blocks.update(self._chain(start))
        return blocks

    def _chain(self, block: Block) -> Iterator[Block]:
        seen = set()
        while block[0]:
            if block in seen:
                raise ChainError("loops back to", *block)
            if not self.layout.has(*block):
                raise ChainError("leads off the disk, to", *block)
            seen.add(block)
            yield block
            block = self._link(self.layout.offset(*block))

    def _link(self, offset: int) -> Block:
        return self.data[offset], self.data[offset + 1]

    def _offset(self, block: Block) -> int:
        if not self.layout.has(*block):
            raise DosError(Status.ILLEGAL_TRACK_OR_SECTOR, *block)
        return self.layout.offset(*block)

    def _error_at(self, block: Block) -> int:
        at = self.layout.size + self.layout.offset(*block) // SECTOR_SIZE
        return _ERROR_CODES.get(self.data[at], 0) if at < len(self.data) else 0

    def _mark(self, blocks: list[Block], *, free: bool) -> None:
        image = bytearray(self.data)
        block_map = BlockMap(self.layout, image)
        for block in blocks:
            block_map.mark(block, free=free)
        self.data = bytes(image)

    def _patch(self, offset: int, content: bytes) -> None:
        self.data = self.data[:offset] + content + self.data[offset + len(content) :]


def _in_blocks(data: bytes) -> Iterator[bytes]:
    return (data[at : at + BLOCK_DATA] for at in count(0, BLOCK_DATA))
