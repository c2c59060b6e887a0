"""Trying every key and switch on a running program, and saying what came of it."""

from collections.abc import Iterable, Iterator

from emulator.board.constants import MEMORY_SIZE
from emulator.c64 import C64
from emulator.errors import checked
from emulator.input.keys import KEYS
from emulator.input.switches import Switches
from emulator.joystick.audit.effects import Places
from emulator.joystick.audit.findings import Audit, MixUp, Site
from emulator.joystick.audit.judge import LINES, STICK, Confusion, Judge, switch_of
from emulator.joystick.audit.mends import LINK_THE_DRIVER, Cause, mend
from emulator.joystick.audit.reads import STOP_ROW, cc65_driver_entries, possible_reads, survey
from emulator.joystick.audit.trials import NOTHING, PORT_A, SCAN, Trials
from emulator.joystick.wedge import why_no_wedge

HOLD_FRAMES, MOST_HOLD_FRAMES = 20, 500
_STARTING_FRAMES, _STARTING_TRIES = 100, 10
_SHOWN = 3  # of a list in a sentence

_LAST_ROW = 1 << LINES - 1  # the one that the KERNAL leaves selected
_DRIVER_READ_BYTES = 64  # cc65's standard routine is shorter
_GO_FURTHER = "Bring it to where it is played first, as with --do 'wait 200; joy2 fire; wait 50'."

_EVERY_INPUT = (
    *(Switches(1 << code) for code in range(len(KEYS))),
    *(switch_of(port, line) for port in (1, 2) for line in STICK),
)


def find_mixups(c64: C64, *, frames: int = HOLD_FRAMES, allow: Iterable[str] | str = ()) -> Audit:
    """Hold each key and switch for so many frames, from where the program is now.

    The work is done on a copy, with everything released. Mix-ups of the keys in `allow` are meant.
    """
    frames = checked(frames, "the frames to hold each input", MOST_HOLD_FRAMES, least=1)
    meant = set(Switches.named(*([allow] if isinstance(allow, str) else allow)).as_json()["keys"])
    trials = Trials(c64)
    judge = Judge(trials, frames)
    confusions = [*judge.alone(), *judge.together()]
    found = [_described(each, confusions, trials, judge) for each in confusions]
    used = [held for held in _EVERY_INPUT if judge.is_used(held)]
    return Audit(
        mixups=tuple(each for each in found if meant.isdisjoint(each.keys)),
        allowed=tuple(each for each in found if not meant.isdisjoint(each.keys)),
        used=Switches(*map(sum, zip(*used, strict=True))),
        frames=frames,
        not_reached=tuple(_not_reached(c64, trials, judge, bool(used))),
    )


def assert_no_mixups(
    c64: C64, *, frames: int = HOLD_FRAMES, allow: Iterable[str] | str = ()
) -> None:
    """Fail a test with the whole report if there are mix-ups, or if no input did anything."""
    __tracebackhide__ = True
    audit = find_mixups(c64, frames=frames, allow=allow)
    if audit.mixups or not audit.reached:
        raise AssertionError(str(audit))


def run_until_input(c64: C64) -> None:
    """Give a started program two seconds, and up to twenty if it is not yet looking for input."""
    for _ in range(_STARTING_TRIES):
        c64.run(_STARTING_FRAMES, until_return=True)
        if not c64.running:
            return
        ahead = Trials(c64)
        if _looks_for_input(ahead) and _looks_for_input(Trials(ahead.c64)):  # not just setting up
            return


def _looks_for_input(trials: Trials) -> bool:
    return survey(trials, NOTHING, HOLD_FRAMES).any


