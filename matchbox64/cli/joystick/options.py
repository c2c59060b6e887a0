"""The options of each job, which the help lists apart and the other jobs refuse."""

import re
from dataclasses import dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from emulator.joystick import BOTH_PORTS
from matchbox64.cli.options.machine import DoOption, ScriptOption
from matchbox64_common.errors import InputError

_AUDIT, _COMPARISON, _PROOF = "With a FILE", "The bug beside its fix", "The proof"


class Ports(StrEnum):
    ONE = "1"
    TWO = "2"
    BOTH = "both"

    @property
    def bits(self) -> int:
        return BOTH_PORTS if self is Ports.BOTH else int(self)


def _value(panel: str, metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=panel)


def _flag(panel: str, name: str, help: str) -> Any:
    return typer.Option(name, help=help, rich_help_panel=panel)


@dataclass(frozen=True)
class Auditing:
    do: DoOption = None
    script: ScriptOption = None
    minutes: Annotated[
        float | None, _value(_AUDIT, "M", "How long to play: 20 of a C64's minutes by default.")
    ] = None
    hold: Annotated[
        int | None, _value(_AUDIT, "FRAMES", "How long to hold each input: 20 by default.")
    ] = None
    allow: Annotated[
        list[str] | None, _value(_AUDIT, "SPACE,1", "Keys that it means to share with a stick.")
    ] = None
    wedge: Annotated[bool, _flag(_AUDIT, "--wedge", "See what the wedge mends.")] = False
    mend: Annotated[
        Path | None, _value(_AUDIT, "OUT", "Write a mended copy, or for a source a patch.")
    ] = None
    meant: Annotated[
        list[str] | None,
        _value(_AUDIT, "stick|keys", "What its unclear reads are for, or one: '$4820=keys'."),
    ] = None


@dataclass(frozen=True)
class Holding:
    keys: Annotated[str | None, _value(_COMPARISON, "W,A", "Hold these keys.")] = None
    joy1: Annotated[str | None, _value(_COMPARISON, "up,fire", "Hold stick 1 so.")] = None
    joy2: Annotated[str | None, _value(_COMPARISON, "left", "Hold stick 2 so.")] = None


@dataclass(frozen=True)
class Proving:
    prove: Annotated[bool, _flag(_PROOF, "--prove", "Run the reader through every state.")] = False
    quick: Annotated[bool, _flag(_PROOF, "--quick", "A shorter proof: up to one key.")] = False
    reader: Annotated[Path | None, _value(_PROOF, "FILE", "Prove this source or .prg.")] = None
    results: Annotated[
        list[str] | None,
        _value(
            _PROOF,
            "joy1=LABEL,...",
            "Where it leaves joy1, joy2, keys, and masks such as joy1_unsure.",
        ),
    ] = None
    active_low: Annotated[bool, _flag(_PROOF, "--active-low", "Its 0 means closed.")] = False


def given_in(group: Auditing | Holding | Proving) -> dict[str, bool]:
    return {each.name: getattr(group, each.name) is not each.default for each in fields(group)}


def refuse(why: str, **given: object) -> None:
    for name, is_given in given.items():
        if is_given:
            raise InputError(f"{'-' if len(name) == 1 else '--'}{name.replace('_', '-')} {why}")


def key_names(text: str | None) -> list[str]:
    """`+` is a key, and so is a comma or a space when it is given alone."""
    return [text] if text in (",", " ") else re.findall(r"[^,\s]+", text or "")
