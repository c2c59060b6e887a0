"""Telling one scene from another, mainly by the code that it keeps running.

An animation changes the picture and not the code. A new enemy adds code, but takes none away and
leaves the picture much the same. A new scene has a loop of its own, or drops much of the last one.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emulator.playtest.novelty import Addresses, Bytes, addresses_in, mask_of

_SAME_CODE, _FEW_INSTRUCTIONS = 0.01, 2  # the most that may differ, whatever the picture
_SIMILAR_CODE = 0.45  # and the most if the picture is alike
_ALIKE = 0.5  # the share of their characters that two screens then have in common
_NEARLY_ALWAYS, _NOT_BY_CHANCE = 0.75, 0.03  # shares of the looks at a scene
_BARE = 40  # characters: screens with fewer are alike


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """The code that was running `always`, at each moment looked at, and `ever`.

    `loop` is where the program waits, and the outermost call that it repeats. `callers` are the
    calls that led into that loop. `characters` counts each screen code.
    """

    always: Addresses
    ever: Addresses
    loop: Addresses
    callers: frozenset[int | None]
    listens: bool
    characters: NDArray[np.intp]

    def matches(self, other: "Fingerprint") -> bool:
        shares_loops = self.loop & other.ever == self.loop and other.loop & self.ever == other.loop
        if self.listens != other.listens or not shares_loops:
            return False
        missing = max(self._missing_from(other), other._missing_from(self))
        if missing <= _SAME_CODE and self.callers & other.callers:
            return True
        return missing <= _SIMILAR_CODE and self.looks_like(other)

    def joined(self, later: "Fingerprint") -> "Fingerprint":
        always = self.always & later.always
        loop, callers = (self.loop | later.loop) & always, self.callers | later.callers
        ever = self.ever | later.ever
        return Fingerprint(always, ever, loop, callers, self.listens, later.characters)

    def includes(self, other: "Fingerprint") -> bool:
        return other._missing_from(self) <= _SAME_CODE

    def _missing_from(self, other: "Fingerprint") -> float:
        """The share of its constant code, unless that is only a few instructions."""
        if (shared := self.always & other.ever) == self.always:
            return 0
        missing = (self.always ^ shared).bit_count()
        return missing / self.always.bit_count() if missing > _FEW_INSTRUCTIONS else 0

    def looks_like(self, other: "Fingerprint") -> bool:
        most = max(self.characters.sum(), other.characters.sum(), _BARE)
        differing = np.abs(self.characters - other.characters).sum() / 2
        return bool(differing <= (1 - _ALIKE) * most)


class Tally:
    """A scene's fingerprint by vote among its visits, so that a few odd ones cannot blur it."""

    def __init__(self, fingerprint: Fingerprint, looks: int) -> None:
        self.fingerprint, self.looks = fingerprint, looks
        self._addresses = np.flatnonzero(mask_of(fingerprint.ever))
        self.size = len(self._addresses)  # of its `ever`
        self._always: NDArray[Any] = mask_of(fingerprint.always)[self._addresses] * looks
        self._ever: NDArray[Any] = np.full(len(self._addresses), looks)

    def add(self, other: "Tally") -> None:
        addresses = np.concatenate((self._addresses, other._addresses))
        always = np.bincount(addresses, np.concatenate((self._always, other._always)))
        ever = np.bincount(addresses, np.concatenate((self._ever, other._ever)))
        self._addresses = np.flatnonzero(ever != 0)
        self._always, self._ever = always[self._addresses], ever[self._addresses]
        self.looks += other.looks
        usual = addresses_in(always >= _NEARLY_ALWAYS * self.looks)
        often = ever >= _NOT_BY_CHANCE * self.looks
        self.size = int(np.count_nonzero(often))
        self.fingerprint = replace(
            self.fingerprint.joined(other.fingerprint),
            always=usual,
            ever=addresses_in(often),
            loop=(self.fingerprint.loop | other.fingerprint.loop) & usual,
        )


def characters_in(screen: Bytes) -> NDArray[np.intp]:
    """Without the background. Counts stay the same as a screen scrolls."""
    counts = np.bincount(screen, minlength=256)
    counts[counts.argmax()] = 0
    return counts
