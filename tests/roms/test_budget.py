"""A program's footprint, worked out from its code, against what a run of it touches."""

import pytest

import roms
from asm import assemble
from emulator import C64
from emulator.memory import measure
from roms.budget import footprint

PROGRAM = """
        * = $1000
!addr count = $fb
own_zero_page_size = 1
start   lda #1
        sta count
        pha
        jsr outer
        pla
        bne +
        !byte $48, $48, $48 ; data, which would be three pushes
+       rts
outer   php
        jsr inner
        plp
        jmp inner
inner   rts
"""


def test_the_footprint_is_what_a_run_touches():
    program, c64 = assemble(PROGRAM), C64()
    c64.load(program)
    report = measure(c64, lambda: c64.call("start"), "start")
    assert (report.used, report.peak_stack) == (footprint(program), 8)


@pytest.mark.parametrize("code", ["jsr start", "jmp ($2000)"])
def test_a_stack_that_cannot_be_followed_counts_as_its_whole_page(code):
    assert footprint(assemble(f"* = $1000\nstart {code}\n rts")) == 4 + 1_000 + 256


def test_parts_keep_their_released_numbers():
    games, learners = ("noughts", "nim", "hexapawn"), ("menace", "joy", "afterstate", "tiny")
    assert [roms.choose("RULES", name)["RULES"] for name in games] == [0, 1, 2]
    assert [roms.choose("LEARNER", name)["LEARNER"] for name in learners] == [0, 1, 2, 3]
    with pytest.raises(roms.RomError, match=r"rules/catalogue\.asm has no line for 'go'"):
        roms.choose("RULES", "go")
