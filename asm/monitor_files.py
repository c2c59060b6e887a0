"""VICE's label files, which are commands for its monitor. Only those about labels have effect."""

import re
from contextlib import suppress

from asm.names import signed

_COMMANDS = """
    a add_label al attach backtrace bank bk bl bload block_read block_write br break bs bsave bt bv
    bverify bw c cartfreeze cd chis cl clear_labels command compare cond condition cpu cpuhistory d
    del delete delete_label detach dev device dir dis disable disass dl dummy dump en enable exit
    exp export f fill g goto h help hunt i ignore ii io jpdb keybuf l list ll load load_labels
    load_resources log logname ls m maincpu_trace mc mem memchar memmapsave memmapshow memmapzap
    memsprite mkdir mmsave mmsh mmzap move ms n next p pb playback print prof profile pwd q quit r
    rad radix rec record registers reset resget resload resourceget resourceset ressave resset ret
    return rmdir s save save_labels save_resources sc screen screenshot scrsh sfx shl show_labels
    sidefx sl step stop stopwatch sw t tapectrl tr trace un undump until v verify w warp watch x z
"""
_COMMAND = re.compile(rf"(?:{'|'.join(_COMMANDS.split())})(?![^\s;])(?!\s*:?=)|[>~@?]", re.I)
_SPACE = r"(?:(?P<space>c|8|9|10|11):\s*)?"
_ADD = re.compile(
    rf"(?:al|add_label)\s+{_SPACE}(?P<sign>[$+%&]?)(?P<digits>[0-9a-f]{{1,16}})\s+\.?(?P<name>\S+)",
    re.I,
)
_DELETE = re.compile(rf"(?:dl|delete_label)\s+{_SPACE}\.?(?P<name>\S+)", re.I)
_CLEAR = re.compile(r"(?:cl|clear_labels)(?:\s+c:)?", re.I)
_RADIX = re.compile(r"(?:rad|radix)\s+([hdob])", re.I)
_BASES = {"$": 16, "+": 10, "&": 8, "%": 2, "h": 16, "d": 10, "o": 8, "b": 2}


class Monitor:
    """Keeps the values that each name has been given, in `values`."""

    def __init__(self, values: dict[str, dict[int, None]]) -> None:
        self._values, self._base = values, 16

    def takes(self, line: str) -> bool:
        """A semicolon ends a command, and what follows is another or is passed over."""
        first, *others = map(str.strip, line.split(";"))
        if not (_COMMAND.match(line) and self._carry_out(first)):
            return False
        for command in others:
            self._carry_out(command)
        return True

    def _carry_out(self, command: str) -> bool:
        """A label in a drive's memory is not the program's."""
        if match := _ADD.fullmatch(command):
            value = self._number(match["sign"], match["digits"])
            if value is not None and (match["space"] or "c").lower() == "c":
                self._values.setdefault(match["name"], {})[value] = None
            return value is not None
        if (match := _DELETE.fullmatch(command)) and (match["space"] or "c").lower() == "c":
            self._values.pop(match["name"], None)
        elif _CLEAR.fullmatch(command):
            self._values.clear()
        elif match := _RADIX.fullmatch(command):
            self._base = _BASES[match[1].lower()]
        return command.lower().split()[:1] not in (["al"], ["add_label"])

    def _number(self, sign: str, digits: str) -> int | None:
        for base in (_BASES[sign],) if sign else (self._base, 16):
            with suppress(ValueError):
                return signed(int(digits, base))
        return None
