from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import roms
from asm import assemble
from tests.support import cc65

NAIVE = "* = $c000\r\nread\tlda $dc01 ; caf\xe9\r\n\tsta stick\r\n\trts\r\nstick !byte 0"
QUICKLY = ("joystick", "--prove", "--quick", "--ports", "1")


def test_by_default_it_tells_the_story_in_80_columns(cli):
    done = cli("joystick", "--cpu", "fast")
    assert done.code == 0
    for text in ("The stick types garbage", "Keys move the player", "TYPED: HELLO", "11110111"):
        assert text in done.out
    assert max(map(len, done.out.splitlines())) <= 80


def test_with_port_2_alone_the_story_uses_stick_2(cli):
    scenes = cli("joystick", "--ports", "2", "--cpu", "fast", "--json").json["scenes"]
    assert [bytes(scene["fixed"]["typed"]) for scene in scenes] == [b"212", b"E"]


def test_users_give_their_own_keys_and_sticks(cli):
    [scene] = cli("joystick", "--keys", "q, comma", "--joy1", "UP,fire", "--json").json["scenes"]
    held = {"keys": [",", "Q"], "joy1": ["up", "fire"], "joy2": []}
    assert scene["held"] == scene["closed"] == held
    assert (scene["stock"]["typed"], bytes(scene["fixed"]["typed"])) == ([], b",Q")


def test_unsure_switches_are_marked(cli):
    out = cli("joystick", "--keys", "W", "--joy2", "down").out
    assert "both ports" in out
    assert "joy1   000000?0" in out
    assert "keys   W?" in out


def test_the_proof_prints_four_readers(cli):
    done = cli(*QUICKLY)
    assert done.code == 0
    for text in ("plain read", "write $FF first", "keyboard off", "after masking", "Passed"):
        assert text in done.out
    assert max(map(len, done.out.splitlines())) <= 80


def test_the_proof_as_json(cli):
    report = cli(*QUICKLY, "--json").json
    assert (report["passed"], report["states"], report["smallest_failure"]) == (True, 1170, None)
    assert report["readers"][0]["wrong_joy1"] > report["readers"][3]["wrong_joy1"] == 0


def test_a_users_routine_fails_with_its_smallest_state(cli):
    Path("naive.asm").write_bytes(NAIVE.encode("latin-1"))
    own = ("--reader", "naive.asm", "--entry", "read", "--results", "JOY1 = stick", "--active-low")
    done = cli(*QUICKLY, *own)
    assert done.code == 1
    assert "Failed: it invents stick 1 up." in done.out
    assert cli(*QUICKLY, *own, "--json").json["smallest_failure"]["held"]["keys"] == ["1"]


