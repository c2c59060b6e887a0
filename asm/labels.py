"""Giving a program what its toolchain's files say of it, whichever toolchain that is."""

import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from asm.label_lists import names_in_list
from asm.ld65 import reading as ld65
from asm.names import DEBUG_SUFFIXES, LabelError, Names, read_label_text
from asm.program import Program
from asm.toolchains import kickassembler, oscar64, tass
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike


class Reader(Protocol):
    """A module that reads one toolchain's debug files, and raises `ValueError` for damage.

    `scoped` are the names in a list of labels, which may have scopes that the debug file lacks.
    """

    NAME: str

    def recognises(self, text: str) -> bool: ...

    def label_files(self, text: str, path: Path) -> list[Path]:
        """Where the same build may have left such a list."""

    def names_in(self, text: str, path: Path, scoped: Mapping[str, int]) -> Names: ...

    def described(
        self, program: Program, text: str, path: Path, scoped: Mapping[str, int]
    ) -> Program | None:
        """With its names, parts and source lines, or None if the file is of another program."""


_READERS: tuple[Reader, ...] = (ld65, kickassembler, oscar64, tass)


def read_labels(path: PathLike) -> dict[str, int]:
    text = read_label_text(path)
    debug = _DebugFile.of(text, Path(path))
    return (debug.names() if debug else names_in_list(text, str(path))).symbols


def with_labels(program: Program, path: PathLike | None) -> Program:
    """The program with all that a debug file says of it, or with the names in a list of labels.

    A list is read together with any debug file of the same stem.
    """
    if path is None:
        return program
    text = read_label_text(path)
    if debug := _DebugFile.of(text, Path(path)):
        if described := debug.described(program):
            return described
        warnings.warn(
            f"{path} does not describe this program, which may be packed or from another build; "
            "only its names are used",
            stacklevel=2,
        )
        return debug.names().given_to(program)
    if not text.strip() and Path(path).suffix.lower() in DEBUG_SUFFIXES:
        warnings.warn(f"{path} is empty, so it gives no names; build again", stacklevel=2)
    names = names_in_list(text, str(path))
    described = with_files_beside(program, path, names.symbols)
    if described is program:
        return names.given_to(program)
    return replace(described, symbols={**described.symbols, **names.symbols})


def with_files_beside(
    program: Program, path: PathLike, scoped: Mapping[str, int] | None = None
) -> Program:
    """Nobody asked for these, so one that is damaged or of another program is passed over."""
    if not program.source_map and Path(path).name:
        for beside in filter(os.path.isfile, map(Path(path).with_suffix, DEBUG_SUFFIXES)):
            with suppress(InputError):
                debug = _DebugFile.of(read_label_text(beside), beside, scoped)
                if described := debug and debug.described(program):
                    return described
    return program


class _DebugFile:
    def __init__(self, reader: Reader, text: str, path: Path, scoped: Mapping[str, int]) -> None:
        self._reader, self._text, self._path, self._scoped = reader, text, path, scoped

    @classmethod
    def of(
        cls, text: str, path: Path, scoped: Mapping[str, int] | None = None
    ) -> "_DebugFile | None":
        reader = next((each for each in _READERS if each.recognises(text)), None)
        if reader is None:
            return None
        for other in filter(os.path.isfile, reader.label_files(text, path)):
            with suppress(InputError):
                scoped = scoped or names_in_list(read_label_text(other), str(other)).symbols
        return cls(reader, text, path, scoped or {})

    def names(self) -> Names:
        with self._reading():
            return self._reader.names_in(self._text, self._path, self._scoped)

    def described(self, program: Program) -> Program | None:
        with self._reading():
            return self._reader.described(program, self._text, self._path, self._scoped)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            what = f"{self._reader.NAME} {self._path}"
            raise LabelError(f"cannot use {what}: {str(error)[:200]}") from None
