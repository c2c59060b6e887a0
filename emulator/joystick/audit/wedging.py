"""Trying the wedge on a program before it is advised."""

from collections.abc import Sequence
from dataclasses import replace

from emulator.c64 import copy_of
from emulator.harness.faults import EmulationError
from emulator.input.switches import BOTH_PORTS
from emulator.joystick.audit.findings import MixUp
from emulator.joystick.audit.mends import LINK_THE_DRIVER, Cause, mend_with_wedge
from emulator.joystick.audit.moment import Examination, examine
from emulator.joystick.wedge import install_wedge, why_no_wedge, why_wedge_is_lost
from emulator.playtest.listener import key_scan_of
from emulator.playtest.run import playtest

LOOK_AHEAD = 1  # minute of play, to see what memory a program goes on to use
_TO_TAKE_OVER = 2  # frames


def with_wedge_tried(
    mixups: Sequence[MixUp], examined: Sequence[Examination], frames: int, marks: bytes | None
) -> list[MixUp]:
    """One answer for the whole program. `marks` are those of a playtest, if there has been one."""
    typing = list(filter(_is_for_wedge, mixups))
    if not typing:
        return list(mixups)
    ports = BOTH_PORTS if any(each.port == 2 for each in typing) else 1
    faulty = [each for each in examined if any(mixup in typing for mixup in each.mixups)]
    machines = [each.moment.c64 for each in faulty]
    reasons = (why_no_wedge(c64, marks or b"") or why_wedge_is_lost(c64) for c64 in machines)
    why_not = next(filter(None, reasons), None)
    if why_not is None and marks is None:
        ahead = playtest(copy_of(machines[0]), minutes=LOOK_AHEAD)
        why_not = why_no_wedge(machines[0], ahead.marks.tobytes())
    if why_not is None:
        why_not = next(filter(None, (_why_no_cure(each, ports, frames) for each in faulty)), None)

    def advised(mixup: MixUp) -> MixUp:
        in_basic = mixup.site.basic_line is not None
        return replace(mixup, mend=mend_with_wedge(ports, why_not, in_basic=in_basic))

    return [advised(each) if each in typing else each for each in mixups]


def _is_for_wedge(mixup: MixUp) -> bool:
    return mixup.cause is Cause.KERNAL_SCAN and mixup.mend != LINK_THE_DRIVER


def _why_no_cure(before: Examination, ports: int, frames: int) -> str | None:
    c64 = copy_of(before.moment.c64)
    c64.release_all()
    try:
        install_wedge(c64, ports)
        c64.run(_TO_TAKE_OVER)
        if copy_of(c64).run(frames, until=key_scan_of(c64)).reason == "until":
            return "the program calls the KERNAL's scan itself"
    except EmulationError:
        return "the program came to a fault when it was tried"
    after = examine(replace(before.moment, c64=c64), frames)
    if any(map(_is_for_wedge, after.mixups)):
        return "a stick still typed when it was tried"
    wanted = [each.acts_as.keys for each in before.mixups if _is_for_wedge(each)]
    if not any(keys & after.used.keys for keys in wanted):
        return "the keys stopped working when it was tried"
    return None
