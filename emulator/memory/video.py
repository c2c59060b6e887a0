"""Naming the bytes that the VIC showed."""

from collections.abc import Iterator

from asm.program import ADDRESS_SPACE
from emulator.harness.record import Mark, Seen
from emulator.memory.names import Claim, Kind
from roms.budget import SCREEN_BYTES

# A byte that was shown in several ways goes to the first.
_KINDS: dict[Seen, Kind] = {
    Seen.SCREEN: "screen",
    Seen.BITMAP: "bitmap",
    Seen.FONT: "font",
    Seen.SPRITE: "sprites",
}
_FIRST_SCREEN = slice(0x0400, 0x0400 + SCREEN_BYTES)
_USE = int(Mark.READ | Mark.WRITTEN)
_MATRIX, _POINTERS = 0x400, 0x3F8  # the sprites' pointers end each screen's kilobyte
_FONT, _SPRITE = 0x800, 64
_SYSTEM = slice(0, 0x02C0)  # up to the first sprite that is clear of the KERNAL's variables


def needed_video(video: bytes, marks: bytes) -> bytes:
    """A program needs neither the screen that was there before it, if it leaves that alone, nor
    the system's pages as the picture of a sprite that it has parked."""
    needed = bytearray(video)
    needed[_SYSTEM] = video[_SYSTEM].translate(_without(Seen.SPRITE))
    if not any(mark & _USE for mark in marks[_FIRST_SCREEN]):
        needed[_FIRST_SCREEN] = video[_FIRST_SCREEN].translate(_without(Seen.SCREEN))
    return bytes(needed)


def _without(kind: Seen) -> bytes:
    return bytes(seen & ~int(kind) for seen in range(256))


def video_claims(video: bytes, marks: bytes) -> Iterator[Claim]:
    """What was shown, with the unused characters within a font and the spare byte of a sprite."""
    for seen, kind in _KINDS.items():
        bit = int(seen)
        shown = [at for at, kinds in enumerate(video) if kinds & bit]
        for address in shown:
            is_pointer = seen is Seen.SPRITE and _is_pointer(address, video)
            name = "sprite pointers" if is_pointer else kind
            yield Claim(name, kind, range(address, address + 1))
        for address in _spare(seen, shown):
            if marks[address] and not (seen is Seen.FONT and marks[address] & Mark.READ):
                yield Claim(kind, kind, range(address, address + 1))


def _is_pointer(address: int, video: bytes) -> bool:
    """The last sprite of a kilobyte lies there too, but it has earlier rows."""
    return address % _MATRIX >= _POINTERS and not video[address & -_SPRITE] & Seen.SPRITE


def _spare(seen: Seen, shown: list[int]) -> Iterator[int]:
    if seen is Seen.SPRITE:
        yield from (at + 1 for at in shown if at % _SPRITE == _SPRITE - 2)
    elif seen is Seen.FONT:
        for start in range(0, ADDRESS_SPACE, _FONT):
            if within := [at for at in shown if start <= at < start + _FONT]:
                yield from range(within[0], within[-1])
