"""What a program really did with memory and time."""

from collections.abc import Sequence
from enum import IntFlag

from emulator.board import constants
from emulator.board.board import Board
from emulator.board.constants import MEMORY_SIZE
from emulator.board.vic.memory import VideoMemory


class Mark(IntFlag):
    """What has happened to a byte of RAM."""

    READ = constants.READ
    WRITTEN = constants.WRITE
    EXECUTED = constants.EXECUTE
    LOADED = constants.LOAD


class Seen(IntFlag):
    """What the VIC has read a byte of RAM as."""

    SCREEN = constants.AS_SCREEN
    FONT = constants.AS_FONT
    SPRITE = constants.AS_SPRITE
    BITMAP = constants.AS_BITMAP


_ONLY_LOADED = bytes(marks & constants.LOAD for marks in range(256))


class AccessRecord:
    """Follows the 6502's own accesses while it is on. Those made from Python are left out."""

    def __init__(self, board: Board) -> None:
        self._bus = board.bus
        self._cpu = board.cpu
        self._board = board

    @property
    def on(self) -> bool:
        return self._bus.recording

    def start(self, *, video: bool = True) -> None:
        """Begin, or carry on from where `stop` left off. Following the VIC is most of the cost."""
        self._counts()
        self._bus.recording, self._video_memory().noting = True, video
        self._bus.refresh(0, 0)

    def stop(self) -> None:
        self._bus.recording = self._video_memory().noting = False
        self._bus.refresh(0, 0)

    def clear(self) -> None:
        """Forget everything but which bytes were loaded."""
        self._bus.marks[:] = self._bus.marks.translate(_ONLY_LOADED)
        self._bus.refresh(0, MEMORY_SIZE)
        self._cpu.clear_counts()
        self._video_memory().seen[:] = bytes(MEMORY_SIZE)

    def forget_since(self, marks: bytes, addresses: range) -> None:
        """Give these addresses the marks that they had earlier."""
        self._bus.marks[addresses.start : addresses.stop] = marks[addresses.start : addresses.stop]
        self._bus.refresh(addresses.start, addresses.stop)

    def note_copy(self, executions: Sequence[int], marks: bytes) -> None:
        """A copy of the machine has run these. That matters only to a record of coverage."""

    @property
    def marks(self) -> bytes:
        """The `Mark` bits of each address. An instruction's bytes are EXECUTED, and not READ."""
        return bytes(self._bus.marks)

    @property
    def video(self) -> bytes:
        """The `Seen` bits of each address. A character or a cell of a bitmap counts whole."""
        return bytes(self._video_memory().seen)

    @property
    def lowest_sp(self) -> int:
        return self._cpu.lowest_sp

    @property
    def executions(self) -> memoryview:
        """How many times an instruction began at each address, in RAM or in ROM."""
        return self._counts()[:MEMORY_SIZE]

    @property
    def cycles(self) -> memoryview:
        """The cycles that those took. Entering an interrupt counts at the handler's address."""
        return self._counts()[MEMORY_SIZE:]

    def _video_memory(self) -> VideoMemory:
        vic = self._board.chips.vic
        vic.catch_up(self._board.clock.now)
        return vic.memory

    def _counts(self) -> memoryview:
        if not self._cpu.counts:
            self._cpu.clear_counts()
        return memoryview(self._cpu.counts).toreadonly().cast("Q")
