from pathlib import Path

import pytest

from learner.antichess import tuning
from tests.support.cluster import local_cluster

SMALL = ("tune", "--generations", 3, "--population", 4, "--games", 2, "--nodes", 3000)
OUT = Path("antichess-weights.json")


def test_the_summary_fits_and_its_next_step_works(cli):
    finished = cli(*SMALL)
    assert finished.code == 0
    assert max(map(len, finished.out.splitlines())) <= 80
    assert "(12 games)" in finished.out
    assert finished.out.endswith(f"matchbox64 match antichess {OUT} engine\n")
    assert cli("match", OUT, "random", "--games", 1, "--json").json["game"]["name"] == "antichess"
    assert "are for Antichess" in cli("match", "nim", OUT, "random").err


@pytest.mark.slow
def test_local_processes_change_nothing(cli):
    cli(*SMALL)
    assert cli(*SMALL, "--jobs", 2, "--out", "two.json", "--json").json["games"] == 12
    assert Path("two.json").read_text() == OUT.read_text()


@pytest.mark.slow
def test_a_cluster_changes_nothing(cli):
    cli(*SMALL)
    with local_cluster() as address:
        assert cli(*SMALL, "--scheduler", address, "--out", "cluster.json").code == 0
    assert Path("cluster.json").read_text() == OUT.read_text()


def test_an_interrupted_run_resumes(cli, monkeypatch):
    cli(*SMALL, "--out", "whole.json")
    play_duel, duels = tuning.play_duel, []

    def interrupted_once(duel):
        duels.append(duel)
        if len(duels) == 4:
            raise KeyboardInterrupt
        return play_duel(duel)

    monkeypatch.setattr(tuning, "play_duel", interrupted_once)
    stopped = cli(*SMALL)
    assert (stopped.code, "same command goes on" in stopped.err) == (130, True)
    assert "1 of 3 generations" in cli("tune").err
    assert len(duels) == 4 + 4
    assert OUT.read_text() == Path("whole.json").read_text()


def test_a_finished_run_can_be_made_longer(cli):
    cli(*SMALL, "--out", "whole.json")
    cli(*SMALL, "--generations", 1)
    cli("tune", "--generations", 3)
    assert OUT.read_text() == Path("whole.json").read_text()


@pytest.mark.parametrize("change", [("--seed", 1), ("--generations", 2)])
def test_another_run_is_never_overwritten(cli, change):
    cli(*SMALL)
    before = OUT.read_text()
    refused = cli(*SMALL, *change)
    assert (refused.code, "holds another run" in refused.err) == (2, True)
    assert OUT.read_text() == before


def test_another_file_is_never_overwritten(cli):
    OUT.write_text("notes")
    assert (cli(*SMALL).code, OUT.read_text()) == (2, "notes")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("--population", 5), "even"),
        (("--nodes", 1), "from 2,000"),
        (("--out", "nowhere/w.json"), "no folder"),
    ],
)
def test_nonsense_is_refused_before_any_work(cli, words, reason):
    refused = cli("tune", *words)
    assert (refused.code, reason in refused.err, OUT.exists()) == (2, True, False)
