"""Work of a known length in each of the ways that games keep time."""

import pytest

from emulator.input.script import parse_script
from emulator.memory import assert_no_overruns, program_report
from tests.support.small_games import game, loaded

USUAL, HEAVY, TOO_HEAVY = 3, 12, 18  # turns of `burn`


def burn_cycles(turns):
    return turns * (2 + 255 * 5 - 1 + 5) - 1


# Every 16th frame takes `spike` turns.
WORK = f"""
work    inc count : ldy #{USUAL} : lda count : and #15 : bne burn : ldy #{{spike}}
burn    ldx #255
-       dex : bne - : dey : bne burn
        rts
count   !byte 0
flag    !byte 0, 0
"""
RASTER_IRQ = """
        sei : lda #$7f : sta $dc0d : lda $dc0d : lda #$35 : sta $01
        lda #<irq : sta $fffe : lda #>irq : sta $ffff
        lda #$1b : sta $d011 : lda #251 : sta $d012 : lda #1 : sta $d01a : sta $d019 : cli
"""
TICK = "irq inc flag : lsr $d019 : rti"
AGAIN = "jsr work : jmp loop"
ON_THE_FLAG = f"lda flag : beq loop : lda #0 : sta flag : {AGAIN}"
STYLES = {
    "polling the raster": f"sei\nloop lda $d012 : cmp #251 : bne loop : {AGAIN}",
    "polling under the KERNAL's interrupt": f"loop lda #251\n- cmp $d012 : bne - : {AGAIN}",
    "polling and stirring": f"sei\nloop inc $02 : lda $d012 : cmp #251 : bne loop : {AGAIN}",
    "polling all nine bits and stirring": (
        f"sei\nloop inc $02 : bit $d011 : bmi loop : lda $d012 : cmp #40 : bne loop : {AGAIN}"
    ),
    "polling bit 8": f"sei\nloop bit $d011 : bmi loop\n- bit $d011 : bpl - : {AGAIN}",
    "polling through a call": (
        f"sei\nloop lda $d012 : cmp #251 : jsr + : bne loop : {AGAIN}\n+ php : plp : rts"
    ),
    "on a flag that is shifted out": f"{RASTER_IRQ}loop lsr flag : bcc loop : {AGAIN}\n{TICK}",
    "in an NMI": (
        "sei : lda #$35 : sta $01 : lda #<nmi : sta $fffa : lda #>nmi : sta $fffb\n"
        "lda #<19655 : sta $dd04 : lda #>19655 : sta $dd05 : lda #$81 : sta $dd0d : sta $dd0e\n"
        "jmp *\nnmi jsr work : bit $dd0d : rti"
    ),
    "on a flag": f"{RASTER_IRQ}loop {ON_THE_FLAG}\n{TICK}",
    "on a flag, with a call": f"{RASTER_IRQ}loop jsr + : {ON_THE_FLAG}\n+ inc $02 : rts\n{TICK}",
    "in an interrupt": f"{RASTER_IRQ}jmp *\nirq lsr $d019 : jsr work : rti",
    "in an interrupt answered late": f"{RASTER_IRQ}jmp *\nirq jsr work : lsr $d019 : rti",
    "with a wait in the handler": (
        f"{RASTER_IRQ}loop {ON_THE_FLAG}\n"
        "irq pha : lda #252\n- cmp $d012 : bne - : pla : inc flag : lsr $d019 : rti"
    ),
}
each_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)


def busy_time(style, spike, frames=72):
    c64 = loaded(f"* = $1000\n{style}\n{WORK.format(spike=spike)}")
    return program_report(c64, cycles=frames * c64.cycles_per_frame).busy


@each_style
def test_heavy_frames_that_fit_are_measured_and_do_not_overrun(style):
    busy = busy_time(style, HEAVY)
    assert busy.overruns == 0
    assert busy.worst == pytest.approx(burn_cycles(HEAVY), abs=650)
    assert busy.mean == pytest.approx(burn_cycles((15 * USUAL + HEAVY) / 16), abs=400)
    assert busy.routines[0].name == "work"
    assert busy.routines[0].cycles == pytest.approx(burn_cycles(HEAVY), abs=40)


