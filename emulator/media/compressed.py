"""The one program or disk inside a zip or a gzip. Nothing is written to the host."""

import gzip
from io import BytesIO
from pathlib import PurePosixPath

from asm.program import ProgramError
from emulator.media.crt import MAX_CRT_BYTES
from emulator.media.kinds import Kind, kind_named, kind_of

MAX_BYTES = MAX_CRT_BYTES  # the largest of any kind of file

_MOST_LAYERS = 2  # as in a zip of a .d64.gz
_MOST_NAMED = 5
_RUNNABLE = (Kind.PRG, Kind.P00, Kind.T64, Kind.TAP, Kind.DISK, Kind.CARTRIDGE, Kind.GZIP)


def uncompressed(name: str, content: bytes, *, placed: bool = False) -> tuple[str, bytes, Kind]:
    """The file's name, content and kind, or those of the file that it holds."""
    for _ in range(_MOST_LAYERS + 1):
        kind = kind_of(name, content, placed=placed)
        if kind not in (Kind.ZIP, Kind.GZIP):
            return name, content, kind
        outer = name
        try:
            name, content = (_unzipped if kind is Kind.ZIP else _gunzipped)(name, content)
        except ProgramError:
            raise
        except Exception as error:  # the two libraries and their codecs have a dozen kinds
            raise ProgramError(f"cannot open the {kind.name.lower()} {outer}: {error}") from None
        if len(content) > MAX_BYTES:
            raise ProgramError(f"{outer} holds more than the limit of {MAX_BYTES:,} bytes")
    raise ProgramError(f"{outer} is an archive within an archive; extract it first")


def _gunzipped(name: str, content: bytes) -> tuple[str, bytes]:
    with gzip.open(BytesIO(content)) as file:
        return name[:-3] if kind_named(name) is Kind.GZIP else name, file.read(MAX_BYTES + 1)


def _unzipped(name: str, content: bytes) -> tuple[str, bytes]:
    """Instructions and pictures may lie beside the program."""
    from zipfile import ZipFile  # which is slow to import

    archive = ZipFile(BytesIO(content))
    names = [each.filename for each in archive.infolist() if not each.is_dir()]
    files = [each for each in names if not PurePosixPath(each).name.startswith(".")]
    programs = [each for each in files if kind_named(each) in _RUNNABLE]
    programs = programs or [each for each in files if kind_named(each) is Kind.BASIC]
    if len(choices := programs or files) != 1:
        count = f"{len(programs):,} programs or disks" if programs else "no program or disk"
        shown = "".join(f", {each[:80]!r}" for each in programs[:_MOST_NAMED])
        raise ProgramError(f"{name} holds {count}{shown}; extract it, and name the file to run")
    with archive.open(choices[0]) as file:
        return f"{name}/{choices[0]}", file.read(MAX_BYTES + 1)
