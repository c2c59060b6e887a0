"""Locks between one user's commands. Their files are in the cache, and never beside the work."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from matchbox64_common.marks import cache_entry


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
                held.enter_context(FileLock(cache_entry("locks", name)).acquire(seconds, 0.002))
            except Timeout:
                ours = False
        yield ours