@each_style
def test_each_frame_that_is_too_heavy_overruns(style):
    busy = busy_time(style, TOO_HEAVY)
    assert busy.overruns == 4
    assert busy.worst_frame in busy.overrun_frames
    assert busy.worst >= burn_cycles(TOO_HEAVY)


def test_work_that_misses_the_second_line_of_a_frame_overruns():
    two_waits = "sei\nloop lda #50\n- cmp $d012 : bne - : jsr work : lda #250\n- cmp $d012 : bne -"
    assert busy_time(f"{two_waits} : jmp loop", 8).overruns == 0
    assert busy_time(f"{two_waits} : jmp loop", HEAVY).overruns == 4


def test_raster_bars_are_spare_time():
    bars = "sei\nloop ldy #20\n- cpy $d012 : bne - : iny : cpy #50 : bne -\n"
    busy = busy_time(f"{bars}lda #60\n- cmp $d012 : bne - : {AGAIN}", USUAL)
    assert (busy.overruns, busy.frames > 60) == (0, True)
    assert busy.worst == pytest.approx(burn_cycles(USUAL), abs=400)


def test_a_handlers_wait_is_work():
    style = f"{RASTER_IRQ}jmp *\nirq lsr $d019 : lda #40\n- cmp $d012 : bne - : rti"
    assert busy_time(style, HEAVY).mean == pytest.approx((256 + 40 - 251) * 63, abs=100)


def test_frames_that_all_overrun_are_not_added_together():
    style = f"{RASTER_IRQ}loop lsr flag : bcc loop : lda flag + 1 : and #16 : beq loop\n"
    style += f"ldy #{TOO_HEAVY} : jsr burn : jmp loop\n"
    style += "irq pha : lda #1 : sta flag : inc flag + 1 : pla : lsr $d019 : rti"
    assert busy_time(style, HEAVY).worst == pytest.approx(burn_cycles(TOO_HEAVY), abs=200)


def test_the_worst_frame_is_not_charged_with_what_ran_before_it():
    """The set-up runs before the first whole frame begins."""
    style = f"sei : jsr set_up\nloop lda $d012 : cmp #251 : bne loop : {AGAIN}\n"
    c64 = loaded(f"* = $1000\n{style}set_up dex : bne set_up : rts\n{WORK.format(spike=HEAVY)}")
    c64.run(cycles=1_000)
    busy = program_report(c64, parse_script("start $1000; wait 40")).busy
    assert sum(each.cycles for each in busy.routines) == pytest.approx(busy.worst, abs=20)


def test_a_program_that_never_waits_has_no_frames_to_time():
    assert busy_time("loop jsr work : jmp loop", HEAVY).frames == 0


SLOW_AT_THE_EDGE = """lda $d000 : cmp #160 : bne +
        ldy #{}
slow    ldx #255
-       dex : bne - : dey : bne slow
+"""


@pytest.mark.slow
def test_the_script_of_a_playtests_worst_frame_repeats_it():
    program = game(extra=SLOW_AT_THE_EDGE.format(TOO_HEAVY))
    busy = program_report(loaded(program)).busy
    assert busy.overruns and busy.worst >= burn_cycles(TOO_HEAVY)
    c64, script = loaded(program), parse_script(busy.script)
    frames = sum(int(step.words[0]) for step in script if step.verb == "wait")
    again = program_report(c64, script, cycles=(frames + 1) * c64.cycles_per_frame).busy
    assert busy.worst_frame in again.overrun_frames


@pytest.mark.slow
def test_a_test_can_assert_that_no_frame_overruns():
    assert_no_overruns(loaded(game(extra=SLOW_AT_THE_EDGE.format(HEAVY))))
    with pytest.raises(AssertionError, match="frames overran"):
        assert_no_overruns(loaded(game(extra=SLOW_AT_THE_EDGE.format(TOO_HEAVY))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("!byte 2", "could not be timed: the opcode"),
        ("lda $dc00 : lsr : bcs + : dec $d001\n+ jsr work : jmp play", "no frame was timed"),
    ],
)
def test_a_title_screen_does_not_pass_for_play(play, words):
    title = "title lda #251\n- cmp $d012 : bne - : lda $dc00 : and #16 : bne title"
    source = f"* = $1000\nsei\n{title}\ninc $d015\nplay {play}\n{WORK.format(spike=USUAL)}"
    with pytest.raises(AssertionError, match=words):
        assert_no_overruns(loaded(source))
