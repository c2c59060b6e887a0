"""The Joystick view: a stock and a fixed C64, which run only as the page asks."""

import base64
import io

from emulator import C64
from emulator.joystick import Comparison, Switches
from emulator.screen.display import Display
from matchbox64.lab.actions import Json, action
from matchbox64.lab.limits import MAX_JIFFIES
from matchbox64.lab.wiring import Ports, Wiring
from matchbox64_common.arguments import whole_number

_USUAL_PORT = 1
_ARENA_ROWS = 13
_PANE = (40, 27, 344, 179)  # the pixels that the program draws in, with a margin
_LEFT_BY_SCAN = Ports(a=0x7F)


class JoystickView:
    def __init__(self) -> None:
        self._comparison = Comparison(_USUAL_PORT, arena_rows=_ARENA_ROWS)
        self._wiring = Wiring()
        self._pictures: dict[C64, tuple[Display, str]] = {}

    @action
    def run(
        self,
        keys: list[str],
        joy1: list[str],
        joy2: list[str],
        ports: int,
        jiffies: int,
        clear: bool = False,
    ) -> None:
        """With `ports` 0, the reader is told of the sticks that are held, or were last."""
        whole_number(jiffies, "the jiffies of a step", 0, MAX_JIFFIES)
        held = Switches.named(*keys, joy1=joy1, joy2=joy2)
        last = _USUAL_PORT if clear else self._comparison.ports
        self._comparison.ports = ports or held.ports or last
        if clear:
            self._comparison.reset()
        self._comparison.hold(held)
        self._comparison.run(jiffies)

    def state(self) -> Json:
        stock, fixed = self._comparison.stock, self._comparison.fixed
        seen = self._comparison.observe()
        return {
            **seen.as_json(),
            "pictures": {"stock": self._picture(stock), "fixed": self._picture(fixed)},
            **self._wiring.state(seen.held, _LEFT_BY_SCAN),
        }

    def _picture(self, c64: C64) -> str:
        display = c64.screen.display()
        if c64 not in self._pictures or self._pictures[c64][0] != display:
            file = io.BytesIO()
            c64.screen.image().crop(_PANE).save(file, format="PNG")
            address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
            self._pictures[c64] = display, address
        return self._pictures[c64][1]
