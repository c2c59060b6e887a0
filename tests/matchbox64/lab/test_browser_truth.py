"""The views say only what is so, and lose nothing unasked."""

import re

import pytest

from learner import Noughts, train
from tests.matchbox64.lab.pages import (
    button,
    choose,
    choose_nim,
    enter,
    expect,
    expect_moves,
    running,
    settle,
    upload,
)
from tests.matchbox64.lab.programs import SLOW_WHEN_LEFT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(client):
    """The lab in this process, whose limits a test can change."""
    return str(client.base_url)


def expect_title(page, text):
    expect(page.locator("#learner-title")).to_contain_text(text)


def test_after_a_first_try_it_still_becomes_unbeatable_and_then_plays_its_best(visit):
    page = visit("learn")
    page.click("#train")
    expect_title(page, "1,000 games")
    expect(page.locator("#outlook")).to_contain_text("calls in the adversary")
    page.click("#train-goal")
    expect(page.locator(".badge")).to_have_text(["✓ Unbeatable as X", "✓ Unbeatable as O"])
    expect(page.locator("#news")).to_contain_text("Unbeatable as X and as O, after")
    expect(page.locator("#preset")).to_have_value("strict")
    expect(page.locator("#learns")).to_be_disabled()
    expect(page.locator("#learns")).not_to_be_checked()
    expect(page.locator("#best-moves")).to_be_visible()
    button(page, "1, empty").click()
    expect(page.locator("#history")).to_have_text("Moves: 1, 5")  # the only move that holds
    expect(page.locator("#lesson .chosen")).to_contain_text("played")


def test_the_news_names_the_side_and_goes_when_the_brain_changes(visit):
    page = visit("learn")
    page.select_option("#game", "hexapawn")
    page.select_option("#preset", "gardner")
    expect(page.locator("#rewards")).to_have_value("0,0,-1")
    page.click("#train-goal")
    expect(page.locator("#news")).to_have_text(re.compile(r"^Unbeatable as Black, after \d+ games"))
    page.select_option("#training-side", "first")
    expect(page.locator("#news")).to_be_empty()
    expect(page.locator("#outlook")).to_contain_text("cannot succeed as White")
    expect(page.locator("#train-goal")).to_be_disabled()


def test_ticking_that_it_learns_keeps_the_game_in_hand(visit):
    page = visit("learn")
    button(page, "5, empty").click()
    expect_moves(page, 2)
    for wanted in False, True:
        page.set_checked("#learns", wanted)
        settle(page)
        expect(page.locator("#learns")).to_be_checked(checked=wanted)
        expect_moves(page, 2)


