"""A file as a disk's directory lists it."""

from dataclasses import dataclass
from enum import IntEnum

BLOCK_DATA = 254  # a sector, less its link to the next


class Kind(IntEnum):
    DEL = 0
    SEQ = 1
    PRG = 2
    USR = 3
    REL = 4
    CBM = 5


PLAIN_KINDS = (Kind.SEQ, Kind.PRG, Kind.USR)
FILE_KINDS = (*PLAIN_KINDS, Kind.REL)


@dataclass(frozen=True)
class Entry:
    """A line of the directory. `key` is how its volume finds it again."""

    key: int | str
    name: bytes
    kind: Kind
    blocks: int
    closed: bool = True
    locked: bool = False
    any_kind: bool = False  # a file in a folder need not say what kind it is
    record_size: int = 0  # of a relative file

    def is_a(self, kind: Kind | None) -> bool:
        return kind in (None, self.kind) or self.any_kind


def blocks_for(size: int) -> int:
    return max(1, -(-size // BLOCK_DATA))
