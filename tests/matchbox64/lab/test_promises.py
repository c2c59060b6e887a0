"""What the Learn view offers works at the first press, and what it calls unbeatable is."""

import time
from contextlib import closing

import pytest

from learner import Hexapawn, Noughts, train
from learner.learners.catalogue import LEARNERS, TEXTBOOK, TWINS
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.learn import LearnView
from matchbox64.lab.learner_panel import LearnerPanel
from matchbox64.lab.memory import MemoryView
from matchbox64.lab.trainers import Trainers
from tests.matchbox64.lab.conftest import PATIENCE
from tests.matchbox64.lab.test_machines import pairings
from tests.matchbox64.lab.test_playing import finish, step
from tests.matchbox64.lab.test_training import brain_in


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "learner"),
    [
        *(("noughts", learner) for learner in (*LEARNERS, "td")),
        *(("hexapawn", learner) for learner in (*TWINS, *TEXTBOOK)),
        ("nim", "afterstate"),
    ],
)
def test_every_button_works_with_the_defaults(tab, game, learner):
    tab.learn("choose_game", name=game)
    places = tab.learn("choose_opponent", name=learner)["learner"]["places"]
    finish(tab)
    tab.learn("train", games="1", on=places[-1])
    tab.learn("train", games="10", on=places[0])
    assert tab.trained()["games"] == 12
    tab.learn("train_until_unbeatable", on=places[0])
    panel = tab.trained()
    assert panel["news"].startswith("Unbeatable ")
    assert "beatable" not in [each["verdict"] for each in panel["verdicts"]]
    assert tab.post("learn/download/prg").is_success == panel["has_prg"]
    assert tab.post("learn/upload", content=tab.post("learn/download/brain").content).is_success
    assert tab.agree(tab.learn("forget"))["learner"]["games"] == 0


def test_the_adversary_takes_over_as_promised_and_the_news_says_so(tab, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.learner_panel.SHORT_PATIENCE", 5)
    outlook = tab.learn("choose_game", name="hexapawn")["learner"]["outlook"]
    assert "calls in the adversary if 5 games are too few" in outlook
    tab.learn("train_until_unbeatable", on="host")
    news = tab.trained()["news"]
    assert news.startswith("Unbeatable as Black")
    assert news.endswith("The adversary took over after game 5.")
    first = train(Hexapawn(), preset="strict", games=5)
    rest = train(Hexapawn(), resume=first, opponent="adversary", until_unbeatable=True)
    assert brain_in(tab) == rest.brain
    tab.agree(tab.learn("forget"))
    assert brain_in(tab).settings == first.brain.settings


@pytest.mark.slow
def test_the_adversary_takes_over_while_nobody_is_looking(monkeypatch):
    monkeypatch.setattr("matchbox64.lab.learner_panel.SHORT_PATIENCE", 5)
    runs = []

    def start_run(brain, **options):
        runs.append(trainers.start(brain, abandoned=bool, **options))
        return runs[-1]

    with closing(Trainers()) as trainers:
        panel = LearnerPanel(train(Hexapawn(), games=0).brain, start_run)
        panel.train_until_unbeatable("host")
        assert (
            panel.state()["preset"] == "strict"
        )  # that of the run, which the brain has yet to get
        deadline = time.monotonic() + PATIENCE
        while not (runs[0].next and runs[0].next.result):
            assert time.monotonic() < deadline
            time.sleep(0.02)
    panel.catch_up()
    assert panel.state()["run"] is None
    assert panel.news.startswith("Unbeatable as Black")
    assert panel.news.endswith("The adversary took over after game 5.")


@pytest.mark.parametrize(("learner", "preset"), [("menace", "michie"), ("td", None)])
def test_a_fresh_start_learns_as_the_library_does(tab, learner, preset):
    tab.learn("choose_game", name="hexapawn")
    tab.learn("choose_opponent", name=learner)
    tab.learn("train", games="1", on="host")
    if preset:
        tab.learn("use_preset", name="gardner")
        assert tab.learn("use_preset", name=preset)["learner"]["preset"] == preset
    tab.agree(tab.learn("forget"))
    tab.learn("train", games="30", on="host")
    tab.trained()
    assert brain_in(tab) == train(Hexapawn(), learner=learner, preset=preset, games=30).brain


@pytest.mark.slow
def test_no_line_of_play_beats_what_is_called_unbeatable():
    view = LearnView(Trainers(), KeptBrains(), bool)
    view.adopt(train(Noughts(), until_unbeatable=True).brain.dumps().encode(), "mine.json")
    endings, lines = [], [[]]
    for line in lines:
        view.new_game(side=1)
        moves, table = list(line), view.state()["table"]
        while table["waiting_for"] == "computer" or moves:
            if table["waiting_for"] == "computer":
                view.reply(table["turn"])
            else:
                view.move(table["turn"], moves.pop(0))
            table = view.state()["table"]
        lines += [[*line, move["name"]] for move in table["moves"]]
        endings += [table["status"]] * (table["waiting_for"] is None)
    assert len(endings) > 50
    assert set(endings) == {"Drawn.", "You lose."}


@pytest.mark.slow
def test_a_game_spoiled_before_it_was_unbeatable_is_not_finished(tab):
    best = train(Noughts(), until_unbeatable=True).brain.best_move(Noughts().start)
    while True:
        table = step(tab, tab.learn("new_game", side=1)["table"])
        if table["history"] != [Noughts().format_move(Noughts().start, best)]:
            break
        tab.learn("configure", seed=tab.learn()["learner"]["seed"] + 1)
    tab.learn("configure", seed=0)
    tab.learn("train_until_unbeatable", on="host")
    tab.trained()
    table = tab.learn()["table"]
    assert (table["history"], "this is a new game" in table["goal"]) == ([], True)


@pytest.mark.slow
def test_every_first_game_in_slow_motion_takes_forty_steps():
    view = MemoryView(KeptBrains())
    for game, learner in pairings():
        view.choose(game, learner)
        tallies = [view.step("slice") or view.state()["tally"] for _ in range(40)]
        assert [tally.split()[0] for tally in tallies] == ["0"] * 39 + ["1"], (game, learner)
