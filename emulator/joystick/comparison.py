"""One ordinary program on two machines, one stock and one with the wedge, given the same input."""

from dataclasses import dataclass
from typing import Any

import roms
from emulator.c64 import C64
from emulator.errors import checked
from emulator.input.switches import Switches, checked_ports
from emulator.joystick.explanation import explain_reader, explain_stock
from emulator.joystick.scenes import Scene

MAX_ARENA_ROWS = 21  # the screen, less the lines above the arena


@dataclass(frozen=True)
class Side:
    """What the program on one machine has been told."""

    lines: tuple[str, ...]  # its part of the screen
    typed: bytes  # the last characters from GETIN, in PETSCII
    moved: Switches  # every stick switch that has read as closed
    believed: Switches  # the sticks and the current key, now
    modifiers: int  # $028D
    port_a: int  # $DC00 and $DC01, as the program reads them
    port_b: int

    def as_json(self) -> dict[str, Any]:
        return {
            "screen": list(self.lines),
            "typed": list(self.typed),
            "moved": self.moved.as_json(),
            "believed": self.believed.as_json(),
            "modifiers": self.modifiers,
            "dc00": self.port_a,
            "dc01": self.port_b,
        }


@dataclass(frozen=True)
class Observation:
    """Both machines at one moment. `closed` and `unsure` are the reader's own results."""

    held: Switches
    ports: int
    stock: Side
    fixed: Side
    closed: Switches
    unsure: Switches

    @property
    def valid(self) -> bool:
        """The reader's results mean nothing while a stick is moved in a port that is not in use."""
        return not self.held.ports & ~self.ports

    @property
    def explanation(self) -> str:
        if not self.held.size:
            return "Nothing is held, so only PA7 is low: the key scan leaves that row selected."
        stock = explain_stock(self.held, self.stock.believed, self.stock.modifiers)
        return f"{stock} {explain_reader(self.held, self.ports, self.closed, self.unsure)}"

    def as_json(self) -> dict[str, Any]:
        return {
            "held": self.held.as_json(),
            "ports": self.ports,
            "stock": self.stock.as_json(),
            "fixed": self.fixed.as_json(),
            "closed": self.closed.as_json(),
            "unsure": self.unsure.as_json(),
            "valid": self.valid,
            "explanation": self.explanation,
        }


class Comparison:
    """`stock` and `fixed` are the two machines. Time is in jiffies, sixty to a second."""

    def __init__(self, ports: int = 1, *, cpu: str | None = None, arena_rows: int = 5) -> None:
        arena_rows = checked(arena_rows, "the arena's rows", MAX_ARENA_ROWS, least=1)
        self.stock, self.fixed = self._machines = C64(cpu), C64(cpu)
        wedge = self.fixed.load(roms.build("wedge"))
        self.fixed.call("wedge_load")
        clean_sticks = wedge.symbols["wedge_joy1"]
        self.fixed.load(roms.build("playground", ARENA_ROWS=arena_rows, CLEAN_STICKS=clean_sticks))
        self.stock.load(roms.build("playground", ARENA_ROWS=arena_rows))
        for c64 in self._machines:
            c64.start("playground")
        self.run(1)
        self._beginnings = [c64.snapshot() for c64 in self._machines]
        self._held = Switches()
        self.ports = ports

    @property
    def ports(self) -> int:
        """The ports that the reader is told are in use: 1, 2, or 3 for both."""
        return self.fixed.peek("wedge_ports")

    @ports.setter
    def ports(self, ports: int) -> None:
        self.fixed.poke("wedge_ports", checked_ports(ports))

    def reset(self) -> None:
        """Go back to blank screens, with nothing held."""
        ports = self.ports
        for c64, beginning in zip(self._machines, self._beginnings, strict=True):
            c64.restore(beginning)
        self._held, self.ports = Switches(), ports

    def hold(self, held: Switches) -> None:
        """Close exactly these switches."""
        for c64 in self._machines:
            c64.set_input(*held)
        self._held = held

    def run(self, jiffies: int) -> None:
        """Both stop between key scans, so they see each change at the same point."""
        for c64 in self._machines:
            for _ in range(jiffies):
                c64.run(until="playground_wait")

    def play(self, scene: Scene) -> Observation:
        """Play a scene from blank screens. Its last step stays held."""
        self.reset()
        self.ports = scene.ports
        for held, jiffies in scene.moments():
            self.hold(held)
            self.run(jiffies)
        return self.observe()

    def observe(self) -> Observation:
        stock, fixed = _side(self.stock), _side(self.fixed)
        closed, unsure = _results(self.fixed, ""), _results(self.fixed, "_unsure")
        return Observation(self._held, self.ports, stock, fixed, closed, unsure)


def _side(c64: C64) -> Side:
    left, width, height = (c64.symbols[f"PANE_{edge}"] for edge in ("LEFT", "WIDTH", "HEIGHT"))
    key = c64.peek("CURRENT_KEY")
    port_a, port_b = c64.peek_bytes("ports_read", 2)
    return Side(
        lines=tuple(line[left : left + width] for line in c64.screen.lines[:height]),
        typed=c64.peek_bytes("typed_log", c64.peek("typed_count")),
        moved=Switches(0, *c64.peek_bytes("sticks_seen", 2)),
        believed=Switches(
            0 if key == c64.symbols["NO_KEY"] else 1 << key, *c64.peek_bytes("pane_sticks", 2)
        ),
        modifiers=c64.peek("MODIFIERS"),
        port_a=port_a,
        port_b=port_b,
    )


def _results(c64: C64, suffix: str) -> Switches:
    keys = c64.peek_bytes(f"demux_keys{suffix}", 8)
    return Switches.unpack(keys + c64.peek_bytes(f"demux_joy1{suffix}", 2))
