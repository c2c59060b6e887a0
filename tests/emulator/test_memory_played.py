"""Reports on what a playtest reaches, and the blocks that are free."""

import pytest

from asm import Program, assemble
from emulator.input.script import parse_script
from emulator.memory import program_report
from emulator.memory.played import playtest_report
from emulator.playtest.run import playtest
from tests.support.small_games import game, loaded, packed

FILL_ON_FIRE = "lda stick : and #$10 : bne + : ldx #0\n- sta $6000,x : inx : bne -\n+"


def played(program, minutes=0.7):
    return playtest_report(playtest(loaded(program), minutes=minutes))


def blocks(report):
    return [(block.address, block.address + block.size) for block in report.free_blocks]


def is_free(report, address):
    return any(address in block.span for block in report.free_blocks)


def test_what_only_play_touches_is_counted_and_is_not_free():
    report = played(game(extra=FILL_ON_FIRE))
    assert report.region("unnamed at $6000").size == 256
    assert blocks(report)[0] == (0x6100, 0x10000)
    assert (report.budget, report.fits, report.unpacking) == (0x10000, True, None)


def test_the_unpacker_is_left_out_and_its_packed_bytes_are_free():
    plain = game(more="!fill 700, 0\nunused !for n, 1, 200 { !byte n }")
    report, unused = played(packed(plain)), plain.symbols["unused"]
    assert report.unpacking > 200
    assert not any(0x340 <= each.address < 0x400 for each in report.routines)
    assert not is_free(report, unused) and not is_free(report, unused + 199)
    assert is_free(report, unused - 300) and is_free(report, 0x1410)


def test_the_step_measure_begins_the_report():
    report = program_report(loaded(packed(game())), parse_script("wait 300; measure; wait 9"))
    assert not any(0x340 <= each.address < 0x400 for each in report.routines)
    assert report.frames in range(108, 112)
    assert not is_free(report, game().symbols["pause"])  # unpacked, though it has not run


@pytest.mark.slow
def test_use_that_is_still_growing_does_not_fit():
    leak = "ldy #0 : sta ($fd),y : inc $fd : bne + : inc $fe\n+"
    source = "* = $1000\nlda #0 : sta $fd : lda #$20 : sta $fe\nloop bit $d011 : bmi loop\n"
    report = played(f"{source}- bit $d011 : bpl - : {leak} jmp loop")
    assert report.growth > 400 and not report.fits and report.free > 0


def test_a_crash_in_play_does_not_fit():
    report = played(game(extra="lda $d000 : cmp #110 : bne +\n!byte 2\n+"))
    assert "halts" in report.fault and not report.fits


LAYOUT = """* = $0801
!byte $0b, 8, 10, 0, $9e, "2", "0", "6", "1", 0, 0, 0
        rts
        !fill $2000 - *, 0
buffer  !fill $400, 0
level   !for n, 1, 250 { !byte n }
        !align $ff, 0
        !fill $700, $ff
last    !byte 1
"""


def test_padding_is_free_and_untouched_data_is_not():
    built = assemble(LAYOUT)
    binary = program_report(loaded(Program(built.origin, built.data, entry=built.entry)))
    assert blocks(binary)[:3] == [(0x2C01, 0x10000), (0x0840, 0x2400), (0x2500, 0x2C00)]
    assert binary.used == len(built.data) - (0x2400 - 0x0840) - 0x700 + 1000 + 2
    assert blocks(program_report(loaded(built)))[1] == (0x0840, 0x2000)  # `buffer` has a name


def test_a_block_says_what_lies_over_it_and_what_the_vic_sees():
    largest, *_ = program_report(loaded("* = $0800\nrts")).free_blocks
    assert (largest.address, largest.under) == (0x0801, ("BASIC", "I/O", "the KERNAL"))
    assert largest.vic_sees == 0x4000 - 0x0801 - 0x1000


@pytest.mark.parametrize("ram", ["16K", "64K"])
def test_what_the_reset_clears_is_free_and_what_is_not_fitted_is_not(ram):
    report = program_report(loaded("* = $1000\njsr $ff87\nrts", ram=ram))
    assert is_free(report, 0x0340) and is_free(report, 0x02C0)
    assert is_free(report, 0x8000) == (ram == "64K")


def test_data_that_a_starter_only_looks_at_is_not_spent():
    source = """
* = $1000
        ldx #0
-       lda body,x : sta $c000,x : eor level,x : eor level + 256,x : inx : bne - : jmp $c000
body    !pseudopc $c000 {
play    lda #251
-       cmp $d012 : bne - : lda $dc00 : lsr : bcs play : dec $d001 : jmp play
}
* = $2000
level   !for each, 1, 512 { !byte each * 37 % 251 }
"""
    built = assemble(source)
    found = playtest(loaded(Program(built.origin, built.data, entry=built.entry)), minutes=0.2)
    free = [block.span for block in playtest_report(found).free_blocks]
    assert found.unpacking and any(0x2400 in span for span in free)
    assert not any(address in span for span in free for address in (0x2000, 0x21FF))
