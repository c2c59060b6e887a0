"""Deciding whether one input does another's work because the program cannot tell them apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from emulator.input.keys import DIRECTIONS, KEYS
from emulator.input.switches import Switches
from emulator.joystick.audit.effects import Effect, Effects, Places
from emulator.joystick.audit.reads import LINES, Read, Reads, survey
from emulator.joystick.audit.trials import PORT_A, PORT_B, SCAN, LetGo, Trials, View
from emulator.playtest.listener import STOP_ROW
from emulator.playtest.moves import NOTHING
from emulator.playtest.novelty import Mask

STICK = range(len(DIRECTIONS))
_WAYS = range(4)  # of a stick, without fire
_IN_SCAN = frozenset({SCAN})
_ANY_KEY = 6  # columns. What keys in more columns than a stick has all do, any key does.

# These two columns have a modifier in them, so the KERNAL's scan makes two keys of each.
_SCANNED_AS = {
    Switches.named(joy1="left"): [Switches.named("CTRL", ";")],
    Switches.named(joy1="fire"): [Switches.named("RSHIFT", "SPACE")],
}


def key_at(row: int, column: int) -> Switches:
    return Switches(1 << LINES * row + column)


def switch_of(port: int, line: int) -> Switches:
    return Switches(joy1=1 << line) if port == 1 else Switches(joy2=1 << line)


class Confusion(NamedTuple):
    """Holding `held` changes `places` as `other` does, and `read` is to blame."""

    held: Switches
    other: Switches
    places: Places
    read: Read
    on_release: bool = False


@dataclass(frozen=True)
class _While:
    """A view: while the selected rows are among these, or with `inside` false, are not."""

    rows: frozenset[int]
    inside: bool = True

    def __call__(self, rows: int) -> bool:
        return (rows in self.rows) == self.inside


class Judge:
    """`idle` are the reads with nothing held."""

    def __init__(
        self, trials: Trials, frames: int, idle: Reads, *, shows_variables: bool = False
    ) -> None:
        self.effects = Effects(trials, frames, idle.in_sight, shows_variables)
        self.reads = cache(lambda held: idle if held == NOTHING else survey(trials, held, frames))
        keys = [self.effects.of(Switches(1 << code)) for code in range(len(KEYS))]
        self._key_states = np.stack([each.state for each in keys])
        changes = np.zeros(self._key_states.shape, bool)
        for code, each in enumerate(keys):
            changes[code, each.changed] = True
        self._common: Mask = changes.sum(axis=0) > len(keys) // 2
        by_row = changes.reshape(LINES, LINES, -1).all(axis=1) & ~self.effects.visible
        by_row &= changes.sum(axis=0) == LINES
        if by_row.any(axis=1).all():  # a scan that keeps a byte for each row
            self._common |= by_row.any(axis=0)
        shown = sum(self.effects.visible[self._distinct(each)].any() for each in keys)
        self._is_typing = shown > len(keys) // 2

    def meaning(self, effect: Effect) -> Places:
        """The changes that tell this input from the others.

        A byte that most keys change is a reader's scratch, or the trace of a wait for any key. It
        counts only if the input changes nothing else, and keys differ in what the player sees.
        """
        places = self._distinct(effect)
        if len(own := places[~self._common[places]]):
            return own
        return places if self._is_typing else places[self.effects.visible[places]]

    def _distinct(self, effect: Effect) -> Places:
        alike = self._key_states[:, effect.changed] == effect.state[effect.changed]
        columns = alike.reshape(LINES, LINES, len(effect.changed)).any(axis=0).sum(axis=0)
        places: Places = effect.changed[columns < _ANY_KEY]
        return places

    def is_used(self, held: Switches) -> bool:
        return bool(len(self.meaning(self.effects.of(held))))

    def alone(self) -> Iterator[Confusion]:
        """Each switch of stick 1 against the keys of its column, and of stick 2, its row."""
        for column in STICK:
            switch = switch_of(1, column)
            if not len(self.effects.of(switch).changed):
                continue
            keys = [key_at(row, column) for row in range(LINES)]
            for row, key in enumerate(keys):
                yield from self._alike(switch, key, self._selections(switch, row))
            for key in keys + _SCANNED_AS.get(switch, []):
                if confusions := self._alike(switch, key, [_IN_SCAN]):
                    yield from confusions
                    break
        for row in STICK:
            for column in range(LINES):
                if confusion := self._alike_in_port_a(switch_of(2, row), key_at(row, column)):
                    yield confusion

    def let_go(self, steady: Sequence[Confusion]) -> Iterator[Confusion]:
        """A switch that opens part of the way through a scan types the key of the last row read.

        It counts where players have a reason to touch stick 1, unless that types garbage anyway.
        """
        switches = [switch_of(1, column) for column in STICK]
        typing = {each.held for each in steady if each.read.rows == SCAN}
        if (typing and self._is_typing) or not any(map(self.is_used, switches)):
            return
        for column in (each for each in STICK if switches[each] not in typing):
            keys = (self._typed_on_release(row, column) for row in range(LINES))
            yield from islice(filter(None, keys), 1)

    def _typed_on_release(self, row: int, column: int) -> Confusion | None:
        switch, key = switch_of(1, column), key_at(row, column)
        if not len(places := self.meaning(self.effects.of(key))):
            return None
        if not (
            scans := [each for each in _suspects(self.reads(key), PORT_B) if each.rows == SCAN]
        ):
            return None
        clean, typed, cut = (
            self.effects.after(switch, LetGo(last, row)) for last in (NOTHING, key, switch)
        )
        places = places[typed[places] != clean[places]]
        is_alike = len(places) and (cut[places] == typed[places]).all()
        return Confusion(switch, key, places, scans[0], on_release=True) if is_alike else None

    def together(self) -> Iterator[Confusion]:
        """Two inputs that the program has uses for, against a third that they can imitate."""
        for held, others, port in self._pairs():
            imitations = (self._imitation(held, other, port) for other in others)
            yield from islice(filter(None, imitations), 1)

    def between_players(self) -> Iterator[Confusion]:
        """Stick 2 and a key that the game has no use for, against each switch of stick 1."""
        if not (self._steers_apart(1) and self._steers_apart(2)):
            return
        rows = [row for row in (1, 0, 2, 3, 4) if self.is_used(switch_of(2, row))]  # W's row first
        for column in STICK:
            imitations = (
                self._imitation((switch_of(2, row), key), switch_of(1, column), PORT_B)
                for row in rows
                if not self.is_used(key := key_at(row, column))
            )
            yield from islice(filter(None, imitations), 1)

    def _steers_apart(self, port: int) -> bool:
        """A game for one may take its stick in either port, and then the two do the same things."""
        ours, theirs = (
            [self.effects.of(switch_of(each, line)) for line in _WAYS] for each in (port, 3 - port)
        )
        apart = [
            effect
            for effect in ours
            if len(places := self.meaning(effect))
            and not any(_agree(other, effect, places) for other in theirs)
        ]
        return len(apart) > 1  # one alone is more likely a key, such as CTRL for a pause

    def _imitation(
        self, held: tuple[Switches, Switches], other: Switches, port: int
    ) -> Confusion | None:
        if not self.is_used(other):
            return None
        both, effect = held[0].adding(held[1]), self.effects.of(other)
        places = self.meaning(effect)
        for each in held:
            places = places[self.effects.of(each).state[places] != effect.state[places]]
        if not _shows(self.effects.of(both), effect, places):
            return None
        read = self._blame(both, effect, places, port, sure=False)
        return read and Confusion(both, other, places, read)

    def _pairs(self) -> Iterator[tuple[tuple[Switches, Switches], list[Switches], int]]:
        """What is held, what it may pass for, and the port in which that would show."""
        for row in STICK:
            stick_2 = switch_of(2, row)
            if not self.is_used(stick_2):
                continue
            for column in range(LINES):
                if not self.is_used(key := key_at(row, column)):
                    continue
                keys = [key_at(other, column) for other in range(LINES) if other != row]
                stick_1 = [switch_of(1, column)] if column in STICK else []
                yield (stick_2, key), keys[::-1] + stick_1, PORT_B
                selected = self._rows_selected(stick_2, PORT_A)
                partners = [key_at(line, column) for line in range(LINES) if selected >> line & 1]
                for partner in filter(self.is_used, partners + stick_1):
                    if partner != key:
                        yield (partner, key), [stick_2], PORT_A

    def _rows_selected(self, held: Switches, port: int) -> int:
        selected = 0
        for read in self.reads(held).own:
            selected |= read.rows if read.port == port else 0
        return selected

    def _alike(
        self, switch: Switches, key: Switches, selections: list[frozenset[int]]
    ) -> list[Confusion]:
        """Look for reads that see the two alike, and to which both owe an effect.

        If the author gave the switch the same job as the key, it does that job without those reads.
        """
        by_switch, by_key = self.effects.of(switch), self.effects.of(key)
        places = self.meaning(by_key)
        if not (by_switch.state[places] == by_key.state[places]).any():
            return []
        for rows in selections:
            effect = self.effects.of(key, _While(rows))
            places = self.meaning(effect)
            if not (_shows(by_switch, effect, places) and _shows(by_key, effect, places)):
                continue
            if SCAN in rows and not self._scanned_as(switch, effect, places):
                continue
            if _agree(self.effects.of(switch, _While(rows, inside=False)), effect, places):
                continue
            if read := self._blame(switch, effect, places, PORT_B, _While(rows)):
                return self._shared_out(Confusion(switch, key, places, read), effect, rows)
        return []

    def _shared_out(
        self, found: Confusion, effect: Effect, rows: frozenset[int]
    ) -> list[Confusion]:
        """Two reads of one row can each do their own harm, as one moves and the other types."""
        switch, key, first = found.held, found.other, found.read
        view, reads = _While(rows), _suspects(self.reads(switch), PORT_B)
        if SCAN in rows or all(each.reader == first.reader for each in reads if view(each.rows)):
            return [found]
        places = self._distinct(effect)
        for run in ((switch,), (key,), (switch, view, first.reader)):
            places = places[self.effects.of(*run).state[places] == effect.state[places]]
        elsewhere = self.effects.of(switch, _While(rows, inside=False))
        places = places[elsewhere.state[places] != effect.state[places]]
        if not self.effects.visible[places].any():
            return [found]
        second = self._blame(switch, effect, places, PORT_B, view, sure=False)
        if not second or second.reader == first.reader:
            return [found]
        return [found, Confusion(switch, key, places, second)]

    def _alike_in_port_a(self, switch: Switches, key: Switches) -> Confusion | None:
        """A key shows there only if the program drives its column low."""
        effect = self.effects.of(key)
        places = self.meaning(effect)
        if not _shows(self.effects.of(switch), effect, places):
            return None
        read = self._blame(key, effect, places, PORT_A, sure=False)
        if not read or _agree(self.effects.of(switch, None, read.reader), effect, places):
            return None
        return Confusion(switch, key, places, read)

    def _selections(self, switch: Switches, row: int) -> list[frozenset[int]]:
        """Outside the KERNAL's scan: each selection of rows that has this one, and all of those."""
        reads = _suspects(self.reads(switch), PORT_B)
        own = frozenset(read.rows for read in reads if read.rows != SCAN and read.rows >> row & 1)
        return [frozenset({rows}) for rows in sorted(own)] + [own] * (len(own) > 1)

    def _scanned_as(self, switch: Switches, key: Effect, places: Places) -> bool:
        """The scan settles on one key of the column, and then the program does just the same."""
        scanned = self.effects.of(switch, _While(_IN_SCAN))
        return bool((scanned.state[places] == key.state[places]).all())

    def _blame(
        self,
        held: Switches,
        effect: Effect,
        places: Places,
        port: int,
        view: View | None = None,
        *,
        sure: bool = True,
    ) -> Read | None:
        """The read without which the effect is lost. If `sure`, one of those in view must be it."""
        suspects = [
            read for read in _suspects(self.reads(held), port) if not view or view(read.rows)
        ]
        # A test of all the rows at once only leads to the read that matters.
        suspects.sort(key=lambda read: read.rows.bit_count() == LINES)
        if sure and len({read.reader for read in suspects}) == 1:
            return suspects[0]
        kept = {}
        for read in suspects:
            if read.rows == SCAN:
                without = self.effects.of(held, _While(_IN_SCAN, inside=False))
            else:
                without = self.effects.of(held, view, read.reader)
            if not _agree(without, effect, places):
                return read
            kept[read] = int((without.state[places] == effect.state[places]).sum())
        # Several reads may each do a part.
        return min(kept, key=kept.__getitem__, default=None) if sure else None


def _suspects(reads: Reads, port: int) -> list[Read]:
    """The program's reads of a port, and the KERNAL's if the program takes what they found."""
    found = [read for read in reads.own if read.port == port]
    kernal = [read for read in reads.ports if not read.own and read.port == port]
    if STOP_ROW in reads.takers:
        found += [read for read in kernal if read.rows != SCAN][:1]
    if reads.takers.keys() - {STOP_ROW}:
        found += [read for read in kernal if read.rows == SCAN][:2][-1:]  # the first tests all rows
    return found


def _agree(run: Effect, effect: Effect, places: Places) -> bool:
    """In most places. Not all, for a run that does more may draw other random numbers."""
    return 2 * int((run.state[places] == effect.state[places]).sum()) > len(places)


def _shows(run: Effect, effect: Effect, places: Places) -> bool:
    """Whether a run has this effect, and comes to it by the same code."""
    return _agree(run, effect, places) and bool(run.code[effect.first_code()].all())
