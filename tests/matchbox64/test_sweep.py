import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cluster import local_cluster

SWEEP = ("sweep", "hexapawn", "--learner", "Menace,joy", "--games", 30, "--seeds", 3)


def test_table_csv_and_plot(cli, tmp_path):
    finished = cli(*SWEEP, "--opponent", "adversary", "--csv", "runs.csv", "--plot", "runs.svg")
    assert "2 settings x 3 seeds" in finished.out
    assert "* Taught" in finished.out
    assert max(map(len, finished.out.splitlines())) <= 80
    assert "joy v adversary*" in (tmp_path / "runs.svg").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["runs.csv", "runs.svg"]
    rows = list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert [row["learner"] + row["seed"] for row in rows[2:4]] == ["menace2", "joy0"]
    words = ("--learner", "joy", "--opponent", "adversary", "--games", 30, "--seed", 2, "--json")
    assert rows[-1]["table_sha256"] == cli("train", "hexapawn", *words).json["table_sha256"]


def test_a_negative_reward_is_not_a_formula_in_a_spreadsheet(cli, tmp_path):
    cli("sweep", "hexapawn", "--rewards=-1,0,1", "--games", 1, "--csv", "runs.csv")
    assert ",'-1 0 1," in (tmp_path / "runs.csv").read_text()


def test_a_goal_that_no_run_reaches_is_still_drawn(cli):
    words = ("--learner", "joy", "--opponent", "self", "--until-unbeatable", "--seeds", 2)
    finished = cli("sweep", "noughts", *words, "--plot", "runs.png")
    assert finished.code == 0
    assert "0 of 2" in finished.out
    assert "freezes" in finished.err


@pytest.mark.slow
def test_local_workers_change_nothing(cli):
    assert cli(*SWEEP, "--json", "--jobs", 2).json == cli(*SWEEP, "--json").json


@pytest.mark.slow
def test_a_cluster_changes_nothing(cli):
    match = ("match", "noughts", "averaging-1.1", "random", "--games", 100)
    with local_cluster() as address:
        for words in (SWEEP, match):
            assert cli(*words, "--json", "--scheduler", address).json == cli(*words, "--json").json


def test_a_named_checkpoint_is_kept(cli):
    assert cli(*SWEEP, "--checkpoint", "kept", "--json").json["resumed"] == 0
    assert "6 runs came from the checkpoint" in cli(*SWEEP, "--checkpoint", "kept").err


@pytest.mark.slow
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 1), ("SIGINT", 2), ("SIGKILL", 2)])
@needs.unix
def test_the_same_command_goes_on_after_a_signal(cli, tmp_path, name, jobs):
    stop = signal.Signals[name]
    words = ["sweep", "noughts", "--games", "100k", "--seeds", "24", "--json"]
    main = "from matchbox64.cli.app import main; main()"
    process = subprocess.Popen(
        [sys.executable, "-c", main, *words, "--jobs", str(jobs)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while sum(path.read_text().count("\n") for path in tmp_path.glob("*.checkpoint")) < 5:
        assert process.poll() is None
        time.sleep(0.02)
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    _, errors = process.communicate(timeout=60)  # the pipes close only when no worker is left
    if stop == signal.SIGINT:
        assert (process.returncode, "Traceback" in errors) == (130, False)
        assert "The same command goes on" in errors
    resumed = cli(*words).json
    assert 4 <= resumed["resumed"] < 24
    assert not list(tmp_path.iterdir())
    assert cli(*words).json == resumed | {"resumed": 0}


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--learner", ""], "no learner"),
        (["--beads", "many"], "cannot read the beads"),
        (["--seeds", 10**9], "at most 20,000 runs"),
        (["--csv", "nowhere/runs.csv"], "no folder"),
        (["--csv", "same", "--checkpoint", "same"], "both"),
        (["--plot", "runs.gif"], ".png or .svg"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, tmp_path, words, reason):
    finished = cli("sweep", "noughts", *words)
    assert (finished.code, finished.out, list(tmp_path.iterdir())) == (2, "", [])
    assert reason in finished.err


def test_the_picture_says_whose_odds_are_for_drawing_beads(cli):
    words = "sweep hexapawn --learner menace,joy --games 5 --seeds 1 --plot both.svg"
    cli(*words.split())
    picture = Path("both.svg").read_text()
    assert "menace v random, drawing beads" in picture and "joy v random, best moves" in picture
    cli(*words.replace("both", "proofs").split(), "--until-unbeatable")
    picture = Path("proofs.svg").read_text()
    assert "games to unbeatable, for best moves" in picture and "drawing beads (" not in picture
