"""The BASIC line with which a machine-code program starts itself."""

import re

BASIC_START = 0x0801
BASIC_LINE = "BASIC start line"  # the name of its bytes
LINE_HEADER = 4  # the link to the next line, and the line number
LONGEST_LINE = 255  # with the zero that ends it

_SYS_TOKEN = b"\x9e"
_LINES_SEARCHED = 32
_REM_OR_QUOTE = re.compile(rb'\x8f.*|"[^"]*"?', re.DOTALL)
_SYS = re.compile(_SYS_TOKEN + rb"[ (]*([0-9][0-9 ]{0,9}+)(?![0-9.\xaa-\xae])")


def basic_lines(origin: int, data: bytes, entry: int | None) -> range:
    """Where the BASIC that leads to `entry` lies: up to its SYS, and any lines linked after it."""
    if entry is None or origin > BASIC_START:
        return range(0)
    start, has_sys = BASIC_START - origin, False
    while (end := data.find(0, start + LINE_HEADER)) >= 0 and data[start + 1]:
        if has_sys and int.from_bytes(data[start : start + 2], "little") != origin + end + 1:
            break
        has_sys |= _SYS_TOKEN in data[start + LINE_HEADER : end]
        start = end + 1
    stop = origin + start + 2 * (data[start + 1 : start + 2] == b"\0")  # the empty link
    return range(BASIC_START, min(stop, entry) if entry > BASIC_START else stop)


def sys_target(origin: int, data: bytes) -> int | None:
    """The address in the first `SYS number` of the BASIC program at $0801, if there is one."""
    if origin > BASIC_START:
        return None
    start = BASIC_START - origin
    for _ in range(_LINES_SEARCHED):
        end = data.find(0, start + LINE_HEADER)
        if end < 0 or data[start + 1] == 0:
            return None
        if match := _SYS.search(_REM_OR_QUOTE.sub(b"", data[start + LINE_HEADER : end])):
            target = int(match[1].replace(b" ", b""))
            return target if target <= 0xFFFF else None
        start = end + 1
    return None
