"""Brains outlive the tab, and the lab."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from learner import Hexapawn, train
from learner.api.loading import loads
from tests.matchbox64.lab.conftest import running_lab
from tests.matchbox64.lab.pages import button, choose, expect, expect_screen, reach_frame, settle
from tests.matchbox64.lab.programs import ECHO

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("browser-storage-1.json")
RALLYS_SERVES = "JSON.parse(localStorage['matchbox64-brain rally'] ?? '{}').experience"


def train_games(page, games, total):
    for _ in range(games):
        page.click("#train-one")
    expect(page.locator("#learner-title")).to_contain_text(f"after {total} game")


def test_a_new_tab_has_the_brain_and_an_older_tab_does_not_spoil_it(visit):
    older, page = visit("learn"), visit("learn")
    train_games(page, 3, 3)
    page.click("nav [href='#memory']")
    page.click("#memory-step")
    expect(page.locator("#memory-tally")).to_contain_text("1 game")
    page.close()
    train_games(older, 1, 1)
    expect(older.locator("#problem")).to_contain_text("another tab has kept one")

    page = visit("memory")
    expect(page.locator("#memory-tally")).to_contain_text("It had played 1 before")
    page.click("nav [href='#learn']")
    train_games(page, 1, 4)
    page.click("#forget")
    button(page, "Forget it").click()
    settle(page)
    train_games(visit("learn"), 0, 0)


def test_a_game_taught_by_hand_outlives_a_restart_of_the_lab(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with running_lab() as (_, address):
            page.goto(f"{address}#learn")
            lesson = page.locator("#lesson-title", has_text="learned from your game")
            for moves in range(1, 6):
                page.get_by_role("button", name="empty").first.click()
                replied = page.locator("#history", has_text=re.compile(f"(,.*){{{2 * moves - 1}}}"))
                expect(replied.or_(lesson).first).to_be_visible()
                if lesson.count():
                    break
            train_games(page, 0, 1)
        with running_lab(f"--port={urlsplit(address).port}"):
            expect(page.locator("#problem")).to_contain_text("afresh, with the kept brains")
            page.reload()
            train_games(page, 0, 1)


def test_what_an_earlier_release_stored_goes_on_learning(visit):
    page = visit("learn", f"Object.assign(localStorage, {STORED.read_text()})")
    page.select_option("#game", "hexapawn")
    [record] = json.loads(STORED.read_text()).values()
    brain = loads(json.loads(record)["text"])
    train_games(page, 1, brain.games + 1)
    with page.expect_download() as saved:
        page.click("#download-brain")
    learned = train(Hexapawn(), resume=brain, games=1).brain
    assert loads(saved.value.path().read_bytes()).table == learned.table


def test_rallys_brain_outlives_another_program_a_restart_and_the_tab(visit):
    page = visit("run")
    reach_frame(page, 20)
    page.keyboard.press("4")
    page.wait_for_function(f"() => {RALLYS_SERVES} > 0")
    choose(page, ECHO)
    button(page, "Rally").click()
    expect(page.locator("#run-name")).to_have_text("Rally")
    page.click("#run-restart")
    expect_screen(page, "WIPE ITS BRAIN")
    serves = page.evaluate(f"() => {RALLYS_SERVES}")
    page.close()
    expect_screen(visit("run"), rf"SERVES +{serves}\b")
