"""A game's own file and its line in the catalogue are enough for the commands and the lab."""

from pathlib import Path

import pytest

from learner.catalogue import GAMES, named_game
from matchbox64.lab.memory import misfits
from tests.learner.games.new_games import LINES
from tests.matchbox64.lab.test_playing import finish


@pytest.fixture(params=LINES)
def name(request, monkeypatch):
    monkeypatch.setitem(GAMES, request.param, LINES[request.param])
    misfits.cache_clear()
    yield request.param
    misfits.cache_clear()


@pytest.fixture(scope="module")
def address(client):
    """The browser visits the lab in this process, which sees the catalogue's new line."""
    return str(client.base_url)


@pytest.mark.slow
def test_the_commands_take_it(cli, name):
    def run(*words, typed=""):
        done = cli(*words, typed=typed)
        assert done.code == 0, done.err
        return done

    run("train", name, "--until-unbeatable", "--side", "first", "--out", "brain.json")
    assert "Unbeatable" in run("evaluate", "brain.json").out
    assert f"menace at {name}" in run("show", "brain.json", "--plot", "boxes.png").out
    played = run(
        "play", "--against", "brain.json", "--values", typed="9\n" + "\n".join("12345678" * 4)
    )
    assert "'9' is not one of the moves here" in played.out
    assert played.out.endswith(("You lose.\n", "Drawn.\n"))

    position = {"race": "total 2, first to move", "pairs": "A.../.Z.."}[name]
    moves = run("analyse", name, position, "--plot", "tree.png", "--json").json["moves"]
    winning = [move["text"] for move in moves if move["label"] == "win"]
    assert winning == ["2"]  # it leaves three to go in the one, and makes a pair in the other
    assert all(Path(file).stat().st_size for file in ("boxes.png", "tree.png"))

    match = run("match", name, "random", "perfect", "--json").json
    assert (match["game"], match["standings"][0]["player"]) == ({"name": name}, "perfect")
    assert name in run("sweep", name, "--seeds", "2", "--games", "20", "--jobs", "1").out


def test_what_needs_6502_rules_refuses_it(cli, name):
    done = cli("train", name, "--on", "6502", "--games", "1")
    assert done.code == 2
    assert "host" in done.err


def test_the_lab_plays_and_trains_it(name, tab):
    assert name in tab.catalogue["games"]
    assert list(tab.catalogue["misfits"]) == ["noughts", "nim", "hexapawn"]
    state = tab.learn("choose_game", name=name)
    assert state["table"]["board"]["style"] == {"race": "text", "pairs": "marks"}[name]
    assert state["table"]["goal"] == named_game(name).goal
    assert (state["learner"]["places"], state["learner"]["has_prg"]) == (["host"], False)
    assert finish(tab)["status"] in ("You win.", "You lose.", "Drawn.")
    assert tab.learn("train", games="1", on="host")["learner"]["games"] == 2


@pytest.mark.slow
def test_the_page_draws_it_and_takes_a_move(name, visit):
    from playwright.sync_api import expect

    page = visit("learn")
    page.select_option("#game", name)
    if name == "race":
        expect(page.locator("#board")).to_have_text("total 0, first to move")
        page.click("#moves button >> nth=1")
    else:
        expect(page.locator("#board button")).to_have_count(8)
        page.click("#board button >> nth=1")
        expect(page.locator("#board button").nth(1)).to_have_text("A")
    expect(page.locator("#history")).to_contain_text("Moves: 2, ")
