"""An assembler that gives the same bytes as ACME 0.97, for the 6502 and the 6510.

`source` splits a file into statements and blocks. `statements` parses each one, when it is first
reached, into an action on the `state`. `passes` runs the actions until every value is known.
"""

import os
from collections.abc import Mapping, Sequence

from asm.assembler.errors import AssemblyError
from asm.assembler.limits import MAX_SOURCE_BYTES
from asm.assembler.passes import Options, Passes
from asm.assembler.result import program_of
from asm.assembler.state import State
from asm.program import Program
from matchbox64_common.arguments import require
from matchbox64_common.files import FileError, PathLike, read_bytes


def assemble(
    source: str | bytes,
    *,
    filename: str = "<source>",
    include_paths: Sequence[PathLike] = (),
    defines: Mapping[str, int] | None = None,
) -> Program:
    """Assemble a source, or raise `AssemblyError`. Text is assembled as if saved in UTF-8."""
    require(source, str | bytes, "source", "for a file, use assemble_file")
    data = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
    return program_of(Passes([(filename, data)], _options(include_paths, defines)).run())


def assemble_file(
    path: PathLike,
    *,
    include_paths: Sequence[PathLike] = (),
    defines: Mapping[str, int] | None = None,
) -> Program:
    """Assemble a source file, or raise `AssemblyError`."""
    return program_of(run_files([path], _options(include_paths, defines)))


def run_files(paths: Sequence[PathLike], options: Options) -> State:
    return Passes([(os.fspath(path), _read(path)) for path in paths], options).run()


def _options(include_paths: Sequence[PathLike], defines: Mapping[str, int] | None) -> Options:
    one_folder = isinstance(include_paths, str | os.PathLike)
    folders = [str(include_paths)] if one_folder else include_paths or ()
    return Options(folders, defines or {})


def _read(path: PathLike) -> bytes:
    try:
        return read_bytes(path, limit=MAX_SOURCE_BYTES, kind="source file")
    except FileError as error:
        raise AssemblyError(str(error), os.fspath(path)) from None
