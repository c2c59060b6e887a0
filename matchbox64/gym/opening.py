"""Getting a program from its file to the moment at which play begins."""

from collections.abc import Callable

from emulator.c64 import C64
from emulator.errors import MachineInputError
from emulator.harness.snapshot import Snapshot
from emulator.input.script import parse_script
from emulator.playtest.entering import way_into_play

Start = str | Callable[[C64], object]

TAP_FRAMES = 10
PATIENCE = 1_000  # frames for a game to begin in


def open_game(c64: C64, start: Start | None, over: Callable[[C64], object] | None) -> Snapshot:
    """Give that moment, and leave the machine a frame past it.

    Input that `start` leaves held has yet to be seen, so it becomes a tap.
    """
    if start is None:
        c64.do(way_into_play(c64))
    elif callable(start):
        c64.start()
        start(c64)
    elif isinstance(start, str):
        c64.do(parse_script(start, "start"))
    else:
        raise MachineInputError('start is a function, or steps like "wait 100; joy2 fire"')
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
        f"the game has not begun: `over` is still true {PATIENCE:,} frames after `start`; "
        'give the steps that begin a game, like start="wait 100; joy2 fire"'
    )


def halt(c64: C64) -> str:
    return f"the CPU halted at {c64.locate(c64.registers.pc)}"
