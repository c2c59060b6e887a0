"""Training in the Learn view, checked against the library called directly."""

import multiprocessing
from pathlib import Path

import pytest

from learner import Nim, Noughts, train
from learner.api.loading import loads
from learner.api.machine import export
from learner.brain.file import seal, unseal
from matchbox64.lab import limits
from tests.matchbox64.lab.test_playing import finish, step

RALLY_BRAIN = Path(__file__).parents[2] / "learner/samples/1-rally-boxes.json"
SETTINGS = {
    **{"opponent": "random", "side": "both", "random_starts": False},
    **{"beads": "4,3,2,1", "rewards": "3,1,-1", "seed": 0},
}


def brain_in(tab):
    return loads(tab.post("learn/download/brain").content)


def start_long_run(tab):
    tab.learn("train", games=str(limits.MAX_GAMES), on="6502")
    return tab.panel_once(lambda panel: len(panel["curve"]) > 10 and panel["run"]["share"])


def test_single_games_and_runs_on_either_machine_add_up_to_one_run(tab):
    tab.learn("configure", **SETTINGS | {"beads": "8 4 2", "rewards": "5, 0, -2", "seed": 7})
    for games, place in ("1", "host"), ("1", "6502"), ("98", "6502"), ("1k", "host"):
        tab.learn("train", games=games, on=place)
        panel = tab.trained()
    direct = train(Noughts(), games=1_100, beads=(8, 4, 2), rewards=(5, 0, -2), seed=7)
    assert brain_in(tab) == direct.brain
    games = [point["games"] for point in panel["curve"]]
    assert (games[:4], games[-1], games) == ([0, 1, 2, 3], 1_100, sorted(set(games)))
    assert panel["curve"][-1]["odds"]["1"] == list(direct.curve[-1].odds[1].random)


def test_one_game_shows_the_beads_drawn_and_their_reward(tab):
    tab.learn("configure", **SETTINGS | {"rewards": "7,5,3"})
    panel = tab.learn("train", games="1", on="host")["learner"]
    reward = {"won.": "+7", "drew.": "+5", "lost.": "+3"}[panel["news"].split()[-1]]
    assert len(panel["lesson"]["boxes"]) >= 3
    for box in panel["lesson"]["boxes"]:
        changes = [(row["chosen"], row["change"]) for row in box["rows"] if row["change"]]
        assert changes == [(True, reward)]


@pytest.mark.parametrize("learner", ["menace", "joy", "afterstate", "tiny"])
def test_the_badge_replays_a_loss_until_there_is_none(tab, learner):
    panel = tab.learn("choose_opponent", name=learner)["learner"]
    verdict = panel["verdicts"][1]
    assert verdict["verdict"] == "beatable"
    end = verdict["replay"][-1]["board"]
    assert {end["pieces"][at] for at in end["winning"]} == {"X"}
    if learner != "afterstate":
        tab.learn("configure", **SETTINGS | {"opponent": "adversary"})
    assert tab.learn("train", games="1", on=panel["places"][0])["learner"]["lesson"]["boxes"]
    tab.learn("train_until_unbeatable", on=panel["places"][0])
    assert [each["verdict"] for each in tab.trained()["verdicts"]] == ["unbeatable"] * 2


@pytest.mark.parametrize("games", ["", " ", "0", "-5", "many"])
def test_a_run_needs_a_number_of_games(tab, games):
    assert "games" in tab.refusal("learn/train", games=games, on="host")


def test_the_adversary_is_advised_only_where_it_would_help(tab):
    assert tab.learn("configure", opponent="perfect")["learner"]["needs_adversary"]
    taught = SETTINGS | {"opponent": "adversary"}
    assert not tab.learn("configure", **taught)["learner"]["needs_adversary"]
    tab.learn("train_until_unbeatable", on="host")
    tab.trained()
    assert not tab.learn("configure", opponent="perfect")["learner"]["needs_adversary"]
    assert not tab.learn("choose_opponent", name="afterstate")["learner"]["needs_adversary"]


def test_a_side_that_perfect_play_beats_is_not_called_unbeatable(tab):
    verdicts = tab.learn("choose_game", name="hexapawn")["learner"]["verdicts"]
    assert [each["verdict"] for each in verdicts] == ["lost", "beatable"]


