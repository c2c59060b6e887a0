"""The programs that the view runs. An upload stays in memory, and can name no file."""

from dataclasses import dataclass

import roms
from emulator import C64, Snapshot
from emulator.media.opening import open_bytes

USUAL_ROM = "rally"


@dataclass(frozen=True)
class Started:
    """A program, as it is just before its first instruction."""

    name: str
    snapshot: Snapshot


@dataclass(frozen=True)
class Setup:
    """From the command line: the machine that programs are loaded into, and the first of them."""

    empty: Snapshot | None = None
    given: Started | None = None

    def first(self) -> Started:
        return self.given or self.usual()

    def usual(self) -> Started:
        c64 = self._machine()
        c64.load(roms.build(USUAL_ROM))
        return started(USUAL_ROM.title(), c64)

    def uploaded(self, name: str, content: bytes) -> Started:
        c64 = self._machine()
        c64.load(open_bytes(name, content))
        return started(name, c64)

    def _machine(self) -> C64:
        return machine_from(self.empty) if self.empty else C64(strict=False)


def started(name: str, c64: C64, entry: str | None = None) -> Started:
    c64.start(entry)
    return Started(name, c64.snapshot())


def machine_from(snapshot: Snapshot) -> C64:
    """It is not strict, since real games do what would otherwise be a fault."""
    c64 = C64(model=snapshot.model, strict=False)
    c64.restore(snapshot)
    return c64
