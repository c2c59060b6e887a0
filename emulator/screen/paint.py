# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""From the beam's canvas to RGB or grey, several times sooner than numpy can look colours up."""

from functools import cache

import cython

from emulator.board.vic.line import LEFT, RIGHT, STRIDE
from emulator.screen.display import PALETTE

if not cython.compiled:
    from emulator.board.vic.octets import copy, get
    from emulator.screen.vectors import aligned, shuffle

    unfilled = bytearray

WIDTH = RIGHT - LEFT
SPARE = 64 + 16  # bytes: to start on a line of the cache, and for the last copy to run over
EVERY_OTHER_BYTE = 0x00FF00FF00FF00FF


def _grey(rgb: bytes) -> bytes:
    return bytes([round(0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2])])


def _colours(channels: int) -> list[bytes]:
    colours = [bytes.fromhex(colour[1:]) for colour in PALETTE]
    return colours if channels == 3 else list(map(_grey, colours))


@cache
def _planes(channels: int) -> bytes:
    """The sixteen levels of each channel."""
    return b"".join(map(bytes, zip(*_colours(channels), strict=True)))


@cache
def _table(channels: int) -> bytes:
    """Sixteen bytes for each four pixels, by their colours as four digits, the leftmost lowest."""
    colours = _colours(channels)
    pairs = [left + right for right in colours for left in colours]
    ends = [pair.ljust(16 - 2 * channels, b"\0") for pair in pairs]
    return b"".join([end.join(pairs) + end for end in ends])


def paint(canvas: bytearray, channels: int) -> tuple[bytearray, int]:
    """The picture, row by row, with 3 bytes a pixel or 1, and where among the bytes it starts."""
    rows, planes = len(canvas) // STRIDE - 1, _planes(channels)
    picture = unfilled(rows * WIDTH * channels + SPARE)
    source, target = canvas, picture
    start = aligned(target)
    if shuffle(target, start, source, STRIDE + LEFT, STRIDE, WIDTH, rows, planes, channels):
        return picture, start
    table = _table(channels)
    fours, at, step = table, start, 4 * channels
    for row in range(1, rows + 1):
        for x in range(row * STRIDE + LEFT, row * STRIDE + RIGHT, 8):
            eight = get(source, x)
            eight = (eight | eight >> 4) & EVERY_OTHER_BYTE  # each of which now holds two pixels
            eight |= eight >> 8
            copy(target, at, fours, 16 * (eight & 0xFFFF), 16)
            copy(target, at + step, fours, 16 * (eight >> 32 & 0xFFFF), 16)
            at += 2 * step
    return picture, start
