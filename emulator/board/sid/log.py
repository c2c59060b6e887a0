# cython: annotation_typing=False, auto_pickle=False, binding=False
# cython: boundscheck=False, wraparound=False, cdivision=True
"""The latest writes to the SID, and the latest notes that they began, in rings of a fixed size.

Notes have a ring of their own, so that no flood of writes can push one out.
Not modelled: whether a note could be heard through its envelope and the filter.
"""

import cython

from emulator.board.sid.constants import (
    CONTROL,
    FILTER,
    FREQ_HI,
    FREQ_LO,
    GATE,
    MODE_VOL,
    TEST,
    VOICE_SIZE,
    VOICES,
    WAVEFORMS,
)

CAPACITY = 4096
SETTING_UP = 1000  # for so many cycles, a write still counts as part of a note's beginning


class Ring:
    """Pairs of a cycle and a number."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.cycles, self.values = [0] * CAPACITY, [0] * CAPACITY
        self.total = 0

    def add(self, now: int, value: int) -> None:
        self.cycles[self.total % CAPACITY] = now
        self.values[self.total % CAPACITY] = value
        self.total += 1

    def dropped(self) -> int:
        return max(0, self.total - CAPACITY)

    def entries(self) -> list[tuple[int, int]]:
        entries = []
        for number in range(self.dropped(), self.total):
            place = number % CAPACITY
            entries.append((self.cycles[place], self.values[place]))
        return entries


class Log:
    def __init__(self) -> None:
        self.writes = Ring()  # the bytes of each, from the top: register, value
        self.notes = Ring()  # voice, volume, control, frequency high, frequency low
        self.newest = [-1] * VOICES  # the number of each voice's last note

    def clear(self) -> None:
        self.writes.total = self.notes.total = 0
        for voice in range(VOICES):
            self.newest[voice] = -1

    def write(self, registers: bytearray, register: int, value: int, now: int) -> None:
        """Store the value in `registers`, noting what that begins."""
        self.writes.add(now, register << 8 | value)
        voice = register // VOICE_SIZE
        was_playing = register < FILTER and self._is_playing(registers, voice)
        registers[register] = value
        if register == MODE_VOL:
            for voice in range(VOICES):
                self._amend(registers, voice, now)
        elif was_playing:
            self._amend(registers, voice, now)
        elif register < FILTER and self._is_playing(registers, voice):
            self.newest[voice] = self.notes.total
            self.notes.add(now, self._note(registers, voice))

    def _is_playing(self, registers: bytearray, voice: int) -> bool:
        base = voice * VOICE_SIZE
        control = registers[base + CONTROL]
        moving = registers[base + FREQ_LO] | registers[base + FREQ_HI] != 0
        return moving and control & (GATE | TEST) == GATE and control & WAVEFORMS != 0

    def _amend(self, registers: bytearray, voice: int, now: int) -> None:
        number = self.newest[voice]
        if number < 0 or number < self.notes.total - CAPACITY:
            return
        place = number % CAPACITY
        if now - self.notes.cycles[place] <= SETTING_UP and self._is_playing(registers, voice):
            self.notes.values[place] = self._note(registers, voice)

    def _note(self, registers: bytearray, voice: int) -> int:
        base, note = voice * VOICE_SIZE, voice
        note = note << 8 | registers[MODE_VOL] & 0xF
        note = note << 8 | registers[base + CONTROL]
        note = note << 8 | registers[base + FREQ_HI]
        return note << 8 | registers[base + FREQ_LO]
