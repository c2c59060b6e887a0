"""The 6502 programs, as source.

A ROM is any `NAME.asm` in this folder, and its first comment line is its summary. The parts that
ROMs include lie in the subfolders. A comment such as `; variant: RULES=1` declares a set of
defines that the tests build it with too.
"""

import functools
from pathlib import Path

from asm.program import Program
from matchbox64_common.errors import InputError

__all__ = ["RomError", "build", "names", "path", "summary"]

_FOLDER = Path(__file__).parent
_CATALOGUES = {"RULES": "rules/catalogue.asm", "LEARNER": "games/brains/catalogue.asm"}


class RomError(InputError):
    """There is no such ROM."""


def names() -> list[str]:
    return sorted(_paths())


def path(name: str) -> Path:
    """The ROM's source file."""
    found = _paths().get(name.lower().replace("_", "-"))
    if found is None:
        raise RomError(f"there is no ROM called {name!r}; choose from {', '.join(names())}")
    return found


def summary(name: str) -> str:
    lines = path(name).read_text(encoding="utf-8").splitlines()
    comments = (line.strip("; -=") for line in lines if line.startswith(";"))
    return next(filter(None, comments), "")


def build(name: str, /, **defines: int) -> Program:
    """Assemble a ROM. `build("menace", RULES=1)` is `acme -DRULES=1 menace.asm`."""
    return _build(path(name), tuple(sorted(defines.items())))


def part(name: str) -> Path:
    """A file in one of the subfolders."""
    return _FOLDER / name


def build_part(name: str, /, **defines: int) -> Program:
    return _build(part(name), tuple(sorted(defines.items())))


def choose(define: str, name: str) -> dict[str, int]:
    """The define that picks a part by name: `choose("RULES", "nim")` is `{"RULES": 1}`."""
    catalogue = _CATALOGUES[define]
    numbers = build_part(catalogue, **{define: -1}).symbols  # which picks nothing
    if (symbol := f"{define}_{name.upper()}") not in numbers:
        raise RomError(f"roms/{catalogue} has no line for {name!r}")
    return {define: numbers[symbol]}


@functools.lru_cache(maxsize=128)
def _build(source: Path, defines: tuple[tuple[str, int], ...]) -> Program:
    from asm.assembler import run_files
    from asm.assembler.passes import Options
    from asm.assembler.result import program_of

    # Includes are looked for in this folder, never in the one where the user happens to be.
    return program_of(run_files([source], Options(defines=dict(defines), directory=_FOLDER)))


@functools.cache
def _paths() -> dict[str, Path]:
    return {file.stem.replace("_", "-"): file for file in _FOLDER.glob("*.asm")}
