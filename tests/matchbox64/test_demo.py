import re
import shlex

import pytest

from learner.on6502.machine import MachineEngine

QUICK = ("demo", "--cpu", "fast", "--games", "50")


def test_the_three_jobs_come_in_order_within_80_columns(cli, tmp_path):
    finished = cli(*QUICK)
    assert (finished.code, finished.err) == (0, "")
    landmarks = [
        "1. ",
        "TYPED: HELLO",
        "2. ",
        "same bytes",
        "unbeatable as X and as O",
        "every opponent",
        "3. ",
        "Fits:",
        "Try",
    ]
    assert re.search(".*".join(map(re.escape, landmarks)), " ".join(finished.out.split()))
    assert max(map(len, finished.out.splitlines())) <= 80
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_it_reports_what_the_single_commands_do(cli):
    report = cli(*QUICK, "--json").json
    trained = cli(
        "train", "noughts", "--preset", "strict", "--games", "50", "--out", "brain.json", "--json"
    ).json
    assert report["menace"]["on"] == "6502"
    assert report["menace"]["table_sha256"] == trained["table_sha256"]
    assert report["memory"] == cli("memory", "brain.json", "--json").json
    alone = cli("train", "noughts", "--until-unbeatable", "--json").json
    assert report["menace"]["until_unbeatable"]["table_sha256"] == alone["table_sha256"]
    assert report["nim"]["unbeatable"]


@pytest.mark.slow
def test_twins_that_differ_fail_the_demo(cli, monkeypatch):
    play = MachineEngine.play

    def play_with_a_stray_bead(engine, *arguments):
        if "beads_by_turn" in engine.c64.symbols:
            engine.c64.poke("brain", 99)
        return play(engine, *arguments)

    monkeypatch.setattr(MachineEngine, "play", play_with_a_stray_bead)
    finished = cli(*QUICK)
    assert finished.code == 1
    assert "DIFFERENT" in finished.out


@pytest.mark.slow
def test_it_runs_on_py65_and_the_commands_it_suggests_work(cli):
    finished = cli("demo")
    assert "py65" in finished.out
    suggested = re.findall(r"^matchbox64 (.+?)  ", finished.out.split("Try next")[1], re.MULTILINE)
    assert len(suggested) > 3
    for words in map(shlex.split, suggested):
        # The lab never ends, and the proof has tests of its own.
        help_only = ["--help"] if {"lab", "--prove"} & set(words) else []
        assert cli(*words, *help_only, typed="quit\n").code == 0, words
