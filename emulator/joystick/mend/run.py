"""A mend from start to end."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from emulator.board.constants import EXECUTE, MEMORY_SIZE, READ, WRITE
from emulator.c64 import C64, copy_of
from emulator.harness.faults import EmulationError
from emulator.input.script import Script, ScriptError
from emulator.input.switches import Switches
from emulator.joystick.audit.findings import MixUp
from emulator.joystick.audit.moment import Examination, Moment, examine
from emulator.joystick.audit.search import HOLD_FRAMES, audit_of, toured
from emulator.joystick.audit.titles import is_space_and_fire
from emulator.joystick.mend.binary import mended_binary
from emulator.joystick.mend.checks import Transplant, check_play, check_reached, lost_at, unmended
from emulator.joystick.mend.code import names_in
from emulator.joystick.mend.cures import Cure, Meanings, Meant, cures_for, is_incurable
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.game import Draft, Game
from emulator.joystick.mend.result import Mend, MendedRead
from emulator.joystick.mend.rooms import rooms_in, shown_in
from emulator.joystick.mend.source import mended_source
from emulator.media.kinds import Kind
from emulator.playtest.novelty import Bytes, Mask, mask_of
from emulator.playtest.result import Playtest
from emulator.playtest.run import MINUTES, playtest
from matchbox64_common.errors import InputError

_MOST_PLAYS = 4  # of a mended file, each of which can reach more faulty reads
_MOST_ROUNDS = 12  # since mending one read can uncover another


@dataclass(frozen=True)
class Settings:
    """`steps` come before all play. `progress` is told of each playtest's frames."""

    steps: Script = ()
    minutes: float = MINUTES
    seed: int = 0
    frames: int = HOLD_FRAMES
    allow: Sequence[str] = ()
    meanings: Meanings = field(default_factory=dict)
    progress: Callable[[int, int], object] | None = None


@dataclass(frozen=True)
class _Play:
    found: Playtest
    examined: list[Examination]
    gaps: list[str]
    marks: Bytes

    @property
    def moments(self) -> list[Moment]:
        return [each.moment for each in self.examined]

    @property
    def code(self) -> Mask:
        played = mask_of(self.found.code)
        code: Mask = np.logical_or.reduce([played, *(each.all_code for each in self.examined)])
        return code


def mend(game: Game, settings: Settings) -> Mend:
    """Raises `UnclearError` for a question to the user, and `MendError` if it cannot be done."""
    first = _played(game.loaded(), settings)
    audit = audit_of(first.examined, first.found, settings.frames, settings.allow, first.gaps)
    left = tuple(filter(is_incurable, audit.mixups))
    if len(left) == len(audit.mixups):
        return Mend(audit, left)
    mender = _Mender(game, settings, first)
    for _ in range(_MOST_PLAYS):
        cures, comparisons, after = mender.cures_that_hold()
        draft = mender.draft(cures)
        try:
            second = _played(game.loaded(draft.opened), settings)
        except (EmulationError, ScriptError) as error:
            raise MendError(f"the check failed: once mended, the steps fail: {error}") from None
        check_play(game, draft, (first.found, second.found), first.moments, second.moments)
        if not mender.learn_from(second, draft):
            break
    else:
        raise MendError("each play of the mended game found more mix-ups")
    check_reached(game, draft, second.code, settings.frames)
    known = {each.summary for each in first.found.faults}
    untouched = [each for each in first.examined if each not in after]
    reads = [
        MendedRead(each.site, each.meant, _stopped(each, after))
        for each in sorted(cures, key=lambda cure: cure.address)
    ]
    return Mend(
        audit,
        _still_there([*untouched, *after.values()], settings.allow),
        draft.content,
        tuple(reads),
        draft.growth,
        draft.homes,
        comparisons,
        (first.found.seconds, second.found.seconds),
        tuple(str(each) for each in second.found.faults if each.summary not in known),
        draft.folder,
    )


def _played(c64: C64, settings: Settings) -> _Play:
    c64.record.start()
    c64.do(settings.steps)
    marks = np.frombuffer(c64.record.marks, np.uint8)
    here = Moment(copy_of(c64), script="; ".join(map(str, settings.steps)))
    found = playtest(
        c64,
        minutes=settings.minutes,
        seed=settings.seed,
        steps=settings.steps,
        progress=settings.progress,
    )
    tour = toured(found, settings.frames)
    if any(step.verb != "start" for step in settings.steps):
        tour.examinations.append(examine(here, settings.frames))
    return _Play(found, tour.examinations, tour.gaps(), marks | found.marks)


