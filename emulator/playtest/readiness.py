"""Looking ahead to when a program that has just been started has something to show.

An unpacker or a loader reads no input, and sweeps on through memory that it did not change a moment
before. An animation changes the same bytes again and again.
"""

from contextlib import suppress

import numpy as np

from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.input.script import with_start
from emulator.playtest.listener import Listener
from emulator.playtest.observer import HANG_FRAMES, WINDOW
from emulator.screen.picture import is_blank

_SWEEP = 64  # bytes in a window
_SETTING_UP = 2  # windows, in which any program may clear and fill its memory
_AT_REST = 4  # windows
_DARKNESS = 1_500  # frames: a program that is blank for longer has nothing to show


def frames_until_ready(c64: C64, entry: str | None = None) -> int:
    """0 for a program that is ready at once, or that shows nothing however long it runs."""
    copy, ready = copy_of(c64), 0
    with suppress(EmulationError):
        copy.do(with_start((), entry))
        copy.record.start()
        listener, ram = Listener(copy), np.frombuffer(copy.board.bus.ram, np.uint8)
        changed, dark = np.zeros(len(ram), bool), False
        for window in range(1, HANG_FRAMES // WINDOW):
            before, changed_before = ram.copy(), changed
            listener.listen()
            if copy.run(WINDOW, until_return=True).reason != "limit" or copy.halted:
                return window * WINDOW
            changed, frames = ram != before, window * WINDOW
            sweeps = np.count_nonzero(changed & ~changed_before) >= _SWEEP
            if sweeps and window > _SETTING_UP and not any(listener.heard):
                ready = frames
            elif frames >= ready + _AT_REST * WINDOW:
                if not is_blank(copy.frame()):
                    return frames if dark else ready
                if frames > ready + _DARKNESS:
                    return ready
                dark = True
        return 0  # it sweeps for ever, so that is what it does
    return ready and ready + _AT_REST * WINDOW
