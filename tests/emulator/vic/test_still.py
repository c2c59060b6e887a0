"""The picture, against VICE's screenshots."""

import io
import random

import numpy as np
import pytest
from PIL import Image

from asm import assemble
from emulator import C64
from emulator.screen.display import PALETTE
from tests.emulator.vic.oracle import in_vice
from tests.support.needs import open_roms

# The screen is at $2000 and the program's own font at $2800.
STILL_LIFE = """
* = $0801
        !byte 11, 8, 10, 0, $9e, '2', '0', '6', '1', 0, 0, 0
        sei
        ldx #0
        stx $3fff
-       lda colours,x : sta $d800,x
        lda colours+250,x : sta $d800+250,x
        lda colours+500,x : sta $d800+500,x
        lda colours+750,x : sta $d800+750,x
        inx : cpx #250 : bne -
        ldx #4
-       lda shared,x : sta $d020,x : dex : bpl -
        lda #{d011} : sta $d011
        lda #{d016} : sta $d016
        lda #{d018} : sta $d018
        jmp *
shared  !byte 11, 6, 13, 2, 9
colours !hex {colours}
* = $2000
        !hex {codes}
        !fill $2800 - *, $1b
* = $2800
        !hex {font}
        !fill $4000 - *, $6c
"""

SETTINGS = {
    "standard": (0x1B, 0x08, 0x8A),
    "multicolour": (0x1B, 0x18, 0x8A),
    "extended colour": (0x5B, 0x08, 0x8A),
    "upper-case ROM": (0x1B, 0x08, 0x84),
    "lower-case ROM": (0x1B, 0x08, 0x86),
    "narrow and scrolled": (0x10, 0x05, 0x8A),
    "wide and scrolled down": (0x1F, 0x1F, 0x8A),
    "wide and scrolled up": (0x18, 0x0A, 0x8A),
    "extended colour, scrolled": (0x5E, 0x0B, 0x8A),
    "no such mode": (0x5B, 0x18, 0x8A),
    "bitmap": (0x3B, 0x08, 0x88),
    "multicolour bitmap": (0x3B, 0x18, 0x88),
    "blanked": (0x0B, 0x08, 0x8A),
}
QUICK = ("standard", "multicolour", "extended colour")


def still_life(d011, d016, d018):
    rng = random.Random(64)
    noise = {"colours": 1000, "codes": 1000, "font": 2048}
    noise = {name: rng.randbytes(size).hex() for name, size in noise.items()}
    return assemble(STILL_LIFE.format(d011=d011, d016=d016, d018=d018, **noise))


@pytest.mark.parametrize(
    "name",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in SETTINGS],
)
@pytest.mark.slow
def test_every_pixel_is_the_colour_that_vice_gives_it(name, tmp_path):
    program = still_life(*SETTINGS[name])
    machine = C64(cpu="fast", roms=open_roms())
    machine.load(program)
    machine.start()
    machine.run(frames=3)
    assert np.argwhere(machine.screen.pixels() != in_vice(program, tmp_path)[1]).tolist() == []


def test_the_png_is_indexed_by_colour_number():
    machine = C64()
    machine.poke(0x0400, 160)
    machine.poke(0xD800, 7)
    picture = Image.open(io.BytesIO(machine.screen.png(scale=2)))
    assert (picture.mode, picture.size) == ("P", (768, 544))
    assert [picture.getpixel(at) for at in [(0, 0), (64, 70), (80, 70)]] == [14, 7, 6]
    assert picture.convert("RGB").getpixel((64, 70)) == tuple(bytes.fromhex(PALETTE[7][1:]))
