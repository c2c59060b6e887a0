"""Pictures and films of a machine, taken without changing what it does."""

from contextlib import suppress

from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.screen.gif import Gif
from emulator.screen.picture import Pixels, as_png, filmed, next_picture_ends
from matchbox64_common.errors import InputError
from matchbox64_common.files import PathLike, write_atomically

_LAST_PICTURE_SECONDS = 1


def coming_frame(c64: C64) -> Pixels:
    """The next whole frame of a copy of the machine, or a still picture if the copy faults."""
    try:
        return copy_of(c64).frame()
    except (EmulationError, InputError):
        return c64.screen.pixels()


def bitmap_in_frame(c64: C64) -> bool:
    """Whether a bitmap is showing now, or on any line of the coming frame, as in a split screen."""
    copy, timing = copy_of(c64), c64.board.timing
    end = copy.cycles + timing.cycles_per_frame
    with suppress(EmulationError, InputError):
        while copy.cycles < end and not copy.screen.bitmap:
            copy.run(cycles=timing.cycles_per_line)
    return copy.screen.bitmap


def save_screenshot(pixels: Pixels, path: PathLike) -> None:
    write_atomically(path, as_png(pixels), build=True)


class Film:
    """Every whole frame that the beam draws from now on, whatever runs the machine."""

    def __init__(self, c64: C64) -> None:
        self.gif = Gif()
        self._c64, self._board = c64, c64.board
        self._began = c64.cycles
        self._rolling = True
        self._await_picture()

    def finish(self, last: Pixels) -> bytes:
        """The GIF, which rests on a last picture before it starts again."""
        self._stop()
        self.gif.add(last, self._seconds)
        return self.gif.finish(self.gif.seconds + _LAST_PICTURE_SECONDS)

    @property
    def _seconds(self) -> float:
        return (self._c64.cycles - self._began) / self._board.timing.cycles_per_second

    def _await_picture(self) -> None:
        self._board.chips.vic.film(True, self._c64.cycles)
        self._c64.schedule(next_picture_ends(self._board), self._take_picture)

    def _take_picture(self) -> None:
        if not self._rolling:
            return
        self._await_picture()  # which also brings the beam up to date
        self.gif.add(filmed(self._board), self._seconds)
        if self.gif.full:
            self._stop()

    def _stop(self) -> None:
        self._rolling = False
        self._board.chips.vic.film(False, self._c64.cycles)
