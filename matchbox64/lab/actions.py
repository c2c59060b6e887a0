"""What a page may ask of a view: its marked methods, with arguments of the annotated types."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from types import UnionType
from typing import Any, TypeVar, get_args

from learner.games.notation import quoted
from matchbox64.lab.errors import RefusalError
from matchbox64_common.errors import InputError

Json = dict[str, Any]
Method = TypeVar("Method", bound=Callable[..., None])

_TYPE_NAMES: dict[object, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list[str]: "a list",
    list[Json]: "a list of objects",
}
_actions: set[Callable[..., None]] = set()


def action(method: Method) -> Method:
    _actions.add(method)
    return method


def requested(view: object, name: str, body: bytes) -> Callable[[], None]:
    """The call that a request asks for."""
    method = getattr(type(view), name, None)
    if not inspect.isfunction(method) or method not in _actions:
        raise RefusalError(HTTPStatus.NOT_FOUND, f"there is no action {quoted(name)}")
    arguments = _parse(body)
    signature = inspect.signature(method)
    try:
        signature.bind(view, **arguments)
    except TypeError:
        wanted = ", ".join(list(signature.parameters)[1:])
        raise InputError(f"{name} takes {wanted or 'no arguments'}") from None
    for key, value in arguments.items():
        kind = signature.parameters[key].annotation
        if isinstance(kind, UnionType):  # with None, which stands for leaving it out
            kind = get_args(kind)[0]
        if not is_a(kind, value):
            raise InputError(f"{key} must be {_TYPE_NAMES[kind]}")
    return partial(method, view, **arguments)


def _parse(body: bytes) -> Json:
    try:
        arguments = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise InputError("the request must be a JSON object")
    return arguments


def is_a(kind: object, value: object) -> bool:
    if kind in (list[str], list[Json]):
        inner = str if kind == list[str] else dict
        return isinstance(value, list) and all(isinstance(each, inner) for each in value)
    return type(value) is kind
