"""The ways in which a running 6502 program can go wrong."""

from collections.abc import Sequence
from itertools import groupby

from emulator.harness.history import Executed
from emulator.harness.registers import RegisterValues
from emulator.harness.symbols import Location


class EmulationError(Exception):
    """The running program went wrong.

    `summary` says how, `location` is the instruction to blame, and `history` ends with the last
    instruction that ran.
    """

    def __init__(
        self,
        summary: str,
        location: Location | None = None,
        registers: RegisterValues | None = None,
        history: Sequence[Executed] = (),
    ) -> None:
        super().__init__(summary)
        self.summary = summary
        self.location = location
        self.registers = registers
        self.history = tuple(history)

    def __str__(self) -> str:
        lines = [self.summary]
        if self.location:
            source = self.location.source
            lines.append(f"  at {self.location}" + (f": {source.text.strip()}" if source else ""))
        if self.registers:
            lines.append(f"  {self.registers}")
        if self.history:
            lines.append("  last instructions:")
        for executed, repeats in groupby(self.history):
            again = len(list(repeats)) > 1
            lines += [f"    {executed}", "    (again and again)"] if again else [f"    {executed}"]
        return "\n".join(lines)


class CycleLimitError(EmulationError):
    """A routine did not return within its cycle limit."""


class JamError(EmulationError):
    """The CPU met an opcode that halts it."""


class UnstableOpcodeError(EmulationError):
    """The CPU met an opcode whose result differs from chip to chip."""


class BreakError(EmulationError):
    """The CPU met a BRK, and the program has no handler for it."""


class WildJumpError(EmulationError):
    """The program went to memory that nothing has loaded or written."""


class MissingRomError(EmulationError):
    """The program called a KERNAL or BASIC routine that the built-in ROM lacks."""


class MissingRamError(EmulationError):
    """The program used RAM above what is fitted."""


class DriveError(EmulationError):
    """The program needs more of a disk drive than is modelled, as a fast loader does."""


class BasicError(EmulationError):
    """The user's BASIC stopped the program with an error message."""
