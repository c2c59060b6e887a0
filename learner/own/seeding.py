"""A user's code may call `random.choice` and the like, which a seed should also repeat."""

import random
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def shared_random(seed: int | str) -> Iterator[None]:
    """Seeds the `random` module's own generator, and puts it back as it was afterwards."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
