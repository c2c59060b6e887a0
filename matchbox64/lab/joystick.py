"""The Joystick view: a stock and a fixed C64, which run only as the page asks."""

import base64
import io
import time

from emulator import C64
from emulator.joystick import Comparison, Switches
from emulator.screen.display import Display
from matchbox64.lab.actions import Json, action
from matchbox64.lab.hands import Hands
from matchbox64.lab.limits import MAX_JIFFIES
from matchbox64.lab.wiring import Ports, Wiring
from matchbox64_common.arguments import whole_number

_USUAL_PORT = 1
_SHORTEST_PRESS = 2  # jiffies, so that the key scan cannot miss the quickest tap
_ARENA_ROWS = 13
_PANE = (40, 27, 344, 179)  # the pixels that the program draws in, with a margin
_LEFT_BY_SCAN = Ports(a=0x7F)


class JoystickView:
    def __init__(self) -> None:
        self._comparison = Comparison(_USUAL_PORT, arena_rows=_ARENA_ROWS)
        self._wiring, self._hands = Wiring(), Hands(time.monotonic)
        self._scene, self._watching = "", False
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
        scene: str = "",
        page: str = "",
        changes: list[Json] | None = None,
        count: int = 0,
    ) -> None:
        """Go quickly through the `changes`, and then hold these. `scene` is the one on show.

        With `ports` 0, the reader is told of the sticks that are held, or were last.
        """
        whole_number(jiffies, "the jiffies of a step", 0, MAX_JIFFIES)
        held = Switches.named(*keys, joy1=joy1, joy2=joy2)
        earlier = self._hands.take(page, changes or [], count, insists=clear)
        self._watching = earlier is None
        if earlier is None:
            return
        self._scene = scene
        if clear:
            self._comparison.ports = _USUAL_PORT
            self._comparison.reset()
        for each in earlier[:-1]:
            self._hold(each, ports, _SHORTEST_PRESS)
        self._hold(held, ports, jiffies)

    def state(self) -> Json:
        stock, fixed = self._comparison.stock, self._comparison.fixed
        seen = self._comparison.observe()
        return {
            **seen.as_json(),
            "scene": self._scene,
            "watching": self._watching,
            "pictures": {"stock": self._picture(stock), "fixed": self._picture(fixed)},
            **self._wiring.state(seen.held, _LEFT_BY_SCAN),
        }

    def _hold(self, held: Switches, ports: int, jiffies: int) -> None:
        self._comparison.ports = ports or held.ports or self._comparison.ports
        self._comparison.hold(held)
        self._comparison.run(jiffies)

    def _picture(self, c64: C64) -> str:
        display = c64.screen.display()
        if c64 not in self._pictures or self._pictures[c64][0] != display:
            file = io.BytesIO()
            c64.screen.image().crop(_PANE).save(file, format="PNG")
            address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
            self._pictures[c64] = display, address
        return self._pictures[c64][1]
