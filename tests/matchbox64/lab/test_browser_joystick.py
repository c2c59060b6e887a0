"""The Joystick view, in Chromium."""

import re

import pytest

from emulator.joystick import SCENES
from tests.matchbox64.lab.pages import GAMEPAD, button, expect, expect_sticks_lines, layout_faults

pytestmark = pytest.mark.slow

IN_VIEW = ["#joystick-view :is(button, select, input, .card)", "#explanation"]


def play(page, title):
    page.get_by_role("button", name=title).click()


def latch(page, *names):
    page.check("#latch")
    for name in names:
        button(page, name).click()


def test_one_click_plays_a_classic_failure(visit):
    page = visit("joystick")
    page.get_by_role("button", name="The stick blocks the keyboard").click()
    expect(page.locator("#fixed-typed")).to_have_text("HELLO")
    expect(page.locator("#stock-typed")).to_have_text("")
    expect(page.locator("#explanation")).to_contain_text("65th")
    expect_sticks_lines(page, "PB0")


def test_quick_typing_reaches_the_fixed_machine_while_an_arrow_is_held(visit):
    page = visit("joystick")
    page.keyboard.down("ArrowRight")
    page.keyboard.type("hello")
    expect(page.locator("#fixed-typed")).to_have_text("HELLO")
    expect(page.locator("#stock-typed")).to_have_text(re.compile("^2+$"))
    page.keyboard.up("ArrowRight")
    expect_sticks_lines(page)


def test_latched_switches_show_the_path_and_the_readers_doubt(visit):
    page = visit("joystick")
    button(page, "A").click()
    expect(page.locator("#fixed-typed")).to_have_text("A")
    expect(page.locator("#sure-keys")).to_have_text("none")
    page.select_option("#ports", "3")
    page.check("#latch")
    button(page, "Stick 2 down").click()
    button(page, "W").click()
    expect_sticks_lines(page, "PA1", "PB1")
    expect(page.locator("#unsure-keys")).to_have_text("W")
    expect(page.locator("#fixed-bits .unsure")).to_have_text(["?", "?"])
    button(page, "W").click()
    expect_sticks_lines(page, "PA1")


def test_controls_worked_by_the_mouse_leave_the_keys_to_the_machines(visit):
    page = visit("learn")
    page.click("nav [href='#joystick']")
    expect(page.locator("#explanation")).not_to_be_empty()
    page.keyboard.type("a b")
    expect(page.locator("#fixed-typed")).to_have_text("A B")
    page.click("#release")
    page.click("#latch")
    page.keyboard.type("c d")
    expect(page.locator("#fixed-typed")).to_have_text("C D")

    page.focus("#arrow-stick")
    page.dispatch_event("#arrow-stick", "pointerdown")  # a headless list cannot be opened
    page.select_option("#arrow-stick", "joy2")
    page.keyboard.down("ArrowUp")
    expect_sticks_lines(page, "PA0")


def test_a_keys_spoken_name_begins_with_what_is_on_its_cap(visit):
    keys = visit("joystick").locator("#keyboard button")
    caps = keys.evaluate_all("(keys) => keys.map((key) => [key.textContent, key.ariaLabel])")
    assert len(caps) == 64
    assert [cap for cap, name in caps if name.split()[0] != cap] == []


def test_a_gamepad_is_a_stick(visit):
    page = visit("joystick", GAMEPAD)
    page.evaluate("() => { pad.axes[0] = -1; pad.buttons[0].pressed = true; }")
    expect_sticks_lines(page, "PB2", "PB4")
    page.select_option("#arrow-stick", "joy2")
    expect_sticks_lines(page, "PA2", "PA4")


def test_what_no_reader_can_tell_is_marked_on_the_screen_and_everything_is_in_view(visit):
    page = visit("joystick")
    play(page, "What no reader can tell")
    marked = re.compile(r"STICK 1: \.\?\.\.\. +STICK 2: \.\?\.\.\.")
    expect(page.locator("#fixed-screen")).to_have_attribute("alt", marked)
    assert layout_faults(page, IN_VIEW) == []
    on_a_phone = ["#scenes button", "#explanation", ".screen", ".typed"]
    assert layout_faults(page, on_a_phone, sizes=[(390, 664)]) == []


