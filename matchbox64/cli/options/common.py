"""Options that several commands share."""

from collections.abc import Callable, Collection
from enum import StrEnum
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from matchbox64.plots.figure import check_picture_path

Command = Callable[..., None]


class Cpu(StrEnum):
    PY65 = "py65"
    FAST = "fast"


def option(metavar: str, help: str, *flags: str, **limits: Any) -> Any:
    """One that takes a value, and has no default to show."""
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False, **limits)


def takes_group(
    name: str, group: type, without: Collection[str] = (), **defaults: Any
) -> Callable[[Command], Command]:
    """Turn a command's parameter of that name into an option for each field of a dataclass."""
    shared = [
        each.replace(default=defaults.get(each.name, each.default))
        for each in signature(group).parameters.values()
        if each.name not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**given: Any) -> None:
            gathered = group(**{each.name: given.pop(each.name) for each in shared})
            command(**given, **{name: gathered})

        own = signature(command).parameters.values()
        listed = [each for given in own for each in (shared if given.name == name else [given])]
        spread = [each.replace(kind=each.KEYWORD_ONLY) for each in listed]
        vars(with_options)["__signature__"] = Signature(spread)
        with_options.__annotations__ = {each.name: each.annotation for each in spread}
        return with_options

    return decorate


CpuOption = Annotated[
    Cpu,
    typer.Option(case_sensitive=False, help="The reference CPU, or the compiled one."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
SeedOption = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, metavar="S", help="The same seed gives the same run.")
]
BudgetOption = Annotated[
    str, typer.Option(metavar="SIZE", help="Bytes of RAM allowed: 16K, 16384 or $4000.")
]
RamOption = Annotated[str | None, option("SIZE", "RAM fitted; an access above it is an error.")]
PlotOption = Annotated[
    Path | None, option("FILE", "Draw a picture, as .png or .svg.", callback=check_picture_path)
]
