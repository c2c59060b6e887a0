"""The library's advice is for the commands and Python. A page's reader has only the lab."""

_ADVICE = {
    "with --roms DIR, C64(roms=DIR) or": "with `matchbox64 lab --roms DIR` or",
    "with --entry ADDRESS or start(address)": "with `matchbox64 lab FILE --entry ADDRESS`",
    "replace the routine with a Python function, or give real ROMs with --roms DIR": (
        "give real ROMs with `matchbox64 lab --roms DIR`"
    ),
}


def for_the_page(message: str) -> str:
    for general, own in _ADVICE.items():
        message = message.replace(general, own)
    return message