def test_the_ports_follow_the_sticks_or_the_panel_says_that_it_is_not_valid(visit):
    page = visit("joystick")
    latch(page, "Stick 2 down")
    expect(page.locator("#told")).to_have_text("told: port 2")
    latch(page, "Stick 1 down")
    expect(page.locator("#unsure-keys")).to_have_text("W")
    expect(page.locator("#told")).to_have_text("told: both ports")
    expect(page.locator("#fixed-typed")).to_have_text("")

    page.select_option("#ports", "1")
    expect(page.locator("#invalid")).to_be_visible()
    expect(page.locator("#sure-keys")).to_be_hidden()
    expect(page.locator("#explanation")).to_contain_text("not valid")
    assert layout_faults(page, IN_VIEW) == []


@pytest.mark.parametrize("ports", ["0", "1"])
def test_no_scene_changes_the_ports_that_were_chosen(visit, ports):
    page = visit("joystick")
    page.select_option("#ports", ports)
    for scene in SCENES:
        play(page, scene.title)
        expect(page.locator("#explanation")).to_contain_text(scene.explanation)
        expect(page.locator("#ports")).to_have_value(ports)
    page.click("#release")
    expect(page.locator("#told")).to_have_text("told: port 1")
    page.keyboard.down("ArrowRight")
    page.keyboard.type("hello")
    expect(page.locator("#fixed-typed")).to_have_text("HELLO")


def test_the_computers_shift_is_not_passed_on_with_a_character(visit):
    page = visit("joystick")
    page.keyboard.down("Shift")
    expect(page.locator("#sure-keys")).to_have_text("LSHIFT")
    codes = "KeyH KeyI Equal Digit8 Digit2 Semicolon Digit6 Digit1 Quote Digit9 KeyA"
    for code in codes.split():
        page.keyboard.press(code)
    page.keyboard.up("Shift")
    page.keyboard.down("[")  # which needs the C64's, and is still down as the next is struck
    page.keyboard.press("b")
    expect(page.locator("#fixed-typed")).to_have_text('HI+*@:↑!"(A[B')


def test_the_sentence_on_an_idle_matrix_names_the_line_that_is_drawn_low(visit):
    page = visit("joystick")
    expect(page.locator("#explanation")).to_contain_text("only PA7 is low")
    expect(page.locator("#matrix .wire:not(.high)")).to_have_attribute("data-line", "PA7")


@pytest.mark.parametrize("start", ["#scenes button", "#release"])
def test_space_is_typed_after_a_button_is_pressed_by_keyboard(visit, start):
    page = visit("joystick")
    page.locator(start).first.press("Enter")
    page.keyboard.type(" a b")
    expect(page.locator("#fixed-typed")).to_have_text("A B")
    expect(page.locator("#scenes [aria-pressed=true]")).to_have_count(0)


@pytest.mark.parametrize("carried_out", [False, True])
def test_it_recovers_from_failed_requests(visit, complaints, carried_out):
    page = visit("joystick")

    def while_failing(act):
        def fail(route):
            if carried_out:
                route.fetch()
            route.abort()

        page.route("**/joystick/run", fail)
        expect(page.locator("#problem")).to_contain_text("not answering")
        with page.expect_event("requestfailed"):
            act()
        page.unroute_all(behavior="wait")
        expect(page.locator("#problem")).to_be_hidden()

    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, "PB2")
    while_failing(lambda: page.keyboard.up("ArrowLeft"))
    expect_sticks_lines(page)
    while_failing(lambda: page.keyboard.type("ok"))
    expect(page.locator("#fixed-typed")).to_have_text("OK")
    while_failing(lambda: page.click("#release"))
    expect(page.locator("#fixed-typed")).to_have_text("")
    while_failing(lambda: play(page, "The stick blocks the keyboard"))
    expect(page.locator("#fixed-typed")).to_have_text("HELLO")
    complaints[:] = [each for each in complaints if "ERR_FAILED" not in each]


@pytest.mark.parametrize("event", ["blur", "contextmenu", "hashchange"])
def test_a_key_whose_release_the_page_will_not_hear_of_is_let_go(visit, event):
    page = visit("joystick")
    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, "PB2")
    page.evaluate("(name) => dispatchEvent(new Event(name))", event)
    expect_sticks_lines(page)
