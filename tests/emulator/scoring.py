"""The game in scoring.asm."""

from pathlib import Path

from asm import assemble_file
from emulator import C64

SOURCE = Path(__file__).with_suffix(".asm")
GAME = assemble_file(SOURCE)
POINTS = 35


def playing(cpu="fast", **options):
    c64 = C64(cpu, **options)
    c64.load(GAME)
    c64.start()
    c64.run(2)
    return c64


def earn(c64, times):
    c64.joystick(2, "fire")
    c64.run(times)
    c64.joystick(2)
