"""Typing the word that a program compares its input with.

A message is read to its end, but a comparison gives up at the first letter that differs. So after a
wrong guess, a password shows as a run of letters of which only a part was read.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_uppercase, digits

import numpy as np

from emulator.board.constants import READ, WRITE
from emulator.input.keys import KEYS
from emulator.input.switches import Switches
from emulator.playtest.moves import NOTHING, Move
from emulator.playtest.novelty import Mask
from emulator.playtest.observer import Observer
from emulator.playtest.player import State
from emulator.playtest.search import Search
from emulator.playtest.stops import Stopped

_GUESSED = "X"
_RETURN, _GUESS = Switches.named("RETURN"), Switches.named(_GUESSED)
_LONGEST_GUESS, _SHORTEST, _LONGEST = 12, 3, 24  # letters
_MOST_WORDS = 6
_OTHERS = {ord(character): character for character in digits + " "}
_ALPHABETS = (
    # PETSCII in both cases, and ASCII; screen codes; the KERNAL's numbers for the keys
    {
        first + at: letter
        for first in (0x41, 0x61, 0xC1)
        for at, letter in enumerate(ascii_uppercase)
    }
    | _OTHERS,
    dict(enumerate(ascii_uppercase, 1)) | _OTHERS,
    {code: key for code, key in enumerate(KEYS) if key in [*ascii_uppercase, *digits]},
)
_TABLES = [bytes(ord(each.get(code, "\0")) for code in range(256)) for each in _ALPHABETS]


def try_passwords(observer: Observer, search: Search, start: State) -> None:
    """The record must be fresh, but for some frames with nothing held."""
    observer.resume(start)
    with suppress(Stopped):  # for as long as the guess will take, since a scroller reads on too
        observer.player.play(Move(NOTHING, (_LONGEST_GUESS + 2) * search.frames_of_a_try))
    observer.count()
    read_anyway = observer.marks & READ != 0
    entered = search.attempt(start, _RETURN)
    _type(search, start, [_GUESS] * _LONGEST_GUESS, shortest=1)
    read = observer.marks & (READ | WRITE) == READ
    words = _half_read(observer.ram.tobytes(), read, read & ~read_anyway)
    for word in list(dict.fromkeys(words))[:_MOST_WORDS]:
        keys = [Switches.named(letter) for letter in word]
        # RETURN clears away whatever random play has typed.
        if not _type(search, start, keys, _SHORTEST) and entered:
            _type(search, entered.state, keys, _SHORTEST)


def _type(search: Search, state: State, keys: list[Switches], shortest: int) -> bool:
    """Try RETURN after each letter, since a word may run on into the next. True if it opened."""
    opened = False
    for length, key in enumerate(keys, 1):
        if not (typed := search.attempt(state, key)):
            break
        state = typed.state
        for tried in typed, length >= shortest and search.attempt(state, _RETURN):
            if tried and tried.new:
                search.follow(tried)
                opened = True
    return opened


def _half_read(ram: bytes, read: Mask, compared: Mask) -> Iterator[str]:
    for table in _TABLES:
        text = ram.translate(table)
        for run in re.finditer(rb"[^\0]{%d,}" % _SHORTEST, text):
            span = slice(*run.span())
            # A table of keys is read just at the guess. A password would have been read further.
            letters = set(np.frombuffer(run[0], np.uint8)[compared[span]].tobytes().decode())
            if letters - {_GUESSED} and not read[span].all():
                # Where a read letter meets one not read. It may have been compared from the end.
                edges = np.flatnonzero(compared[span][:-1] & ~read[span][1:])
                for start in (*edges[:2].tolist(), 0):
                    word = run[0][start:][:_LONGEST].decode().strip()
                    yield from [word] * (len(set(word)) > 1)
