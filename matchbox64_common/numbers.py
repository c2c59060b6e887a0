"""Numbers, sizes and addresses as people write them."""

import re
from fractions import Fraction

from matchbox64_common.errors import InputError

_NUMBER = re.compile(
    r"(?:\$|0x)(?P<hex>[0-9a-f]{1,16})|(?:%|0b)(?P<binary>[01]{1,64})"
    r"|(?P<decimal>[0-9]{1,3}(?:[,_][0-9]{3}){1,6}|[0-9]{1,20})"
)
_SIZE = re.compile(r"(?P<kilo>[0-9]{1,6}(?:\.[0-9]{1,6})?) ?k(?:i?b)?")
_ROUND_COUNT = re.compile(
    r"(?P<number>[0-9]{1,12}(?:\.[0-9]{1,12})?)(?: ?(?P<unit>[kmg])|e(?P<exponent>[0-9]{1,2}))"
)
_EXPONENTS = {"k": 3, "m": 6, "g": 9}


def parse_number(text: str) -> int:
    """Read 49152, 49,152, $c000, 0xC000 or %1010."""
    match = _NUMBER.fullmatch(text.strip().lower())
    if match is None:
        raise InputError(f"{text!r} is not a whole number; write it like 49152, 0xC000 or '$c000'")
    if re.match("0[0-9]{2}", match[0]):  # what a shell leaves of $1000, or hex without its sign
        raise InputError(
            f"{text!r} starts with 0, so it may not be decimal; write hexadecimal like 0x0801, "
            "or in a shell with quotes, like '$0801'"
        )
    if match["hex"]:
        return int(match["hex"], 16)
    if match["binary"]:
        return int(match["binary"], 2)
    return int(match["decimal"].replace(",", ""))


def parse_count(text: str) -> int:
    """Read a number of things, such as cycles: any whole number, or 20k, 1.5M or 1e6."""
    if match := _ROUND_COUNT.fullmatch(text.strip().lower()):
        exponent = _EXPONENTS.get(match["unit"]) or int(match["exponent"])
        count: Fraction = Fraction(match["number"]) * 10**exponent
        if count.denominator == 1:
            return count.numerator
    try:
        return parse_number(text)
    except InputError:
        raise InputError(f"{text!r} is not a whole number; write it like 20000 or 1.5M") from None


def parse_address(text: str) -> int:
    address = parse_number(text)
    if address > 0xFFFF:
        raise InputError(f"{text!r} is past the last address, $FFFF")
    return address


def parse_size(text: str) -> int:
    """Read a size of 1 byte to 64K, written like 16K, 16kb, 16384 or $4000."""
    kilobytes = _SIZE.fullmatch(text.strip().lower())
    try:
        size = int(float(kilobytes["kilo"]) * 1024) if kilobytes else parse_number(text)
    except InputError:
        raise InputError(f"{text!r} is not a size; write it like 16K, 16384 or '$4000'") from None
    if not 0 < size <= 0x10000:
        raise InputError(f"the size {text!r} is not between 1 byte and 64K")
    return size


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
