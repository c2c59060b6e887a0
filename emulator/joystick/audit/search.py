"""Auditing one moment of a program, or all of a game, and saying what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from emulator.c64 import C64
from emulator.errors import checked
from emulator.input.switches import Switches
from emulator.joystick.audit.findings import Audit, MixUp
from emulator.joystick.audit.moment import SHOWN, Examination, Moment, examine, listed
from emulator.joystick.audit.reads import possible_reads
from emulator.joystick.audit.tour import Tour
from emulator.joystick.audit.wedging import with_wedge_tried
from emulator.playtest.moves import NOTHING
from emulator.playtest.result import Playtest
from emulator.playtest.run import playtest
from matchbox64_common.arguments import require

HOLD_FRAMES, MOST_HOLD_FRAMES = 20, 500

_GO_FURTHER = "Bring it to where it is played first, as with --do 'wait 200; joy2 fire; wait 50'."

Allowed = Iterable[str] | str


def find_mixups(
    c64: C64, *, frames: int = HOLD_FRAMES, allow: Allowed = (), play: bool | None = None
) -> Audit:
    """Hold each key and switch for so many frames. Mix-ups of the keys in `allow` are meant.

    A machine that has had no key or stick yet is played, on a copy, and audited in every scene. One
    that has been driven somewhere is audited just there. `play` chooses one way or the other.
    """
    require(c64, C64, "c64", "load the program into a C64 first")
    frames, meant = checked_hold(frames), keys_named(allow)
    if play or (play is None and c64.programs and not c64.has_had_input):
        return audit_playtest(playtest(c64), frames=frames, allow=meant)
    return audit_moment(Moment(c64), frames=frames, allow=meant)


def assert_no_mixups(
    c64: C64, *, frames: int = HOLD_FRAMES, allow: Allowed = (), play: bool | None = None
) -> None:
    """Fail a test with the report of `find_mixups` if there are any, or if it checked nothing."""
    __tracebackhide__ = True
    audit = find_mixups(c64, frames=frames, allow=allow, play=play)
    if not audit.passed:
        raise AssertionError(str(audit))


def audit_moment(moment: Moment, *, frames: int = HOLD_FRAMES, allow: Allowed = ()) -> Audit:
    examined = examine(moment, frames := checked_hold(frames))
    return audit_of([examined], None, frames, keys_named(allow))


def audit_playtest(
    found: Playtest,
    *,
    frames: int = HOLD_FRAMES,
    allow: Allowed = (),
    progress: Callable[[int, int], object] | None = None,
) -> Audit:
    """Audit every scene, and each other read of the ports. `progress` is told of each in turn."""
    frames, meant = checked_hold(frames), keys_named(allow)
    tour = toured(found, frames, progress)
    return audit_of(tour.examinations, found, frames, meant, tour.gaps())


def toured(
    found: Playtest, frames: int, progress: Callable[[int, int], object] | None = None
) -> Tour:
    def counted(moment: Moment, hold: int) -> Examination:
        if progress:
            progress(done := len(tour.examinations), max(done, len(found.scenes)) + 1)
        return examine(moment, hold)

    tour = Tour(found, counted, frames)
    tour.go()
    return tour


def checked_hold(frames: int) -> int:
    return checked(frames, "the frames to hold each input", MOST_HOLD_FRAMES, least=1)


def keys_named(allow: Allowed) -> list[str]:
    return Switches.named(*([allow] if isinstance(allow, str) else allow)).as_json()["keys"]


def audit_of(
    examined: Sequence[Examination],
    found: Playtest | None,
    frames: int,
    meant: Sequence[str],
    gaps: Sequence[str] = (),
) -> Audit:
    """A mix-up that shows at several moments is given once, with the first."""
    every = _distinct(mixup for each in examined for mixup in each.mixups)
    notes = _distinct(note for each in examined for note in each.notes)
    mixups = [each for each in every.values() if set(meant).isdisjoint(each.keys)]
    used = NOTHING
    for each in examined:
        used = used.adding(each.used)
    scenes = {each.moment.scene for each in examined if each.reads.any}
    marks = found.marks.tobytes() if found else None
    return Audit(
        mixups=tuple(with_wedge_tried(mixups, examined, frames, marks)),
        allowed=tuple(each for each in every.values() if each not in mixups),
        used=used,
        frames=frames,
        not_reached=tuple(_not_reached(examined, found, gaps)),
        notes=tuple(note for key, note in notes.items() if key not in every),
        scenes=tuple(each.name for each in (found.scenes if found else ()) if each.name in scenes),
        is_cut_short=bool(
            gaps or (found and (found.obstacle or (found.faults and not found.play)))
        ),
    )


def _distinct(mixups: Iterable[MixUp]) -> dict[object, MixUp]:
    first: dict[object, MixUp] = {}
    for each in mixups:
        place = each.site.location.address, each.site.basic_line
        first.setdefault((frozenset((each.held, each.acts_as)), place), each)
    return first


def _not_reached(
    examined: Sequence[Examination], found: Playtest | None, gaps: Sequence[str]
) -> Iterator[str]:
    c64 = examined[0].moment.c64
    if found and found.obstacle:
        yield f"{found.obstacle}."
    elif not any(each.used.size for each in examined):
        yield _why_nothing(examined)
    yield from gaps
    played = [code for _, code in found.discoveries] if found else []
    unrun = [
        address
        for address in possible_reads(c64)
        if not any(each.all_code[address] for each in examined)
        and not any(code >> address & 1 for code in played)
    ]
    if unrun:
        places = listed(c64, unrun)
        yield f"what looks like a read of $DC01 or a call of GETIN never ran, at {places}."
    faults: dict[str, Switches] = {}
    for each in examined:
        for held, fault in each.faults.items():
            faults.setdefault(fault, held)
    for fault, held in list(faults.items())[:SHOWN]:
        yield f"what follows a fault, with {held} held: {fault}"
    if found and found.faults and not (faults or found.obstacle):
        yield f"what follows a fault that play met: {str(found.faults[0]).splitlines()[0]}"
    if any(hook.kind == "replacement" for hook in c64.hooks):
        yield "the routines that Python replaces, for the copy runs the program's own."


def _why_nothing(examined: Sequence[Examination]) -> str:
    if any(each.answers_keys for each in examined):
        return f"no key differs from the others here, as in a wait for any key. {_GO_FURTHER}"
    if any(each.reads.any for each in examined):
        return f"the program looks for input here, but none had an effect. {_GO_FURTHER}"
    if not examined[0].moment.c64.running:
        return "no program is running. It has returned, or was never started."
    return f"the program read neither the ports nor the KERNAL's keys here. {_GO_FURTHER}"
