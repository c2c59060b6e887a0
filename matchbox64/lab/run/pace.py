"""Keeping the machine to the clock, and giving it each key for long enough to be seen."""

from collections import deque
from collections.abc import Callable, Iterator

from emulator.joystick import Switches

LONGEST_LAG = 0.25  # seconds; any more are given up, and not raced through
_KEY_FRAMES = 2  # so that a key scan cannot miss the quickest tap
_MOST_CHANGES = 128


class Pace:
    def __init__(self, frame_rate: float, clock: Callable[[], float]) -> None:
        self._period, self._clock = 1 / frame_rate, clock
        self._due = clock()

    @property
    def wait(self) -> float:
        """Seconds until the next frame."""
        return max(0, self._due - self._clock())

    def frames(self, wanted: int = 0) -> Iterator[None]:
        """Once for each frame that is due, unless the machine is too slow for them.

        If the frames that are `wanted` for input would make it lag, they are all due now.
        """
        now = self._clock()
        backlog = wanted * self._period
        self._due = now - backlog if backlog > LONGEST_LAG else max(self._due, now - LONGEST_LAG)
        while self._due <= now and self._clock() < now + LONGEST_LAG:
            self._due += self._period
            yield


class Inputs:
    """Changes of what is held, in order. `held` is the one that the machine has."""

    def __init__(self, held: Switches) -> None:
        self.held = held
        self._waiting: deque[Switches] = deque(maxlen=_MOST_CHANGES)
        self._frames_owed = 0

    @property
    def frames_wanted(self) -> int:
        """The most that it can take to give the machine all that is waiting."""
        return _KEY_FRAMES * len(self._waiting)

    def add(self, held: Switches) -> None:
        if held != (self._waiting[-1] if self._waiting else self.held):
            self._waiting.append(held)

    def next_frame(self) -> Switches:
        self._frames_owed -= 1
        if self._waiting and self._frames_owed <= 0:
            before, self.held = self.held, self._waiting.popleft()
            self._frames_owed = _KEY_FRAMES if before.keys != self.held.keys else 1
        return self.held
