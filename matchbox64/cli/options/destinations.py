"""Checking, before any work, the files that a command is to write."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, decode_text, is_stream

_OPENING_BYTES = 1024


def check_destinations(
    outputs: Mapping[str, Path | None], keep: Mapping[str, Path | None] | None = None
) -> None:
    """Each output must be writable, and must not be a brain, another output or a file to `keep`."""
    taken = {os.path.realpath(path): role for role, path in (keep or {}).items() if path}
    for flag, path in outputs.items():
        if path is not None:
            check_writable(path)
            role = taken.setdefault(os.path.realpath(path), flag)
            if role != flag and not is_stream(path):
                raise InputError(f"{flag} and {role} are both {path}; give {flag} another name")
            if _holds_a_brain(path):
                raise InputError(
                    f"{path} is a brain, which would be lost; give {flag} another name"
                )


def _holds_a_brain(path: Path) -> bool:
    if is_stream(path) or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            opening = decode_text(file.read(_OPENING_BYTES))
    except OSError:
        return False
    if '"format"' not in opening:
        return False
    from learner.brain.file import FORMAT  # only now, so that `asm` need not load the learners

    return f'"{FORMAT}"' in opening


@contextmanager
def unused_name(stem: str, suffix: str) -> Iterator[Path]:
    """A new file's name, claimed so that a command running beside this one takes another."""
    for number in count(1):
        path = Path(f"{stem}{f'-{number}' * (number > 1)}{suffix}")
        with _claimed(Path(f".{path}.claim.tmp")) as ours:
            if ours and not os.path.lexists(path):
                yield path
                return


@contextmanager
def _claimed(claim: Path) -> Iterator[bool]:
    """A claim is a lock on that file, and so ends with its process, even one that is killed."""
    try:
        lock = _locked(claim)
    except OSError as error:  # a folder that cannot be written is explained later
        lock, ours = None, not isinstance(error, BlockingIOError | FileExistsError)
    else:
        ours = True
    try:
        yield ours
    finally:
        if lock is not None:
            with suppress(OSError):
                claim.unlink()
            os.close(lock)


def _locked(claim: Path) -> int:
    if sys.platform == "win32":
        return os.open(claim, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    lock = os.open(claim, os.O_CREAT | os.O_RDWR | os.O_NOFOLLOW, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        raise
    except OSError:
        return lock  # there are no locks here; if two do choose one name, both brains are kept
    if os.fstat(lock).st_nlink:
        return lock
    os.close(lock)  # its last holder has just removed it
    return _locked(claim)
