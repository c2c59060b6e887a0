"""The index by which a real drive finds the blocks of a relative file."""

from collections.abc import Iterator, Sequence
from itertools import chain

from emulator.media.disk_formats import Block, Format

_BLOCKS_A_SECTOR, _SECTORS_A_GROUP = 120, 6
_SUPER_MARK, _MOST_GROUPS = 0xFE, 126


def _has_groups(layout: Format) -> bool:
    """A 1581 lists its groups in a super side sector. The other drives have one group."""
    return layout.suffix == ".d81"


def most_blocks(layout: Format) -> int:
    return _BLOCKS_A_SECTOR * _SECTORS_A_GROUP * (_MOST_GROUPS if _has_groups(layout) else 1)


def sectors_needed(layout: Format, blocks: int) -> int:
    return -(-blocks // _BLOCKS_A_SECTOR) + _has_groups(layout)


def contents(
    layout: Format, places: Sequence[Block], blocks: Sequence[Block], record_size: int
) -> Iterator[bytes]:
    """What follows the link in each of `places`, which form a chain as a file's blocks do."""
    if _has_groups(layout):
        places = places[1:]
        yield bytes([_SUPER_MARK]) + _listed(places[::_SECTORS_A_GROUP])
    for index in range(len(places)):
        number = index % _SECTORS_A_GROUP
        group = _listed(places[index - number :][:_SECTORS_A_GROUP])
        head = bytes([number, record_size]) + group.ljust(2 * _SECTORS_A_GROUP, b"\0")
        yield head + _listed(blocks[index * _BLOCKS_A_SECTOR :][:_BLOCKS_A_SECTOR])


def _listed(blocks: Sequence[Block]) -> bytes:
    return bytes(chain.from_iterable(blocks))
