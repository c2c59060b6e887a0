"""Graphics and frames in the memory report. The figures are counted from each source."""

import pytest

from asm import Program, assemble
from emulator import C64, CYCLES_PER_FRAME
from emulator.memory import program_report
from emulator.tools import frames

BITMAP = """*=$1000
start   lda #$3b : sta $d011 : lda #$38 : sta $d018
        lda #1 : sta $d015 : lda #100 : sta $d001
        lda #ship / 64 : sta $0ff8
        jmp *
*=$2000
picture !fill 8000, $55
*=$3f40
ship    !fill 64, 1
alien   !fill 64, 2
"""
TEXT = """*=$1000
start   lda #$1c : sta $d018 : lda #2 : sta $0400
        jmp *
*=$3000
letters !fill 2048, $55
"""
# Each frame, `work` loops 20 times from line 100, but 200 times in the fourth.
RASTER = """*=$1000
start   sei : ldy #0
wait    lda $d012 : cmp #100 : bne wait
        iny : ldx #20 : cpy #4 : bne + : ldx #200
+       jsr work
        jmp wait
work    dex : bne work
        rts
"""


def report_on(program, count=3, model="pal", **options):
    c64 = C64("fast", model=model)
    c64.load(program)
    return program_report(c64, cycles=count * c64.cycles_per_frame, **options)


def graphics(report):
    kinds = ("screen", "font", "sprites", "bitmap")
    rows = [each for each in report.regions if each.kind in kinds]
    return {each.name: (each.kind, each.address, each.size, each.untouched) for each in rows}


def test_what_the_vic_shows_keeps_its_label_and_takes_its_kind():
    report = report_on(assemble(BITMAP))
    assert graphics(report) == {
        "screen": ("screen", 0x0C00, 1000, 0),
        "sprite pointers": ("sprites", 0x0FF8, 1, 0),
        "ship": ("sprites", 0x3F40, 64, 1),
        "picture": ("bitmap", 0x2000, 8000, 0),
    }


def test_a_font_is_touched_where_its_characters_were_shown():
    assert graphics(report_on(assemble(TEXT)))["letters"] == ("font", 0x3000, 2048, 2048 - 2 * 8)


def test_graphics_are_cut_out_of_a_binary():
    bitmap, text = (assemble(source) for source in (BITMAP, TEXT))
    found = graphics(report_on(Program(bitmap.origin, bitmap.data)))
    assert (found["bitmap"][1:], found["sprites"][1:]) == ((0x2000, 8000, 0), (0x3F40, 64, 1))
    found = graphics(report_on(Program(text.origin, text.data)))
    assert found["font"][1:3] == (0x3000 + 2 * 8, 31 * 8)  # from code 2 to the space


def named_only(source, **labels):
    built = assemble(source)
    return report_on(Program(built.origin, built.data, labels, labels))


def test_a_label_does_not_reach_from_the_pointers_into_the_sprites():
    source = """*=$1000
        lda #$84 : sta $d018 : lda #1 : sta $d015 : lda #100 : sta $d001 : jmp *
*=$23f8
        !fill 8, $2440 / 64
        !for i, 1, 256 { !byte i & 255 }
"""
    report = named_only(source, pointers=0x23F8)
    assert report.region("pointers").spans == (range(0x23F8, 0x2400),)
    assert report.region("sprites").spans == (range(0x2440, 0x2480),)


def test_graphics_with_no_label_do_not_take_the_one_before_them():
    assert "stray" not in graphics(named_only(TEXT, stray=0x2800))
    source = BITMAP.replace("jmp *", "lda $3f00 : jmp *").replace("#$3b", "#$1b")
    assert named_only(source, table=0x3F00).region("table").spans == (range(0x3F00, 0x3F40),)


def test_a_region_that_is_named_by_its_address_begins_there():
    source = "*=$1000\n lda #$1c : sta $d018 : ldx #0\n- sta $3100,x : inx : bne - : jmp *"
    assert report_on(assemble(source)).region("unnamed at $3108").address == 0x3108  # after a space


def test_a_variable_ends_where_a_name_that_may_be_a_constant_begins():
    report = named_only("*=$1000\n sta $20 : sta $21 : jmp *", lives=0x20, score=0x21, RED=0x21)
    assert report.region("lives").spans == (range(0x20, 0x21),)


def test_ram_that_only_the_vic_reads_counts():
    source = BITMAP.replace("picture !fill 8000, $55", "")
    assert graphics(report_on(assemble(source)))["bitmap"] == ("bitmap", 0x2000, 8000, 0)


def test_a_parked_sprite_does_not_take_the_zero_page():
    found = graphics(report_on(assemble(BITMAP.replace("#ship / 64", "#0"))))
    assert [name for name in found if found[name][0] == "sprites"] == ["sprite pointers"]


def test_the_first_screen_counts_only_if_the_program_uses_it():
    source = "*=$1000\n sei\n {}\n- bit $d011 : bpl -\n lda #$84 : sta $d018 : jmp *"
    sizes = [
        report_on(assemble(source.format(use))).region("screen").size for use in ("", "sta $400")
    ]
    assert sizes == [1000, 2000]


@pytest.mark.parametrize("held", [2, 1000])
@pytest.mark.parametrize("model", ["pal", "ntsc"])
def test_the_mean_and_the_worst_frame(model, held, monkeypatch):
    monkeypatch.setattr(frames, "FRAMES_HELD", held)
    report = report_on(assemble(RASTER), 8, model)
    work = next(each for each in report.routines if each.name == "work")
    usual, worst = 20 * 5 + 5, 200 * 5 + 5
    assert report.frames == 8
    assert (work.frame_worst, work.worst_frame) == (worst, 4)
    assert work.frame_mean == (7 * usual + worst) / 8


def test_stolen_cycles_are_the_bad_lines():
    report = report_on(assemble(RASTER), 8)
    assert 8 * 25 * 40 <= report.stolen <= 8 * 25 * 43
    assert 0 <= report.cycles + report.stolen - 8 * CYCLES_PER_FRAME < 7


def test_samples_show_where_the_beam_was(monkeypatch):
    monkeypatch.setattr(frames, "FRAMES_SAMPLED", 4)
    report = report_on(assemble(RASTER.replace("cpy #4", "cpy #5")), 8, sampling=True)
    lines = {
        frame.number: [line for line, (name, _) in enumerate(frame.lines) if name == "work"]
        for frame in report.samples
    }
    assert list(lines) == [1, 3, 5, 7]
    assert lines[1] == [100, 101]
    assert lines[5] == list(range(100, 118))  # 1,005 cycles, and two bad lines
