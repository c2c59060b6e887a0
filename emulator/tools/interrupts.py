"""Switching off every source of interrupts, so that an experiment on a copy runs undisturbed."""

from emulator.c64 import C64

_PORT, _WITH_CHIPS = 1, 0x37
_MASKS_AND_FLAGS = {0xDC0D: 0x7F, 0xDD0D: 0x7F, 0xD01A: 0, 0xD019: 0xFF}
_TO_SETTLE = 4  # cycles


def switch_interrupts_off(c64: C64) -> None:
    """At the chips, whatever is banked in. One that is waiting is dropped."""
    banks = c64.peek(_PORT)
    c64.poke(_PORT, _WITH_CHIPS)
    for address, value in _MASKS_AND_FLAGS.items():
        c64.write(address, value)
        c64.read(address)
    c64.poke(_PORT, banks)
    c64.board.pass_time(_TO_SETTLE)
