"""Whether a file may be written over, and keeping it under a new name if not.

Inside `keeping_files`, a write replaces a file outright only if nothing is lost by that:

- it is empty, or already holds the new content;
- this command wrote it, or carries on from it, and it has not changed since;
- the same kind of build wrote it, nobody has edited it, and this command did not read it.

Of the versions that another command goes on saving meanwhile, only the latest stays kept.
`files.read_bytes` and `files.write_atomically` report here, so no command has to.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from matchbox64_common.locks import locked
from matchbox64_common.marks import Mark, mark_of, set_mark

_MOST_NAME_BYTES = 255
_MOST_SECONDS_WAITED = 1.0


class _Keeper:
    """What one command has read and written, by real path."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.tell = tell
        self.writer = os.urandom(4).hex()
        self.read: dict[Path, str] = {}
        self.own: dict[Path, Mark] = {}
        self._copies: dict[tuple[Path, str, str], tuple[Path, str]] = {}

    def why_keep(self, target: Path, new: Mark) -> str | None:
        if not target.is_file() or not target.stat().st_size:
            return None
        digest, mark, own = _digest_of(target), mark_of(target), self.own.get(target)
        if digest == new.digest or own == new._replace(digest=digest):
            return None
        if digest != (own.digest if own else self.read.get(target, digest)):
            return "it changed while this command was running"
        if target in self.read:
            return "it is an input of this command"
        if digest != mark.digest:
            return "it may be your own work"
        if not mark.build:
            return "it cannot be made again"
        return None if mark.build == new.build else f"it was made by {mark.build}"

    def keep(self, target: Path) -> Path | None:
        """The copy's name; None if it only brings up to date one that has been told of."""
        mark, digest = mark_of(target), _digest_of(target)
        kept, is_new = _second_name(target, digest)
        if not is_new or digest != mark.digest:
            return kept
        key = target, mark.writer, mark.build
        earlier, earlier_digest = self._copies.get(key, (None, ""))
        renewed = earlier is not None and _digest_of(earlier) == earlier_digest
        self._copies[key] = kept.replace(earlier) if earlier and renewed else kept, digest
        return None if renewed else kept


_keeper: ContextVar[_Keeper | None] = ContextVar("keeper", default=None)


@contextmanager
def keeping_files(tell: Callable[[str], object]) -> Iterator[None]:
    """The span of one command. `tell` is given a sentence for each file that is kept."""
    token = _keeper.set(_Keeper(tell))
    try:
        yield
    finally:
        _keeper.reset(token)


def carry_on(path: Path, original: bytes | str | None = None) -> None:
    """Say that what will be written to `path` continues what is there, which need not be kept.

    That holds only while the file is `original`, or by default is just as we once wrote it.
    """
    if keeper := _keeper.get():
        target = _real(path)
        data = original.encode() if isinstance(original, str) else original
        digest = mark_of(target).digest if data is None else _digest(data)
        if target.is_file() and digest == _digest_of(target):
            keeper.own[target] = Mark(digest, keeper.writer, build="")


def note_input(path: Path, data: bytes) -> None:
    if keeper := _keeper.get():
        keeper.read.setdefault(_real(path), _digest(data))


@contextmanager
def making_way(path: Path, data: bytes, build: str) -> Iterator[None]:
    """Around the step that puts `data` at `path`, or removes the file."""
    keeper = _keeper.get()
    if keeper is None:
        yield
        return
    target, new = _real(path), Mark(_digest(data), keeper.writer, build)
    # No other command may write between our look and our write, but a stalled one holds up none.
    with locked("writing", _MOST_SECONDS_WAITED):
        reason = keeper.why_keep(target, new)
        kept = keeper.keep(target) if reason else None
        yield
        keeper.own[target] = new
        if target.exists():
            set_mark(target, new)
    if kept:
        shown = kept if path.is_symlink() else path.with_name(kept.name)
        keeper.tell(f"the old {path} is kept as {shown}, since {reason}")


def _second_name(target: Path, digest: str) -> tuple[Path, bool]:
    """A copy of the file, and whether it is new: an earlier one may hold the same."""
    names = (_kept_name(target, number) for number in count(1))
    size = target.stat().st_size
    while True:
        kept = next(names)
        try:
            _duplicate(target, kept)
        except FileExistsError:
            alike = kept.is_file() and not kept.is_symlink() and kept.stat().st_size == size
            if alike and _digest_of(kept) == digest:
                return kept, False
        else:
            return kept, True


def _kept_name(target: Path, number: int) -> Path:
    """The suffix stays last, since it is how programs know what a file is."""
    stem, ending = target.stem, f".kept-{number}{target.suffix[:20]}"
    while len(os.fsencode(stem + ending)) > _MOST_NAME_BYTES:
        stem = stem[:-1]
    return target.with_name(stem + ending)


def _duplicate(source: Path, copy: Path) -> None:
    """A hard link is instant and needs no room, but a memory card has none."""
    with suppress(OSError):
        copy.hardlink_to(source)
        return
    with source.open("rb") as old, copy.open("xb") as new:
        try:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
        except BaseException:
            copy.unlink()
            raise
    with suppress(OSError):
        shutil.copystat(source, copy)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return f"unreadable {path}"  # and so like no other