def test_a_sound_routine_passes_from_a_prg(cli):
    program = roms.build("demux")
    Path("reader.prg").write_bytes(program.to_prg())
    results = ",".join(
        f"{name}=${program.symbols[f'demux_{name}']:x}" for name in ("joy1", "joy1_unsure")
    )
    assert cli(*QUICKLY, "--reader", "reader.prg", "--results", results).code == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--keys SPAEC", "did you mean SPACE"),
        ("--joy1 sideways", "use up, down"),
        ("--ports 4", "--ports"),
        ("--prove --keys W", "cannot go with --prove"),
        ("--quick", "needs --prove"),
        ("--do wait", "needs a FILE"),
        ("--model ntsc", "--model needs a FILE"),
        ("naive.asm --prove", "cannot go with a FILE"),
        ("--wedge", "--wedge needs a FILE"),
        ("naive.asm --ports 2", "without --wedge"),
        ("naive.asm --wedge", "the program uses the wedge's memory, $C000-"),
        ("naive.asm --hold 0", "from 1 to 500"),
        ("lost.prg", "there is no file lost.prg"),
        ("--prove --entry read", "--reader FILE"),
        ("--prove --reader naive.asm", "--results"),
        ("--prove --reader naive.asm --results joy1", "does not say where"),
        ("--prove --reader naive.asm --results joy1=stik", "stik"),
        ("--prove --reader lost.asm --results joy1=stick", "lost.asm"),
    ],
)
def test_bad_input_is_refused_with_the_mend(cli, words, message):
    Path("naive.asm").write_text(NAIVE)
    done = cli("joystick", *words.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(option=st.sampled_from(["--keys", "--joy1"]), text=st.text("upW,+ $=\x1b[é", max_size=6))
def test_any_text_is_taken_or_refused(cli, option, text):
    assert cli("joystick", "--cpu", "fast", f"{option}={text}").code in (0, 2)


def test_a_reader_runs_from_its_sys_line_and_its_cli_lets_no_key_scan_in(cli, tmp_path):
    (tmp_path / "mine.asm").write_text("""* = $0801
        !word +, 10 : !text $9e, "2061", 0
+       !word 0
        sei : lda #$ff : sta $dc00 : cli : eor $dc01 : rts""")
    words = "--prove --quick --ports 1 --reader mine.asm --results joy1=A --json"
    suites = cli("joystick", *words.split()).json["suites"]
    assert (suites[0]["failed"], [each["cycles"] for each in suites]) == (0, [20, 20])


TITLE_THEN_GAME = """* = $c000
title   lda $dc00 : and #16 : bne title
play    lda $d012 : bne play
read    lda $dc01 : and #8 : bne play
        lda #1 : sta moved
        jmp play
moved   !byte 0
"""
INTO_THE_GAME = ("--do", "joy2 fire; wait 1", "--hold", "2")


def test_mixups_in_a_program_are_placed_and_give_exit_1(cli):
    Path("game.asm").write_text(TITLE_THEN_GAME)
    done = cli("joystick", "game.asm", *INTO_THE_GAME)
    assert done.code == 1
    assert "Read by `lda $dc01` at $C00C read (game.asm:4)" in done.out
    assert "key 2 is the same as stick 1 right  changes moved" in done.out
    assert max(map(len, done.out.splitlines())) <= 80


@pytest.mark.slow
def test_a_prg_with_no_labels_as_json(cli):
    Path("game.prg").write_bytes(assemble(TITLE_THEN_GAME).to_prg())
    [found] = cli("joystick", "game.prg", *INTO_THE_GAME, "--json").json["mixups"]
    assert (found["key"], found["port"], found["switch"]) == ("2", 1, "right")
    assert (found["read"]["address"], found["read"]["label"]) == (0xC00C, None)
    allowed = cli("joystick", "game.prg", *INTO_THE_GAME, "--allow", "2", "--json")
    assert (allowed.code, allowed.json["mixups"], allowed.json["allowed"]) == (0, [], [found])


@pytest.mark.slow
def test_with_no_steps_it_waits_for_a_slow_start(cli):
    wait = "* = $c000\n- lda $a2 : cmp #200 : bne -\n"
    Path("game.asm").write_text(wait + TITLE_THEN_GAME.split("\n", 2)[2])
    assert cli("joystick", "game.asm", "--hold", "2", "--minutes", "0.2").code == 1
    early = cli("joystick", "game.asm", "--do", "wait 1", "--hold", "2")
    assert early.code == 1
    assert "Nothing was checked" in early.out
    assert "--do" in early.out


@pytest.mark.slow
def test_the_wedge_can_be_tried_on_a_program(cli):
    Path("echo.asm").write_text("* = $1000\n- jsr $ffe4 : beq - : jsr $ffd2 : jmp -")
    words = "joystick", "echo.asm", "--do", "wait 2", "--hold", "4"
    stock, wedged = cli(*words), cli(*words, "--wedge", "--ports", "both")
    assert (stock.code, "--wedge" in stock.out) == (1, True)
    assert (wedged.code, "No mix-ups here" in wedged.out) == (0, True)


@pytest.mark.slow
def test_a_c_program_is_told_to_link_the_driver_and_that_cures_it(cli):
    Path("game.c").write_text("""#include <conio.h>
        #include <joystick.h>
        unsigned char x, lives;
        void main(void) {
            joy_install(joy_static_stddrv);
            for (;;) {
                if (JOY_LEFT(joy_read(JOY_1))) x = 7;
                if (kbhit() && cgetc() == '2') lives = 9;
            }
        }""")
    words = "joystick", "game.prg", "--do", "wait 5", "--hold", "4", "--json"
    cc65.cl65(Path(), "-t", "c64", "-o", "game.prg", "game.c")
    found = cli(*words).json["mixups"]
    assert [each["key"] for each in found] == ["CTRL", "2"]
    assert all("add demux.s" in each["mend"] for each in found)
    cli("export", "demux", "--syntax", "c")
    cc65.cl65(Path(), "-t", "c64", "-o", "game.prg", "game.c", "demux.s")
    mended = cli(*words).json
    assert (mended["mixups"], mended["used"]["keys"]) == ([], ["2"])
