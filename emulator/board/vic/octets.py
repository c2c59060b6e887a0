"""Eight pixels, a byte each, handled as one number. Compiled, octets.pxd gives the functions."""

ONES = 0x0101010101010101  # times a colour, eight pixels of that colour

# At eight times each byte, its bits as bytes of $FF or 0, the highest first.
MASKS = bytes(0xFF * (byte >> 7 - bit & 1) for byte in range(256) for bit in range(8))

# For going through a set of sprites: the number of each byte's lowest bit that is set.
LOWEST_BIT = bytes(max((byte & -byte).bit_length() - 1, 0) for byte in range(256))


def get(pixels: bytes | bytearray | memoryview, at: int) -> int:
    return int.from_bytes(pixels[at : at + 8], "little")


def put(pixels: bytearray, at: int, octet: int) -> None:
    pixels[at : at + 8] = octet.to_bytes(8, "little")


def fill(pixels: bytearray, start: int, stop: int, value: int) -> None:
    if start < stop:
        pixels[start:stop] = bytes([value]) * (stop - start)


def window(memory: bytearray | memoryview, start: int) -> memoryview:
    return memoryview(memory)[start:]


def copy(
    pixels: bytearray, at: int, source: bytes | bytearray | memoryview, start: int, count: int
) -> None:
    if count > 0:
        pixels[at : at + count] = source[start : start + count]


def look_up(
    patterns: bytearray, at: int, font: memoryview, codes: bytearray, start: int, count: int
) -> None:
    """One row of the character for each code."""
    patterns[at : at + count] = bytes(font[8 * code] for code in codes[start : start + count])
