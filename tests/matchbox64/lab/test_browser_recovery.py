"""After a request that is lost or late, Learn and Memory come back to the lab's state unaided."""

import pytest

from tests.matchbox64.lab.pages import button, choose_nim, expect, expect_moves, settle

pytestmark = pytest.mark.slow

FAILURES = {
    "never sent": lambda route: route.abort(),
    "never answered": lambda route: (route.fetch(), route.abort()),
    "a fault": lambda route: route.fulfill(status=500),
}
# The page's patience with one action runs out at once, and not after ten seconds.
IMPATIENT = """
    const usualFetch = fetch;
    window.fetch = (address, options) => {
        if (address.endsWith("/choose")) options.signal &&= AbortSignal.timeout(300);
        return usualFetch(address, options);
    };
"""


@pytest.fixture
def complaints():
    """The browser reports each request that a test makes fail."""
    found = []
    yield found
    assert [each for each in found if "Failed to load resource" not in each] == []


@pytest.mark.parametrize("failure", ["never sent", "a fault"])
def test_learn_goes_on_thinking_and_training(visit, failure):
    page = visit("learn")
    page.route("**/reply", FAILURES[failure], times=1)
    button(page, "5, empty").click()
    expect_moves(page, 2)

    page.route("**/learn/look", FAILURES[failure], times=2)
    page.click("#train")
    expect(page.locator("#news")).to_contain_text("Finished after 1,000 games")
    expect(page.locator("#problem")).to_be_hidden()


@pytest.mark.parametrize("failure", ["never sent", "never answered"])
def test_a_list_names_the_learner_that_the_lab_has(visit, failure):
    done = failure == "never answered"
    page = visit("memory")
    page.route("**/choose", FAILURES[failure], times=1)
    page.select_option("#pairing", "joy at noughts")
    expect(page.locator("#problem")).to_be_visible()
    name = "joy" if done else "menace"
    expect(page.locator("#memory-method")).to_contain_text(f"{name} starts up")
    expect(page.locator("#pairing")).to_have_value(f"{name} at noughts")

    page.click("nav [href='#learn']")
    page.route("**/choose_opponent", FAILURES[failure], times=1)
    page.select_option("#opponent", "joy")
    expect(page.locator("#problem")).to_be_visible()
    expect(page.locator("#learner-title")).to_contain_text(name)
    expect(page.locator("#opponent")).to_have_value(name)


def test_a_request_that_is_carried_out_after_it_was_given_up_is_shown(visit):
    page = visit("memory", IMPATIENT)
    held = []
    page.route("**/choose", lambda route: held.append(route.request))
    page.select_option("#pairing", "joy at noughts")
    expect(page.locator("#problem")).to_contain_text("may not have been done")
    expect(page.locator("#pairing")).to_have_value("menace at noughts")
    page.request.post(held[0].url, data=held[0].post_data)
    expect(page.locator("#pairing")).to_have_value("joy at noughts")


@pytest.mark.parametrize(
    ("view", "field", "action", "key", "end"),
    [
        ("memory", "#pairing", "choose", "ArrowDown", "tiny at noughts"),
        ("learn", "#take", "choose_game", "ArrowUp", "6"),
    ],
)
def test_late_answers_do_not_move_a_field_back(visit, view, field, action, key, end):
    page = visit(view)
    if view == "learn":
        choose_nim(page, "2,3")
    held = []
    page.route(f"**/{action}", lambda route: held.append(route))
    with page.expect_request(f"**/{action}"):
        page.press(field, key)
    page.press(field, key)
    expect(page.locator(".busy")).to_have_count(1)
    with page.expect_request(f"**/{action}"):
        held[0].continue_()
    page.press(field, key)
    page.unroute(f"**/{action}")
    settle(page)
    expect(page.locator(field)).to_have_value(end)


def test_memory_trains_on_through_a_failure(visit):
    page = visit("memory")
    page.route("**/step", FAILURES["never sent"], times=1)
    page.click("#memory-run")
    expect(page.locator("#memory-tally")).not_to_contain_text("0 games:")
    expect(page.locator("#memory-run")).to_have_text("Pause")


def test_the_message_is_steady_while_steps_go_on_failing(visit):
    page = visit("memory")
    page.route("**/step", FAILURES["a fault"])
    page.click("#memory-run")
    for _ in range(3):
        with page.expect_response("**/look"):
            pass
        page.wait_for_timeout(50)
        assert page.locator("#problem").is_visible()
    page.unroute("**/step")
    expect(page.locator("#problem")).to_be_hidden()


def test_a_page_opens_late_and_outlives_the_labs_memory_of_it(visit):
    page = visit("learn")
    page.route("**/tabs?*", FAILURES["never sent"], times=1)
    page.route("**/learn/look", FAILURES["never sent"], times=1)
    page.reload()
    page.click("#train-one")
    expect(page.locator("#learner-title")).to_contain_text("after 1 game")

    name = page.evaluate("() => sessionStorage.getItem('matchbox64-tab')")
    page.route(
        lambda url: name in url,  # as after a restart
        lambda route: route.continue_(url=route.request.url.replace(name, "unknown")),
    )
    expect(page.locator("#problem")).to_contain_text("started afresh")
    page.click("#train-one")
    expect(page.locator("#learner-title")).to_contain_text("after 2 games")
