"""Opening a program, whether it is a source, a .prg, an archive or a raw binary."""

import re
from pathlib import Path

from asm.archives import prg_in_p00, prg_in_t64
from asm.assembler import assemble, assemble_file
from asm.assembler.limits import MAX_SOURCE_BYTES
from asm.basic import sys_target
from asm.labels import with_labels
from asm.program import ADDRESS_SPACE, Program, ProgramError
from matchbox64_common.arguments import public
from matchbox64_common.files import PathLike, decode_text, read_bytes

SOURCE_SUFFIXES = frozenset({".a", ".acme", ".asm", ".s", ".a65", ".src", ".inc", ".txt"})
RAW_SUFFIXES = frozenset({".bin", ".raw", ".rom"})

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SHORTEST_TEXT = 8
_ARCHIVES = {".t64": prg_in_t64, ".p00": prg_in_p00}
_EXTRACT = "extract a .prg from it first"
_DISK = "disk image; open it with C64.load, `run` or `disasm`, which take its first program"
_CONTAINERS = {
    ".d64": _DISK,
    ".d71": _DISK,
    ".d81": _DISK,
    ".tap": f"tape image; {_EXTRACT}",
    ".crt": "cartridge image; open it with C64.load, `run`, `debug` or `disasm`",
    ".sid": f"SID tune; {_EXTRACT}",
}


@public
def load_program(
    path: PathLike, labels: PathLike | None = None, address: int | None = None
) -> Program:
    """Open a source or a .prg, or a raw binary at `address`, with the names in a label file.

    A .t64 or a .p00 gives its first program. A .prg given an `address` is moved there, as LOAD
    can move it.
    """
    suffix = Path(path).suffix.lower()
    if suffix in _CONTAINERS:
        raise ProgramError(f"{path} is a {_CONTAINERS[suffix]}")
    if suffix in SOURCE_SUFFIXES and address is not None:
        raise ProgramError(f"{path} is a source, which sets its own address with * =; give none")
    program = assemble_file(path) if suffix in SOURCE_SUFFIXES else _load(path, suffix, address)
    return with_labels(program, labels)


def _load(path: PathLike, suffix: str, address: int | None) -> Program:
    content = read_bytes(path, limit=MAX_SOURCE_BYTES, kind="program")
    if suffix in _ARCHIVES:
        return parse_prg(_ARCHIVES[suffix](content, str(path)), str(path), address)
    if address is None and suffix in RAW_SUFFIXES:
        raise ProgramError(
            f"{path} is a raw binary, so give its address; if it starts with one, name it .prg"
        )
    if address is None and suffix != ".prg" and _is_text(content):
        return assemble(content, filename=str(path))
    if address is None or suffix == ".prg":
        return parse_prg(content, str(path), address)
    if not content:
        raise ProgramError(f"{path} is empty")
    return _placed(content, address, str(path))


def _is_text(content: bytes) -> bool:
    """A .prg nearly always has a control code in its load address, and soon after if not."""
    text = decode_text(content)
    return len(text) > _SHORTEST_TEXT and "\n" in text and not _CONTROL.search(text)


def parse_prg(content: bytes, name: str = "the .prg", address: int | None = None) -> Program:
    if len(content) < 3:
        raise ProgramError(
            f"{name} is too short: a .prg has a two-byte load address and at least one byte more"
        )
    origin = int.from_bytes(content[:2], "little") if address is None else address
    return _placed(content[2:], origin, name)


def _placed(data: bytes, origin: int, name: str) -> Program:
    if not 0 <= origin < ADDRESS_SPACE:
        raise ProgramError(f"the address {origin} is not between $0000 and $FFFF")
    if origin + len(data) > ADDRESS_SPACE:
        raise ProgramError(
            f"{name} runs past $FFFF: it has {len(data):,} bytes, and from ${origin:04X} there is "
            f"room for {ADDRESS_SPACE - origin:,}"
        )
    return Program(origin, data, entry=sys_target(origin, data))
