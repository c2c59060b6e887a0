"""Mistakes in what the machine was asked to do. A program's own are in `harness.faults`."""

import reprlib
from numbers import Integral
from typing import Any

from matchbox64_common.errors import InputError

_LONGEST_SHOWN = 128  # bits


class MachineInputError(InputError):
    """A key, label, address, value or setting that the machine does not have."""


class SnapshotError(InputError):
    """A file is not a snapshot that this version can restore."""


def checked(value: Any, name: str, largest: int = 0xFF, least: int = 0) -> int:
    """`value`, if it is a whole number from `least` to `largest`."""
    if type(value) is int and least <= value <= largest:  # the usual case, made quick
        return value
    if not isinstance(value, Integral) or not least <= int(value) <= largest:
        huge = isinstance(value, int) and value.bit_length() > _LONGEST_SHOWN
        shown = "one so long" if huge else reprlib.repr(value)
        wanted = f"a whole number from {least} to {largest:,}"
        raise MachineInputError(f"{name} must be {wanted}, not {shown}")
    return int(value)
