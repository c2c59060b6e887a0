"""The one mix-up that does no harm: SPACE and fire on stick 1 both leave a title screen."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from emulator.input.switches import Switches
from emulator.joystick.audit.findings import MixUp
from emulator.joystick.audit.trials import Trials
from emulator.playtest.controls import FIRE
from emulator.playtest.moves import NOTHING
from emulator.playtest.novelty import Bytes, Mask
from roms.budget import SCREEN_BYTES

_SPACE = Switches.named("SPACE")
_TO_LEAVE, _WINDOW = 50, 25  # frames
_REDRAWN = 10  # characters


def harmless(
    found: Sequence[MixUp], trials: Trials, frames: int, used: Switches, *, is_play: bool | None
) -> tuple[MixUp, ...]:
    """If it is not known whether this is play, a stick that steers is taken to show that it is."""
    if is_play or (is_play is None and (used.joy1 | used.joy2) & ~FIRE):
        return ()
    at_site = Counter(each.site for each in found)
    alone = [each for each in found if at_site[each.site] == 1 and is_space_and_fire(each)]
    if not alone:
        return ()
    staying, screen = _afterwards(trials, NOTHING, frames)
    later, new_screen = _afterwards(trials, _SPACE, frames)
    stopped = staying & ~later
    is_redrawn = np.count_nonzero(screen != new_screen) >= _REDRAWN
    if is_play is None:
        has_left = stopped.any() and is_redrawn
        return tuple(each for each in alone if has_left or stopped[each.site.location.address])
    return tuple(alone) if stopped.any() or is_redrawn else ()


def is_space_and_fire(mixup: MixUp) -> bool:
    return (mixup.key, mixup.port, mixup.switch) == ("SPACE", 1, "fire")


def _afterwards(trials: Trials, held: Switches, frames: int) -> tuple[Mask, Bytes]:
    """The code that runs a second after release, and the screen then."""
    c64 = trials.c64
    with trials.trial(held):
        trials.run(frames)
        trials.hold(NOTHING)
        trials.run(_TO_LEAVE)
        c64.record.clear()
        trials.run(_WINDOW)
    screen = c64.peek_bytes(c64.screen.address, SCREEN_BYTES, "ram")
    return np.frombuffer(c64.record.executions, np.uint64) > 0, np.frombuffer(screen, np.uint8)
