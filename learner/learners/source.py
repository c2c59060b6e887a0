"""The source of a learner that a user has written in 6502, and the memory that it needs."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from learner.games.rules import AnyGame, own_member
from learner.learners.budget import rules_defines
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, decode_text, read_bytes
from roms.budget import DEFAULT_BUDGET, footprint
from roms.linking import ALREADY_THERE, Files, OwnLearner, assemble_learner, is_learner

MAX_SOURCE_BYTES = 256 * 1024  # in all its files, which go in its brain's

_SUFFIXES = (".asm", ".a", ".acme", ".a65", ".s")
_INCLUDE = re.compile(r'!(?:source|src|binary|bin|convtab|ct)[ \t]*"([^"]+)"', re.IGNORECASE)
_BASIC_ROM = 0xA000


def is_source_name(learner: object) -> bool:
    return isinstance(learner, str | os.PathLike) and Path(learner).suffix.lower() in _SUFFIXES


def is_learner_file(path: PathLike) -> bool:
    """A pipe is taken not to be, since it can be read only once."""
    with suppress(InputError):
        if os.path.isfile(path):  # noqa: PTH113
            return any(is_learner(text.encode("latin-1")) for _, text in read_files(path))
    return False


def read_files(path: PathLike) -> Files:
    """The file, and those that it includes, by their names from its folder."""
    path, names, files = Path(path), [Path(path).name], {}
    for name in names:
        data = read_bytes(path.parent / name, limit=MAX_SOURCE_BYTES, kind="learner")
        files[name] = data.decode("latin-1")
        if sum(map(len, files.values())) > MAX_SOURCE_BYTES:
            raise InputError(f"{path} and its files are over {MAX_SOURCE_BYTES:,} bytes in all")
        for line in decode_text(data).splitlines():
            for found in _INCLUDE.findall(line.partition(";")[0]):
                is_new = found not in names and found not in ALREADY_THERE
                if is_new and os.path.isfile(path.parent / found):  # noqa: PTH113
                    names.append(found)
    return tuple(files.items())


def assembled(game: AnyGame, files: Files, rom: str | None = None, **defines: int) -> OwnLearner:
    """For the trainer, or for the finished game called `rom`."""
    if not (rules_6502 := own_member(game, "rules_6502")):
        raise InputError(
            f"{files[0][0]} is 6502 code, and this game has no rules in 6502; "
            "train it at noughts, nim or hexapawn, or write the learner in Python"
        )
    return assemble_learner(files, rom, **defines | rules_defines(rules_6502()))


def check_room(learner: OwnLearner, budget: int) -> int:
    """The bytes needed, if they are within the budget. The line to blame is the first past it."""
    end, top = learner.code.end, DEFAULT_BUDGET if budget <= DEFAULT_BUDGET else _BASIC_ROM
    if end > top:
        limit = "the end of a 16K machine" if top == DEFAULT_BUDGET else "the RAM below BASIC"
        whole = "with its game, the learner" if learner.rom else "the learner"
        raise learner.error(
            f"{whole} runs {end - top:,} bytes past {limit}; make it or the game smaller", top
        )
    if (needed := footprint(learner.program)) > budget:
        reason = f"the learner needs {needed:,} bytes in all, and the budget is {budget:,}"
        raise learner.error(reason, end - (needed - budget))
    return needed


class Source(NamedTuple):
    """All that a brain holds of it. The last two are as it assembles for the brain's game."""

    files: Files
    brain_bytes: int
    has_holds: bool

    @classmethod
    def of(cls, game: AnyGame, files: Files) -> "Source":
        learner = assembled(game, files)
        return cls(files, len(learner.brain), learner.has_holds)

    @classmethod
    def stored(cls, value: object) -> "Source":
        match value:
            case [[_, *_] as files, int(size), bool(has_holds)] if 0 < size < 0x10000:
                if all(map(_is_file, files)):
                    return cls(tuple(map(tuple, files)), size, has_holds)  # type: ignore[arg-type]
        raise InputError("source must be a learner's files, its brain's size and a flag")

    @property
    def name(self) -> str:
        return self.files[0][0]

    def assembled(self, game: AnyGame, rom: str | None = None, **defines: int) -> OwnLearner:
        learner = assembled(game, self.files, rom, **defines)
        if len(learner.brain) != self.brain_bytes:
            reason = f"the brain that was saved has {self.brain_bytes:,} bytes, and this has not"
            raise learner.error(reason, learner.brain.start)
        return learner

    def __repr__(self) -> str:
        return f"<Source: {self.name}>"


def _is_file(value: object) -> bool:
    match value:
        case [str(name), str(content)]:
            return name.isprintable() and max(content, default="") <= "\xff"
    return False
