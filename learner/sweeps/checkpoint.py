"""The runs that a sweep has finished, kept so that it can go on after an interruption.

A line of JSON is the header; each run is another, behind its own CRC-32. Lines are only
appended, so a kill can spoil at most the last; a run whose line is spoiled is done again.
"""

import json
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from learner.games.naming import describe_game
from learner.games.rules import AnyGame
from learner.sweeps.results import Point, Run
from learner.training.result import Ending
from matchbox64_common.envelope import Envelope
from matchbox64_common.errors import InputError
from matchbox64_common.files import FileError, PathLike, decode_text, read_bytes, write_atomically

MAX_CHECKPOINT_BYTES = 128 * 1024 * 1024


_HEADER = Envelope(
    "matchbox64 sweep",
    version=1,
    kind="sweep's checkpoint",
    origin="name another file",
    error=InputError,
    limit=MAX_CHECKPOINT_BYTES,
)


class Checkpoint:
    def __init__(self, path: PathLike, game: AnyGame) -> None:
        self._path = Path(path)
        self._header = _HEADER.fields({"game": describe_game(game)})
        self._runs: dict[tuple[str, int], Run] = {}
        self._lines = [json.dumps(self._header)]
        data = self._content()
        lines = [line.strip() for line in decode_text(data).split("\n") if line.strip()]
        is_ours = bool(lines) and not _is_record(lines[0])  # with no header, maybe another game's
        if is_ours:
            self._check_header(lines[0])
            self._lines += [line for line in lines[1:] if self._take_in(line)]
        if self._whole() != decode_text(data):  # only spoiled lines are dropped
            write_atomically(path, self._whole(), continues=lambda old: is_ours and old == data)

    def find(self, settings: Mapping[str, Any], seed: int) -> Run | None:
        return self._runs.get((_text(settings), seed))

    def add(self, settings: Mapping[str, Any], run: Run) -> None:
        record = _text({"settings": settings, "run": asdict(run)})
        self._lines.append(f"{_checksum(record)} {record}")
        try:
            with open(self._path, "a", encoding="ascii", opener=_without_creating) as file:
                file.write(f"{self._lines[-1]}\n")
        except FileNotFoundError:  # the same sweep, run twice at once, has ended and removed it
            write_atomically(self._path, self._whole())
        except OSError as error:
            raise FileError(
                f"cannot write the checkpoint {self._path}: {error.strerror}; "
                "the runs already in it are kept"
            ) from error

    def _content(self) -> bytes:
        if self._path.exists() and not self._path.is_file():
            raise InputError(f"the checkpoint {self._path} is not an ordinary file; name one")
        try:
            return read_bytes(self._path, limit=MAX_CHECKPOINT_BYTES, kind="checkpoint")
        except FileError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                return b""
            raise

    def _whole(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def _check_header(self, line: str) -> None:
        if _HEADER.unseal(line, f"{self._path} ").get("game") != self._header["game"]:
            raise InputError(
                f"{self._path} is the checkpoint of a sweep of another game; name another file"
            )

    def _take_in(self, line: str) -> bool:
        if not _is_record(line):
            return False
        try:
            data = json.loads(line.partition(" ")[2])
            curve = tuple(Point(*point) for point in data["run"]["curve"])
            may_die = "preset" in data["settings"] or data["settings"]["michie"]
            run = Run(**{"died": None if may_die else False, **data["run"], "curve": curve})
            if not _is_sound(run):
                return False
            self._runs[_text(data["settings"]), run.seed] = run
        except (ValueError, TypeError, KeyError, RecursionError):
            return False
        return True


def _is_record(line: str) -> bool:
    checksum, _, record = line.partition(" ")
    return checksum == _checksum(record)


def _is_sound(run: Run) -> bool:
    """A checksum shows that a line is as it was written, but not who wrote it."""
    counts = [run.seed, run.games, run.wins, run.draws, run.losses]
    counts += [point.games for point in run.curve]
    counts += [] if run.unbeatable_after is None else [run.unbeatable_after]
    chances = [chance for point in run.curve for chance in (point.win, point.loss)]
    return (
        all(type(count) is int and 0 <= count < 2**64 for count in counts)
        and all(type(chance) in (int, float) and 0 <= chance <= 1 for chance in chances)
        and bool(chances)
        and run.ending in list(Ending)
        and type(run.unbeatable) is bool
        and isinstance(run.died, bool | None)
        and re.fullmatch("[0-9a-f]{64}", run.table_sha256) is not None
    )


def _without_creating(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)


def _text(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def _checksum(record: str) -> str:
    return f"{zlib.crc32(record.encode()):08x}"
