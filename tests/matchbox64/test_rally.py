"""The commands, given Rally or its brain."""

import csv
import os
import shutil
import signal
from fractions import Fraction
from pathlib import Path

import pytest
from PIL import Image

from learner.api.machine import export
from learner.rally import RallyEvaluation, Sample
from learner.rally.evaluation import Record
from learner.rally.training import RallyTrainer
from matchbox64 import Rally, evaluate, load, train
from matchbox64.views.rally import rate_with_interval, shots_returned
from tests.learner.rally.test_library import MENACE_SAMPLE, SAMPLE
from tests.support import needs


@pytest.fixture(autouse=True)
def brain(cli):
    return load(shutil.copy(SAMPLE, "old.json"))


def test_train_reports_a_sample_and_resumes(cli):
    done = cli("train", "Rally", "--games", 10, "--seed", 2, "--csv", "curve.csv")
    assert done.code == 0
    assert "95% interval" in done.out and "of all 21,760 shots" in done.out
    assert "matchbox64 export rally.json" in done.out
    rows = list(csv.DictReader(Path("curve.csv").read_text().splitlines()))
    assert [row["games"] for row in rows] == ["0", "10"]
    assert float(rows[0]["sample_low"]) < float(rows[0]["sample_rate"]) < 0.5

    report = cli("train", "--resume", "rally.json", "--games", 5, "--json").json
    assert (report["games"], report["total_games"], report["out"]) == (5, 15, "rally-2.json")
    whole = train(Rally(), games=15, seed=2, curve=False).brain
    assert report["table_sha256"] == whole.table_sha256 and load("rally-2.json") == whole


def test_until_unbeatable_stops_at_a_proof_or_gives_up(cli):
    done = cli("train", "--resume", MENACE_SAMPLE, "--until-unbeatable", "--out", "same.json")
    assert done.code == 0 and "cannot miss" in done.out and load("same.json") == load(MENACE_SAMPLE)
    done = cli("train", "rally", "--until-unbeatable", "--games", 7, "--json")
    assert (done.code, done.json["ending"], done.json["unbeatable"]) == (1, "gave up", False)
    assert "after 7 serves" in done.err and load("rally.json").games == 7


def test_ctrl_c_saves_and_says_how_to_go_on(cli, monkeypatch):
    def and_ctrl_c(run, most, play=RallyTrainer.play):
        play(run, most)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(RallyTrainer, "play", and_ctrl_c)
    done = cli("train", "rally")
    assert (done.code, load("rally.json").games) == (130, 1)
    assert "Interrupted after 1 serve: saved; go on with --resume rally.json" in done.err


def test_evaluate_gives_a_sample_and_says_so(cli, brain):
    sample = evaluate(Rally(), brain, games=300, seed=9)
    report = cli("evaluate", "old.json", "--games", 300, "--seed", 9, "--json").json
    assert (report["exact"], report["wins"], report["games"]) == (False, sample.wins, 300)
    assert (report["low"], report["high"]) == sample.interval
    done = cli("evaluate", "old.json", "--game", "rally", "--games", 300)
    assert "95% interval" in done.out and "a sample, and no proof" in done.out


@pytest.mark.slow
def test_evaluate_proves_a_table_or_fails_the_check(cli, monkeypatch):
    monkeypatch.setattr("learner.rally.evaluation.MATCHES", 3)
    done = cli("evaluate", MENACE_SAMPLE, "--check")
    assert done.code == 0 and "all 21,760 shots" in done.out and "unbeatable" in done.out
    Rally().blank_brain().save("blank.json")
    done = cli("evaluate", "blank.json", "--check", "--json")
    assert (done.code, done.json["exact"], done.json["unbeatable"]) == (1, True, False)
    assert 0.15 < done.json["rate"] == pytest.approx(1 - done.json["missed"] / 21_760)
    assert [(row["opponent"], row["lost"]) for row in done.json["matches"]] == [
        (name, 3) for name in ("chaser", "late chaser", "person", "boxes")
    ]


def test_a_share_of_shots_is_never_rounded_up():
    assert shots_returned(Fraction(1, 900)) == "99.99% of all 21,760 shots, missing 0.1 on average"
    assert shots_returned(Fraction(2176)) == "90.00% of all 21,760 shots, missing 2,176"


