"""Reading files as people save them, and writing files so that nothing is lost."""

import codecs
import os
import secrets
import stat
from hashlib import sha256
from pathlib import Path

import webencodings

from matchbox64_common.errors import InputError
from matchbox64_common.keeping import Continues, making_way, note_input

PathLike = str | os.PathLike[str]

# Python holds a byte of a file's name that is not UTF-8 as a surrogate, which nothing can encode.
_SURROGATES = dict.fromkeys(range(0xD800, 0xE000), 0xFFFD) | {
    0xDC00 + byte: byte for byte in range(0xA0, 0x100)
}
_AS_LATIN_1 = "matchbox64-latin-1"


class FileError(InputError):
    """A file cannot be read or written."""


def read_bytes(path: PathLike, *, limit: int, kind: str, is_input: bool = True) -> bytes:
    """Read at most `limit` bytes of a `kind` of file, such as "brain" or "source file".

    An input is never replaced without being kept.
    """
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read the {kind} {path}: {_reason(error)}") from error
    if len(data) > limit:
        raise FileError(f"the {kind} {path} is larger than the limit of {limit:,} bytes")
    if is_input:
        note_input(Path(path))
    return data


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_AS_LATIN_1, _as_latin_1)


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 with a BOM, or Latin-1, and end every line with a bare newline."""
    text: str = webencodings.decode(data, webencodings.UTF8, errors=_AS_LATIN_1)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathLike, *, limit: int, kind: str) -> str:
    return decode_text(read_bytes(path, limit=limit, kind=kind))


def legible(text: str) -> str:
    """Text that may hold a Latin-1 file name, fit to be written, printed or drawn."""
    return text if text.isascii() else text.translate(_SURROGATES)


def write_atomically(
    path: PathLike, content: bytes | str, *, build: bool = False, continues: Continues | None = None
) -> None:
    """Whatever happens meanwhile, the file holds either its old content or all of the new.

    An old file that would be lost is kept: see `keeping`. A `build` can be made again, and the
    user named it. `continues` says whether the new content carries on from the old.
    """
    data = _encoded(content)
    try:
        if is_stream(path):
            with Path(path).open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(path), data, build, continues)
    except (OSError, ValueError) as error:
        raise _cannot_write(path, error) from error


class Saves:
    """What one run has saved. Each save replaces its last to that path, and keeps anything else."""

    def __init__(self) -> None:
        self._last: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[type["Saves"], tuple[()]]:
        return Saves, ()  # a copy is another run

    def write(self, path: PathLike, content: bytes | str, also: Continues | None = None) -> None:
        def continues(old: bytes) -> bool:
            return sha256(old).digest() == self._last.get(name) or bool(also and also(old))

        name, data = os.path.abspath(path), _encoded(content)  # noqa: PTH100
        write_atomically(path, data, continues=continues)
        self._last[name] = sha256(data).digest()


def _encoded(content: bytes | str) -> bytes:
    return legible(content).encode() if isinstance(content, str) else content


def remove(path: Path, *, continues: Continues | None = None) -> None:
    """Delete a file, keeping it just where `write_atomically` would."""
    try:
        with making_way(path, b"", False, continues):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot remove {path}: {_reason(error)}") from error


def check_writable(path: PathLike) -> None:
    """Refuse a destination now, before long work whose result would have nowhere to go."""
    try:
        if not is_stream(path):
            draft = _draft_beside(_writable_target(path))
            draft.touch(exist_ok=False)
            draft.unlink()
    except (OSError, ValueError) as error:
        raise _cannot_write(path, error) from error


def is_stream(path: PathLike) -> bool:
    """A pipe or a device such as /dev/stdout must be written to, never replaced."""
    path = Path(path).absolute()
    # These may lead to an ordinary file, if that is where the shell sent them.
    descriptor = str(path) in ("/dev/stdout", "/dev/stderr") or str(path.parent) == "/dev/fd"
    return descriptor or path.is_char_device() or path.is_fifo()


def _writable_target(path: PathLike) -> Path:
    target = Path(os.path.realpath(path))  # a link stays a link
    if target.is_dir():
        raise ValueError("it is a folder; name a file")
    if not target.parent.is_dir():
        raise ValueError(f"there is no folder {Path(path).parent}")
    if target.exists() and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    return target


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")


def _replace(path: Path, data: bytes, build: bool, continues: Continues | None) -> None:
    target = _writable_target(path)
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        with making_way(path, data, build, continues):
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _cannot_write(path: PathLike, error: Exception) -> FileError:
    return FileError(f"cannot write {path}: {_reason(error)}")


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error)
