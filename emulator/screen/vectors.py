"""Painting with the host's vector instructions. Compiled, vectors.pxd gives the function."""


def shuffle(*_: object) -> bool:
    """Says whether it has painted the picture, which it cannot without them."""
    return False


def aligned(picture: bytearray) -> int:
    """The first of its bytes that begins a line of the processor's cache, if that can be known."""
    return 0