def test_stepping_through_nims_rules_keeps_the_opponent_and_a_trained_brain(visit, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.limits.MAX_BRAINS", 3)
    page = visit("learn")
    choose_nim(page, "2,3")
    page.select_option("#opponent", "joy")
    page.click("#train-one")
    expect_title(page, "joy at nim (piles 2,3, take 1 to 3) after 1 game")
    for piles in "2,4", "2,5", "2,6", "2,7", "2,3":
        enter(page, "#piles", piles)
        expect_title(page, f"joy at nim (piles {piles}")
    expect_title(page, "after 1 game")

    page.select_option("#opponent", "minimax")
    expect(page.locator("#verdicts")).to_be_hidden()
    enter(page, "#piles", "7,11,15")
    expect(page.locator("#stand-in")).to_contain_text("stands in for minimax (game too large)")
    expect(page.locator("#opponent [value=minimax]")).to_be_disabled()
    enter(page, "#piles", "2,2")
    expect(page.locator("#opponent")).to_have_value("minimax")
    expect(page.locator("#verdicts")).to_be_hidden()


def test_forgetting_and_uploading_ask_first(visit):
    page = visit("learn")
    other = train(Noughts(), games=12).brain.dumps().encode()
    page.click("#train-one")
    for destroy, verb, held, left in [
        (lambda: upload(page, other), "Replace it", "after 1 game", "after 12 games"),
        (lambda: page.click("#forget"), "Forget it", "after 12 games", "after 0 games"),
    ]:
        for answer, title in ("Keep it", held), (verb, left):
            destroy()
            expect(page.get_by_role("alertdialog")).to_contain_text(f"menace at noughts {held}")
            button(page, answer).click()
            settle(page)
            expect_title(page, title)


def test_memory_keeps_each_brain_and_asks_before_starting_again(visit):
    page = visit("memory")
    tally = page.locator("#memory-tally")
    page.click("#memory-step")
    page.hover("#map")
    expect(page.locator("#pointed")).to_contain_text("$")
    page.select_option("#pairing", "afterstate at hexapawn")
    expect(tally).to_have_text("0 games against itself: 0 won as White, 0 drawn, 0 won as Black.")
    expect(page.locator("#pointed")).to_be_empty()  # it named a region of the other learner's
    expect(page.locator("#region-rows th", has_text="brain")).to_be_visible()
    expect(page.locator("#map-labels")).to_contain_text("brain")
    page.select_option("#pairing", "menace at noughts")
    for answer, games in ("Keep it", "1 game:"), ("Forget it", "0 games:"):
        page.click("#memory-reset")
        button(page, answer).click()
        settle(page)
        expect(tally).to_contain_text(games)


def test_memory_says_why_a_learner_is_missing_and_slows_its_first_game(visit):
    page = visit("memory")
    missing = page.locator("#pairing [value='menace at nim']")
    expect(missing).to_be_disabled()
    expect(missing).to_have_text(re.compile(r"needs 5\d,\d{3} bytes, over 16K"))
    page.select_option("#speed", "slice")
    for presses, games in (39, "0 games"), (1, "1 game"):
        for _ in range(presses):
            page.dispatch_event("#memory-step", "click")
        settle(page)
        expect(page.locator("#memory-tally")).to_contain_text(games)


@pytest.mark.parametrize("opener", [".badge.beatable >> nth=0", "#forget"])
def test_the_browsers_back_closes_a_dialog(visit, opener):
    page = visit("memory")
    page.click("nav [href='#learn']")
    page.click("#train-one")
    expect_title(page, "after 1 game")
    page.click(opener)
    expect(page.locator("dialog[open]")).to_be_visible()
    page.go_back()
    page.click("#memory-step")
    expect(page.locator("#memory-tally")).to_contain_text("1 game")
    page.click("nav [href='#learn']")
    page.click("#train-one")
    expect_title(page, "after 2 games")


def test_forgetting_drops_what_the_lab_chose_by_itself_even_in_a_later_tab(visit, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.learner_panel.SHORT_PATIENCE", 5)
    page = visit("learn")
    page.select_option("#game", "hexapawn")
    page.click("#train-goal")
    expect(page.locator("#news")).to_contain_text("The adversary took over")
    expect(page.locator("#teacher")).to_have_value("adversary")
    later = visit("learn")
    later.select_option("#game", "hexapawn")
    for each in page, later:
        each.click("#forget")
        button(each, "Forget it").click()
        expect_title(each, "after 0 games")
        expect(each.locator("#teacher")).to_have_value("random")


def test_advice_is_what_the_lab_can_follow(visit, monkeypatch):
    monkeypatch.setattr("emulator.tools.audio.find_spec", lambda _: None)
    page = visit("run")
    expect(page.locator("#run-how")).to_contain_text("pip install pyresidfp")
    expect(page.locator("#run-sound")).to_be_disabled()
    choose(page, "10 for i = 1 to 3 : print i : next", "a.bas")
    expect(page.locator("#problem")).to_contain_text("`matchbox64 lab --roms DIR`")
    assert "(" not in page.inner_text("#problem")


def test_free_blocks_and_overruns_are_of_your_play_and_then_of_a_playtest(visit, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.limits.PLAYTEST_MINUTES", 0.5)
    page = running(visit, SLOW_WHEN_LEFT)
    expect(page.locator("#run-overruns")).to_have_text("No frame has overrun so far.")
    expect(page.locator("#run-free")).to_have_text(re.compile(r"so far: \$08..-\$BFFF$"))
    expect(page.locator("#run-region")).to_contain_text("$C001 free to $FFFF, under I/O")
    page.keyboard.down("ArrowLeft")
    expect(page.locator("#run-overruns")).to_contain_text("overran so far")
    page.keyboard.up("ArrowLeft")
    page.click("#run-pause")

    page.click("#run-playtest")
    page.get_by_role("button", name=re.compile("The slowest frame 25,[67]")).click()
    page.click("#run-close-playtest")
    expect(page.locator("#run-clock")).to_contain_text("paused")
    expect(page.locator("#run-overruns")).to_have_text(re.compile("^In the playtest, [1-9]"))
    expect(page.locator("#run-free")).to_have_text(re.compile(r"playtest: \$08..-\$BFFF$"))
    choose(page, SLOW_WHEN_LEFT.replace("#20", "#2"))
    expect(page.locator("#run-overruns")).to_have_text("No frame has overrun so far.")


def test_mcts_shows_its_own_values(visit):
    page = visit("learn")
    page.select_option("#opponent", "mcts")
    page.check("#values")
    expect(page.locator("#scale")).to_contain_text("share of its playouts")
    expect(page.locator(".cell .value")).to_contain_text(["%"] * 9)


def test_a_step_ends_the_game_in_slow_motion_and_the_arrows_name_a_byte(visit):
    page = visit("memory")
    for speed, games in ("slice", "0 games"), ("game", "1 game:"), ("game", "2 games"):
        page.select_option("#speed", speed)
        page.click("#memory-step")
        settle(page)
        expect(page.locator("#memory-tally")).to_contain_text(games)
    page.focus("#memory-reset")
    for key in "Tab", *["ArrowDown"] * 8, "Shift+ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#pointed")).to_have_text("$0410 screen")
