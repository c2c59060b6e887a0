"""Keys reach the machine when they are meant for it, at once, and once."""

import pytest

from tests.matchbox64.lab.pages import (
    choose,
    expect,
    expect_screen,
    expect_sticks_lines,
    reach_frame,
    running,
)
from tests.matchbox64.lab.programs import ECHO

pytestmark = pytest.mark.slow

DUPLICATE = "sessionStorage.setItem('matchbox64-tab', '{}')"
PATIENT = "AbortSignal.timeout = () => new AbortController().signal"
TAB_NAME = "() => sessionStorage.getItem('matchbox64-tab')"


def test_keys_that_work_the_page_do_not_reach_the_machine(visit):
    page = running(visit, ECHO)
    sent = []
    page.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    choose(page, "nonsense here")
    expect(page.locator("#problem")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#problem")).to_be_hidden()

    page.click("#run-region")
    page.keyboard.press("Escape")
    page.keyboard.down("ArrowLeft")
    expect_sticks_lines(page, "PA2")
    page.keyboard.up("ArrowLeft")
    assert not any(b"STOP" in body for body in sent)
    with page.expect_request(lambda request: b"STOP" in (request.post_data_buffer or b"")):
        page.keyboard.press("Escape")

    page.select_option("#run-arrows", "joy1")
    page.reload()
    expect(page.locator("#run-arrows")).to_have_value("joy1")


def test_shift_tab_leaves_a_scene_on_show_and_its_advice_can_be_followed(visit):
    page = visit("joystick")
    page.get_by_role("button", name="What no reader can tell").click()
    expect(page.locator("#explanation")).to_contain_text("set “Reader uses” to both ports")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#unsure-keys")).to_have_text("W")
    expect(page.locator("#scenes [aria-pressed=true]")).to_be_focused()


@pytest.mark.parametrize("view", ["run", "joystick"])
def test_all_that_was_typed_during_a_slow_answer_goes_with_the_next_request(visit, view):
    page = running(visit, ECHO, PATIENT) if view == "run" else visit(view, PATIENT)
    if view == "run":
        reach_frame(page, 5)
    held = []

    def hold_input(route):
        if b'"changes"' in (route.request.post_data_buffer or b""):
            held.append(route)
        else:
            route.continue_()

    def nth_held(number):
        while len(held) <= number:
            page.wait_for_timeout(10)
        return held[number]

    page.route(f"**/{view}/*", hold_input)
    slow = nth_held(0)
    page.keyboard.type("keep current")
    slow.continue_()
    changes = nth_held(1).request.post_data_json["changes"]
    typed = [key for change in changes for key in change["keys"]]
    assert typed == [*"KEEP", "SPACE", *"CURRENT"]
    page.unroute_all(behavior="ignoreErrors")
    if view == "run":
        expect_screen(page, "^KEEP CURREN")
    else:
        expect(page.locator("#fixed-typed")).to_have_text("KEEP CURRENT")


def test_a_duplicated_tab_watches_until_it_is_used(visit):
    first = visit("joystick")
    second = visit("joystick", DUPLICATE.format(first.evaluate(TAB_NAME)))
    first.get_by_role("button", name="With the reader, neither does").click()
    expect(second.locator("#explanation")).to_contain_text("HELLO was typed")
    for page in first, second:
        expect(page.locator("#fixed-typed")).to_have_text("HELLO")
    second.keyboard.down("ArrowRight")
    second.keyboard.type("again", delay=100)
    expect(first.locator("#fixed-typed")).to_have_text("HELLOAGAIN")
    expect(first.locator("#scenes [aria-pressed=true]")).to_have_count(0)
