"""Loading `file.py:Name`.

A file's module is named after its whole path. So it cannot clash with another module, and a worker
process that unpickles one of its classes finds the file by that name alone.
"""

import importlib
import os
import re
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import cache_from_source, spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

from learner.own.imports import data_behind, digest_of, files_behind, is_users_module
from learner.own.mistakes import FILE_MODULES, OwnCodeError, mistakes_named
from learner.own.seeding import shared_random

_loaded: dict[str, str] = {}  # for each module, the digest of the files behind it
_imported: dict[Path, str] = {}  # and of each of those that it imports


def is_own_name(text: object) -> bool:
    """A bare `file.py` counts, so that it can be told what it lacks."""
    return isinstance(text, str) and re.search(r"\.py(:[^:/\\]*)?$", text.strip()) is not None


def named_object(text: str) -> Any:
    """Run the file, unless it has been run as it now stands, and give what it calls by the name."""
    path, name = _split(text)
    if not path.is_file():
        raise OwnCodeError(f"there is no file {path}")
    module_name = FILE_MODULES + os.fsencode(path.resolve()).hex()
    if _loaded.get(module_name) != digest_of(files := files_behind(path)):
        sys.modules.pop(module_name, None)
        _forget_edited(files[1:])
    with mistakes_named(), shared_random("import"):
        module = importlib.import_module(module_name)
    _loaded[module_name] = digest_of(files := files_behind(path))  # it may have added to the path
    _imported.update({file: digest_of([file]) for file in files[1:]})
    if not hasattr(module, name):
        own = (k for k, v in vars(module).items() if getattr(v, "__module__", "") == module_name)
        choices = " or ".join(f"{path}:{each}" for each in own) or f"{path}:Name"
        lack = f"{path} defines no {name}" if name else f"say which class of {path}"
        raise OwnCodeError(f"{lack}; write {choices}")
    return getattr(module, name)


def digest(text: str) -> str:
    """Of a file, or of that in `file.py:Name`; for Python, with all that it imports or names."""
    if not is_own_name(text):
        return digest_of([Path(text)])
    files = files_behind(_split(text)[0])
    return digest_of(dict.fromkeys([*files, *data_behind(files)]))


def _forget_edited(files: list[Path]) -> None:
    """If one has changed, all are imported afresh, since each may hold names from that one."""
    edited = [file for file in files if _imported.get(file) not in (None, digest_of([file]))]
    for file in edited:
        Path(cache_from_source(str(file))).unlink(missing_ok=True)
    for name, module in list(sys.modules.items()) if edited else ():
        if is_users_module(module) and Path(getattr(module, "__file__", "")).resolve() in files:
            del sys.modules[name]


def _split(text: str) -> tuple[Path, str]:
    stem, _, name = text.strip().rpartition(".py")
    return Path(f"{stem}.py"), name.removeprefix(":")


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never from cached bytecode, which can miss an edit made within the second."""
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith(FILE_MODULES):
            return None
        path = os.fsdecode(bytes.fromhex(name.removeprefix(FILE_MODULES)))
        if (folder := str(Path(path).parent)) not in sys.path:
            sys.path.append(folder)  # for the files beside it; last, so that they hide nothing
        return spec_from_file_location(name, path, loader=_Loader(name, path))


sys.meta_path.append(_Finder)
