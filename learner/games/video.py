"""Games that are 6502 programs, with no positions for Python to walk or solve.

Such a game and its brain say for themselves how they are trained, judged, stored and exported.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, ParamSpec, Protocol, TypeVar, cast, overload

VIDEO_GAMES = {"rally": "learner.rally:Rally"}
"""Each is imported when it is wanted, since it is built on the packages that import this one."""

_Brain = TypeVar("_Brain", bound="VideoBrain")
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Result_co = TypeVar("_Result_co", covariant=True)


class VideoGame(ABC, Generic[_Brain]):
    """It has a method for `train` and for `evaluate`."""

    name: ClassVar[str]

    @abstractmethod
    def blank_brain(self, seed: int = 0) -> _Brain: ...

    @abstractmethod
    def stored_brain(self, content: Mapping[str, Any], kept: bytes | None) -> _Brain:
        """From the fields of a brain file, and what the game has since kept on its disk."""

    @property
    def refusal(self) -> str:
        """What to say where only a board game will do."""
        return (
            f"{self.name} is a video game, with no turns or positions, so only train, evaluate, "
            "show, memory and export take it; to play it, use `matchbox64 lab` or "
            f"`matchbox64 run {self.name} --live`, or export it for a C64 or VICE"
        )


class VideoBrain:
    """It has a method for `export` and for `brain_report`."""

    game: VideoGame[Any]


def video_game(name: object) -> VideoGame[Any] | None:
    path = VIDEO_GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    return resolve_name(path)() if path else None


class _Either(Protocol[_Arguments, _Result_co]):
    @overload
    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result_co: ...
    @overload
    def __call__(self, subject: VideoGame[Any] | VideoBrain, /, *args: Any, **kw: Any) -> Any: ...


def video_too(function: Callable[_Arguments, _Result]) -> _Either[_Arguments, _Result]:
    """If its first argument is a video game or such a brain, call that one's method instead."""
    first = next(iter(signature(function).parameters))

    @wraps(function)
    def either(*args: Any, **kwargs: Any) -> Any:
        subject = args[0] if args else kwargs.get(first)
        if isinstance(subject, VideoGame | VideoBrain) and hasattr(subject, function.__name__):
            kwargs.pop(first, None)
            return getattr(subject, function.__name__)(*args[1:], **kwargs)
        return function(*args, **kwargs)

    return cast(_Either[_Arguments, _Result], either)
