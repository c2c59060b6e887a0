"""Ctrl-C while the command is still importing, when there is nothing to save or to say.

The package imports this before anything else, since no entry point can guard that import. In any
process but the command it does nothing.
"""

import os
import signal
import sys


def _leave(*_: object) -> None:
    os._exit(130)  # an exception could be swallowed by an import, or turned into an ImportError


def started() -> None:
    """From now on Ctrl-C is a KeyboardInterrupt, so that a command can save its work."""
    if signal.getsignal(signal.SIGINT) is _leave:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _is_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # so it is until the module has been found
        return sys.orig_argv[-len(sys.argv)] in ("matchbox64", "-mmatchbox64")
    return os.path.basename(program) in ("matchbox64", "matchbox64.exe")  # noqa: PTH119


if _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, _leave)
