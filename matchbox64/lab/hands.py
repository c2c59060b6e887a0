"""What a page holds, and which page is at the controls when a tab has been duplicated."""

from collections.abc import Callable
from typing import Any

from emulator.joystick import Switches
from matchbox64.lab.actions import Json, is_a
from matchbox64_common.errors import InputError

_SILENT_SECONDS = 3


class Hands:
    """The page that last did something drives, and any other watches until that one is silent."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._driver, self._heard_at = "", 0.0
        self._count = 0

    def take(
        self, page: str, changes: list[Json], count: int, *, insists: bool = False
    ) -> list[Switches] | None:
        """Those of the `changes` that are new, or None if the page is only watching.

        `count` is how many it has ever made, since it sends again those that had no answer.
        """
        held = [_switches(**_checked(change)) for change in changes]
        if page == self._driver:
            held = held[max(0, len(held) - (count - self._count)) :]
        elif self._driver and not (held or insists or self._is_silent):
            return None
        self._driver, self._heard_at, self._count = page, self._clock(), count
        return held

    @property
    def _is_silent(self) -> bool:
        return self._clock() > self._heard_at + _SILENT_SECONDS


def _checked(change: Json) -> dict[str, Any]:
    is_whole = change.keys() == set(Switches._fields)
    if not is_whole or not all(is_a(list[str], names) for names in change.values()):
        raise InputError("a change has a list for each of keys, joy1 and joy2")
    return change


def _switches(keys: list[str], joy1: list[str], joy2: list[str]) -> Switches:
    return Switches.named(*keys, joy1=joy1, joy2=joy2)
