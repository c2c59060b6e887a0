"""On a projector, a control and its effect are in view together, and no text is over other text."""

import pytest

from tests.matchbox64.lab.pages import choose_nim, expect, expect_moves, layout_faults, settle

pytestmark = pytest.mark.slow

PLAYING = ["#game", "#opponent", "#board", "#status", "#new-game", "#side", "#values"]
TRAINING = [
    *PLAYING,
    *["#learner-title", ".badge", "#curves", "#school button", "#news", "#brain button"],
    *["#lesson-title", "#lesson-boxes"],
]
MEMORY = ["#memory-view :is(button, select, input)", "#map-frame", "#memory-tally", "#region-list"]


def check(page, together, top="body"):
    settle(page)
    assert layout_faults(page, together, top) == []


def test_the_check_sees_what_is_wrong(visit):
    page = visit("memory")
    page.locator("#map-labels span").evaluate_all("(all) => all.map((one) => one.style.top = 0)")
    page.locator("#memory-step").evaluate("(button) => button.style.translate = '0 60rem'")
    faults = "\n".join(layout_faults(page, MEMORY))
    assert "stack overlaps map-labels: screen" in faults
    assert "out of the window" in faults


@pytest.mark.parametrize("game", ["noughts", "hexapawn", "nim 7,11,15", "nim " + "2," * 12])
def test_learn_with_a_learner(visit, game):
    page = visit("learn")
    name, _, piles = game.partition(" ")
    page.select_option("#game", name)
    if piles:
        choose_nim(page, piles)
    page.check("#values")
    page.click("#train-one")
    check(page, [*TRAINING, "#moves" if name != "noughts" else ".cell .value"])
    check(page, ["#settings", "#shelf button", "#shelf .box:first-child .lid small"], "#setup")
    page.click("#train-goal")
    expect(page.locator("#news")).to_contain_text("Unbeatable")
    page.select_option("#side", "1")
    expect_moves(page, 1)
    check(page, TRAINING)


def test_a_box_has_room_for_a_change_of_value(visit):
    page = visit("learn")
    for game in "noughts", "hexapawn":
        page.select_option("#game", game)
        page.select_option("#opponent", "td")
        page.click("#train-one")
        expect(page.locator("#lesson .change").first).to_contain_text("was")
        check(page, TRAINING)


def test_learn_with_its_longest_news(visit):
    page = visit("learn")
    page.select_option("#opponent", "joy")
    page.select_option("#teacher", "self")
    page.select_option("#place", "6502")
    page.click("#train-goal")
    expect(page.locator("#news")).to_contain_text("Gave up")
    check(page, TRAINING)


def test_learn_with_a_searcher(visit):
    page = visit("learn")
    page.check("#values")
    page.select_option("#opponent", "averaging-1.1")
    check(page, [*PLAYING, ".cell .value"])
    page.select_option("#game", "antichess")
    check(page, [*PLAYING, "#moves button"])
    choose_nim(page, "7,11,15")
    page.select_option("#opponent", "averaging-1.1")
    check(page, [*PLAYING, "#moves button"])
    choose_nim(page, "15," * 12)
    check(page, [*PLAYING, "#moves"])


def test_memory(visit):
    page = visit("memory")
    page.select_option("#speed", "burst")
    for pairing in "menace at noughts", "afterstate at nim", "menace at hexapawn":
        page.select_option("#pairing", pairing)
        page.click("#memory-step")
        for listed in True, False:
            page.set_checked("#every-region", listed)
            check(page, MEMORY)


def test_nims_matches_can_be_counted_on_a_lid(visit):
    page = visit("learn")
    page.set_viewport_size({"width": 1280, "height": 800})
    choose_nim(page)
    page.click("#train-one")
    for holder in "#lesson", "#shelf":
        match = page.locator(f"{holder} .lid .match").first.bounding_box()
        assert match["height"] >= max(10, 2 * match["width"])
