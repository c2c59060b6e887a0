"""A few words from each screen by which a person would know it.

A game's own characters show as letters too, but seldom as words that can be spoken.
"""

import re
from collections import Counter
from collections.abc import Iterator

_PHRASE = re.compile(r"[A-Za-z][A-Za-z0-9'!?.:-]*(?: [A-Za-z0-9'!?.:-]+)*")
_UNSPEAKABLE = re.compile(r"[^AEIOUY]{4}|[AEIOU]{3}|^[^AEIOUY]+$|(.)\1\1|(..)\2|ABC|DEF|XYZ")
_TELLING = re.compile(r"\b(GAME|PRESS|FIRE|PAUSE|READY|NAME|START|PLAY|LEVEL|HIGH|SCORE|ENTER)")
_MOST_LETTERS = 36


def captions_of(screens: list[list[str]]) -> list[str]:
    """Text that other screens do not show comes first."""
    phrases = [list(_phrases("\n".join(lines))) for lines in screens]
    uses = Counter(phrase for each in phrases for phrase in set(each))

    def rank(phrase: str) -> tuple[int, bool]:
        return uses[phrase], not _TELLING.search(phrase.upper())

    return [min(each, key=rank, default="")[:_MOST_LETTERS].rstrip() for each in phrases]


def _phrases(text: str) -> Iterator[str]:
    for phrase in _PHRASE.findall(text):
        words = re.findall("[A-Z]{3,}", phrase.upper())
        is_text = len(words) > 1 or _TELLING.search(phrase.upper())
        if is_text and not any(map(_UNSPEAKABLE.search, words)):
            yield phrase
