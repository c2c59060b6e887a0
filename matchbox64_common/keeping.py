"""Whether a file may be written over, and keeping it under a new name if not.

The old content decides, so the answer is the same on any computer and after any checkout. A file is
replaced outright only if it is empty or the same, if the new one continues it, or if the user named
it for a build and it is neither an input nor somebody's work.
"""

import filecmp
import os
import re
import shutil
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from matchbox64_common.locks import locked

Continues = Callable[[bytes], bool]  # given the old content

KEPT_NAME = re.compile(r".*\.kept-[0-9]+(\.[^.]*)?")
_MOST_NAME_BYTES, _OPENING, _MOST_BYTES_READ = 255, 4096, 1 << 27
_MOST_SECONDS_WAITED = 1.0
_WORK_NAME = re.compile(r"(?i)\.(a|a65|acme|asm|s|src|inc|bas|c|h|py|pgn|[dgx](64|71|81)|gz|zip)")
_BUILD_NAME = re.compile(r"(?i)\.(prg|bin|[ct]sv|svg|html?|info|lcov|lst|lbl|sym|vs)")
_WORK_CONTENT = re.compile(rb'"format": *"matchbox64|\A\W*\[Event ')
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x19]")

# For the command that is running: how it tells of a kept file, and the paths that it has read.
_command: ContextVar[tuple[Callable[[str], object], set[str]]] = ContextVar("command")


@contextmanager
def keeping_files(tell: Callable[[str], object] = warnings.warn) -> Iterator[set[str]]:
    """The span of one command, and the paths that it reads. `tell` hears of each file kept."""
    inputs: set[str] = set()
    token = _command.set((tell, inputs))
    try:
        yield inputs
    finally:
        _command.reset(token)


def note_input(path: Path) -> None:
    if command := _command.get(None):
        command[1].add(os.path.realpath(path))


def kept_name(target: Path, number: int) -> Path:
    """The suffix stays last, since it is how programs know what a file is."""
    stem, ending = target.stem, f".kept-{number}{target.suffix[:20]}"
    while len(os.fsencode(stem + ending)) > _MOST_NAME_BYTES:
        stem = stem[:-1]
    return target.with_name(stem + ending)


@contextmanager
def making_way(path: Path, new: bytes, build: bool, continues: Continues | None) -> Iterator[None]:
    """Around the step that puts `new` at `path`, or removes the file."""
    target, kept = Path(os.path.realpath(path)), None
    tell, inputs = _command.get((warnings.warn, set()))
    # No other process may write between our look and our write, but a stalled one holds up none.
    with locked("writing", _MOST_SECONDS_WAITED):
        old = _content(target)
        if old not in (b"", new) and not (continues and continues(old)):
            is_expendable = build and str(target) not in inputs and not _is_work(target, old, new)
            kept = None if is_expendable else _second_name(target)
        yield
    if kept:
        shown = kept if path.is_symlink() else path.with_name(kept.name)
        why = "is an input of this command" if str(target) in inputs else "may be your own work"
        tell(f"the old {path} is kept as {shown}, since it {why}")


def _is_work(target: Path, old: bytes, new: bytes) -> bool:
    """A source, a disk, a record, one of our stored formats, or text that no such build wrote."""
    is_written = b"\n" in old or target.suffix.lower() in (".txt", ".md")
    begins_anew = is_written and old[:3] != new[:3] and not _BUILD_NAME.fullmatch(target.suffix)
    changes_kind = b"\n" in old and (_NOT_TEXT.search(new) or b"\n" not in new)
    is_foreign_text = (begins_anew or changes_kind) and not _NOT_TEXT.search(old)
    is_known = _WORK_NAME.fullmatch(target.suffix) or _WORK_CONTENT.search(old[:_OPENING])
    is_own_page = target.suffix.lower() in (".html", ".htm") and b"matchbox64" not in old[:_OPENING]
    return bool(is_known or is_foreign_text or is_own_page)


def _content(target: Path) -> bytes:
    if not target.is_file():
        return b""
    with target.open("rb") as file:
        return file.read(min(target.stat().st_size, _MOST_BYTES_READ))


def _second_name(target: Path) -> Path:
    """A new copy, or an earlier one that holds the same. A memory card has no hard links."""
    for number in count(1):
        kept = kept_name(target, number)
        if not os.path.lexists(kept):
            break
        filecmp.clear_cache()
        if not kept.is_symlink() and filecmp.cmp(kept, target, shallow=False):
            return kept
    with suppress(OSError):
        kept.hardlink_to(target)
        return kept
    with target.open("rb") as old, kept.open("xb") as new:
        try:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
        except BaseException:
            kept.unlink()
            raise
    with suppress(OSError):
        shutil.copystat(target, kept)
    return kept
