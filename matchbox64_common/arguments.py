"""What Python callers give to a public function: NumPy's numbers, and values of the wrong type."""

import inspect
import os
import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from numbers import Integral, Real
from operator import is_
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from matchbox64_common.errors import InputError

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_WORD_BYTES = 2
_STAND_INS: dict[type, Any] = {int: Integral, float: Real, bytes: bytes | bytearray | memoryview}
_WORDS: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bytes: "bytes",
    type: "a class",
    NoneType: "None",
    os.PathLike: "a path",
    Callable: "a function",
    Mapping: "a dictionary",
}


class ArgumentError(InputError, TypeError):
    """An argument is of the wrong type."""


def public(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make NumPy's numbers plain on the way in, since they wrap around when they overflow.

    If the call then fails, and an argument is not what its annotation says, raise `ArgumentError`.
    Types are looked at only after a failure, so that whatever can stand in for one still may.
    """

    @wraps(function)
    def call(*values: Any, **named: Any) -> Result:
        __tracebackhide__ = True
        if "numpy" in sys.modules:
            values = tuple(map(plain, values))
            named = {name: plain(value) for name, value in named.items()}
        try:
            return function(*values, **named)
        except InputError:
            raise
        except (TypeError, AttributeError, LookupError, ValueError) as error:
            if mistake := _first_mistake(function, values, named):
                raise mistake from error
            raise

    return call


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


def require(value: object, annotation: object, name: str, mend: str = "") -> None:
    """Refuse now a value that would otherwise be misread, or kept and fail later."""
    if not _fits(value, annotation):
        raise _mistake(value, annotation, name, mend)


def as_bytes(value: Any, name: str) -> bytes:
    """As `bytes`, but a number is not a count of zeros, nor is NumPy's usual integer 8 bytes."""
    if not isinstance(value, Integral):
        is_wide = _holds_numpy_integers(value) and value.itemsize > _WORD_BYTES
        with suppress(TypeError, ValueError):
            return bytes(value.ravel().tolist() if is_wide else value)
    raise _mistake(value, bytes, name, "or give numbers from 0 to 255")


def _first_mistake(
    function: Callable[..., object], values: tuple[Any, ...], named: Mapping[str, Any]
) -> ArgumentError | None:
    signature = inspect.signature(function)
    try:
        given = signature.bind(*values, **named).arguments
    except TypeError:  # too few or too many, as Python has said
        return None
    for name, value in given.items():
        parameter = signature.parameters[name]
        if parameter.kind is parameter.VAR_KEYWORD:
            each = list(value.items())
        elif parameter.kind is parameter.VAR_POSITIONAL:
            each = [(name, item) for item in value]
        else:
            each = [(name, value)]
        for label, item in each:
            if not _fits(item, parameter.annotation):
                return _mistake(item, parameter.annotation, label)
    return None


def _fits(value: Any, annotation: Any) -> bool:
    """What cannot be told, such as a type variable or an iterator's items, is taken to fit."""
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Literal:
        return any(isinstance(value, type(part)) for part in parts)
    if kind in (Any, bool, inspect.Parameter.empty) or not isinstance(kind, type):
        return True
    if kind is Mapping and parts:
        return isinstance(value, Mapping) and all(
            _fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items()
        )
    if _is_collection(annotation):
        if isinstance(value, list | tuple | set | str | bytes | dict):
            return all(_fits(item, parts[0]) for item in value)
        return isinstance(value, Iterable)
    if getattr(kind, "_is_protocol", False):
        return not isinstance(value, type) and all(
            hasattr(value, name) for name in vars(kind) if not name.startswith("_")
        )
    return isinstance(value, _STAND_INS.get(kind, kind))


def _is_collection(annotation: Any) -> bool:
    kind, parts = get_origin(annotation), get_args(annotation)
    alike = len(parts) == 1 or parts[1:] == (...,)
    return alike and isinstance(kind, type) and issubclass(kind, Iterable)


def _mistake(value: object, annotation: object, name: str, mend: str = "") -> ArgumentError:
    if isinstance(value, type):
        shown = f"the class {value.__name__} itself"
    elif isinstance(value, int) and value.bit_length() > 128:  # too long to print
        shown = "a whole number"
    else:
        shown = reprlib.repr(value)
    return ArgumentError(
        f"`{name}` must be {_in_words(annotation)}, not {shown}{mend and '; '}{mend}"
    )


def _in_words(annotation: Any) -> str:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType, Literal):
        *others, last = dict.fromkeys(map(repr if kind is Literal else _in_words, parts))
        return f"{', '.join(others)} or {last}" if others else last
    if kind is Mapping and parts:
        values = "" if parts[1] is Any else f" to {_in_words(parts[1])}"
        return f"a dictionary from {_in_words(parts[0])}{values}"
    if _is_collection(annotation):
        return "a list" if parts[0] is Any else f"a list (each {_in_words(parts[0])})"
    name = getattr(kind, "__name__", str(kind))
    return _WORDS.get(kind) or f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
