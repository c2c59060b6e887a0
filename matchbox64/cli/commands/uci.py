"""`matchbox64 uci`"""

import os
import sys
from pathlib import Path
from typing import Annotated

from learner.antichess.uci import MAX_LINE_LENGTH, UciSession
from learner.antichess.weights_file import load_weights, shipped_weights
from matchbox64 import __version__
from matchbox64.cli.interactive.typed_lines import typed_lines
from matchbox64.cli.options.common import option


def command(
    weights: Annotated[Path | None, option("FILE", "Play by weights that `tune` wrote.")] = None,
) -> None:
    """Speak the Universal Chess Interface on stdin and stdout, with UCI_Variant antichess."""
    chosen = load_weights(weights) if weights else shipped_weights()
    session = UciSession(_send, f"matchbox64 {__version__}", chosen)
    for line in typed_lines(MAX_LINE_LENGTH):
        if not session.handle(line):
            break
    session.finish()


def _send(line: str) -> None:
    try:
        sys.stdout.write(line + "\n")
        sys.stdout.flush()
    except BrokenPipeError:  # the interface has gone, and this may be the searching thread
        os._exit(1)
