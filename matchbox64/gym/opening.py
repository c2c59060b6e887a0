"""Getting a program from its file to the moment at which play begins."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from emulator.c64 import C64, copy_of
from emulator.errors import MachineInputError
from emulator.harness.faults import EmulationError
from emulator.harness.snapshot import Snapshot
from emulator.input.script import Script, Step, parse_script, with_start
from emulator.playtest.entering import way_into_play
from emulator.playtest.novelty import Addresses, addresses_in
from matchbox64_common.errors import InputError

Start = str | Callable[[C64], object]
Over = Callable[[C64], object]

TAP_FRAMES = 10
PATIENCE = 1_000  # frames for a game to begin in
LONGEST_DELAY = 63  # frames; each delay keeps a snapshot

_INPUTS = ("joy1", "joy2", "press", "type")
_FRAMES_COMPARED, _ALIKE = 10, 0.7  # of the instructions that run in them


class Opening:
    """It leaves the machine a frame past that moment.

    Most games draw their luck from how long they were kept waiting at the title. So the steps of
    `start` can be taken again, a little late.
    """

    def __init__(self, c64: C64, start: Start | None, over: Over | None) -> None:
        self._over, self._script = over, Script()
        if start is None or isinstance(start, str):
            text = way_into_play(c64) if start is None else start
            self._script = with_start(parse_script(text, "start"))
            self._loaded = c64.snapshot()
            c64.do(self._script)
        elif callable(start):
            c64.start()
            start(c64)
        else:
            raise MachineInputError('start is a function, or steps like "wait 100; joy2 fire"')
        self._moments = {0: _await_play(c64, over)}

    def moment(self, c64: C64, delay: int) -> Snapshot:
        """If the delay leads anywhere but to the same scene, it is the moment with no delay."""
        delay = delay % (LONGEST_DELAY + 1) if self._script else 0
        if delay not in self._moments:
            self._moments[delay] = self._delayed(copy_of(c64), delay)
        return self._moments[delay]

    def _delayed(self, c64: C64, delay: int) -> Snapshot:
        prompt = self._moments[0]
        with suppress(InputError, EmulationError):
            c64.restore(self._loaded)
            c64.do(tuple(_late(self._script, delay)))
            late = _await_play(c64, self._over)
            usual, code = _code_after(c64, prompt), _code_after(c64, late)
            if (usual & code).bit_count() >= _ALIKE * (usual | code).bit_count():
                return late
        return prompt


def _late(script: Script, delay: int) -> Iterator[Step]:
    """With a wait before the first input and the last, or if there is none, before the start."""
    inputs = [at for at, step in enumerate(script) if step.verb in _INPUTS and step.words] or [0]
    for at, step in enumerate(script):
        if at in (inputs[0], inputs[-1]):
            yield Step("wait", (str(delay),))
        yield step


def _code_after(c64: C64, moment: Snapshot) -> Addresses:
    c64.restore(moment)
    c64.record.start()
    c64.record.clear()
    c64.run(_FRAMES_COMPARED)
    return addresses_in(np.asarray(c64.record.executions) > 0)


def _await_play(c64: C64, over: Over | None) -> Snapshot:
    """Input that `start` leaves held has yet to be seen, so it becomes a tap."""
    if c64.held_keys or c64.stick(1) or c64.stick(2):
        c64.run(TAP_FRAMES)
        c64.release_all()
        c64.run(TAP_FRAMES)
    for _ in range(PATIENCE):
        beginning = c64.snapshot()
        c64.run(1)
        if c64.halted:
            raise MachineInputError(f"before play began, {halt(c64)}")
        if over is None or not over(c64):
            return beginning
    raise MachineInputError(
        f"the game has not begun: {PATIENCE:,} frames after `start`, `over` is still true or "
        'there are no lives; give the steps that begin a game, like start="wait 100; joy2 fire"'
    )


def halt(c64: C64) -> str:
    return f"the CPU halted at {c64.locate(c64.registers.pc)}"
