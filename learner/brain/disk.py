"""A brain on a finished game's disk.

ORIGIN is the brain file that was exported, which says what game and learner this is. The game keeps
what it learns in a file named BRAIN and the first eight digits of ORIGIN's SHA-256. That holds the
table and then roms/games/brains/trailer.asm. Rally's has its own counters in the trailer.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from learner.brain.file import BrainError
from learner.learners import State
from matchbox64_common.files import PathLike

ORIGIN = "origin"
COUNTER_DIGITS = 10
SUFFIXES = (".d64", ".d71", ".d81")

_SMALLEST_IMAGE = 174_848
_ADDRESS, _GENERATOR, _SUMS = 2, 4, 2
_TRAILER = COUNTER_DIGITS + _GENERATOR + 2
_TAUGHT = 4
_DAMAGED = "holds a brain that is damaged: its checksum does not match"


@dataclass(frozen=True)
class Kept:
    """All that the game can change."""

    state: State
    sides: tuple[int, ...]
    taught: bool

    @property
    def history(self) -> bytes:
        return bytes([sum(1 << side for side in self.sides) | _TAUGHT * self.taught])

    def body(self, next_side: int) -> bytes:
        generator = self.state.generator.to_bytes(_GENERATOR, "little")
        trailer = digits(self.state.games) + generator + bytes([next_side]) + self.history
        return self.state.table + trailer

    @classmethod
    def read(cls, body: bytes) -> "Kept":
        table, trailer = body[:-_TRAILER], body[-_TRAILER:]
        count, history = trailer[:COUNTER_DIGITS], trailer[-1:]
        if not table or max(count) > 9:
            raise BrainError(_DAMAGED)
        generator = int.from_bytes(trailer[COUNTER_DIGITS:][:_GENERATOR], "little")
        state = State(table, generator, int("".join(map(str, count))))
        sides = tuple(side for side in (0, 1) if history[0] >> side & 1)
        return cls(state, sides, bool(history[0] & _TAUGHT))


def kept_file(address: int, body: bytes) -> bytes:
    return address.to_bytes(_ADDRESS, "little") + body + _sums(body)


def digits(games: int) -> bytes:
    return bytes(map(int, f"{min(games, 10**COUNTER_DIGITS - 1):0{COUNTER_DIGITS}}"))


def stamp(origin: bytes) -> str:
    return hashlib.sha256(origin).hexdigest()[:8]


def kept_name(origin: bytes) -> str:
    return f"brain {stamp(origin)}"


def is_image(data: bytes, name: str) -> bool:
    """No brain file, even in UTF-16, has four zeros together."""
    named = name.lower().endswith(SUFFIXES) or len(data) >= _SMALLEST_IMAGE
    return named and bytes(4) in data


def read_image(image: bytes) -> tuple[bytes, bytes | None]:
    """The brain file that was exported, and the body of the kept one, unless that was scratched."""
    from emulator.media.disk.disk import Disk  # only now, since it brings the whole machine

    disk: Mapping[str, bytes] = Disk.from_bytes(image)
    if ORIGIN not in disk:
        raise BrainError("is a disk with no brain on it; `matchbox64 export -o game.d64` makes one")
    saved = disk.get(kept_name(disk[ORIGIN]))
    return disk[ORIGIN], None if saved is None else _checked_body(saved)


def refuse_image(path: PathLike) -> None:
    if Path(path).suffix.lower() in SUFFIXES:
        raise BrainError(
            f"a brain file cannot take the place of the disk image {path}; save it under another "
            "name, as with --out, and `matchbox64 export` makes a disk of that"
        )


def _checked_body(file: bytes) -> bytes:
    body = file[_ADDRESS:-_SUMS]
    if _sums(body) != file[-_SUMS:]:
        raise BrainError(_DAMAGED)
    return body


def _sums(body: bytes) -> bytes:
    return bytes([sum(body) % 256, sum(accumulate(body)) % 256])
