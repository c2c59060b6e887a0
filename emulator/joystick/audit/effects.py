"""What an input does to a program: the difference from a run with nothing held.

An effect is what the player sees or hears while the input is held, and what is left in memory some
time after it is let go. A copy of a port is neither, for it goes back to what it was.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from emulator.board.constants import EXECUTE, MEMORY_SIZE, STACK
from emulator.harness.faults import EmulationError
from emulator.harness.found_roms import NEXT_STATEMENT
from emulator.harness.hooks import Access
from emulator.input.switches import Switches
from emulator.joystick.audit.trials import SCAN, LetGo, Reader, Trials, View
from emulator.joystick.wedge import wedge_home
from emulator.playtest.listener import KEY_COUNT, KEY_RESULTS, KEY_WORKSPACE
from emulator.playtest.moves import NOTHING
from emulator.playtest.novelty import Mask

Places = NDArray[np.intp]

# A state is all of RAM at the end, then the output at the end, then the output just before release.
_VIC, _SID, _COLOURS = range(0xD000, 0xD02F), range(0xD400, 0xD419), range(0xD800, 0xDBE8)
_SCREEN_SIZE = 0x400  # with the sprites' pointers
_CHIP_ADDRESSES: tuple[int, ...] = (*_VIC, *_SID, *_COLOURS)
_OUTPUT_SIZE = len(_CHIP_ADDRESSES) + _SCREEN_SIZE
_SET_BY_THE_VIC = (0xD012, 0xD013, 0xD014, 0xD019, 0xD01E, 0xD01F)  # fire works the light pen too
_BITMAP_SIZE = 8000

_VARIABLES = 0x2D, 0x2F  # pointers to where BASIC's begin and end
_BASICS_SCRATCH = (*range(0x03, 0xFB), *range(0x200, 0x259))  # which shows only how far it has got

_DELAYS = (3, 17, 70, 190)  # cycles added to a read, to find what depends on timing alone
_FIRST_FRAMES = 2
_TWO_TURNS = 200  # instructions, of a loop that polls without waiting for a frame
_NOWHERE: Places = np.zeros(0, np.intp)


def frames_after(held_for: int) -> int:
    return held_for // 2 + 1


@dataclass(frozen=True)
class Effect:
    """`changed` are places in `state`. The code is what does not run when nothing is held.

    `first_code()` ran as the program began to act, before chance could have much say.
    """

    state: NDArray[np.uint8]
    changed: Places
    code: Mask
    first_code: Callable[[], Places]


class Effects:
    """Each input is held for `frames`, and then the program runs on for half as long.

    A key that is not among those `in_sight` of some read can have no effect, and needs no run.
    With `shows_variables`, what BASIC's variables hold just before release counts as seen.
    """

    def __init__(
        self, trials: Trials, frames: int, in_sight: Switches, shows_variables: bool
    ) -> None:
        self._trials, self._frames, self._in_sight = trials, frames, in_sight
        self.of = cache(self._measure)
        self.ever_ran: Mask = np.zeros(MEMORY_SIZE, bool)
        self._in_cartridge: Mask = np.repeat(trials.cartridge_pages, 0x100)
        trials.rewind()
        first, end = map(trials.c64.peek_word, _VARIABLES)
        self._variables = slice(first, max(first, end)) if shows_variables else slice(0, 0)
        self._idle = self._run(NOTHING)
        self.runs_basic = bool(trials.c64.record.executions[trials.c64.peek_word(NEXT_STATEMENT)])
        self.runs_basic &= trials.board.bus.is_rom(trials.c64.peek_word(NEXT_STATEMENT))
        self._screen: int = trials.c64.screen.address
        self.visible: Mask = np.arange(len(self._idle)) >= MEMORY_SIZE
        self.visible[self._variables] = True
        if trials.c64.screen.bitmap:
            vic = trials.board.chips.vic
            bitmap = vic.memory.base + (vic.registers[0x18] & 8) * 0x400
            self.visible[bitmap : bitmap + _BITMAP_SIZE] = True

        self._counts: Mask = np.ones(len(self._idle), bool)
        self._counts[STACK : STACK + 0x100] = False
        if trials.scan_has_run or trials.board.bus.is_rom(0xFFFF):
            self._counts[list(KEY_WORKSPACE)] = False
        if self.runs_basic:
            self._counts[list(_BASICS_SCRATCH)] = False
        if trials.has_wedge:
            self._counts[wedge_home()] = False
        for address in _SET_BY_THE_VIC:
            self._counts[MEMORY_SIZE + address - _VIC.start :: _OUTPUT_SIZE] = False
        self._counts[:MEMORY_SIZE] &= ~self._flickering()
        for delay in _DELAYS:
            self._counts &= self._run(NOTHING, delay=delay) == self._idle
        self.idle_code: Mask = self.ever_ran.copy()
        self._none = Effect(self._idle, _NOWHERE, np.zeros(MEMORY_SIZE, bool), lambda: _NOWHERE)

    def address_of(self, place: int) -> int:
        """Where a place in a state is to the program."""
        if place < MEMORY_SIZE:
            return place
        offset = (place - MEMORY_SIZE) % _OUTPUT_SIZE
        if offset < len(_CHIP_ADDRESSES):
            return _CHIP_ADDRESSES[offset]
        return self._screen + offset - len(_CHIP_ADDRESSES)

    def after(self, held: Switches, ending: LetGo) -> NDArray[np.uint8]:
        """The state that a hold leaves if it ends so."""
        trials = self._trials
        with trials.trial(held):
            trials.run(self._frames)
            with trials.letting_go(ending):
                trials.run(frames_after(self._frames))
        return np.frombuffer(trials.board.bus.ram + self._output() * 2, np.uint8)

    def _flickering(self) -> Mask:
        """A tight loop's scratch, which shows only where in the loop a run happened to stop."""
        ram = np.frombuffer(self._trials.board.bus.ram, np.uint8)
        before, has_moved = ram.copy(), np.zeros(MEMORY_SIZE, bool)
        is_back: Mask = has_moved.copy()
        with suppress(EmulationError):
            for _ in range(_TWO_TURNS):
                self._trials.c64.step()
                differs = ram != before
                is_back |= has_moved & ~differs
                has_moved |= differs
        return is_back

    def _measure(
        self, held: Switches, view: View | None = None, blind: Reader | None = None
    ) -> Effect:
        if held.size == 1 and held.keys & ~self._in_sight.keys:
            return self._none
        state = self._run(held, view, blind)
        changed = np.flatnonzero((state != self._idle) & self._counts)
        code, bits = self._new_code(), state[changed] ^ self._idle[changed]
        if not (code.any() or self.visible[changed].any() or (bits & bits - 1).any()):
            changed = _NOWHERE  # a copy of a port that was kept, and never acted on
        return Effect(state, changed, code, cache(partial(self._first_code, held, view, blind)))

    def _first_code(self, held: Switches, view: View | None, blind: Reader | None) -> Places:
        first, acting = _NOWHERE, 0
        with self._trials.trial(held, view, blind):
            for _ in range(self._frames):
                self._trials.run()
                first = np.flatnonzero(self._new_code())
                if (acting := acting + bool(len(first))) == _FIRST_FRAMES:
                    break
        return first

    def _run(
        self, held: Switches, view: View | None = None, blind: Reader | None = None, delay: int = 0
    ) -> NDArray[np.uint8]:
        trials = self._trials
        with trials.trial(held, view, blind):
            self._run_frames(self._frames, delay)
            while_held, variables = self._output(), trials.board.bus.ram[self._variables]
            trials.hold(NOTHING)
            self._run_frames(frames_after(self._frames), delay)
        self.ever_ran |= self._ran()
        state = trials.board.bus.ram + self._output() + while_held
        state[self._variables] = variables
        return np.frombuffer(state, np.uint8)

    def _run_frames(self, frames: int, delay: int) -> None:
        trials = self._trials
        if not delay:
            trials.run(frames)
            return

        def dawdle(access: Access) -> None:
            in_getin = access.address == KEY_COUNT and trials.rows != SCAN
            if in_getin or trials.is_own(access.pc):
                trials.board.pass_time(delay)
                hooks.close()

        for _ in range(frames):
            with ExitStack() as hooks:
                hooks.enter_context(trials.watch_ports(dawdle))
                for address in KEY_RESULTS if trials.scan_has_run else ():
                    hooks.enter_context(trials.c64.watch(address, dawdle, read=True, write=False))
                trials.run()

    def _ran(self) -> Mask:
        """What has been executed in this run, in RAM or in a cartridge."""
        record = self._trials.c64.record
        ran: Mask = (np.frombuffer(record.marks, np.uint8) & EXECUTE).astype(bool)
        np.logical_or(ran, record.executions, out=ran, where=self._in_cartridge)
        return ran

    def _new_code(self) -> Mask:
        return self._ran() & ~self.idle_code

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
