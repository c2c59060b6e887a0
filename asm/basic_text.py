"""A BASIC program written as text, tokenised to the bytes that VICE's petcat gives."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from asm.basic import BASIC_START, LINE_HEADER, LONGEST_LINE
from asm.petscii_names import code_named
from asm.program import ADDRESS_SPACE, ProgramError

MAX_TEXT_BYTES = 1 << 20

_KEYWORDS = """
    end for next data input# input dim read let goto run if restore gosub return rem stop on wait
    load save verify def poke print# print cont list clr cmd sys open close get new tab( to fn spc(
    then not step + - * / ^ and or > = < sgn int abs usr fre pos sqr rnd log exp cos sin tan atn
    peek len str$ val asc chr$ left$ right$ mid$ go
"""
_TOKENS = {word: token for token, word in enumerate(_KEYWORDS.split(), 0x80)}
_DATA, _REM = _TOKENS["data"], _TOKENS["rem"]
# A capital cuts a keyword short. Of those that begin alike petcat takes the last, unlike a C64.
_SHORT = {
    word[:at] + word[at].upper(): token
    for word, token in _TOKENS.items()
    for at in range(1, len(word))
    if word[at].isalpha()
}
_SPELLINGS = "|".join(map(re.escape, sorted([*_TOKENS, *_SHORT], key=len, reverse=True)))
_ANY_CASE = f"(?i:{'|'.join(map(re.escape, _TOKENS))})"
_CAPITALISED = rf"(?m)(?:^|:)[0-9 \t]*(?=[A-Z]){_ANY_CASE}"  # as in Print, which petcat cannot read

_PETSCII = {
    **{chr(code): code for code in range(1, 0x60)},
    **dict(zip(ascii_lowercase, range(0x41, 0x5B), strict=True)),
    **dict(zip(ascii_uppercase, range(0xC1, 0xDB), strict=True)),
    **dict(zip("`{|}~£↑←π", b"@[\\]\xff\\^_\xff", strict=True)),
}
_NUMBERED = re.compile(r"\s*([0-9]*)\s*(.*)")
_NOT_CODE = re.compile(r'(?im)"[^"\n]*"?|(rem).*|(data)[^:\n]*|^;.*')
_IN_BRACES = re.compile(r"\{(?:([0-9]{1,3}) ?(?=[^0-9}]))?([^{}]+?)(?:\*([0-9]{1,3}))?\}")
_FIRST_NUMBER, _STEP = 10, 2  # for lines that have no number
_LARGEST_NUMBER = 0xFFFF
_MOST_SHOWN = 30
_UNKNOWN = ord("?")


def tokenised(text: str, name: str) -> bytes:
    """A .prg. A capital is typed with SHIFT, unless the program is in capitals.

    Where statements begin with capitals, case counts only in strings, DATA and REM.
    """
    if len(text) > MAX_TEXT_BYTES:
        raise ProgramError(f"{name} is larger than the limit of {MAX_TEXT_BYTES:,} bytes for BASIC")
    code = _NOT_CODE.sub(r"\1\2", text)
    if sum(map(str.isupper, code)) > sum(map(str.islower, code)):
        text = text.translate(str.maketrans(ascii_uppercase, ascii_lowercase))
    any_case = re.search(_CAPITALISED, code, re.ASCII) is not None
    data, number = bytearray(), _FIRST_NUMBER
    for row, line in enumerate(text.rstrip("\x1a").split("\n"), 1):
        if line.startswith(";") or not (parts := _NUMBERED.match(line)):
            continue
        try:
            number = int(parts[1].lstrip("0")[:6] or 0) if parts[1] else number
            if parts[2]:
                data += _line(number, _pieces(parts[2], any_case), BASIC_START + len(data))
                number += _STEP
        except ProgramError as error:
            raise ProgramError(f"{name}:{row}: {error}") from None
    if not data:
        raise ProgramError(f"{name} has no lines of BASIC")
    return BASIC_START.to_bytes(2, "little") + data + b"\0\0"


def _line(number: int, pieces: Iterator[bytes], address: int) -> bytes:
    if number > _LARGEST_NUMBER:
        raise ProgramError(f"its line number is above {_LARGEST_NUMBER}")
    body = bytearray()
    for piece in pieces:
        body += piece
        if len(body) >= LONGEST_LINE:
            raise ProgramError(f"line {number} has over {LONGEST_LINE - 1} bytes; split it")
    link = address + LINE_HEADER + len(body) + 1
    if link + 2 > ADDRESS_SPACE:
        raise ProgramError("the program runs past $FFFF")
    return link.to_bytes(2, "little") + number.to_bytes(2, "little") + body + b"\0"


def _pieces(text: str, any_case: bool) -> Iterator[bytes]:
    """After REM, and from DATA to a colon, there are no keywords."""
    keyword = re.compile(f"{_SPELLINGS}|{_ANY_CASE}" if any_case else _SPELLINGS, re.ASCII)
    at, quoted, after = 0, False, None
    while at < len(text):
        letter, in_code = text[at], not quoted and not after
        if quoted and letter == "{":
            piece, at = _named(text, at)
            yield piece
        elif in_code and (found := keyword.match(text, at)):
            token = _SHORT.get(found[0]) or _TOKENS[found[0].lower()]
            at, after = found.end(), token if token in (_DATA, _REM) else None
            yield bytes([token])
        else:
            if letter not in _PETSCII and after != _REM:
                raise ProgramError(f"a C64 has no {letter!a}; write its code, as in {{$a0}}")
            at, quoted = at + 1, quoted ^ (letter == '"')
            after = None if letter == ":" and after == _DATA else after
            yield bytes(
                [_PETSCII.get(letter.lower() if in_code and any_case else letter, _UNKNOWN)]
            )


def _named(text: str, at: int) -> tuple[bytes, int]:
    """Such as {clr}, {$93}, {3 down} or {down*3}, and where it ends."""
    found = _IN_BRACES.match(text, at)
    if not found or (code := code_named(found[2])) is None:
        shown = "".join(text[at : at + _MOST_SHOWN].partition("}")[:2])
        raise ProgramError(f"{shown!a} is not the name of a character, as {{clr}} and {{$93}} are")
    return bytes([code]) * max(1, int(found[3] or found[1] or 1)), found.end()
