"""Remembering which files we wrote, without adding to their bytes or to their folder.

A mark is an extended attribute, and so goes wherever its file does. Where there are none, it is a
small file in the user's cache. Losing one is harmless: its file is then taken for the user's own.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_ATTRIBUTE = "user.matchbox64"


class Mark(NamedTuple):
    digest: str  # of what was written, so that an edit shows
    writer: str  # which run of a command wrote it
    build: str  # what can make the file again; empty if nothing can


def set_mark(path: Path, mark: Mark) -> None:
    value = os.fsencode(" ".join(mark))
    with suppress(OSError):
        if sys.platform == "linux":
            os.setxattr(path, _ATTRIBUTE, value)
            return
    with suppress(OSError, RuntimeError):  # the second, if there is no home folder
        entry = cache_entry("written", path)
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(value)


def mark_of(path: Path) -> Mark:
    fields = os.fsdecode(_stored(path)).split(" ", 2)
    return Mark(*fields) if len(fields) == len(Mark._fields) else Mark("", "", "")


def _stored(path: Path) -> bytes:
    with suppress(OSError):
        if sys.platform == "linux":
            return os.getxattr(path, _ATTRIBUTE)
    with suppress(OSError, RuntimeError):
        return cache_entry("written", path).read_bytes()
    return b""


def cache_entry(kind: str, name: Path | str) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "matchbox64", kind, hashlib.sha256(os.fsencode(name)).hexdigest()[:32])
