"""Typing text as a person would: by closing the matrix's switches, slowly enough for any scan."""

import re
from collections.abc import Callable, Iterable
from string import ascii_letters
from typing import Protocol

from emulator.input.keys import KEYS, key_name
from emulator.screen.view import Screen
from matchbox64_common.errors import InputError

Chord = tuple[str, ...]  # keys held together: any modifiers, then the key itself

MOST_KEYSTROKES = 20_000

# A scan comes at least once a frame. Modifiers go down before their key and come up after it, so
# that a scan caught halfway never sees the key without them.
_MARGIN_FRAMES = 0.25
_HOLD_FRAMES = 2

_SHIFTED = dict(zip("!\"#$%&'()[]<>?", "123456789:;,./", strict=True)) | {"π": "UP_ARROW"}
_NAMED = {" ": "SPACE", "\n": "RETURN", "\r": "RETURN", "\b": "DEL", "£": "POUND"}
_NAMED |= {"↑": "UP_ARROW", "^": "UP_ARROW", "←": "LEFT_ARROW", "_": "LEFT_ARROW"}
_KEYSTROKE = re.compile(r"\{(?P<names>[^{}]{1,80})\}|\r\n|.", re.DOTALL)


class Keyboard(Protocol):
    """What a typist needs of a `C64`."""

    @property
    def cycles(self) -> int: ...
    @property
    def cycles_per_frame(self) -> int: ...
    @property
    def held_keys(self) -> tuple[str, ...]: ...
    @property
    def screen(self) -> Screen: ...
    def press(self, *keys: str) -> None: ...
    def release(self, *keys: str) -> None: ...
    def schedule(self, cycle: int, action: Callable[[], object]) -> None: ...
    def run_to(self, cycle: int) -> None: ...


class TypingError(InputError):
    """The C64's keyboard cannot type this."""


def chord_for(character: str, *, lower_case: bool = False) -> Chord:
    """The keys that type a character. Capitals need SHIFT only in the lower-case character set."""
    if character in ascii_letters:
        return ("LSHIFT", character) if lower_case and character.isupper() else (character.upper(),)
    if character in _SHIFTED:
        return "LSHIFT", _SHIFTED[character]
    key = _NAMED.get(character, character)
    if key not in KEYS:
        raise TypingError(
            f"the C64 has no key for {character!r}; name keys in braces, like {{F1}} or {{CTRL 2}}"
        )
    return (key,)


def keystrokes(text: str, *, lower_case: bool = False) -> list[Chord]:
    """Split text into chords. `{F1}` and `{LSHIFT HOME}` name keys; a newline is RETURN."""
    chords = []
    for match in _KEYSTROKE.finditer(text):
        names = (match["names"] or "").split()
        chords.append(tuple(map(key_name, names)) or chord_for(match[0][0], lower_case=lower_case))
        if len(chords) > MOST_KEYSTROKES:
            raise TypingError(f"the text is longer than the limit of {MOST_KEYSTROKES:,} keys")
    return chords


def schedule_keystrokes(c64: Keyboard, chords: Iterable[Chord], start: int) -> int:
    """Arrange for the chords to be typed from cycle `start`, and give the cycle of the end."""
    hold, margin = _hold_and_margin(c64)
    for chord in chords:
        _hold(c64, chord[:-1], start, hold + 2 * margin)
        _hold(c64, chord[-1:], start + margin, hold)
        start += cycles_per_keystroke(c64)
    return start


def cycles_per_keystroke(c64: Keyboard) -> int:
    return 2 * sum(_hold_and_margin(c64))


def _hold_and_margin(c64: Keyboard) -> tuple[int, int]:
    return _HOLD_FRAMES * c64.cycles_per_frame, int(_MARGIN_FRAMES * c64.cycles_per_frame)


def _hold(c64: Keyboard, keys: Chord, start: int, cycles: int) -> None:
    def press() -> None:
        fresh = [key for key in keys if key not in c64.held_keys]  # what is held stays held
        c64.press(*fresh)
        c64.schedule(start + cycles, lambda: c64.release(*fresh))

    if keys:
        c64.schedule(start, press)


def type_text(c64: Keyboard, text: str) -> None:
    """Type, running the machine meanwhile for four and a half frames a key."""
    c64.run_to(begin_typing(c64, text))


def begin_typing(c64: Keyboard, text: str) -> int:
    """Arrange for the text to be typed as the machine runs on, and give the cycle of the end."""
    return schedule_keystrokes(c64, keystrokes(text, lower_case=c64.screen.lower_case), c64.cycles)
