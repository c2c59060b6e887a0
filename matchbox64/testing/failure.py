"""The state of the machine, as a failing test shows it."""

from typing import NamedTuple

from emulator import C64, CallResult, EmulationError
from matchbox64.views.caveats import caveats, strictness_hint
from matchbox64.views.text import printable
from matchbox64_common.errors import InputError

_INSTRUCTIONS_SHOWN = 10
_LIBRARIES = ("asm", "roms", "emulator", "matchbox64", "matchbox64_common", "contextlib")
_FLAGS = ("negative", "overflow", "zero", "carry")


class LastCall(NamedTuple):
    address: int
    result: CallResult
    ended: int


def describe_failure(c64: C64, last_call: LastCall | None, error: BaseException | None) -> str:
    lines = []
    if not isinstance(error, EmulationError):  # whose own message has these
        history = [f"  {executed}" for executed in c64.history(_INSTRUCTIONS_SHOWN)]
        lines = [_registers(c64, last_call), "last instructions:", *(history or ["  none"])]
    notes = strictness_hint(error, "@pytest.mark.c64(strict=False)") + caveats(c64)
    lines += [_controls(c64), *_screen(c64), *(f"note: {note}" for note in notes)]
    return printable("\n".join(lines))


def _registers(c64: C64, last_call: LastCall | None) -> str:
    if last_call is None or last_call.ended != c64.cycles:
        return f"registers: {c64.registers}"
    # A call puts the registers back as it found them, so its result is what matters.
    routine = c64.locate(last_call.address).name or f"${last_call.address:04X}"
    result = last_call.result
    values = [f"{name.upper()}=${getattr(result, name):02X}" for name in "axy"]
    values += [flag for flag in _FLAGS if getattr(result, flag)]
    return f"registers: {' '.join(values)}, from {routine} after {result.cycles:,} cycles"


def _controls(c64: C64) -> str:
    sticks = [f"stick {port}: {' '.join(c64.stick(port)) or 'centred'}" for port in (1, 2)]
    return "; ".join([f"keys held: {' '.join(c64.held_keys) or 'none'}", *sticks])


def _screen(c64: C64) -> list[str]:
    if c64.screen.bitmap:
        return ["screen: a bitmap, and not text"]
    rows = c64.screen.text.rstrip("\n").split("\n")
    edge = f"  +{'-' * 40}+"
    return ["screen:", edge, *(f"  |{row:<40}|" for row in rows), edge]


def hide_library_frames(error: BaseException) -> None:
    """A fault, bad input or a failed check is the user's to mend, so point at their line."""
    if not isinstance(error, EmulationError | InputError | AssertionError):
        return
    entry, last_of_users = error.__traceback__, None
    while entry:
        if str(entry.tb_frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES:
            last_of_users = entry
        entry = entry.tb_next
    if last_of_users and last_of_users.tb_next:
        last_of_users.tb_next = error.__cause__ = None
