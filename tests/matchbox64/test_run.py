import os
from pathlib import Path

import pytest
from PIL import Image

from tests.support import needs
from tests.support.needs import open_roms

ECHO = """*=$c000
echo    jsr $ffe4 : beq echo
        cmp #'Q' : beq quit
        cmp #'J' : beq crash
        jsr $ffd2 : jmp echo
quit    lda #42 : rts
crash   !byte 2
"""


@pytest.fixture
def run(cli):
    Path("echo.asm").write_text(ECHO)
    return lambda *words: cli("run", "echo.asm", *words)


@pytest.mark.parametrize("cpu", ["py65", "fast"])
def test_piped_output_is_the_screen_alone(run, cpu):
    result = run("--type", r"[a]\nbq", "--cpu", cpu)
    assert (result.code, result.out) == (0, "[A]\nB\n")
    assert result.err.startswith("Returned after")


def test_typed_text_keeps_its_quotation_marks_and_semicolons(run):
    assert run("--type", '"a;b"').out == '"A;B"\n'


def test_json(run):
    report = run("--do", "joy1 right; wait 2; joy1; press Q", "--profile", "--json").json
    assert (report["ending"], report["registers"]["a"], report["screen"][0]) == (
        "returned",
        42,
        "2",
    )
    assert sum(routine["cycles"] for routine in report["routines"]) == report["cpu_cycles"]
    assert 0.9 * report["cycles"] < report["cpu_cycles"] < report["cycles"]


def test_the_limit_just_stops_it(run):
    result = run("--frames", "3", "--json")
    assert (result.code, result.json["ending"], result.json["cycles"] // 19656) == (0, "limit", 3)


def test_a_label_that_is_not_reached_fails(run):
    assert run("--do", "press Q", "--until", "quit").code == 0
    result = run("--until", "quit", "--cycles", "50,000")
    assert (result.code, "before `until quit` was done" in result.err) == (1, True)


def test_a_fault_still_leaves_the_screen_and_its_picture(run):
    result = run("--type", "AJ", "--screenshot", "last.png")
    assert (result.code, result.out) == (1, "A\n")
    assert "crash" in result.err
    assert Image.open("last.png").size == (384, 272)


def test_a_script_file_and_a_raw_binary(cli):
    Path("print.bin").write_bytes(bytes([0x4C, 0xD2, 0xFF]))
    Path("steps.txt").write_text("call $c000 a=72\ncall 0xC000 a=73")
    assert cli("run", "print.bin", "--address", "$c000", "--script", "steps.txt").out == "HI\n"


@pytest.mark.parametrize(("content", "message"), [("; empty", "no bytes"), (' {"a": 1}', "JSON")])
def test_what_is_not_a_program_is_refused(cli, content, message):
    Path("a.asm").write_text(content)
    result = cli("run", "a.asm")
    assert (result.code, message in result.err) == (2, True)


def test_a_source_that_begins_with_data_starts_at_its_first_instruction(cli):
    Path("a.asm").write_text("*=$fb\n!skip 2\n*=$c000\nanswer !byte 42\n lda answer\n rts")
    assert cli("run", "a.asm", "--json").json["registers"]["a"] == 42


@needs.unix
def test_a_program_can_come_through_a_pipe(cli):
    reading, writing = os.pipe()
    os.write(writing, bytes([0x00, 0xC0, 0xA9, 42, 0x60]))
    os.close(writing)
    result = cli("run", f"/dev/fd/{reading}", "--json")
    os.close(reading)
    assert result.json["registers"]["a"] == 42


def test_text_under_any_name_is_never_run_as_machine_code(cli):
    Path("labels").write_text("al C:c000 .start\n")
    result = cli("run", "labels")
    assert (result.code, "labels:1:" in result.err) == (2, True)


def test_a_users_roms_run_with_no_program(cli):
    result = cli("run", "--roms", open_roms(), "--type", r'PRINT "HI"\n')
    assert result.out.split()[-2:] == ["HI", "READY."]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--frames", "1", "--cycles", "1"], "not both"),
        (["--screenshot", "a.jpg"], "must end in .png"),
        (["--screenshot", "no/a.png"], "no folder"),
        (["--do", "hop"], "not a step"),
        (["--until", "nowhere"], "no label"),
        (["--entry", "c000"], "write 0xc000"),
        (["--entry", "0810"], "write 0x0810"),
        (["--live"], "needs a Unix terminal"),
        (["--live", "--json"], "leave out"),
    ],
)
def test_bad_input(run, words, message):
    result = run(*words)
    assert (result.code, message in result.err) == (2, True)
