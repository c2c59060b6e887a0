"""`run --live`: the machine in the terminal, at the speed of a real one."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.live import Live
from rich.table import Table
from rich.text import Text

from emulator import C64
from emulator.board.timing import MODELS
from emulator.tools.runner import Outcome, outcome_of
from matchbox64.cli.interactive.terminal_keys import TerminalKeys
from matchbox64.cli.output import console
from matchbox64.views.screen import screen_rows
from matchbox64_common.errors import InputError

_MOST_SECONDS_BEHIND = 0.25  # time lost beyond this is not made up
_FRAMES_A_LATE_PICTURE = 5  # a slow terminal loses pictures before the machine loses speed
_ENDINGS = {"returned": "The program has returned.", "halted": "A JAM has halted the CPU."}
_LEGEND = """\
Tab      changes what the arrows are
` or \\   fire
Esc      RUN/STOP
Page Up  RESTORE
End      CLR
Ctrl-C   leave"""


def run_live(c64: C64, entry: str | None, cycles: int | None) -> Outcome:
    """Run until Ctrl-C or the limit. A program that returns leaves the machine on."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or sys.platform == "win32":
        raise InputError("--live needs a Unix terminal; without one, give the input with --do")
    if c64.programs or entry:
        c64.start(entry)
    started, keys = c64.cycles, TerminalKeys(c64)
    frame_seconds = c64.cycles_per_frame / MODELS[c64.model].cycles_per_second
    display = Live(console=console(), screen=True, auto_refresh=False)
    with _keyboard() as read, display, suppress(KeyboardInterrupt):
        due, shown, skipped = time.monotonic(), None, 0
        while cycles is None or c64.cycles - started < cycles:
            keys.feed(read())
            c64.run(frames=1)
            due = max(due + frame_seconds, time.monotonic() - _MOST_SECONDS_BEHIND)
            skipped = skipped + 1 if time.monotonic() > due else 0
            if skipped % _FRAMES_A_LATE_PICTURE:
                continue
            scene = _appearance(c64), keys.port, _ending(c64), display.console.size
            if scene != shown:
                shown = scene
                display.update(_scene(c64, keys.port), refresh=True)
            time.sleep(max(0, due - time.monotonic()))
    return outcome_of(c64, c64.cycles - started)


def _appearance(c64: C64) -> object:
    """All that a terminal shows of the screen. Drawing it is slow, so it is drawn on a change."""
    screen = c64.screen
    if screen.bitmap:
        return screen.pixels().tobytes()
    display, sprites = screen.display(), [each for each in c64.sprites if each.enabled]
    return display.codes, display.colours, display.font, display.backgrounds, sprites


def _ending(c64: C64) -> str | None:
    return _ENDINGS.get(outcome_of(c64, 0).ending)


def _scene(c64: C64, port: int) -> Table:
    notes = Text("Arrows   ")
    notes.append(f"joystick {port}" if port else "the cursor keys", "bold")
    notes.append(f"\n{_LEGEND}")
    if ending := _ending(c64):
        notes.append(f"\n\n{ending}", "bold")
    scene = Table.grid(padding=(0, 3))
    scene.add_column(min_width=40)
    scene.add_row(Text("\n").join(screen_rows(c64.screen, c64.sprites)), notes)
    return scene


@contextmanager
def _keyboard() -> Iterator[Callable[[], str]]:
    """Gives a function that reads whatever has been typed, without waiting or echoing."""
    import termios
    import tty

    terminal = sys.stdin.fileno()
    settings = termios.tcgetattr(terminal)

    def read() -> str:
        ready, _, _ = select.select([terminal], [], [], 0)
        data = os.read(terminal, 4096) if ready else b""
        if ready and not data:  # the terminal has gone
            raise KeyboardInterrupt
        return data.decode(errors="ignore")

    try:
        tty.setcbreak(terminal)
        yield read
    finally:
        with suppress(termios.error):
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
