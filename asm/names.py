"""The names that a label file gives a program."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from asm.program import ADDRESS_SPACE, Program
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, read_text

MAX_LABEL_FILE_BYTES = 8 * 2**20
MAX_DEBUG_FILE_BYTES = 32 * 2**20

_GENERATED = re.compile(r"^__\w+__$|-")  # by ld65 and ca65
_MEANINGS_SHOWN = 6


class LabelError(InputError):
    """A label file cannot be understood."""


class SharedLabelWarning(UserWarning):
    """A name was used that several scopes have."""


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
    limit = MAX_DEBUG_FILE_BYTES if Path(path).suffix.lower() == ".dbg" else MAX_LABEL_FILE_BYTES
    return read_text(path, limit=limit, kind="label file")


def addresses_among(symbols: Mapping[str, int]) -> dict[str, int]:
    """A label file does not say which names are addresses, so keep all that a person chose."""
    return {
        name: value
        for name, value in symbols.items()
        if 0 <= value < ADDRESS_SPACE and not _GENERATED.search(name)
    }


def signed(value: int) -> int:
    """ACME and ld65 write -1 as $ffffffff."""
    return value - 2**32 if 2**31 <= value < 2**32 else value


def warn_of_namesakes(name: str, meanings: Sequence[str]) -> None:
    listed = ", ".join(meanings[:_MEANINGS_SHOWN]) + ", ..." * (len(meanings) > _MEANINGS_SHOWN)
    warnings.warn(
        f"{len(meanings)} labels are called {name!r}, and this means the first; "
        f"write the one that you want: {listed}",
        SharedLabelWarning,
        stacklevel=3,
    )
