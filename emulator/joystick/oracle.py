"""The limit of the wiring: which switches no reader could be sure of.

A switch is sure if it has one position in every state that reads the same. This works from that
definition, on a graph, and knows none of the reader's rules about rows, columns and sticks.

Every switch joins two points: a key two lines, and a stick's switch a line and the ground. Driving
lines and reading them shows which points are joined, and nothing more. So a switch between two
groups is surely open. One inside a group can be closed without changing any reading, and can also
be open unless the group falls apart without it, even with all its other switches closed.
"""

from collections.abc import Iterable
from functools import cache

from emulator.errors import MachineInputError
from emulator.input.switches import BOTH_PORTS, PACKED_SIZE, Switches, checked_ports


class Wiring:
    """Switches and what they join. A set of switches, or of points, is the bits of an int."""

    def __init__(self, joins: dict[int, int]) -> None:
        self._joins = joins
        self._unsure_in = cache(self._dispensable)

    def unsure(self, closed: int) -> int:
        links = []
        while closed:
            switch = closed & -closed
            links.append(self._joins[switch])
            closed ^= switch
        return sum(map(self._unsure_in, _groups(links)))  # no two groups share a switch

    def _dispensable(self, group: int) -> int:
        inside = {switch: link for switch, link in self._joins.items() if not link & ~group}
        return sum(
            switch
            for switch in inside
            if _groups([link for other, link in inside.items() if other != switch]) == [group]
        )


def _groups(links: Iterable[int]) -> list[int]:
    groups: list[int] = []
    for joined in links:
        apart = []
        for group in groups:
            if group & joined:
                joined |= group
            else:
                apart.append(group)
        groups = [*apart, joined]
    return groups


@cache
def matrix_wiring(ports: int, lines: int = 8, stick_lines: int = 5) -> Wiring:
    """A matrix with so many lines on each port. Switches are numbered as `Switches` packs them."""
    ground, row, column = 1, 2, 2 << lines
    joins = {1 << 8 * a + b: row << a | column << b for a in range(lines) for b in range(lines)}
    for line in range(stick_lines):
        if ports & 1:
            joins[1 << 64 + line] = ground | column << line
        if ports & 2:
            joins[1 << 72 + line] = ground | row << line
    return Wiring(joins)


def unsure_switches(held: Switches, ports: int = BOTH_PORTS) -> Switches:
    """The switches that cannot be told while these are held and these ports are in use."""
    if held.ports & ~checked_ports(ports):
        raise MachineInputError("a stick in a port that is not in use must be at rest")
    unsure = matrix_wiring(ports).unsure(int.from_bytes(held.pack(), "little"))
    return Switches.unpack(unsure.to_bytes(PACKED_SIZE, "little"))
