"""Checking, before any work, the files that a command is to write."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from matchbox64_common.errors import InputError
from matchbox64_common.files import check_writable, decode_text, is_stream
from matchbox64_common.locks import locked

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


def opening_of(path: Path) -> str:
    """How the file that an output would replace begins, if there is one."""
    if is_stream(path) or not path.is_file():
        return ""
    with path.open("rb") as file:
        return decode_text(file.read(_OPENING_BYTES))


def _holds_a_brain(path: Path) -> bool:
    if not os.access(path, os.R_OK) or '"format"' not in (opening := opening_of(path)):
        return False
    from learner.brain.file import FORMAT  # only now, so that `asm` need not load the learners

    return f'"{FORMAT}"' in opening


@contextmanager
def unused_name(stem: str, suffix: str) -> Iterator[Path]:
    """A new file's name, claimed so that a command running beside this one takes another."""
    for number in count(1):
        path = Path(f"{stem}{f'-{number}' * (number > 1)}{suffix}")
        with locked(os.path.realpath(path)) as ours:
            if ours and not os.path.lexists(path):
                yield path
                return
