"""The VIC is run only when it must be. That gives what running it all the time gives."""

import random

import pytest

from tests.emulator.machines import machine

FONT, SHAPE, UNUSED_Y = 0x2000, 0x3000, 0xD00F
SEEDS = [range(6), pytest.param(range(6, 150), marks=pytest.mark.slow)]


def scene(seed, source):
    """Seven sprites of any size over a screen that is mostly blank."""
    chance = random.Random(seed)
    c64 = machine(source, model=chance.choice(["pal", "ntsc"]))
    c64.poke_bytes(0x400, [chance.random() < 0.03 for _ in range(1016)] + [SHAPE // 64] * 8)
    c64.poke_bytes(FONT + 8, [chance.choice([0, 0, 0x40, 0x02]) for _ in range(8)])
    c64.poke_bytes(SHAPE, chance.randbytes(63))
    c64.poke_bytes(0xD000, chance.randbytes(14))
    c64.poke(0xD011, chance.choice([0x18, 0x18, 0x10, 0x08]) | chance.randrange(8))
    c64.poke_bytes(0xD015, [0x7F, chance.randrange(32), chance.choice([0, seed]), 0x18])
    c64.poke(0xD01D, chance.randrange(256))
    c64.start()
    return c64


@pytest.mark.parametrize("seeds", SEEDS)
def test_the_stalls_that_are_forecast_are_those_that_the_raster_has(seeds):
    for seed in seeds:
        left, disturbed = (scene(seed, "sei\n- inc $02 : nop : jmp -") for _ in range(2))
        for turn in range(600):  # a write to a sprite's Y ends any forecast
            disturbed.poke(UNUSED_Y, turn & 1)
            disturbed.run(cycles=37)
        left.run_to(disturbed.cycles)
        assert (left.cycles, left.cpu_cycles) == (disturbed.cycles, disturbed.cpu_cycles), seed
        assert left.peek(2) == disturbed.peek(2), seed


CHANGING = f"""sei
        ldy #0
frame   lda #255
-       cmp $d012 : bne -
        lda $d01e : sta $c000, y
        lda $d01f : sta $c100, y
        tya : asl : asl : asl : asl
-       cmp $d012 : bne -
        ldx #12
-       inc $d000, x : inc $d000, x
        dex : dex : bpl -
        asl {FONT} + 11 : inc {FONT} + 14 : inc {SHAPE} + 30
        iny : jmp frame
"""


@pytest.mark.parametrize("seeds", SEEDS)
def test_sprites_that_nobody_sees_touch_what_they_would_in_a_picture(seeds):
    touched = set()
    for seed in seeds:
        unseen, seen = (scene(seed, CHANGING) for _ in range(2))
        seen.board.chips.vic.film(True, seen.cycles)
        for c64 in (unseen, seen):
            c64.run(15)
        assert unseen.peek_bytes(0xC000, 512) == seen.peek_bytes(0xC000, 512), seed
        touched |= set(seen.peek_bytes(0xC100, 15))
    assert len(touched) > 6
