"""Checks of what Python callers give, for where a wrong value would otherwise pass in silence."""

import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from operator import is_
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from matchbox64_common.errors import InputError

_WORD_BYTES = 2
_HUGE = 2**64 - 1
_STAND_INS: dict[type, Any] = {int: Integral, float: Real, bytes: bytes | bytearray | memoryview}
_WORDS: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bytes: "bytes",
    Iterable: "a list",
    NoneType: "None",
    os.PathLike: "a path",
    Callable: "a function",
    Mapping: "a dictionary",
}


class ArgumentError(InputError, TypeError):
    """An argument is of the wrong type."""


def plain(value: Any) -> Any:
    """`value` with Python's integers for NumPy's, in lists, tuples and dictionaries too."""
    kind = type(value)
    if kind in (list, tuple) or (issubclass(kind, tuple) and hasattr(kind, "_make")):
        items = list(map(plain, value))
        return value if all(map(is_, items, value)) else getattr(kind, "_make", kind)(items)
    if kind is dict:
        items = list(value.values())
        return value if (fresh := plain(items)) is items else dict(zip(value, fresh, strict=True))
    return value.tolist() if _holds_numpy_integers(value) else value


def _holds_numpy_integers(value: Any) -> bool:
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "flat")
    return is_numpy and value.dtype.kind in "iu"


def require(value: object, kind: Any, name: str, mend: str = "") -> None:
    """Refuse a value that is not of this type, or of one in this union. Items are not looked at."""
    if not any(isinstance(value, _STAND_INS.get(each, each)) for each in _choices(kind)):
        raise _mistake(value, kind, name, mend)


def whole_number(value: Any, name: str, least: int = 0, most: int = _HUGE) -> int:
    """As a plain int, which a NumPy integer is not."""
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    number = int(value) if is_whole else least - 1
    if not least <= number <= most:
        top = "up" if number < most == _HUGE else f"to {most:,}"
        raise InputError(f"{name} must be a whole number from {least:,} {top}, not {_shown(value)}")
    return number


def as_bytes(value: Any, name: str) -> bytes:
    """As `bytes`, but a number is not a count of zeros, nor is NumPy's usual integer 8 bytes."""
    if not isinstance(value, Integral):
        is_wide = _holds_numpy_integers(value) and value.itemsize > _WORD_BYTES
        with suppress(TypeError, ValueError):
            return bytes(value.ravel().tolist() if is_wide else value)
    raise _mistake(value, bytes, name, "or give numbers from 0 to 255")


def _choices(kind: Any) -> list[type]:
    choices = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    return [get_origin(each) or each for each in choices]


def _shown(value: object) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__} itself"
    too_long = isinstance(value, int) and value.bit_length() > 128
    return "a huge number" if too_long else reprlib.repr(value)


def _mistake(value: object, kind: object, name: str, mend: str = "") -> ArgumentError:
    *others, last = (_WORDS.get(each, f"a {each.__name__}") for each in _choices(kind))
    wanted = f"{', '.join(others)} or {last}" if others else last
    return ArgumentError(f"`{name}` must be {wanted}, not {_shown(value)}{mend and '; '}{mend}")