def test_show_draws_every_matchbox_in_its_place(cli):
    lines = cli("show", MENACE_SAMPLE).out.splitlines()
    assert max(map(len, lines)) <= 80
    rows = [line.split()[1:] for line in lines if line.strip()[:1].isdigit()]
    boxes = cli("show", MENACE_SAMPLE, "--json").json["boxes"]
    assert len(boxes) == 2 * len(rows) == 172
    for box in boxes:
        piles = rows[43 * (box["slope"] // 2) + box["x"] // 4][box["slope"] % 2]
        assert piles == "".join("·▁▂▃▄▄▅▆▇██"[count] for count in box["beads"])


@needs.unix
def test_a_brain_may_come_down_a_pipe(cli):
    reading, writing = os.pipe()
    os.write(writing, SAMPLE.read_bytes())
    os.close(writing)
    assert cli("evaluate", f"/dev/fd/{reading}", "--games", 10).code == 0
    os.close(reading)


def test_an_interval_is_rounded_outward():
    assert rate_with_interval(Sample(263, 81, 0)) == "30.8% (95% interval 25.5% to 36.7%)"


def test_show_draws_every_box_in_its_place(cli, brain):
    marks = {"ahead": "→", "back": "←", "stay": "○", None: "·"}
    lines = cli("show", "old.json").out.splitlines()
    assert max(map(len, lines)) <= 80
    rows = [[mark for mark in line if mark in marks.values()] for line in lines]
    rows = [row for row in rows if len(row) == 32]
    boxes = cli("show", "old.json", "--json").json["boxes"]
    assert len(boxes) == 32 * len(rows) == 1024
    for box in boxes:
        mark = rows[8 * box["slope"] + box["depth"]][8 * box["wall"] + box["side"]]
        assert mark == marks[box["best_move"]]


def test_memory_and_export(cli, brain):
    report = cli("memory", "old.json", "--json").json
    assert report["fits"] and report["budget"] == 16384
    assert "after 10,000 serves" in cli("export", "old.json").out
    assert Path("old.prg").read_bytes() == export(brain).prg
    assert cli("export", "old.json", "-o", "old.d64").code == 0
    assert load("old.d64") == brain


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("train rally --learner boxes --until-unbeatable", "give boxes a number of games"),
        ("train rally --learner joy", "only menace and boxes can learn rally"),
        ("train --resume old.json --learner menace", "boxes made this brain"),
        ("train rally --on host", "only as 6502 code"),
        ("train rally --opponent perfect", "leave the opponent out"),
        ("train rally --beads 4,3", "menace has no settings"),
        ("train rally --piles 3,4", "rules of nim, not of rally"),
        ("train rally --budget 8K", "the budget is 8,192"),
        ("train rally --ram 8K", "the RAM fitted is 8,192"),
        ("train raly", "antichess, rally"),
        ("train nim --resume old.json", "it plays rally, not nim"),
        ("train noughts --learner boxes", "boxes"),
        ("evaluate old.json --check --games 9", "a sample is none"),
        ("evaluate old.json --side first", "leave the side out"),
        ("evaluate random --game rally", "only by a brain"),
        ("evaluate random --games 5", "are exact"),
        ("show old.json --kit kit.pdf", "rally is a video game"),
        ("show old.json --boxes 6", "--boxes is for a board game's brain"),
        ("play rally", "`matchbox64 export rally`, and then `matchbox64 run rally.prg --live`"),
        ("play --against old.json", "rally is a video game"),
        ("match old.json random", "rally is a video game"),
        ("match rally random random", "rally is a video game"),
        ("analyse rally", "rally is a video game"),
        ("sweep rally", "rally is a video game"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, command, words):
    done = cli(*command.split())
    assert (done.code, done.out) == (2, "")
    assert words in done.err
    assert [path.name for path in Path().iterdir()] == ["old.json"]


@pytest.mark.slow
def test_each_result_has_a_picture(cli, brain):
    assert cli("train", "rally", "--games", 0, "--plot", "curve.png").code == 0
    assert cli("show", "rally.json", "--plot", "blank.png").code == 0
    assert cli("show", "old.json", "--plot", "boxes.png").code == 0
    assert Image.open("blank.png").tobytes() != Image.open("boxes.png").tobytes()
    assert sum(len(axes.texts) for axes in brain.plot().axes) == sum(
        not box.blank for box in brain.boxes
    )
    young = train(Rally(), games=3000, curve=False).brain
    drawn = sum(
        mesh.get_array().sum() for axes in young.plot().axes[:4] for mesh in axes.collections
    )
    assert drawn == sum(sum(box.beads) for box in young.boxes)
    verdict = RallyEvaluation(Fraction(0), True, (Record("chaser", 3, 1, 0, 25, 9),), 0)
    assert verdict.plot().axes[0].patches[0].get_width() == 0.75
    sample = evaluate(Rally(), brain, games=50)
    assert sample.plot().axes[0].patches[0].get_width() == sample.rate