def _described(found: Confusion, every: list[Confusion], trials: Trials, judge: Judge) -> MixUp:
    reads, cause = judge.reads(found.held), _cause(found, every, judge)
    held, acts_as = found.held, found.other
    if held.size == 1 and cause in (Cause.ROW_SELECTED, Cause.EITHER, Cause.COLUMN_DRIVEN):
        held, acts_as = acts_as, held
    trials.rewind()
    c64, symbols, taken = trials.c64, trials.c64.symbol_table, None
    if found.read.in_rom:
        through_stop_row = cause is Cause.STOP_ROW
        for result, (address, text) in reads.takers.items():
            if taken is None and (result == STOP_ROW) == through_stop_row:
                taken = Site(c64.locate(address), text)
    location = symbols.locate(found.read.address, in_rom=found.read.in_rom)
    return MixUp(
        held,
        acts_as,
        cause,
        Site(location, reads.ports[found.read]),
        taken,
        _named(found.places, trials, judge),
        LINK_THE_DRIVER
        if _driver_cures(cause, found.read.address, trials)
        else mend(cause, port=held.ports or acts_as.ports, why_no_wedge=why_no_wedge(c64)),
    )


def _driver_cures(cause: Cause, read: int, trials: Trials) -> bool:
    """The author cannot edit a read in cc65's library. Ours corrects the KERNAL's scan too."""
    entries = cc65_driver_entries(trials)
    if cause is Cause.KERNAL_SCAN:
        return bool(entries)
    in_driver = any(0 <= read - entry < _DRIVER_READ_BYTES for entry in entries)
    return in_driver and cause in (Cause.ROW_SELECTED, Cause.EITHER)


def _cause(found: Confusion, every: list[Confusion], judge: Judge) -> Cause:
    """Whether a read was meant for the stick or for keys is a guess, from how it is used."""
    read = found.read
    if read.in_rom:
        return Cause.KERNAL_SCAN if read.rows == SCAN else Cause.STOP_ROW
    if found.held.size > 1:
        two_keys = read.port == PORT_A and not found.held.ports
        return Cause.ROW_SELECTED if two_keys else Cause.JOINED_LINES
    if read.port == PORT_A:
        return Cause.COLUMN_DRIVEN
    selections = {each.rows for each in judge.reads(found.held).own if each.address == read.address}
    if not read.rows & _LAST_ROW or len(selections - {0}) > 1:
        return Cause.STICK_IN_ROW
    switches = {each.held for each in every if each.read.rows == read.rows and each.held.size == 1}
    return Cause.ROW_SELECTED if len(switches) > 1 else Cause.EITHER


def _named(places: Places, trials: Trials, judge: Judge) -> tuple[str, ...]:
    """A few of the changed bytes, the labelled ones first."""
    screen, names = trials.c64.screen.address, {}
    for place in places.tolist():
        address = judge.effects.address_of(place)
        if label := trials.names.get(address):
            names[label] = 0
        elif screen <= address < screen + 1000:
            names["the screen"] = 1
        else:
            names[f"${address:04X}"] = 2 if place >= MEMORY_SIZE else 3
    return tuple(sorted(names, key=names.__getitem__)[:_SHOWN])


def _not_reached(original: C64, trials: Trials, judge: Judge, used: bool) -> Iterator[str]:
    reads = judge.reads(NOTHING)
    answered = sum(bool(len(judge.effects.of(held).changed)) for held in _EVERY_INPUT[: len(KEYS)])
    if not used and not original.running and not reads.any:
        yield "no program is running. It has returned, or was never started."
    elif not used and not reads.any:
        yield f"the program read neither the ports nor the KERNAL's keys here. {_GO_FURTHER}"
    elif not used and answered:
        yield f"no key differs from the others here, as in a wait for any key. {_GO_FURTHER}"
    elif not used:
        yield f"the program looks for input here, but none had an effect. {_GO_FURTHER}"
    unrun = [each for each in possible_reads(trials) if not judge.effects.ever_ran[each]]
    if unrun:
        places = ", ".join(str(trials.c64.locate(each)) for each in unrun[:_SHOWN])
        more = f" and {len(unrun) - _SHOWN} more" * (len(unrun) > _SHOWN)
        yield f"what looks like a read of $DC01 or a call of GETIN never ran, at {places}{more}."
    faults: dict[str, Switches] = {}
    for held, fault in trials.faults.items():
        faults.setdefault(fault, held)
    for fault, held in list(faults.items())[:_SHOWN]:
        yield f"what follows a fault, with {held} held: {fault}"
    if any(hook.kind == "replacement" for hook in original.hooks):
        yield "the routines that Python replaces, for the copy runs the program's own."
