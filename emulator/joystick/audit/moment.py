"""Trying every key and switch at one moment of a running program."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64
from emulator.input.keys import KEYS
from emulator.input.switches import Switches
from emulator.joystick.audit.effects import Effects, Places, frames_after
from emulator.joystick.audit.findings import MixUp, Site
from emulator.joystick.audit.judge import STICK, Confusion, Judge, switch_of
from emulator.joystick.audit.mends import (
    BETWEEN_PLAYERS,
    LINK_THE_DRIVER,
    Cause,
    mend,
    mend_in_basic,
)
from emulator.joystick.audit.reads import LINES, Reads, cc65_driver_entries, survey
from emulator.joystick.audit.titles import harmless
from emulator.joystick.audit.trials import PORT_A, SCAN, Reader, Trials
from emulator.playtest.listener import STOP_ROW
from emulator.playtest.moves import NOTHING
from emulator.playtest.novelty import Mask

SHOWN = 3  # of a list in a sentence
LAST_ROW = 1 << LINES - 1  # the one that the KERNAL leaves selected

_DRIVER_READ_BYTES = 64  # cc65's standard routine is shorter
_KEYS = tuple(Switches(1 << code) for code in range(len(KEYS)))
_STICK_1, _STICK_2 = (tuple(switch_of(port, line) for line in STICK) for port in (1, 2))


def _no_code() -> Mask:
    return np.zeros(MEMORY_SIZE, bool)


@dataclass(frozen=True, eq=False)
class Moment:
    """A machine, and the script that led to it. `is_play` is None where nobody knows."""

    c64: C64
    scene: str = ""
    script: str = ""
    is_play: bool | None = None


@dataclass(frozen=True, eq=False)
class Examination:
    """`reads` and `idle_code` are with nothing held. `key_code` ran for a key or for stick 1.

    `answers_keys` says that keys had some effect, even if all had the same. `instructions` has the
    first byte of each that ran with nothing held. `in_vain` is code that a switch and a key both
    ran, with nothing to show for it.
    """

    moment: Moment
    frames: int
    reads: Reads
    mixups: tuple[MixUp, ...] = ()
    notes: tuple[MixUp, ...] = ()
    used: Switches = NOTHING
    answers_keys: bool = False
    faults: dict[Switches, str] = field(default_factory=dict)
    idle_code: Mask = field(default_factory=_no_code)
    key_code: Mask = field(default_factory=_no_code)
    all_code: Mask = field(default_factory=_no_code)
    instructions: Mask = field(default_factory=_no_code)
    in_vain: Mask = field(default_factory=_no_code)


def examine(moment: Moment, frames: int) -> Examination:
    """The work is done on a copy, with everything released."""
    trials = Trials(moment.c64)
    reads = survey(trials, NOTHING, frames + frames_after(frames))
    ran = np.frombuffer(trials.c64.record.executions, np.uint64) > 0
    if not reads.any:
        return Examination(
            moment,
            frames,
            reads,
            faults=trials.faults,
            idle_code=ran,
            all_code=ran,
            instructions=ran,
        )
    judge = Judge(trials, frames, reads)
    if judge.effects.runs_basic and not _used(judge).size:  # all that it does is to PEEK
        judge = Judge(trials, frames, reads, shows_variables=True)
    effects, used = judge.effects, _used(judge)
    confusions = [*judge.alone(), *judge.together()]
    confusions += list(judge.let_go(confusions))
    between_players = list(judge.between_players())
    found = [
        _described(each, _cause(each, confusions, judge), moment, trials, judge)
        for each in confusions + between_players
    ]
    notes = harmless(found, trials, frames, used, is_play=moment.is_play)
    return Examination(
        moment,
        frames,
        reads,
        mixups=tuple(each for each in found if each not in notes),
        notes=notes,
        used=used,
        answers_keys=any(len(effects.of(key).changed) for key in _KEYS),
        faults=trials.faults,
        idle_code=effects.idle_code,
        key_code=np.logical_or.reduce([effects.of(held).code for held in _KEYS + _STICK_1]),
        all_code=effects.ever_ran,
        instructions=ran,
        in_vain=_in_vain(effects, used, _STICK_1 + _STICK_2) & _in_vain(effects, used, _KEYS),
    )


def listed(c64: C64, addresses: Sequence[int]) -> str:
    places = ", ".join(str(c64.locate(each)) for each in addresses[:SHOWN])
    return places + f" and {len(addresses) - SHOWN} more" * (len(addresses) > SHOWN)


def _in_vain(effects: Effects, used: Switches, inputs: Iterable[Switches]) -> Mask:
    ran = (effects.of(held).code for held in inputs if held.without(used).size)
    return reduce(np.logical_or, ran, _no_code())


def _used(judge: Judge) -> Switches:
    """STOP ends any BASIC program, which shows nothing about this one."""
    used = reduce(Switches.adding, filter(judge.is_used, _KEYS + _STICK_1 + _STICK_2), NOTHING)
    return used.without(Switches.named("STOP")) if judge.effects.runs_basic else used


def _described(
    found: Confusion, cause: Cause, moment: Moment, trials: Trials, judge: Judge
) -> MixUp:
    held, acts_as = found.held, found.other
    reads = judge.reads(acts_as if found.on_release else held)
    if held.size == 1 and cause in (Cause.ROW_SELECTED, Cause.EITHER, Cause.COLUMN_DRIVEN):
        held, acts_as = acts_as, held
    trials.rewind()
    c64, read = trials.c64, found.read

    def site(reader: Reader, text: str) -> Site:
        return Site(c64.locate(reader.address), text, reader.line)

    def takers() -> Iterator[Site]:
        for result, taker in reads.takers.items():
            if (result == STOP_ROW) == (cause is Cause.STOP_ROW):
                yield site(*taker)

    text, taken = reads.ports[read], None if read.own else next(takers(), None)
    if read.own and read.reader.line is not None:
        where = site(read.reader, text)
    else:  # whatever is banked in just now
        in_rom = not read.own and not trials.has_wedge
        where = Site(c64.symbol_table.locate(read.reader.address, in_rom=in_rom), text)
    if (taken or where).basic_line is not None:
        advice = mend_in_basic(cause)
    elif _driver_cures(cause, read.reader.address, c64):
        advice = LINK_THE_DRIVER
    elif held.ports == 2 and acts_as.ports == 1 and cause is Cause.JOINED_LINES:
        advice = BETWEEN_PLAYERS
    else:
        advice = mend(cause)
    changes = _named(found.places, trials, judge)
    place = moment.scene, moment.script
    return MixUp(held, acts_as, cause, where, taken, changes, advice, *place, found.on_release)


def _driver_cures(cause: Cause, read: int, c64: C64) -> bool:
    """The author cannot edit a read in cc65's library. Ours corrects the KERNAL's scan too."""
    entries = cc65_driver_entries(c64)
    if cause is Cause.KERNAL_SCAN:
        return bool(entries)
    in_driver = any(0 <= read - entry < _DRIVER_READ_BYTES for entry in entries)
    return in_driver and cause in (Cause.ROW_SELECTED, Cause.EITHER)


def _cause(found: Confusion, every: list[Confusion], judge: Judge) -> Cause:
    """Whether a read was meant for the stick or for keys is a guess, from how it is used."""
    read = found.read
    if not read.own:
        return Cause.KERNAL_SCAN if read.rows == SCAN else Cause.STOP_ROW
    if found.held.size > 1:
        two_keys = read.port == PORT_A and not found.held.ports
        return Cause.ROW_SELECTED if two_keys else Cause.JOINED_LINES
    if read.port == PORT_A:
        return Cause.COLUMN_DRIVEN
    selections = {each.rows for each in judge.reads(found.held).own if each.reader == read.reader}
    if not read.rows & LAST_ROW or len(selections - {0}) > 1:
        return Cause.STICK_IN_ROW
    switches = {each.held for each in every if each.read.rows == read.rows and each.held.size == 1}
    return Cause.ROW_SELECTED if len(switches) > 1 else Cause.EITHER


def _named(places: Places, trials: Trials, judge: Judge) -> tuple[str, ...]:
    """A few of the changed bytes, the labelled ones first."""
    screen, names = trials.c64.screen.address, {}
    for place in places.tolist():
        address = judge.effects.address_of(place)
        label = trials.names.get(address, "")
        if any(label in each.labels for each in trials.c64.programs):  # and not a ROM's over it
            names[label] = 0
        elif screen <= address < screen + 1000:
            names["the screen"] = 1
        else:
            names[f"${address:04X}"] = 2 if place >= MEMORY_SIZE else 3
    return tuple(sorted(names, key=names.__getitem__)[:SHOWN])
