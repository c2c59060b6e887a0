"""What a program told the SID to play, and the paddles that the SID reads."""

from numbers import Integral
from typing import NamedTuple

from emulator.board.board import Board
from emulator.board.sid.constants import NOISE, PHASES, PULSE, SAWTOOTH, TRIANGLE
from emulator.errors import MachineInputError, checked

_WAVEFORMS = {TRIANGLE: "triangle", SAWTOOTH: "sawtooth", PULSE: "pulse", NOISE: "noise"}


class SoundWrite(NamedTuple):
    cycle: int
    register: int  # 0 for $D400 and its mirrors, up to 31
    value: int


class Note(NamedTuple):
    cycle: int
    voice: int  # 1, 2 or 3
    frequency: float  # in Hz
    waveform: str  # such as "noise" or "triangle+pulse"
    volume: int  # the whole chip's, from 0 (silent) to 15


class Sound:
    """The last 4,096 writes and the last 4,096 notes, oldest first.

    The log is no part of a snapshot. Restoring one empties it, as `clear` does.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._sid = board.chips.sid

    def __repr__(self) -> str:
        return f"<Sound: {len(self.notes):,} notes, {len(self.writes):,} writes>"

    @property
    def writes(self) -> list[SoundWrite]:
        entries = self._sid.log.writes.entries()
        return [SoundWrite(cycle, *divmod(packed, 0x100)) for cycle, packed in entries]

    @property
    def notes(self) -> list[Note]:
        """A note begins when a voice first has its gate on, a waveform, a frequency and no test.

        It shows the registers as they were 1,000 cycles later, so the order of the writes that
        set it up does not matter. A later change of pitch with the gate still on is no new note.
        """
        return [self._note(*entry) for entry in self._sid.log.notes.entries()]

    @property
    def dropped_writes(self) -> int:
        """How many older writes no longer fit."""
        return self._sid.log.writes.dropped()

    @property
    def dropped_notes(self) -> int:
        """How many older notes no longer fit. Only a newer note pushes one out."""
        return self._sid.log.notes.dropped()

    def clear(self) -> None:
        """Forget the writes and notes so far. The chip plays on."""
        self._sid.log.clear()

    def paddles(self, port: int, x: int = 255, y: int = 255) -> None:
        """Turn a port's two paddles to readings from 0 to 255, which is also that of no paddle.

        A program sees them once it has selected the port in $DC00, within 512 cycles.
        """
        if not isinstance(port, Integral) or isinstance(port, bool) or port not in (1, 2):
            raise MachineInputError(f"there is no paddle port {port!r}; use 1 or 2")
        self._sid.paddles.turn(int(port), checked(x, "x"), checked(y, "y"), self._board.clock.now)

    def _note(self, cycle: int, packed: int) -> Note:
        voice, volume, control, high, low = packed.to_bytes(5, "big")
        hertz = (high << 8 | low) * self._board.timing.cycles_per_second / PHASES
        waveform = "+".join(name for bit, name in _WAVEFORMS.items() if control & bit)
        return Note(cycle, voice + 1, hertz, waveform, volume)
