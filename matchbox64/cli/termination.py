"""Letting a command save its work when it is told to end."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def unwinding_when_killed() -> Iterator[None]:
    """`kill`, or closing the terminal, leaves the block as an exit does, through each `finally`."""
    taken = [each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL]

    def leave(number: int, _frame: object) -> None:
        for each in taken:  # `timeout` sends its signal twice
            signal.signal(each, signal.SIG_IGN)
        sys.exit(128 + number)

    for each in taken:
        signal.signal(each, leave)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
