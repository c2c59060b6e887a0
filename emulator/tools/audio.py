"""Hearing a machine: its writes to the SID are played again, at their cycles, on reSIDfp's 6581."""

import io
import wave
from array import array
from importlib.util import find_spec

from emulator.board.sid.constants import CONTROL, FILTER, POTX, VOICE_SIZE
from emulator.c64 import C64
from matchbox64_common.errors import InputError

SAMPLE_RATE = 48_000
MOST_MINUTES = 20
HOW_TO_GET_SOUND = "install the extra `sound`, as with `pip install pyresidfp`"

_SAMPLE_BYTES = 2
_CYCLES_BETWEEN_LOOKS = 8_000  # in which no program can fill the log
_SETTLING_CYCLES = 1_000_000  # for the thump of a chip that has just been switched on


def has_sound() -> bool:
    return find_spec("pyresidfp") is not None


class Audio:
    """All that a machine plays from now on, whatever runs it, until a snapshot is restored.

    It empties the machine's log of writes and notes as it goes.
    """

    def __init__(self, c64: C64) -> None:
        if not has_sound():
            raise InputError(f"there is no sound yet; {HOW_TO_GET_SOUND}")
        from pyresidfp._pyresidfp import SID, ChipModel, SamplingMethod

        clock = c64.board.timing.cycles_per_second
        self._chip = SID(ChipModel.MOS6581, SamplingMethod.RESAMPLE, clock, SAMPLE_RATE)
        self._c64, self._heard_to = c64, c64.cycles
        self._samples = array("h")
        self._listening = True
        self._set_up(bytes(c64.board.chips.sid.registers[:POTX]))
        c64.sound.clear()
        self._look()

    @property
    def full(self) -> bool:
        return len(self._samples) >= MOST_MINUTES * 60 * SAMPLE_RATE

    def take(self) -> bytes:
        """The signed 16-bit samples since the last call, in this computer's byte order."""
        self._catch_up()
        samples, self._samples = self._samples, array("h")
        return samples.tobytes()

    def stop(self) -> None:
        self._listening = False

    def _set_up(self, registers: bytes) -> None:
        """A note that is already being held is struck afresh."""
        controls = range(CONTROL, FILTER, VOICE_SIZE)
        for register, value in enumerate(registers):
            self._chip.write(register, 0 if register in controls else value)
        self._chip.clock(_SETTLING_CYCLES)
        for register in controls:
            self._chip.write(register, registers[register])

    def _look(self) -> None:
        self._catch_up()
        if self._listening and not self.full:
            self._c64.schedule(self._c64.cycles + _CYCLES_BETWEEN_LOOKS, self._look)

    def _catch_up(self) -> None:
        if not self._listening or self.full:
            return
        for cycle, register, value in self._c64.sound.writes:
            self._play_to(cycle)
            self._chip.write(register, value)
        self._c64.sound.clear()
        self._play_to(self._c64.cycles)

    def _play_to(self, cycle: int) -> None:
        if cycle > self._heard_to:
            self._samples.extend(self._chip.clock(cycle - self._heard_to))
            self._heard_to = cycle


def as_wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(_SAMPLE_BYTES)
        sound.setframerate(SAMPLE_RATE)
        sound.writeframes(samples)
    return file.getvalue()
