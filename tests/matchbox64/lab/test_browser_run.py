"""The Run view, in Chromium."""

import re

import pytest

from matchbox64.lab.limits import MAX_PROGRAM_BYTES
from tests.matchbox64.lab.pages import (
    DROP,
    FRAME,
    GAMEPAD,
    choose,
    expect,
    expect_screen,
    expect_sticks_lines,
    layout_faults,
    reach_frame,
    running,
)
from tests.matchbox64.lab.programs import COUNTER, ECHO, FAULT_ON_FIRE, MIXED_UP, START

pytestmark = pytest.mark.slow

YELLOW_BORDER = """() => document.getElementById("run-picture").getContext("2d")
    .getImageData(0, 0, 1, 1).data.join() === "239,243,71,255" """
HANGS_ONCE = """{
    const real = fetch;
    window.fetch = (...request) => {
        if (!window.hang) return real(...request);
        window.hang = false;
        return new Promise((_, fail) => (window.giveUp = () => fail(new DOMException("late"))));
    };
}"""
NOTICE = "(id) => getComputedStyle(document.getElementById(id), '::after').content !== 'none'"
IN_VIEW = ["#run-view :is(button, select, canvas, svg, table)", "#run-how"]


def test_the_lab_opens_on_rally_with_everything_in_view(visit, address):
    page = visit("run")
    page.goto(address)
    expect(page.locator("#run-name")).to_have_text("Rally")
    expect(page.locator("#run-routines tr")).to_have_count(8)
    expect(page.locator("#run-used")).to_have_text(re.compile(r"^\d{1,2},\d{3} bytes$"))
    assert layout_faults(page, IN_VIEW) == []
    page.hover("#run-bytes")
    expect(page.locator("#run-used")).to_have_text(re.compile(r"^\$[78]\w{3} free$"))
    assert page.locator("#run-used").evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_a_file_dropped_on_any_view_is_run_and_its_name_is_text(visit):
    page, name = visit("memory"), "<img src=x>.asm"
    page.evaluate(DROP, [name, START + "lda #7\nsta $d020\nsta $df00\njmp *"])
    expect(page.locator("#run-name")).to_have_text(name)
    page.wait_for_function(YELLOW_BORDER)
    expect(page.locator("#run-notes")).to_contain_text("not modelled")
    page.click("nav [href='#learn']")
    page.evaluate(DROP, ["large.prg", MAX_PROGRAM_BYTES + 1])
    expect(page.locator("#problem")).to_contain_text("over the limit of 8,388,608 bytes")
    page.click("nav [href='#run']")
    choose(page, '!binary "other"')
    expect(page.locator("#problem")).to_contain_text("cannot find other among the files")
    choose(page, "* = 4096\nlda <b>x</b>")
    expect(page.locator("#problem")).to_contain_text("mine.asm:2")
    sentence, quoted = page.inner_text("#problem-text").splitlines()
    assert (sentence[-1], quoted.strip()) == (".", "lda <b>x</b>")
    expect(page.locator("#run-name")).to_have_text(name)


def test_characters_are_typed_as_they_are_on_the_computers_keys(visit):
    page = running(visit, ECHO)
    reach_frame(page, 5)
    for key in "Shift+KeyH", "i", "Space", "Shift+Equal", "Shift+Quote", "Shift+Digit8", "1":
        page.keyboard.press(key)
    expect_screen(page, r'^HI \+"\*1\s*$')

    choose(page, ECHO.replace("main ", "lda #$17\nsta $d018\nmain "), "lower.asm")
    expect(page.locator("#run-name")).to_have_text("lower.asm")
    reach_frame(page, 5)
    page.select_option("#run-arrows", "cursor")
    for key in "Shift+KeyH", "x", "ArrowLeft", "i":
        page.keyboard.press(key)
    expect_screen(page, r"^Hi\s*$")


def test_arrows_and_a_gamepad_move_the_chosen_stick(visit):
    page = running(visit, COUNTER, GAMEPAD)
    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, "PA2")
    page.keyboard.up("ArrowLeft")
    page.select_option("#run-arrows", "joy1")
    page.evaluate("() => { pad.buttons[0].pressed = true; }")
    expect_sticks_lines(page, "PB4")


def test_time_is_paused_stepped_and_turned_back_by_keyboard_alone(visit):
    page = running(visit, COUNTER)
    reach_frame(page, 160)
    for _ in range(6):
        page.keyboard.press("Shift+Tab")
    expect(page.locator("#run-pause")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#run-pause")).to_have_text("Play")
    frame = int(page.evaluate(FRAME))
    for change in 1, -150:
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        frame += change
        expect(page.locator("#run-clock")).to_have_text(f"Frame {frame:,}, paused")
        expect(page.locator("#run-measured")).to_have_text(re.compile(f" {frame:,}$"))
    expect(page.locator("#run-routines tr", has_text="work")).to_contain_text("2.6%507507")
    page.reload()
    expect(page.locator("#run-clock")).to_have_text(f"Frame {frame:,}, paused")
    expect(page.locator("#run-region")).to_contain_text("total: 1")


def test_the_audit_finds_a_mix_up_and_a_fault_is_named(visit):
    page = running(visit, MIXED_UP)
    reach_frame(page, 5)
    page.click("#run-audit")
    expect(page.locator("#run-verdict")).to_contain_text("mix-up")
    expect(page.locator("#run-report")).to_contain_text("key SPACE")
    findings = ["#run-picture", "#run-tools", "#run-mixups"]
    assert layout_faults(page, findings, sizes=[(1366, 650), (1024, 768)]) == []

    choose(page, FAULT_ON_FIRE)
    expect(page.locator("#run-report")).to_be_hidden()
    reach_frame(page, 5)
    page.keyboard.press("]")
    expect(page.locator("#run-fault")).to_contain_text("$B7F7")
    page.click("#run-back")
    expect(page.locator("#run-fault")).to_be_hidden()

    choose(page, START + "jsr $b7f7")
    expect(page.locator("#run-clock")).to_have_text("Frame 0, stopped by a fault")
    expect(page.locator("#run-measured")).to_have_text("Unmeasured")
    assert layout_faults(page, IN_VIEW) == []


def test_it_recovers_from_failed_requests_with_no_key_left_held(visit, complaints):
    page = running(visit, COUNTER)
    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, "PA2")
    page.route("**/run/*", lambda route: route.abort())
    expect(page.locator("#problem")).to_contain_text("not answering")
    page.keyboard.up("ArrowLeft")
    with page.expect_request("**/run/pause"):
        page.click("#run-pause")
    page.unroute("**/run/*")
    expect_sticks_lines(page)
    reach_frame(page, int(page.evaluate(FRAME)) + 5)
    expect(page.locator("#run-pause")).to_have_text("Pause")
    complaints[:] = [each for each in complaints if "ERR_FAILED" not in each]


@pytest.mark.parametrize(("view", "line"), [("run", "PA2"), ("joystick", "PB2")])
def test_a_request_that_is_never_answered_leaves_no_key_held(visit, view, line):
    page = visit(view, HANGS_ONCE)
    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, line)
    page.evaluate("() => { window.hang = true; }")
    page.wait_for_function("() => window.giveUp !== undefined")
    page.keyboard.up("ArrowLeft")
    page.wait_for_function(NOTICE, arg=f"{view}-view")
    page.evaluate("() => giveUp()")
    expect_sticks_lines(page)
    expect(page.locator("#problem")).to_be_hidden()
