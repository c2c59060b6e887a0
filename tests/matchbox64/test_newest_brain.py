"""After training, the obvious command uses the new brain, and says so."""

import os
from pathlib import Path

import pytest

import roms
from matchbox64 import Hexapawn, Nim, Noughts, export, load, train


@pytest.fixture
def folder(cli):
    oldest_first = {
        "noughts.json": train(Noughts(), games=1, curve=False),
        "nim.json": train(Nim((2, 3)), games=2, curve=False),
        "mine.json": train(Noughts(), games=3, curve=False),
        "hexapawn.json": train(Hexapawn(), games=4, curve=False),
    }
    for second, (name, training) in enumerate(oldest_first.items()):
        training.brain.save(name)
        os.utime(name, (second, second))
    Path("cut.json").write_bytes(Path("mine.json").read_bytes()[:300])
    Path("package.json").write_text("[]")


@pytest.mark.parametrize("command", ["play", "evaluate", "show"])
@pytest.mark.parametrize(
    ("words", "brain"), [("", "hexapawn.json"), ("TicTacToe", "mine.json"), ("nim", "nim.json")]
)
def test_a_game_or_nothing_means_the_newest_brain(cli, folder, command, words, brain):
    done = cli(command, *words.split())
    assert (done.code, done.out) == (0, cli(command, brain).out)
    assert f"Using {brain}," in done.err


def test_other_rules_or_a_named_opponent_leave_the_brain_out(cli, folder):
    for words in "nim --piles 4,5", "--misere", "noughts --against perfect", "perfect":
        done = cli("play", *words.split())
        assert "against perfect" in done.out and not done.err
    assert "against nim.json" in cli("play", "--piles", "2,3").out


def test_without_a_brain_each_says_what_it_does(cli):
    assert "against perfect" in cli("play").out
    assert "blank" in cli("export", "noughts").out
    for command in "evaluate", "show":
        assert "make one with `matchbox64 train nim`" in " ".join(cli(command, "nim").err.split())


def test_export_takes_the_newest_that_has_a_program_unless_told_blank(cli, folder):
    train(Noughts(), learner="q", games=0, curve=False, out="q.json")
    assert cli("export", "noughts", "--json").json["brain"] == "mine.json"
    assert Path("noughts.prg").read_bytes() == export(load("mine.json")).prg
    assert "blank" in cli("export", "noughts", "--blank", "-o", "blank.prg").out
    assert Path("blank.prg").read_bytes() == roms.build("noughts").to_prg()
    assert cli("export", "mine.json", "--blank").code == 2
