"""The page itself, in Chromium. Any console error fails a test: see `complaints`."""

import re

import pytest

from learner import Antichess, Noughts, load, player, train
from learner.api.machine import export
from learner.matches.interactive import InteractiveGame
from matchbox64.lab.table import Table
from tests.matchbox64.lab.pages import button, choose_nim, enter, expect, expect_moves, upload

pytestmark = pytest.mark.slow

NOTICE = """async (view) => {
    await Promise.all(view.getAnimations({subtree: true}).map((each) => each.finished));
    const {content, opacity} = getComputedStyle(view, "::after");
    return [content, opacity];
}"""
COLOURS_LIT = """(canvas) => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer).filter((pixel) => pixel >>> 24 === 255)).size;
}"""


def tab_to(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    for _ in range(40):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def expect_sticks_lines(page, *names):
    expect(page.locator(".wire.stick")).to_have_count(len(names))
    for name in names:
        expect(page.locator(f".wire.stick[data-line={name}]")).to_have_count(1)


def test_every_view_works_by_keyboard_alone(visit):
    page = visit("joystick")
    press = page.keyboard.press
    tab_to(page, "#latch")
    press("Space")
    tab_to(page, "#stick-1 button")
    for key in "ArrowDown", "Enter":
        press(key)
    expect_sticks_lines(page, "PB4")

    tab_to(page, "nav [href='#learn']")
    press("Enter")
    expect(page.locator("#status")).to_have_text("Your move, as X.")
    tab_to(page, "#board button")
    for key in "ArrowRight", "ArrowDown", "Enter":
        press(key)
    expect_moves(page, 2)
    expect(button(page, "5, X")).to_be_focused()
    tab_to(page, "#train-one")
    press("Enter")
    expect(page.locator("#lesson-title")).to_contain_text("Game 1:")
    expect(page.locator("#lesson .chosen").first).to_contain_text("drawn")
    expect(page.locator("#train-one")).to_be_focused()

    tab_to(page, "nav [href='#memory']")
    press("Enter")
    tab_to(page, "#memory-step")
    press("Space")
    expect(page.locator("#memory-tally")).to_contain_text("1 game:")


def test_impatient_clicks_and_a_reload_give_nobody_two_turns(visit):
    page = visit("learn")
    choose_nim(page)
    held = []
    page.route("**/reply", lambda route: held.append(route))
    with page.expect_request("**/reply"):
        button(page, "Take 1 from pile 1").dblclick()
    for cell in page.locator("#board button").all()[10:14]:
        cell.click(force=True)
    expect(page.locator("#status")).to_have_text("Thinking…")
    expect_moves(page, 1)

    page.unroute("**/reply")
    page.reload()
    expect_moves(page, 2)
    expect(page.locator("#history")).to_contain_text("Moves: 1 from pile 1,")
    page.evaluate("() => document.querySelectorAll('#board .target').forEach((c) => c.click())")
    expect_moves(page, 4)
    expect(page.locator("#status")).to_contain_text("Your move")


def test_a_slow_answer_is_seen_to_be_coming(visit):
    page = visit("learn")
    page.route("**/show_values", lambda _: None)
    page.check("#values")
    assert page.locator("#learn-view").evaluate(NOTICE) == ['"Working…"', "1"]
    page.unroute("**/show_values")
    expect(page.locator("#scale")).not_to_be_empty()
    expect(page.locator(".busy")).to_have_count(0)


def test_emptying_the_piles_keeps_nims_other_rules(visit):
    page = visit("learn")
    choose_nim(page)
    page.check("#misere")
    page.fill("#piles", "")
    page.keyboard.press("Tab")
    expect(page.locator("#piles")).to_have_value("6,6,6,6,6,6,6,6,6")
    expect(page.locator("#misere")).to_be_checked()
    expect(page.locator("#take")).to_have_value("3")


def test_a_second_tab_has_its_own_game_and_a_duplicate_cannot_spoil_the_first(visit):
    first = visit("learn")
    stored = first.evaluate("() => JSON.stringify({...sessionStorage})")
    duplicate = visit("learn", f"Object.assign(sessionStorage, {stored})")
    duplicate.route("**/look", lambda _: None)  # so that it falls behind
    button(first, "5, empty").click()
    expect_moves(first, 2)
    moves = first.locator("#history").text_content()
    expect(visit("learn").locator("#history")).to_have_text("")

    button(duplicate, "1, empty").dispatch_event("click")
    duplicate.unroute("**/look")
    expect(duplicate.locator("#history")).to_have_text(moves)
    first.reload()
    expect(first.locator("#history")).to_have_text(moves)


def test_a_long_run_leaves_every_tab_working_and_outlives_a_reload(visit):
    page = visit("learn")
    page.select_option("#preset", "classic")  # one that became unbeatable would begin a new game
    expect(page.locator("#rewards")).to_have_value("3,1,-1")
    page.select_option("#place", "6502")
    page.fill("#games", "10M")
    page.dblclick("#train")
    expect(page.locator("#curves text", has_text=re.compile(r"^10*K$")).first).to_be_visible()
    expect(page.locator("#problem")).to_be_hidden()
    button(page, "5, empty").click()
    expect_moves(page, 2)

    other = visit("joystick")
    other.keyboard.type("ok")
    expect(other.locator("#fixed-typed")).to_have_text("OK")
    other.close()

    page.reload()
    expect(page.locator("#verdicts")).to_have_text("Training…")
    expect(page.locator("#download-brain")).to_be_disabled()  # it would be the brain of before
    page.click("#stop")
    expect(page.locator("#news")).to_contain_text("Stopped after")
    expect_moves(page, 2)


def test_a_learner_is_beaten_then_trained_then_downloaded(visit, tmp_path):
    page = visit("learn")
    page.get_by_role("button", name="Beatable as O").click()
    for _ in range(9):
        page.dispatch_event("#replay-on", "click")
    expect(page.locator("#replay-caption")).to_contain_text("The learner has lost")
    page.keyboard.press("Escape")

    page.select_option("#teacher", "perfect")
    page.click("#use-adversary")
    expect(page.locator("#advice")).to_be_hidden()
    enter(page, "#rewards", "2,1,-2")
    page.click("#train-goal")
    expect(page.locator(".badge")).to_have_text(["✓ Unbeatable as X", "✓ Unbeatable as O"])
    direct = train(Noughts(), opponent="adversary", rewards=(2, 1, -2), until_unbeatable=True)
    for kind in "brain", "prg":
        with page.expect_download() as download:
            page.click(f"#download-{kind}")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert load(tmp_path / "noughts-menace.json") == direct.brain
    assert (tmp_path / "noughts.prg").read_bytes() == export(direct.brain).prg


def test_an_uploads_name_is_shown_as_text(visit):
    page = visit("learn")
    name = "<img src=x onerror=alert(1)>.json"
    upload(page, train(Noughts(), learner="joy", games=12).brain.dumps().encode(), name)
    expect(page.locator("#news")).to_have_text(f"Loaded {name}.")
    upload(page, b" " * 2_000_000, name)
    expect(page.locator("#problem")).to_contain_text(f"{name} is over the limit")
    upload(page, b"<b>not a brain</b>", name)
    expect(page.locator("#problem")).to_contain_text(f"{name} is not")
    expect(page.locator("#learner-title")).to_have_text("joy at noughts after 12 games")
    assert page.locator("main img[src=x], #problem img").count() == 0


@pytest.mark.parametrize(
    ("game", "origin", "target", "move"),
    [("hexapawn", "b1", "b2", "b1-b2"), ("antichess", "g1", "f3", "Nf3")],
)
def test_a_piece_is_picked_up_and_put_down(visit, game, origin, target, move):
    page = visit("learn")
    page.select_option("#game", game)
    page.check("#values")
    expect(page.locator("#moves button", has_text=move)).to_be_visible()
    page.click(f"#board [data-name={origin}]")
    page.click(f"#board [data-name={target}]")
    expect_moves(page, 2)
    expect(page.locator("#history")).to_contain_text(f"Moves: {move},")


def test_a_promotion_asks_for_the_piece(visit):
    game = Antichess()
    table = Table(game, player("random", game), 0, learn=False)
    table.in_play = InteractiveGame(
        game, table.in_play.opponent, 0, game.parse("8/P7/8/8/8/8/8/7k w - - 0 1")
    )
    page = visit("learn")
    page.route(
        "**/choose_game",
        lambda route: route.fulfill(json=route.fetch().json() | {"table": table.state(False)}),
    )
    page.select_option("#game", "antichess")
    page.click("#board [data-name=a7]")
    page.click("#board [data-name=a8]")
    expect(page.locator("#moves button")).to_have_count(5)
    with page.expect_request("**/move") as sent:
        button(page, "a8=K").click()
    assert sent.value.post_data_json == {"turn": table.turn, "move": "a8=K"}


def test_the_map_lights_up_while_the_6502_trains(visit):
    page = visit("memory")
    expect(page.locator("#map-labels")).to_contain_text("brain")
    assert page.locator("#map-marks").evaluate(COLOURS_LIT) == 0
    page.click("#memory-run")
    expect(page.locator("#memory-tally")).to_have_text(re.compile("^[3-9] games|^[0-9]{2,} games"))
    page.click("#memory-run")
    expect(page.locator("#region-rows tr", has_text="brain").locator(".written")).to_be_visible()
    assert page.locator("#map-marks").evaluate(COLOURS_LIT) == 3
    page.uncheck("[value=read]")
    assert page.locator("#map-marks").evaluate(COLOURS_LIT) == 2


@pytest.mark.parametrize("view", ["run", "joystick", "learn", "memory"])
def test_nothing_is_wider_than_a_phone(visit, view):
    page = visit(view)
    if view == "learn":
        choose_nim(page)
        page.click("#train-one")
        expect(page.locator("#lesson .box").first).to_be_visible()
    for width in 320, 375, 768, 1024:
        page.set_viewport_size({"width": width, "height": 700})
        overflowing = "(parts) => parts.filter((p) => p.scrollWidth > p.clientWidth + 1)"
        names = f"{overflowing}.map((p) => p.id || p.className || p.tagName)"
        assert page.locator("html, .card, .box").evaluate_all(names) == [], width
