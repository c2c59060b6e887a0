import csv
import hashlib
from pathlib import Path

import pytest
from PIL import Image

from learner.api.loading import load
from matchbox64.cli.options.destinations import unused_name


def test_json_is_one_object_with_this_runs_counts(cli):
    cli("train", "tictactoe", "--games", 30, "--out", "a.json")
    done = cli("train", "noughts", "--games", 70, "--resume", "a.json", "--out", "b.json", "--json")
    report = done.json
    assert report["games"] == report["wins"] + report["draws"] + report["losses"] == 70
    assert (report["total_games"], report["out"], report["taught"]) == (100, "b.json", False)
    assert report["table_sha256"] == hashlib.sha256(load("b.json").table).hexdigest()
    assert (
        report["table_sha256"]
        == cli("train", "noughts", "--games", 100, "--json").json["table_sha256"]
    )
    assert load("a.json").games == 30


def test_the_defaults(cli):
    report = cli("train", "noughts", "--json").json
    wanted = {"learner": "menace", "opponent": "random", "side": "both", "on": "host", "seed": 0}
    assert wanted.items() <= report.items()
    assert (report["games"], report["budget"]) == (40_000, 16384)


def test_without_out_no_brain_is_replaced(cli):
    cli("train", "hexapawn", "--games", 1)
    done = cli("train", "hexapawn", "--games", 2, "--resume", "hexapawn.json")
    assert (load("hexapawn.json").games, load("hexapawn-2.json").games) == (1, 3)
    assert "matchbox64 play hexapawn-2.json" in done.out


def test_the_report_shows_the_curve_and_says_taught(cli):
    done = cli("train", "noughts", "--opponent", "ADVERSARY", "--until-unbeatable")
    lines = done.out.splitlines()
    assert done.code == 0
    assert "taught by the adversary" in lines[0]
    assert f"unbeatable as X and as O after {load('noughts.json').games:,} games" in done.out
    assert any(line.split()[:1] == ["200"] and "█" in line for line in lines)
    assert max(map(len, lines)) <= 80


def test_a_resumed_nim_needs_no_rules_repeated(cli):
    cli(
        "train", "nim", "--piles", "2 3 4", "--take", 2, "--misere", "--games", 5, "--out", "n.json"
    )
    report = cli("train", "nim", "--resume", "n.json", "--games", 5, "--json").json
    assert report["game"] == {"name": "nim", "piles": [2, 3, 4], "take": 2, "misere": True}


def test_beads_and_rewards_are_settable(cli):
    cli(
        "train",
        "noughts",
        "--preset=michie",
        "--beads",
        "8,4,2,1",
        "--rewards",
        "5 0 -2",
        "--games",
        0,
    )
    brain = load("noughts.json")
    assert (brain.settings.rewards, brain.settings.resigns, brain.sides) == ((5, 0, -2), True, (0,))
    assert [choice.amount for choice in brain.holds(brain.game.start)] == [8, 8, 8]


def test_joy_in_self_play_is_said_to_freeze(cli):
    words = ("train", "noughts", "--learner", "joy", "--opponent", "self")
    counted, hopeful = cli(*words, "--games", 10), cli(*words, "--until-unbeatable", "--json")
    assert (counted.code, hopeful.code, hopeful.json["ending"]) == (0, 1, "gave up")
    assert counted.err.count("freezes at its first draw") == 1
    assert hopeful.err.count("freezes at its first draw") == 1


def test_self_play_says_that_it_cannot_keep_to_one_side(cli):
    done = cli("train", "hexapawn", "--learner", "afterstate", "--side", "second")
    assert "learns both sides" in done.err
    assert load("hexapawn.json").sides == (0, 1)


