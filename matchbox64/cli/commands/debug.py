"""`matchbox64 debug`."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Annotated

import typer
from rich.console import RenderableType

from emulator import EmulationError
from emulator.input.script import MOST_LINE_CHARACTERS
from emulator.tools.debugger import DEFAULT_CYCLES, Debugger
from matchbox64.cli.interactive.monitor import Monitor, commands_in
from matchbox64.cli.interactive.typed_lines import typed_lines
from matchbox64.cli.options import machine as options
from matchbox64.cli.output import console
from matchbox64.views.text import printable
from matchbox64_common.errors import InputError
from matchbox64_common.numbers import parse_count

_PROMPT = "(c64) "
_REPEATED = ("step", "z", "next", "n")  # what an empty line does again,
_CONTINUED = ("mem", "m", "disass", "d")  # and what it goes on with
_MOST_UNREAD_LINES = 1000


class _Output:
    """It outlives a closed pipe, since a later command may save something."""

    unread = False

    def show(self, output: Iterable[RenderableType]) -> None:
        terminal = console()
        try:
            for item in output:
                if isinstance(item, str):
                    terminal.print(printable(item), soft_wrap=True)
                else:
                    terminal.print(item)
        except (BrokenPipeError, SystemExit):  # rich turns the first into the second
            self.unread = True


@options.takes_machine()
def command(
    machine: options.Machine,
    file: options.ProgramArgument,
    entry: options.EntryOption = None,
    cycles: Annotated[
        str, typer.Option(metavar="N", help="The longest that one command may run.")
    ] = f"{DEFAULT_CYCLES:,}",
) -> None:
    """Step through a C64 program, with VICE's monitor commands.

    Type `help` for them, or pipe them in. An empty line repeats a step; Ctrl-C stops a run.
    """
    limit = parse_count(cycles)
    told: set[str] = set()
    with machine.session(file, told) as c64:
        c64.start(entry)
        c64.record.start()
        code = _converse(Debugger(c64, limit), told)
    raise typer.Exit(code)


def _converse(debugger: Debugger, told: set[str]) -> int:
    """Obey commands until there are no more, and give the exit code."""
    monitor, output = Monitor(debugger), _Output()
    interactive = sys.stdin.isatty()
    output.show(
        ["`help` lists the commands.", *monitor.position()] if interactive else monitor.position()
    )
    code = 0
    for line in _typed_lines() if interactive else _piped_lines(output):
        try:
            with _ctrl_c_interrupts(debugger):
                for each in commands_in(line):
                    output.show(monitor.execute(each))
        except (InputError, EmulationError) as error:
            output.show(monitor.traced())
            options.print_fault(error)
            code = code or (2 if isinstance(error, InputError) else 1)
        options.print_caveats(debugger.c64, told)
        if monitor.finished or (interactive and output.unread):
            break
    return int(output.unread) if interactive else code or int(output.unread)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  # gives input() its editing and history

    again = ""
    while True:
        try:
            line = input(_PROMPT).strip() or again
        except KeyboardInterrupt:
            typer.echo()
            continue
        except EOFError:
            typer.echo()
            return
        name = line.partition(" ")[0].lower()
        again = line if name in _REPEATED else name if name in _CONTINUED else ""
        yield line


def _piped_lines(output: _Output) -> Iterator[str]:
    """Each is echoed, so that the output reads like a session at the keyboard."""
    for line in _worth_obeying(typed_lines(MOST_LINE_CHARACTERS), output):
        if len(line) > MOST_LINE_CHARACTERS:
            raise InputError(f"a command may have at most {MOST_LINE_CHARACTERS:,} characters")
        if line:
            output.show([_PROMPT + line])
            yield line


def _worth_obeying(lines: Iterator[str], output: _Output) -> Iterator[str]:
    """With nobody reading, a script is still finished, but not an endless one."""
    for line in lines:
        yield line
        if output.unread:
            rest = list(islice(lines, _MOST_UNREAD_LINES + 1))
            yield from rest if len(rest) <= _MOST_UNREAD_LINES else ()
            return


@contextmanager
def _ctrl_c_interrupts(debugger: Debugger) -> Iterator[None]:
    """A KeyboardInterrupt could land in the middle of an instruction."""
    previous = signal.signal(signal.SIGINT, lambda *_: debugger.interrupt())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