def test_a_run_can_be_watched_and_stopped_and_spoils_no_game(tab, new_tab):
    tab.learn("configure", side="first")  # so however long the run, the person's opponent can lose
    start_long_run(tab)
    assert "being trained" in tab.refusal("learn/train", games="1", on="host")
    assert "being trained" in tab.refusal("learn/forget")
    assert finish(new_tab())["history"]
    finish(tab)
    assert "learns nothing" in tab.learn()["learner"]["lesson"]["title"]

    table = step(tab, step(tab, tab.learn("new_game", side=0)["table"]))
    tab.learn("stop")
    panel = tab.trained()
    assert panel["news"].startswith(f"Stopped after {panel['games']:,} games")
    assert brain_in(tab) == train(Noughts(), games=panel["games"], side="first").brain
    assert tab.learn()["table"] == table
    finish(tab)
    assert brain_in(tab).games == panel["games"] + 1


def test_runs_are_limited_and_a_closed_tabs_run_ends(new_tab, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.trainers.MAX_RUNS", 1)
    monkeypatch.setattr(limits, "CLOSED_SECONDS", 0)
    closing, waiting = new_tab(), new_tab()
    assert "1 to 10,000,000" in closing.refusal("learn/train", games="10000001", on="host")
    start_long_run(closing)

    def try_to_train():
        return waiting.post("learn/train", json={"games": "2", "on": "host"}).status_code

    assert try_to_train() == 503
    closing.post("leave")
    waiting.panel_once(lambda _: try_to_train() == 200)
    assert waiting.trained()["games"] == 2


@pytest.mark.slow
def test_a_run_that_fails_leaves_the_brain_as_it_was(tab):
    start_long_run(tab)
    for child in multiprocessing.active_children():
        child.kill()
        child.join()
    panel = tab.trained()
    assert (panel["games"], "ended suddenly" in panel["news"]) == (0, True)
    tab.learn("choose_opponent", name="tiny")
    assert "only on the 6502" in tab.refusal("learn/train", games="2", on="host")


def test_a_trained_brain_that_makes_way_comes_back(tab, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BRAINS", 1)
    tab.learn("train", games="1", on="host")
    brain = brain_in(tab)
    tab.learn("choose_game", name="hexapawn")
    assert "kept" in tab.learn("choose_game", name="noughts")["learner"]["news"]
    assert brain_in(tab) == brain
    question = tab.learn("forget")["question"]
    assert tab.learn("answer", question="an earlier one", yes=True)["question"] == question


def test_agreeing_to_forget_does_not_end_a_run_begun_since(tab):
    tab.learn("train", games="1", on="host")
    question = tab.learn("forget")["question"]["name"]
    tab.learn("train", games=str(limits.MAX_GAMES), on="6502")
    assert "being trained" in tab.refusal("learn/answer", question=question, yes=True)
    tab.learn("stop")
    assert tab.trained()["games"] >= 1


def test_the_shelves_end_with_the_last_box(tab):
    tab.learn("choose_game", name="hexapawn")
    first, last = (tab.learn("turn_to", shelf=n)["learner"]["shelf"] for n in (-5, 10**30))
    assert (first["number"], last["more"], bool(last["boxes"])) == (0, False, True)


def test_an_uploaded_brain_brings_its_game_and_downloads_the_same(tab):
    brain = train(Nim((3, 4, 5), misere=True), learner="joy", games=50).brain
    state = tab.post("learn/upload", content=brain.dumps().replace("\n", "\r\n")).json()
    assert (state["game"]["piles"], state["opponent"]) == ([3, 4, 5], "joy")
    assert brain_in(tab) == brain
    assert tab.post("learn/download/prg").content == export(brain).prg


def test_a_bad_upload_is_refused_and_the_brain_is_kept(tab):
    tab.learn("train", games="1", on="host")
    brain = brain_in(tab)
    text = brain.dumps()

    def for_nim(piles):
        game = {"name": "nim", "piles": piles, "take": 3, "misere": False}
        content = {key: value for key, value in unseal(text).items() if key != "checksum"}
        return seal(content | {"game": game})

    for content, reason in [
        (text[:-40], "mine.json"),
        (text.replace('"games": 1', '"games": 2'), "checksum"),
        (b"\x89PNG\r\n", "mine.json"),
        (RALLY_BRAIN.read_bytes(), "is a brain for rally"),
        (for_nim([900, 900]), "12 piles of 15"),
        (for_nim([9] * 9), "the budget is 16,384"),
    ]:
        response = tab.post("learn/upload", params={"name": "mine.json"}, content=content)
        assert response.status_code == 400
        assert reason in response.json()["error"]
    assert brain_in(tab) == brain
