# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""From the beam's canvas to RGB or grey, several times sooner than numpy can look colours up."""

import cython

from emulator.board.vic.line import LEFT, RIGHT, STRIDE
from emulator.screen.display import PALETTE

if not cython.compiled:
    from emulator.board.vic.octets import get, put

    unfilled = bytearray

WIDTH = RIGHT - LEFT


def _pairs(colours: list[bytes]) -> bytes:
    """Eight bytes for each two pixels, at eight times the left colour plus 16 times the right."""
    return b"".join((left + right).ljust(8, b"\0") for right in colours for left in colours)


def _grey(rgb: bytes) -> bytes:
    return bytes([round(0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2])])


_RGB = [bytes.fromhex(colour[1:]) for colour in PALETTE]
RGB_PAIRS, GREY_PAIRS = _pairs(_RGB), _pairs(list(map(_grey, _RGB)))


def paint(canvas: bytearray, channels: int) -> bytearray:
    """The picture, row by row, with 3 bytes a pixel or 1. Eight spare bytes follow it."""
    rows = len(canvas) // STRIDE - 1
    picture = unfilled(rows * WIDTH * channels + 8)
    source, target, at, step = canvas, picture, 0, 2 * channels
    pairs = RGB_PAIRS if channels == 3 else GREY_PAIRS
    for row in range(1, rows + 1):
        for x in range(row * STRIDE + LEFT, row * STRIDE + RIGHT, 8):
            eight = get(source, x)
            eight |= eight >> 4  # every other byte now holds two pixels
            for pair in range(4):
                put(target, at + pair * step, get(pairs, 8 * (eight >> 16 * pair & 0xFF)))
            at += 4 * step
    return picture
