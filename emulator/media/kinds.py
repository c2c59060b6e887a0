"""What kind of file this is: by its content where that can tell, and otherwise by its suffix."""

import re
from enum import Enum, auto
from pathlib import PurePath

from asm.basic import BASIC_START, sys_target
from asm.program import ProgramError
from emulator.media.disk_formats import BY_SIZE, READ_ONLY_SUFFIXES, SUFFIXES
from matchbox64_common.files import decode_text

SOURCE_SUFFIXES = frozenset({".a", ".acme", ".asm", ".s", ".a65", ".src", ".inc", ".txt"})
RAW_SUFFIXES = frozenset({".bin", ".raw", ".rom"})


class Kind(Enum):
    SOURCE = auto()
    BASIC = auto()
    PRG = auto()
    RAW = auto()
    P00 = auto()
    T64 = auto()
    TAP = auto()
    DISK = auto()
    CARTRIDGE = auto()
    ZIP = auto()
    GZIP = auto()
    BRAIN = auto()


_SIGNATURES = {
    rb"C64File\0": Kind.P00,
    rb"(?i)C64S? ?tape": Kind.T64,
    rb"C64-TAPE-RAW": Kind.TAP,
    rb"GCR-15[47]1|C\x15Ad": Kind.DISK,
    rb"(C64|C128|CBM2|VIC20|PLUS4) CARTRIDGE": Kind.CARTRIDGE,
    rb"PK(\x03\x04|\x05\x06)": Kind.ZIP,
    rb"\x1f\x8b\x08": Kind.GZIP,
}
_BY_SUFFIX = {
    **dict.fromkeys(SOURCE_SUFFIXES, Kind.SOURCE),
    **dict.fromkeys(RAW_SUFFIXES, Kind.RAW),
    **dict.fromkeys(SUFFIXES + READ_ONLY_SUFFIXES, Kind.DISK),
    **{f".p{number:02}": Kind.P00 for number in range(100)},
    **{".prg": Kind.PRG, ".bas": Kind.BASIC, ".crt": Kind.CARTRIDGE},
    **{".t64": Kind.T64, ".tap": Kind.TAP},
    **{".zip": Kind.ZIP, ".gz": Kind.GZIP},
}

_LFS_POINTER = "version https://git-lfs"
# What often comes in place of a file that was asked for, and the mend.
_FOREIGN_TEXTS = {
    _LFS_POINTER: "a Git LFS pointer; run `git lfs pull` for the file itself",
    r"(?i)\s*<(!doctype html|html|\?xml)": "a web page; download the file itself, as raw",
}
_EXTRACT = "extract a .prg or a .d64 from it first"
_NOT_FOR_A_C64 = "give a C64 program"
# Each has its signature, its suffixes, what it is, and the mend.
_FOREIGN = (
    (rb"P64-1541", ".p64 .nib", "a disk's raw tracks", _EXTRACT),
    (rb"(?!)", ".d67 .d80 .d82 .d90 .d1m .d2m .d4m .dhd", "a disk for another drive", _EXTRACT),
    (rb"[PR]SID\0", ".sid", "a SID tune", "make a .prg of it first, as with psid64"),
    (rb"VICE Snapshot File", ".vsf", "a snapshot of VICE's", "give the program itself"),
    (
        rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|..-lh\w-|.{257}ustar",
        ".7z .rar .xz .bz2 .zst .lha .lzh .tar",
        "an archive, and not a zip or a gzip",
        _EXTRACT,
    ),
    (rb"\x89PNG|GIF8[79]a|\xff\xd8\xff[\xe0\xe1]", ".png .gif .jpg", "a picture", _NOT_FOR_A_C64),
    (rb"%PDF-", ".pdf", "a PDF", _NOT_FOR_A_C64),
    (rb"\x7fELF|MZ\x90\0|NES\x1a", ".exe", "a program for another machine", _NOT_FOR_A_C64),
    (rb"Uzna", "", "an object file of cc65's", "link it with ld65 first"),
    (rb"\0\x05\x16\x07", "", "macOS's notes about a file", "give the one without ._ in its name"),
)