class _Mender:
    """It gathers mix-ups until mending them all uncovers no more."""

    def __init__(self, game: Game, settings: Settings, first: _Play) -> None:
        self._game, self._settings, self._first = game, settings, first
        self._examined = list(first.examined)
        self._found = [(mixup, each) for each in first.examined for mixup in each.mixups]
        self._names = names_in(first.examined, first.code)
        spoken_for = self._names.reserved | shown_in(first.examined)
        self._used = spoken_for | (first.marks & (READ | WRITE | EXECUTE) != 0)
        self._taken = spoken_for | (first.marks != 0)
        for segment in game.opened.program.segments:
            self._taken[segment.start : segment.stop] = True
        self._taken[game.machine.ram_size : MEMORY_SIZE] = True
        sites = {mixup.site.location.address for mixup, _ in self._found}
        if unknown := sorted(settings.meanings.keys() - sites - {None}, key=str):
            places = ", ".join(f"${each:04X}" for each in sorted(sites))
            raise InputError(f"--meant names ${unknown[0]:04X}, and the faulty reads are {places}")

    def cures_that_hold(self) -> tuple[list[Cure], int, dict[Examination, Examination]]:
        """Also gives the number of comparisons, and each examination as it is with the cures."""
        settings, examined = self._settings, self._examined
        for _ in range(_MOST_ROUNDS):
            cures = cures_for(self._found, examined, self._names, settings.meanings, settings.allow)
            transplant = Transplant(cures, rooms_in(self._taken))
            comparisons, after = transplant.compare(), transplant.audit(examined)
            more = [(each, old) for old, new in after.items() for each in self._faulty(new)]
            if not more:
                return cures, comparisons, after
            self._add(more, cures)
        raise MendError(f"the check failed: once mended, {more[0][0]}, at {more[0][0].site}")

    def draft(self, cures: Sequence[Cure]) -> Draft:
        if self._game.kind is Kind.SOURCE:
            return mended_source(self._game, cures, self._taken)
        return mended_binary(self._game, cures, self._first.moments, self._taken, self._used)

    def learn_from(self, second: _Play, draft: Draft) -> bool:
        """Whether the new file's play found mix-ups that the first play did not reach."""
        faulty = [each for each in second.examined if self._faulty(each)]
        if faulty and not draft.jumps:  # its addresses are not those of the first
            mixup = self._faulty(faulty[0])[0]
            raise MendError(f"the check failed: once mended, {mixup}, at {mixup.site}")
        for each in faulty:
            self._examined.append(old := examine(unmended(each.moment, draft), each.frames))
            self._add([(mixup, old) for mixup in self._faulty(each)], list(draft.jumps))
        return bool(faulty)

    def _add(self, more: Sequence[tuple[MixUp, Examination]], cures: Sequence[Cure]) -> None:
        for mixup, _ in more:
            address = mixup.site.location.address
            if not self._taken[address] or any(address == cure.address for cure in cures):
                raise MendError(f"the check failed: once mended, {mixup} still")
        self._found += more

    def _faulty(self, examined: Examination) -> list[MixUp]:
        """A second play may fail to see that a title is one."""
        notes = {note.site.location.address for each in self._examined for note in each.notes}
        return [
            each
            for each in examined.mixups
            if set(self._settings.allow).isdisjoint(each.keys) and not is_incurable(each)
            if examined.moment.is_play
            or not (is_space_and_fire(each) and each.site.location.address in notes)
        ]


def _stopped(cure: Cure, after: dict[Examination, Examination]) -> Switches:
    lost = lost_at(cure, after)
    ours = Switches(lost.keys) if cure.meant is Meant.STICK else lost._replace(keys=0)
    return cure.losers.adding(ours)


def _still_there(examined: Iterable[Examination], allow: Sequence[str]) -> tuple[MixUp, ...]:
    found = (mixup for each in examined for mixup in each.mixups if is_incurable(mixup))
    return tuple({str(each): each for each in found if set(allow).isdisjoint(each.keys)}.values())
