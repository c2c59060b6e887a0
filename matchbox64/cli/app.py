"""The `matchbox64` command: finds the subcommand, and turns errors into exit codes."""

import importlib
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from matchbox64 import __version__
from matchbox64.cli.output import flush_results, prepare_streams, print_error, print_note
from matchbox64.startup import started
from matchbox64_common.keeping import keeping_files

# Each command is the function `command` in the module of its name. Only the one asked for is
# imported, so that --help, and commands that need little, start quickly.
COMMANDS = {
    "demo": "Run the three main jobs: joystick fix, 16K learner, memory report.",
    "lab": "See the wiring, the beads and the bytes in a browser.",
    "playtest": "Play a game with no help, and report its scenes and faults.",
    "joystick": "Find keys and sticks that a program mixes up, or show the fix.",
    "memory": "Report where every byte of a program's memory goes.",
    "run": "Run a C64 program, headless or live in the terminal.",
    "debug": "Step through a C64 program.",
    "asm": "Assemble an ACME source file.",
    "disasm": "Turn a program back into ACME source.",
    "export": "Write a .prg for a real C64, or the joystick reader's source.",
    "train": "Teach a learner a game, on the host or on the 6502.",
    "play": "Play a game against a brain or a built-in player.",
    "show": "Draw what a brain has learned.",
    "evaluate": "Give a player's exact odds, and prove it unbeatable or beat it.",
    "sweep": "Train over a grid of settings and seeds.",
    "analyse": "Show the value of every move in a position.",
    "match": "Play players against each other.",
    "tune": "Evolve the Antichess engine's weights.",
    "uci": "Run the Antichess engine for a chess interface.",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"matchbox64 {__version__}")
        raise typer.Exit


def _matchbox64(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A headless Commodore 64, a joystick fix, and game players that learn inside 16K."""


def _listed_only() -> None:
    """Holds a command's line in the list while another command runs."""


def build_app(words: Sequence[str]) -> typer.Typer:
    """The application, with the command that `words` name loaded."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_matchbox64)
    wanted = next((word for word in words if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        function = _listed_only
        if name == wanted:
            function = importlib.import_module(f"matchbox64.cli.commands.{name}").command
        app.command(name, short_help=summary)(function)
    return app


def _words_being_completed() -> list[str]:
    line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
    return line.split()[1:]


def _exit_code(error: Exception) -> int | None:
    from matchbox64_common.errors import InputError

    if isinstance(error, InputError | OSError):  # the second is, say, stdout on a full disk
        return 2
    from emulator.harness.faults import EmulationError

    return 1 if isinstance(error, EmulationError) else None


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Or numpy's idle threads would spin for a tenth of a second each, in every worker too.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    prepare_streams()
    try:
        try:
            with keeping_files(lambda sentence: print_note(f"Note: {sentence}.")):
                app = build_app(words or _words_being_completed())
                started()
                app(words, prog_name="matchbox64")
        finally:
            flush_results()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(1)  # the reader has seen all that it wants
    except Exception as error:
        code = _exit_code(error)
        if code is None:
            raise
        print_error(str(error))
        sys.exit(code)
