"""Progress through several walks of a game, each of which may end before its bound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REPORTS_A_WALK = 200


class Meter:
    def __init__(self, walks: int, bound: int, progress: Callable[[int, int], None] | None) -> None:
        self._bound = max(bound, 1)
        self._total = walks * self._bound
        self._stride = max(bound // _REPORTS_A_WALK, 1)
        self._progress = progress or (lambda done, total: None)
        self._done = self._end = 0

    @contextmanager
    def walk(self) -> Iterator[Callable[[], None]]:
        """Gives a function to call at each position."""
        self._end += self._bound
        yield self._tick
        self._done = self._end
        self._progress(self._done, self._total)

    def _tick(self) -> None:
        self._done += 1
        if self._done % self._stride == 0 and self._done < self._end:
            self._progress(self._done, self._total)
