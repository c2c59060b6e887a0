"""Routines that read the keys and sticks: ours, its three rivals, and a user's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import roms
from asm import Program
from emulator.errors import MachineInputError
from emulator.harness.symbols import Where
from matchbox64_common.arguments import plain, require

RESULTS = ("keys", "joy1", "joy2")
MASKS = ("keys_unsure", "joy1_unsure", "joy2_unsure")

_RIVALS = {"plain read": 1, "write $FF first": 2, "keyboard off": 3}


@dataclass(frozen=True)
class Reader:
    """A 6502 routine that is called with the ports in use in A, and where it leaves its results.

    `results` has any of RESULTS and MASKS, each at a label or an address, or for a stick in "A",
    "X" or "Y". Keys are eight bytes. A switch with no mask is taken to be sure. `active_low` says
    that 0 means closed, as in the ports themselves; in a mask, 1 always means unsure.
    """

    program: Program = field(repr=False)
    entry: Where
    results: Mapping[str, Where]
    active_low: bool = False
    name: str = "yours"

    def __post_init__(self) -> None:
        require(self.program, Program, "program")
        require(self.entry, Where, "entry")
        require(self.results, Mapping, "results")
        for name in ("entry", "results"):
            object.__setattr__(self, name, plain(getattr(self, name)))
        for result in self.results:
            if result not in RESULTS + MASKS:
                choices = ", ".join(RESULTS + MASKS)
                raise MachineInputError(f"there is no result {result[:30]!r}; use {choices}")
        for result, mask in zip(RESULTS, MASKS, strict=True):
            if mask in self.results and result not in self.results:
                raise MachineInputError(f"{mask} is a mask for {result}, so name that too")
        if not self.results:
            raise MachineInputError("say where the routine leaves a result: joy1, joy2 or keys")

    @property
    def has_masks(self) -> bool:
        return any(mask in self.results for mask in MASKS)

    @property
    def size(self) -> int:
        """The bytes of the program: code, tables and the variables among them."""
        return sum(len(segment) for segment in self.program.segments)


def demux() -> Reader:
    results = {result: f"demux_{result}" for result in RESULTS + MASKS}
    return Reader(roms.build("demux"), "demux_poll", results, name="demux")


def rivals() -> list[Reader]:
    results = {result: f"rival_{result}" for result in RESULTS}
    return [
        Reader(roms.build("rivals", READER=number), "rival_poll", results, name=name)
        for name, number in _RIVALS.items()
    ]
