"""What a mend did, and what that rests on."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from emulator.input.switches import Switches
from emulator.joystick.audit.findings import Audit, MixUp, Site
from emulator.joystick.mend.cures import Meant


@dataclass(frozen=True)
class MendedRead:
    """`stopped` will no longer work through it."""

    site: Site
    meant: Meant
    stopped: Switches

    def as_json(self) -> dict[str, Any]:
        return {
            "read": self.site.as_json(),
            "meant": self.meant.value,
            "stops_working": self.stopped.as_json(),
        }


@dataclass(frozen=True)
class Mend:
    """`content` is the new file or the patch, or None if the `audit` left nothing to mend.

    `left` are mix-ups that no code can cure, and `faults` those met only in the new file's play,
    away from the stubs. `seconds` are those of play, before and after. A patch applies in `folder`.
    """

    audit: Audit
    left: tuple[MixUp, ...]
    content: bytes | None = field(default=None, repr=False)
    reads: tuple[MendedRead, ...] = ()
    growth: int = 0
    homes: tuple[range, ...] = ()
    comparisons: int = 0
    seconds: tuple[float, float] = (0, 0)
    faults: tuple[str, ...] = ()
    folder: Path | None = None

    @property
    def passed(self) -> bool:
        """Whether the game, as it is now, would pass an audit."""
        return self.audit.reached and not (self.left or self.audit.is_cut_short)

    def as_json(self) -> dict[str, Any]:
        return self.audit.as_json() | {
            "passed": self.passed,
            "mended": [each.as_json() for each in self.reads],
            "left": [each.as_json() for each in self.left],
            "growth": self.growth,
            "stubs": [[home.start, len(home)] for home in self.homes],
            "comparisons": self.comparisons,
            "seconds_played": list(self.seconds),
            "faults": list(self.faults),
        }
