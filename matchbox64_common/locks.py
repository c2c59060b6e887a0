"""Locks between one user's commands. Their files are in the cache, and never beside the work."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(name: str, seconds: float = 0) -> Iterator[bool]:
    """Gives False if another still holds it after `seconds`. It ends with its process.

    Where there is no cache to write to, a command goes on without.
    """
    from filelock import FileLock, Timeout  # only now, since it is slow to import

    ours = True
    with ExitStack() as held:
        with suppress(OSError, RuntimeError):  # the second, if there is no home folder
            try:
                held.enter_context(FileLock(_file_for(name)).acquire(seconds, 0.002))
            except Timeout:
                ours = False
        yield ours


def _file_for(name: str) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "matchbox64", "locks", hashlib.sha256(os.fsencode(name)).hexdigest()[:32])
