"""Painting with the host's vector instructions. Compiled, vectors.pxd gives the function."""


def shuffle(*_: object) -> bool:
    """Says whether it has painted the picture, which it cannot without them."""
    return False