def test_the_curve_is_drawn_and_written(cli):
    words = ("--games", 300, "--plot", "curve.svg", "--csv", "curve.csv", "--json")
    curve = cli("train", "noughts", *words).json["curve"]
    cli("train", "hexapawn", "--learner", "joy", "--games", 0, "--plot", "curve.PNG")
    with Path("curve.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["games"], rows[-1]["games"]) == ("0", "300")
    assert {name: float(cell) for name, cell in rows[-1].items()} == pytest.approx(curve[-1])
    assert "Michie's bead graph" in Path("curve.svg").read_text()
    with Image.open("curve.PNG") as picture:
        assert picture.width == 1080


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("chess", "no game 'chess'"),
        ("antichess", "too large"),
        ("nim --learner menace", "afterstate"),
        ("nim --piles 1000,1000,1000,1000 --take 0", "too large|bytes"),
        ("noughts --learner magic", "choose from menace"),
        ("noughts --opponent me", "choose from random"),
        ("noughts --side left", "choose from first"),
        ("noughts --games lots", "not a number of games"),
        ("noughts --games 2000M", "1,000,000,000"),
        ("noughts --seed -1", "seed"),
        ("noughts --budget 1K", "bytes"),
        ("noughts --beads 0", "from 1 to 255"),
        ("noughts --rewards a,b", "like 3,1,-1"),
        ("noughts --plot curve.gif", ".png or .svg"),
        ("noughts --plot nowhere/curve.png", "no folder"),
        ("noughts --csv brain.json", "another name"),
        ("noughts --resume missing.json", "cannot read the brain"),
        ("noughts --resume cut.json", "cut.json is truncated"),
        ("hexapawn --resume brain.json", "another game"),
    ],
)
def test_bad_input_is_explained_and_harms_no_brain(cli, words, reason):
    cli("train", "noughts", "--games", 1, "--out", "brain.json")
    before = Path("brain.json").read_bytes()
    Path("cut.json").write_bytes(before[:500])
    done = cli("train", *words.split(), "--out", "brain.json")
    assert (done.code, done.out) == (2, "")
    assert any(part in done.err for part in reason.split("|"))
    assert Path("brain.json").read_bytes() == before


def test_a_terminal_sees_the_curve_grow(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    done = cli("train", "noughts", "--games", 1000, "--json")
    assert "of 1,000 games played" in done.err
    assert done.json["games"] == 1000


@pytest.mark.parametrize("terminal", [False, True])
def test_rally_counts_its_progress_in_serves(cli, monkeypatch, terminal):
    monkeypatch.setattr("matchbox64.cli.commands.train._SECONDS_BETWEEN_LINES", 0)
    if terminal:
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
    assert "of 2 serves played" in cli("train", "rally", "--games", 2).err


def test_the_size_reported_is_a_bound_on_what_memory_measures(cli):
    trained = cli("train", "noughts", "--games", 0, "--out", "brain.json")
    assert "at most 7,589 of 16,384 bytes" in trained.out
    assert 7_585 <= cli("memory", "brain.json", "--json").json["used"] <= 7_589


def test_a_run_begun_on_the_host_and_resumed_on_the_6502_gives_the_same_file(cli):
    cli("train", "noughts", "--games", 300, "--out", "whole.json")
    cli("train", "noughts", "--games", 99, "--out", "part.json")
    words = ("--games", 201, "--on", "6502", "--resume", "part.json", "--out", "part.json")
    assert cli("train", "noughts", *words, "--json").json["cycles"] > 201 * 1000
    assert Path("part.json").read_text() == Path("whole.json").read_text()


def test_a_resumed_brain_names_its_game_and_the_new_file(cli):
    cli("train", "hexapawn", "--side", "Black", "--games", 1, "--out", "mine.json")
    done = cli("train", "--resume", "mine.json", "--games", 2)
    assert "Saved mine-2.json. mine.json is as it was; only --out replaces" in done.out
    assert (
        cli("train", "--resume", "mine-2.json", "--games", 4, "--json").json["out"] == "mine-3.json"
    )
    assert (load("mine-3.json").games, load("mine-3.json").sides) == (7, (1,))
    assert sorted(map(str, Path().iterdir())) == ["mine-2.json", "mine-3.json", "mine.json"]
    assert "name a game" in cli("train").err


def test_runs_side_by_side_take_different_names(cli):
    with unused_name("hexapawn", ".json") as taken:
        assert taken == Path("hexapawn.json")
        assert cli("train", "hexapawn", "--games", 1, "--json").json["out"] == "hexapawn-2.json"


def test_ram_is_what_the_6502_has_fitted(cli):
    words = ("train", "noughts", "--games", "5", "--ram")
    assert cli(*words, "16K", "--on", "6502", "--json").json["games"] == 5
    cramped = cli(*words, "4K", "--on", "6502")
    assert (cramped.code, "fitted ends at $0FFF" in cramped.err) == (2, True)
    on_host = cli(*words, "16K")
    assert (on_host.code, "only on the 6502" in on_host.err) == (2, True)
