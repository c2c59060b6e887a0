"""The options that `train` and `sweep` share."""

from typing import Annotated

import typer

from learner.learners import OPPONENTS, PRESETS
from learner.learners.catalogue import ALL_LEARNERS, KINDS
from matchbox64.cli.options.common import option
from matchbox64_common.errors import InputError

_NOT_ON_HOST = " and ".join(kind.name for kind in KINDS if "host" not in kind.places)

LEARNER_HELP = f"{', '.join(ALL_LEARNERS)}, file.py:Name or file.asm."
OPPONENT_HELP = f"{', '.join(OPPONENTS)}; or any player, brain file or file.py:Name."
ALPHA_HELP = "td, q, sarsa: the step size, from 0 to 1."
EPSILON_HELP = "td, q, sarsa: the chance of exploring."
GAMMA_HELP = "q, sarsa: the discount."

SetOption = Annotated[
    list[str] | None, option("NAME=X", "Any parameter of a learner written in Python.", "--set")
]
RandomStartsOption = Annotated[
    bool | None,
    typer.Option(
        "--random-starts/--no-random-starts",
        help="Begin each game anywhere. By default, in self-play that settles if a side is lost.",
        show_default=False,
    ),
]
TrainingBudgetOption = Annotated[
    str | None,
    option("SIZE", "Bytes of a C64's RAM allowed. By default 16K, if the game has 6502 rules."),
]
PRESET_HELP = f"MENACE's beads and rules: {', '.join(PRESETS)}. By default the first."
OnOption = Annotated[
    str | None,
    option(
        "PLACE",
        f"host, or 6502 in the emulator, where {_NOT_ON_HOST} and file.asm always are.",
    ),
]


def read_parameters(
    settings: list[str] | None, **usual: list[str] | None
) -> dict[str, list[float]]:
    """The values of each, from --set NAME=X,Y and from the options that have their own names."""
    texts = [(name, text) for name, given in usual.items() for text in given or ()]
    texts += [text.partition("=")[::2] for text in settings or ()]
    parameters: dict[str, list[float]] = {}
    for name, text in texts:
        try:
            values = [
                int(x) if x.strip().lstrip("-").isdecimal() else float(x) for x in text.split(",")
            ]
        except ValueError:
            raise InputError(
                f"{name} needs a number, as in --set alpha=0.1, not {text!r}"
            ) from None
        parameters.setdefault(name.strip(), []).extend(values)
    return parameters
