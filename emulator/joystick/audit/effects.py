"""What an input does to a program: the difference from a run with nothing held.

An effect is what the player sees or hears while the input is held, and what is left in memory some
time after it is let go. A copy of a port is neither, for it goes back to what it was.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import EXECUTE, MEMORY_SIZE, STACK
from emulator.harness.hooks import Access
from emulator.input.switches import Switches
from emulator.joystick.audit.trials import NOTHING, SCAN, Trials, View

Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

# A state is all of RAM at the end, then the output at the end, then the output just before release.
_VIC, _SID, _COLOURS = range(0xD000, 0xD02F), range(0xD400, 0xD419), range(0xD800, 0xDBE8)
_SCREEN_SIZE = 0x400  # with the sprites' pointers
_CHIP_ADDRESSES: tuple[int, ...] = (*_VIC, *_SID, *_COLOURS)
_OUTPUT_SIZE = len(_CHIP_ADDRESSES) + _SCREEN_SIZE
_SET_BY_THE_VIC = (0xD012, 0xD013, 0xD014, 0xD019, 0xD01E, 0xD01F)  # fire works the light pen too
_BITMAP_SIZE = 8000

# What the KERNAL's key scan and clock write: the STOP row, keys, buffer, modifiers and repeat.
_KEY_WORKSPACE = (0x91, 0xC5, 0xC6, 0xCB, 0xF5, 0xF6, *range(0x277, 0x281), *range(0x28B, 0x28F))

_DELAYS = (3, 17, 70, 190)  # cycles added to a read, to find what depends on timing alone
_FIRST_FRAMES = 2


@dataclass(frozen=True)
class Effect:
    """`changed` are places in `state`. The code is what does not run when nothing is held.

    `first_code` ran as the program began to act, before chance could have much say.
    """

    state: NDArray[np.uint8]
    changed: Places
    code: Mask
    first_code: Places


class Effects:
    """Each input is held for `frames`, and then the program runs on for half as long."""

    def __init__(self, trials: Trials, frames: int) -> None:
        self._trials, self._frames = trials, frames
        self.of = cache(self._measure)
        self.ever_ran: Mask = np.zeros(MEMORY_SIZE, bool)
        self._idle_code: Mask = np.zeros(MEMORY_SIZE, bool)
        self._in_cartridge: Mask = np.repeat(trials.cartridge_pages, 0x100)
        self._idle, _ = self._run(NOTHING)
        self._screen: int = trials.c64.screen.address
        self.visible: Mask = np.arange(len(self._idle)) >= MEMORY_SIZE
        if trials.c64.screen.bitmap:
            vic = trials.board.chips.vic
            bitmap = vic.memory.base + (vic.registers[0x18] & 8) * 0x400
            self.visible[bitmap : bitmap + _BITMAP_SIZE] = True

        self._counts: Mask = np.ones(len(self._idle), bool)
        self._counts[STACK : STACK + 0x100] = False
        if trials.scan_has_run or trials.board.bus.is_rom(0xFFFF):
            self._counts[list(_KEY_WORKSPACE)] = False
        for address in _SET_BY_THE_VIC:
            self._counts[MEMORY_SIZE + address - _VIC.start :: _OUTPUT_SIZE] = False
        for delay in _DELAYS:
            self._counts &= self._run(NOTHING, delay=delay)[0] == self._idle
        self._idle_code = self.ever_ran.copy()

    def address_of(self, place: int) -> int:
        """Where a place in a state is to the program."""
        if place < MEMORY_SIZE:
            return place
        offset = (place - MEMORY_SIZE) % _OUTPUT_SIZE
        if offset < len(_CHIP_ADDRESSES):
            return _CHIP_ADDRESSES[offset]
        return self._screen + offset - len(_CHIP_ADDRESSES)

    def _measure(
        self, held: Switches, view: View | None = None, blind: int | None = None
    ) -> Effect:
        state, first_code = self._run(held, view, blind)
        changed = np.flatnonzero((state != self._idle) & self._counts)
        code, bits = self._new_code(), state[changed] ^ self._idle[changed]
        if not (code.any() or self.visible[changed].any() or (bits & bits - 1).any()):
            changed = changed[:0]  # a copy of a port that was kept, and never acted on
        return Effect(state, changed, code, first_code)

    def _run(
        self, held: Switches, view: View | None = None, blind: int | None = None, delay: int = 0
    ) -> tuple[NDArray[np.uint8], Places]:
        trials, first, acting = self._trials, np.zeros(0, np.intp), 0
        with trials.trial(held, view, blind):
            for _ in range(self._frames):
                self._run_frame(delay)
                if acting < _FIRST_FRAMES:
                    first = np.flatnonzero(self._new_code())
                    acting += bool(len(first))
            while_held = self._output()
            trials.hold(NOTHING)
            for _ in range(self._frames // 2 + 1):
                self._run_frame(delay)
        self.ever_ran |= self._ran()
        state = bytes(trials.board.bus.ram) + self._output() + while_held
        return np.frombuffer(state, np.uint8), first

    def _run_frame(self, delay: int) -> None:
        trials = self._trials
        if not delay:
            trials.run_frame()
            return

        def dawdle(access: Access) -> None:
            if not trials.board.bus.is_rom(access.pc) and trials.rows != SCAN:
                trials.board.pass_time(delay)
                hook.remove()

        with trials.watch_ports(dawdle) as hook:
            trials.run_frame()

    def _ran(self) -> Mask:
        """What has been executed in this run, in RAM or in a cartridge."""
        record = self._trials.c64.record
        ran: Mask = (np.frombuffer(record.marks, np.uint8) & EXECUTE).astype(bool)
        np.logical_or(ran, record.executions, out=ran, where=self._in_cartridge)
        return ran

    def _new_code(self) -> Mask:
        return self._ran() & ~self._idle_code

    def _output(self) -> bytes:
        chips, screen = self._trials.board.chips, self._trials.c64.screen
        return b"".join(
            (
                chips.vic.registers[: len(_VIC)],
                chips.sid.registers[: len(_SID)],
                screen.colours,
                self._trials.c64.peek_bytes(screen.address, _SCREEN_SIZE, "ram"),
            )
        )
