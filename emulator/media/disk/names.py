"""File names: PETSCII on the disk, text in Python and in a folder, and the DOS's wildcards."""

import re
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

# As c1541 spells them: a letter typed without SHIFT is lower case.
_TEXT = {
    **dict(zip(range(0x41, 0x5B), ascii_lowercase, strict=True)),
    **dict(zip(range(0xC1, 0xDB), ascii_uppercase, strict=True)),
    **{ord(sign): sign for sign in digits + " !#$&'()+,-.;=@[]_"},
}
_PETSCII = {letter: code for code, letter in _TEXT.items()} | {"*": 0x2A, "?": 0x3F}
_UNSHIFT = bytes.maketrans(bytes(range(0xC1, 0xDB)), bytes(range(0x41, 0x5B)))
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)")


def to_text(name: bytes) -> str:
    """Any other byte becomes %XX, as does a leading dot, so the text is never a path."""
    text = "".join(_TEXT.get(code) or f"%{code:02X}" for code in name)
    return re.sub(r"^\.", "%2E", text)


def to_file_stem(name: bytes) -> str:
    """Windows takes `nul.seq` for a device. Every host avoids it, so that a folder can travel."""
    text = to_text(name)
    return f"%{name[0]:02X}{text[1:]}" if _DEVICE.match(text) else text


@lru_cache(maxsize=8192)
def to_petscii(text: str) -> bytes:
    """The reverse of `to_text`. A character that PETSCII lacks becomes a left arrow."""
    return bytes(
        int(piece[1:], 16) if len(piece) > 1 else _PETSCII.get(piece, 0x5F)
        for piece in re.findall(r"%[0-9A-F]{2}|.", text, re.DOTALL)
    )


def unshifted(name: bytes) -> bytes:
    return name.translate(_UNSHIFT)


def is_wild(pattern: bytes) -> bool:
    return b"*" in pattern or b"?" in pattern


def matches(pattern: bytes, name: bytes) -> bool:
    """`?` is any one character. `*` is all the rest, and what follows it is ignored."""
    start, star, _ = pattern.partition(b"*")
    if len(name) < len(start) or (len(name) > len(start) and not star):
        return False
    return all(wanted in (found, ord("?")) for wanted, found in zip(start, name, strict=False))
