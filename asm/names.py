"""The names that a label file gives a program."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from asm.program import ADDRESS_SPACE, Program
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_text

MAX_LABEL_FILE_BYTES = 8 * 2**20
MAX_DEBUG_FILE_BYTES = 32 * 2**20
DEBUG_SUFFIXES = (".dbg", ".map", ".dbj", ".lst", ".list")

_GENERATED = re.compile(r"^__\w+__$|-")  # by ld65 and ca65
_NUMBER = re.compile(
    r"(?P<minus>-?)(?:(?:\$|0x)(?P<hex>[0-9a-f]{1,16})|%(?P<binary>[01]{1,64})"
    r"|(?P<decimal>[0-9]{1,20}))\s*(?:\{\s*)?(?:(?:;|//).*)?",
    re.IGNORECASE,
)
_MEANINGS_SHOWN = 6


class LabelError(InputError):
    """A label file cannot be understood."""


class Names(NamedTuple):
    """As in a `Program`."""

    symbols: dict[str, int]
    labels: dict[str, int]
    namesakes: dict[str, tuple[str, ...]]

    def given_to(self, program: Program) -> Program:
        """Its own names win."""
        shared = self.namesakes.keys() - program.symbols.keys()
        return replace(
            program,
            symbols={**self.symbols, **program.symbols},
            labels={**self.labels, **program.labels},
            namesakes={name: self.namesakes[name] for name in shared},
        )


def read_label_text(path: PathLike) -> str:
    is_debug_file = Path(path).suffix.lower() in DEBUG_SUFFIXES
    limit = MAX_DEBUG_FILE_BYTES if is_debug_file else MAX_LABEL_FILE_BYTES
    return read_text(path, limit=limit, kind="label file")


def addresses_among(symbols: Mapping[str, int]) -> dict[str, int]:
    """A label file does not say which names are addresses, so keep all that a person chose."""
    return {
        name: value
        for name, value in symbols.items()
        if 0 <= value < ADDRESS_SPACE and not _GENERATED.search(name)
    }


def names_of(values: Mapping[str, Iterable[int]], labels: Container[str]) -> Names:
    """From every value that each name was given. One with several has only its full names."""
    meanings = {name: list(each) for name, each in values.items()}
    symbols = {name: each[0] for name, each in meanings.items() if not each[1:]}
    addresses = {name: at for name, at in addresses_among(symbols).items() if name in labels}
    names = Names(symbols, addresses, {})
    _tell_apart(names, {name: each for name, each in meanings.items() if each[1:]}, labels)
    return names


def _tell_apart(names: Names, shared: dict[str, list[int]], labels: Container[str]) -> None:
    """The file has lost the scopes, so the nearest label before a namesake stands for one."""
    before = {at: name for name, at in names.labels.items() if not name.startswith("@")}
    starts = sorted(before)
    for name, addresses in shared.items():
        meanings = {}
        for address in addresses:
            nearest = bisect_right(starts, address) - 1
            full = f"{before[starts[nearest]]}::{name}" if nearest >= 0 else ""
            if not full or full in meanings or full in names.symbols:
                full = f"at_{address:04x}::{name}"
            meanings[full] = address
        names.symbols.update(meanings)
        names.namesakes[name] = tuple(meanings)
    # Of several labels at one address the last is shown.
    inner = {
        full: names.symbols[full]
        for name, each in names.namesakes.items()
        if name in labels and not _GENERATED.search(name)
        for full in each
    }
    ordered = addresses_among(inner) | names.labels
    names.labels.clear()
    names.labels.update(ordered)


def whole_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(text)
    if match is None:
        return None
    if match["hex"]:
        value = signed(int(match["hex"], 16))
    else:
        value = int(match["binary"], 2) if match["binary"] else int(match["decimal"])
    return -value if match["minus"] else value


def signed(value: int) -> int:
    """ACME and ld65 write -1 as $ffffffff."""
    return value - 2**32 if 2**31 <= value < 2**32 else value


def choice_of(name: str, meanings: Sequence[str]) -> str:
    listed = ", ".join(meanings[:_MEANINGS_SHOWN]) + ", ..." * (len(meanings) > _MEANINGS_SHOWN)
    return f"{len(meanings)} labels are called {name!r}; write the one that you want: {listed}"