_BASIC_START = BASIC_START.to_bytes(2, "little")
_OPENING = 4096  # bytes, which are enough to tell text by
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SHORTEST_TEXT = 8
_LOW_MEMORY = range(0x0100, 0x0840)
_JSON = re.compile(r'\s*(\[\s*)*\{\s*"')  # as no source begins
_NUMBERED_LINE = re.compile(r"\s*+(;.*+\s*+)*+[0-9]++ *[A-Za-z?]")  # which begins no source


def kind_named(name: str) -> Kind | None:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower())


def kind_of(name: str, content: bytes, *, placed: bool = False) -> Kind:
    """Refuses what is known to be of no use to a C64. `placed` says that it has been given an
    address, which makes raw bytes of a file that does not say what it is.
    """
    named, opening = kind_named(name), decode_text(content[:_OPENING])
    text = _is_text(opening)
    if placed and named is Kind.RAW and not opening.startswith(_LFS_POINTER):
        return named
    for start, verdict in _FOREIGN_TEXTS.items():
        if re.match(start, opening):
            raise ProgramError(f"{name} is {verdict}")
    binary = b"" if text else content  # a source's words may spell any signature
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, binary):
            return kind
    if len(binary) in BY_SIZE:
        return Kind.DISK
    for signature, suffixes, what, mend in _FOREIGN:
        is_so_named = PurePath(name).suffix.lower() in suffixes.split()
        if re.match(signature, binary, re.DOTALL) or is_so_named:
            raise ProgramError(f"{name} is {what}; {mend}")
    is_listing = named is Kind.BASIC and "\0" not in opening
    if is_listing or (text and not placed and _NUMBERED_LINE.match(opening)):
        return Kind.BASIC
    if named is Kind.BASIC:  # as a C64 saved it
        return Kind.PRG
    if placed:
        return named or Kind.RAW
    if _JSON.match(opening) or PurePath(name).suffix.lower() == ".json":
        return _json_kind(name, opening)
    if text and (named is None or (named is Kind.PRG and _is_mostly_ascii(opening))):
        return Kind.SOURCE
    if content.startswith(_BASIC_START) and (named is not Kind.DISK or _starts_itself(content)):
        return Kind.PRG
    return named or Kind.PRG


def _json_kind(name: str, opening: str) -> Kind:
    """A brain that is damaged is still a brain, so that its own reader can say how."""
    if "matchbox64 snapshot" in opening:
        raise ProgramError(f"{name} is a snapshot; give it to `undump` in `debug`, or C64.restore")
    is_cut_short = opening and '{"format":"matchbox64brain"'.startswith("".join(opening.split()))
    if "matchbox64 brain" not in opening and not is_cut_short:
        what = "JSON" if opening else "empty"
        raise ProgramError(f"{name} is {what}, and not a program or a brain")
    return Kind.BRAIN


def has_usual_address(content: bytes) -> bool:
    """Whether it begins as a .prg does: on a page, at BASIC's start, or in the low memory."""
    address = int.from_bytes(content[:2], "little")
    return address in _LOW_MEMORY or (address > _LOW_MEMORY.start and address & 0xFF <= 1)


def _starts_itself(content: bytes) -> bool:
    """A disk that is cut short may begin with the same two bytes, but not with a SYS line."""
    return sys_target(BASIC_START, content[2:_OPENING]) is not None


def _is_text(opening: str) -> bool:
    """A .prg nearly always has a control code in its load address, and soon after if not."""
    has_lines = "\n" in opening or _is_mostly_ascii(opening)
    return len(opening) > _SHORTEST_TEXT and has_lines and not _CONTROL.search(opening)


def _is_mostly_ascii(opening: str) -> bool:
    """About half the bytes of machine code are not."""
    return sum(map(str.isascii, opening)) > 0.9 * len(opening)
