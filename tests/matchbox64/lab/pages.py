"""What the browser tests do to a page."""

import re
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

GAMEPAD = """
    window.pad = {axes: [0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
    navigator.getGamepads = () => [null, pad];
"""
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text.length ? text : new Uint8Array(text)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
FRAME = "document.getElementById('run-clock').textContent.replace(/,(?=\\d)/g, '').match(/\\d+/)[0]"
LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text().rstrip(";\n")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until all that the person has asked for is answered."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def expect_moves(page, count):
    expect(page.locator("#history")).to_have_text(
        re.compile(rf"^Moves: [^,]+(,[^,]+){{{count - 1}}}$")
    )


def expect_sticks_lines(page, *names):
    lines = page.locator("section:not([hidden]) .wire.stick")
    expect(lines).to_have_count(len(names))
    for name in names:
        expect(lines.and_(page.locator(f"[data-line={name}]"))).to_have_count(1)


def layout_faults(page, together, top="body", sizes=((1280, 720), (1024, 768))):
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.locator(top).evaluate("(top) => top.scrollIntoView()")
        faults += [f"{width}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS, together)]
    return faults


def choose_nim(page, piles=None):
    page.select_option("#game", "nim")
    expect(page.locator("#board.piles")).to_be_visible()
    if piles:
        enter(page, "#piles", piles)


def enter(page, field, text):
    page.fill(field, text)
    page.locator(field).blur()
    settle(page)


def upload(page, content, name="mine.json"):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.set_input_files("#brain-file", file)


def choose(page, content, name="mine.asm"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content.encode()}
    page.set_input_files("#run-file", file)


def running(visit, source, script=None):
    page = visit("run", script)
    choose(page, source)
    expect(page.locator("#run-name")).to_have_text("mine.asm")
    return page


def reach_frame(page, frame):
    page.wait_for_function(f"() => Number({FRAME}) >= {frame}")


def expect_screen(page, words):
    expect(page.locator("#run-picture")).to_have_attribute("aria-label", re.compile(words))
