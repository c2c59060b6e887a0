"""What the browser tests of Learn and Memory do to a page."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until all that the person has asked for is answered."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def expect_moves(page, count):
    expect(page.locator("#history")).to_have_text(
        re.compile(rf"^Moves: [^,]+(,[^,]+){{{count - 1}}}$")
    )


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
