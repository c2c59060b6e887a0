"""The files of a user's that some code of theirs depends on."""

import ast
import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

_OURS = ("asm", "emulator", "learner", "matchbox64", "matchbox64_common", "roms")


def is_users_module(module: ModuleType | None) -> bool:
    """One with no file is theirs only if it is a notebook or a prompt."""
    file = getattr(module, "__file__", None)
    return _is_users(file) if file else getattr(module, "__name__", "") == "__main__"


def files_behind(file: Path) -> list[Path]:
    """The file, and each of the user's that it imports anywhere, directly or through others."""
    files = [file.resolve()]
    for each in files:
        for found in _imported(each) if each.suffix == ".py" else ():
            if _is_users(str(found)) and found not in files:
                files.append(found)
    return files


def data_behind(files: Iterable[Path]) -> list[Path]:
    """The files that these name in a string, such as a table of weights."""
    named = (
        folder / text
        for file in files
        for text in _scan(file.read_bytes()).strings
        for folder in (Path(), file.parent)
    )
    found = dict.fromkeys(path.resolve() for path in named if _is_file(path))
    return list(filter(_is_file, found))  # /dev/stdout may lead to one that is deleted


def digest_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            while block := content.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()[:16]


def _imported(file: Path) -> Iterator[Path]:
    """A string may be a module's name too, as for `import_module`."""
    imports, strings = _scan(file.read_bytes())
    for name, level in (*imports, *((text, 1) for text in strings if text.isidentifier())):
        for folder in file.parents[max(level - 1, 0) :][:1]:
            yield from _modules(name, folder)
        on_path = (_modules(name, Path(folder)) for folder in sys.path if not level)
        yield from next(filter(None, on_path), ())


def _modules(name: str, place: Path) -> list[Path]:
    """Those in that folder that importing the dotted name would run."""
    found: list[Path] = []
    for part in filter(None, name.split(".")):
        place = place / part
        found += filter(_is_file, (place.with_name(f"{part}.py"), place / "__init__.py"))
    return [each.resolve() for each in found]


class _Scan(NamedTuple):
    imports: list[tuple[str, int]]  # each a dotted name, and the dots before it
    strings: list[str]


@lru_cache(maxsize=1024)
def _scan(source: bytes) -> _Scan:
    scan = _Scan([], [])
    with suppress(SyntaxError, ValueError):  # importing it will say where
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                scan.imports.extend((each.name, 0) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module or ''}.{each.name}" for each in node.names)
                scan.imports.extend((name, node.level) for name in names)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                scan.strings.append(node.value)
    return scan


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  # which takes any text for a name


@cache
def _is_users(file: str) -> bool:
    """Not part of Python, of an installed package or of this one."""
    return not any(map(Path(file).resolve().is_relative_to, _libraries()))


@cache
def _libraries() -> list[Path]:
    installed = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    ours = [str(Path(__file__).parents[2] / name) for name in _OURS]
    return [Path(folder).resolve() for folder in (*installed, *ours)]
