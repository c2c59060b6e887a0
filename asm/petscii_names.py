"""The names that listings give, in braces, to characters that cannot be typed as text."""

import re
from string import ascii_lowercase

# In lower case, and without spaces or dots.
_CONTROLS = {
    0x03: "stop",
    0x05: "wht white",
    0x08: "dish up/lolockon",
    0x09: "ensh up/lolockoff",
    0x0D: "return",
    0x0E: "swlc lowercase",
    0x11: "down",
    0x12: "rvon rvson reverseon",
    0x13: "home",
    0x14: "del delete",
    0x1B: "esc",
    0x1C: "red",
    0x1D: "rght right",
    0x1E: "grn green",
    0x1F: "blu blue",
    0x20: "space",
    0x81: "orng orange",
    0x8D: "sret shiftreturn",
    0x8E: "swuc uppercase",
    0x90: "blk black",
    0x91: "up",
    0x92: "rvof rvsoff reverseoff",
    0x93: "clr clear",
    0x94: "inst insert",
    0x95: "brn brown",
    0x96: "lred pink ltred ligred lightred",
    0x97: "gry1 grey1 gray1 darkgray darkgrey",
    0x98: "gry2 grey2 gray2 gray grey",
    0x99: "lgrn ltgreen liggreen lightgreen",
    0x9A: "lblu ltblue ligblue lightblue",
    0x9B: "gry3 grey3 gray3 lightgray lightgrey",
    0x9C: "pur purple",
    0x9D: "left",
    0x9E: "yel yellow",
    0x9F: "cyn cyan",
    0xA0: "shift-space",
    0xA9: "shift-pound",
    0xBA: "shift-@",
    0xC0: "shift-*",
    0xDB: "shift-+",
    0xDC: "cbm--",
    0xDD: "shift--",
    0xDE: "shift-^ cbm-^",
    0xDF: "cbm-*",
}
# The keys that give $A1 to $BF with the Commodore key. Two of those codes take SHIFT.
_WITH_COMMODORE = (*"kit@g+m", "pound", None, *"nqdzspaerwhjlyuo", None, *"fcxvb")

_CODES = {
    **{name: code for code, names in _CONTROLS.items() for name in names.split()},
    **{f"f{key}": code for code, key in enumerate("13572468", 0x85)},
    **{f"ctrl-{key}": code for code, key in enumerate(ascii_lowercase, 0x01)},
    **{f"shift-{key}": code for code, key in enumerate(ascii_lowercase, 0xC1)},
    **{f"cbm-{key}": code for code, key in enumerate(_WITH_COMMODORE, 0xA1) if key},
    **{f"${code:02x}": code for code in range(0x100)},
    **{f"{code:0{width}}": code for code in range(0x100) for width in (1, 2, 3)},
}


def code_named(name: str) -> int | None:
    return _CODES.get(re.sub("[ .]", "", name.lower()))
