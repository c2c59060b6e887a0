"""Where commands print: results on stdout, progress and errors on stderr."""

import codecs
import io
import json
import os
import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import TextIO

from rich.console import Console

from matchbox64.views.text import printable

_ASCII_LOOKALIKES = {
    **dict.fromkeys("─━═–—", "-"),  # noqa: RUF001
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╯╰", "+"),
    **dict.fromkeys("█▉▊▋▌▍▎▏▐▀▄▓▆▇", "#"),
    **dict.fromkeys("▒▅▃", ":"),
    **dict.fromkeys("░·▂▁…", "."),
    **dict.fromkeys("●•", "*"),
    # Braille, in which a custom font is shown.
    **{chr(0x2800 + dots): "#" if dots.bit_count() > 3 else "." for dots in range(1, 256)},
    **{"○": "o", "←": "<", "→": ">", "↑": "^", "↓": "v", "£": "L", "±": "~", "π": "p"},
}


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """One character for one, so that columns still line up on a terminal that is not UTF-8."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end]
    return "".join(_ASCII_LOOKALIKES.get(character, "?") for character in text), error.end


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print_note(f"Note: {message}")


def prepare_streams() -> None:
    codecs.register_error("matchbox64-lookalike", _lookalike)
    # Python gives None for a stream that the shell has closed.
    sys.stdin, sys.stdout, sys.stderr = (
        stream or io.StringIO() for stream in (sys.stdin, sys.stdout, sys.stderr)
    )
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="matchbox64-lookalike")
    warnings.showwarning = _show_warning


def flush_results() -> None:
    """Meet a full disk or a closed pipe now, and not in Python's own flush at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        _discard(sys.stdout)
        raise


def _discard(stream: TextIO) -> None:
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def console(*, stderr: bool = False) -> Console:
    """Markup is off, so that a user's `[label]` stays text. Style with `rich.text.Text`."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_json(report: Mapping[str, object]) -> None:
    sys.stdout.write(json.dumps(report, indent=2, allow_nan=False) + "\n")


def print_note(message: str) -> None:
    """If nobody is reading, the work goes on without its notes."""
    try:
        sys.stderr.write(printable(message) + "\n")
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def print_error(message: str) -> None:
    print_note(f"Error: {message}")
