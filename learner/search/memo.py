"""One `memoize` for any function."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from matchbox64_common.arguments import require

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """A function that remembers its answers, and counts the `hits` on them."""

    def __init__(self, function: Callable[..., Result], key: Callable[..., Hashable]) -> None:
        self.hits = 0
        self._function = function
        self._key = key
        self._answers: dict[Hashable, Result] = {}

    def __call__(self, *arguments: Any) -> Result:
        key = self._key(*arguments)
        if key in self._answers:
            self.hits += 1
        else:
            self._answers[key] = self._function(*arguments)
        return self._answers[key]


def memoize(
    function: Callable[..., Result], key: Callable[..., Hashable] = lambda *arguments: arguments
) -> Memo[Result]:
    """`function`, worked out only once for arguments with the same `key`."""
    require(function, Callable, "function")
    require(key, Callable, "key")
    return Memo(function, key)
