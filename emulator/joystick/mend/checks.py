"""Trying a mend: in the states where its mix-ups were found, and then by playing the new file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.input.switches import Switches
from emulator.joystick.audit.moment import Examination, Moment, examine
from emulator.joystick.mend.binary import script_to
from emulator.joystick.mend.comparing import Changed, compare
from emulator.joystick.mend.cures import JUMP_SIZE, Cure
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.game import Draft, Game
from emulator.joystick.mend.rooms import housed
from emulator.joystick.mend.stubs import Stubs
from emulator.playtest.moves import NOTHING
from emulator.playtest.novelty import Mask
from emulator.playtest.result import Playtest
from emulator.playtest.run import playtest
from matchbox64_common.errors import InputError

_MOST_STEPS_OUT = 200
_MINUTES_TO_A_FAULT = 0.5


class Transplant:
    """The stubs, put straight into saved states of the unmended game."""

    def __init__(self, cures: Sequence[Cure], rooms: Sequence[range]) -> None:
        self._cures, self._stubs = cures, Stubs(cures)
        self._code = housed(self._stubs.pieces, rooms)

    def compare(self) -> int:
        """Gives the number of comparisons, which all came out alike."""
        changed = Changed(self._code.segments, [each.span for each in self._cures])
        return sum(compare(each, [*map(self._into, each.samples)], changed) for each in self._cures)

    def audit(self, examined: Sequence[Examination]) -> dict[Examination, Examination]:
        """Each that makes a mended read, again. What was meant must still work in them."""
        after = {
            each: examine(replace(each.moment, c64=self._into(each.moment.c64)), each.frames)
            for each in examined
            if any(_makes(each, cure) for cure in self._cures)
        }
        for cure in self._cures:
            entry = self._code.symbols[self._stubs.jumps[cure].label]
            here = [new for old, new in after.items() if _makes(old, cure) and new.all_code[entry]]
            if not here:
                raise MendError(f"the check failed: the stub for {cure.site} was never reached")
            working = reduce(Switches.adding, (each.used for each in here), NOTHING)
            worked = reduce(Switches.adding, (old.used for old in after), NOTHING)
            never_alone = cure.winners.without(worked)  # such as the SHIFT of SHIFT and SPACE
            if (lost := cure.winners.without(working.adding(never_alone))).size:
                raise MendError(f"the check failed: {lost} stopped working, at {cure.site}")
        for old, new in after.items():
            if new.faults and not old.faults:
                raise MendError(f"the check failed: {next(iter(new.faults.values()))}")
        return after

    def _into(self, original: C64) -> C64:
        c64, code = copy_of(original), self._code
        for _ in range(JUMP_SIZE):
            if any(c64.registers.pc in each.span[1:] for each in self._cures):
                c64.step()
        for home in code.segments:
            c64.board.bus.load_ram(home.start, code.data[home.start - code.origin :][: len(home)])
        for cure, jump in self._stubs.jumps.items():
            if cure.is_in(c64):
                c64.board.bus.load_ram(cure.span.start, jump.bytes_in(code))
        return c64


def lost_at(cure: Cure, after: dict[Examination, Examination]) -> Switches:
    """The inputs that did something where this read is made, and now do nothing there."""
    lost = (old.used.without(new.used) for old, new in after.items() if _makes(old, cure))
    return reduce(Switches.adding, lost, NOTHING)


def _makes(examined: Examination, cure: Cure) -> bool:
    return bool(examined.all_code[cure.address]) and cure.is_in(examined.moment.c64)


def check_play(
    game: Game,
    draft: Draft,
    plays: tuple[Playtest, Playtest],
    before: Sequence[Moment],
    after: Sequence[Moment],
) -> None:
    """The new file must put each mend in place, and nothing may write over a stub."""
    old, new = plays
    if new.obstacle and not old.obstacle:
        raise MendError(f"the check failed: once mended, {new.obstacle}")
    machines = [each.c64 for each in after]
    machines += _replayed(game, draft, [fault.script for fault in new.faults])
    for cure in draft.entries:
        if not any(draft.has_jump(each, cure) for each in machines):
            machines += _replayed(game, draft, [script_to(cure, before)])
        mended = [each for each in machines if draft.has_jump(each, cure)]
        if not mended:
            raise MendError(f"the check failed: the new file does not change {cure.site}")
        if not all(map(draft.is_whole_in, mended)):
            raise MendError("there is no safe room: in a second play, the game wrote over a stub")
    for fault in new.faults:
        if fault.location and any(fault.location.address in home for home in draft.homes):
            raise MendError(f"the check failed: {fault}")
    known = {each.summary for each in old.faults}
    for fault in new.faults:
        if fault.summary not in known and not _meets_a_fault(game.loaded(), fault.script):
            raise MendError(
                f"the check failed: once mended, {fault}. The same play does no harm to the "
                "original. If the game draws on chance, another --seed may pass"
            )
    if new.faults and not old.faults and 2 * new.instructions < old.instructions:
        raise MendError(f"the check failed: once mended, {new.faults[0]}")


def _meets_a_fault(c64: C64, script: str) -> bool:
    """Play goes on from the script's end, since a stub shifts the timing and a hang takes time."""
    try:
        c64.do(script or ())
    except EmulationError:
        return True
    return bool(playtest(c64, minutes=_MINUTES_TO_A_FAULT).faults)


def check_reached(game: Game, draft: Draft, played: Mask, frames: int) -> None:
    """A clean audit of the new file proves nothing about a read that it never made."""
    for cure, entry in draft.entries.items():
        if not (played[entry] or _leads_to(entry, game.loaded(draft.opened), cure, frames)):
            raise MendError(
                f"the check failed: play of the new file never came to {cure.site}. "
                "More --minutes, or --do steps that lead there, may do it"
            )


def _leads_to(entry: int, c64: C64, cure: Cure, frames: int) -> bool:
    c64.record.start()
    with suppress(EmulationError, InputError):
        c64.do(cure.mixups[0].script or ())
        c64.set_input(*cure.mixups[0].held)
        c64.run(frames)
    return bool(c64.record.executions[entry])


def _replayed(game: Game, draft: Draft, scripts: Sequence[str]) -> Iterator[C64]:
    for script in scripts:
        c64 = game.loaded(draft.opened)
        with suppress(EmulationError, InputError):
            c64.do(script or ())
        yield c64


def unmended(moment: Moment, draft: Draft) -> Moment:
    """A moment of the mended game, with its reads as they were."""
    c64 = copy_of(moment.c64)
    for _ in range(_MOST_STEPS_OUT):
        if any(c64.registers.pc in home for home in draft.homes):
            c64.step()
    for cure in draft.jumps:
        if draft.has_jump(c64, cure):
            c64.board.bus.load_ram(cure.span.start, cure.old)
    return replace(moment, c64=c64)
