from pathlib import Path

import pytest

from learner.antichess import load_pgn
from learner.api.loading import load

EVERY_SQUARE = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"


def test_a_mistyped_or_illegal_move_is_asked_again(cli):
    typed = "ten\n\n" + "5" * 9000 + "\n\x1b[2J\n1\r\n1\n5\nmoves\n2\n4\n"
    done = cli("play", "noughts", typed=typed)
    assert done.out.count("Try again") == 5
    assert "You can play 2, 3, 4, 6, 7, 8, 9." in done.out
    assert "\x1b" not in done.out
    assert (done.code, done.out.splitlines()[-1]) == (0, "You lose.")


@pytest.mark.parametrize("typed", ["", "5\nQuit\n1\n"])
def test_leaving_early_is_not_an_error(cli, typed):
    done = cli("play", "noughts", typed=typed)
    assert (done.code, done.out.splitlines()[-1]) == (0, "The game is unfinished.")


def test_nim_is_nine_piles_of_six_against_the_closed_form(cli):
    done = cli("play", "nim", typed="1 4\n1 1\n")
    assert "pile 9: 6" in done.out
    assert "you can take 1 to 3" in done.out
    assert "perfect plays 3 from pile 2." in done.out  # residues 1, 3 and seven 2s have XOR 0


@pytest.mark.parametrize(("flags", "verdict"), [((), "You win."), (("--misere",), "You lose.")])
def test_the_last_match_wins_or_loses(cli, flags, verdict):
    assert verdict in cli("play", "nim", "--piles", 900, "--take", 0, *flags, typed="1 900\n").out


def test_values_are_shown_and_traced(cli):
    words = ("--against", "averaging-1.1", "--values", "--trace", "trace.txt")
    done = cli("play", "noughts", *words, typed="5\n")
    trace = Path("trace.txt").read_text()
    assert "383/384" in done.out
    assert "5 = 191/192" in trace
    assert "1. you: 5 -> .../.X./...\n" in trace
    assert "2. averaging-1.1: 1 -> O../.X./...\n" in trace


def test_a_brain_learns_only_when_asked_and_only_from_whole_games(cli):
    cli("train", "noughts", "--games", 0, "--out", "brain.json")
    blank, words = load("brain.json"), ("play", "noughts", "--against", "brain.json")
    cli(*words, typed=EVERY_SQUARE)
    cli(*words, "--learn", typed="5\n")
    cli(*words, "--learn", "--games", 1, "--out", "copy.json", typed=EVERY_SQUARE)
    assert (load("brain.json"), load("copy.json").games) == (blank, 1)
    done = cli(*words, "--learn", "--games", 2, "--trace", "trace.txt", typed=EVERY_SQUARE * 4)
    assert load("brain.json").games == Path("trace.txt").read_text().count("start:") == 2
    assert load("brain.json").table != blank.table
    assert "●" in done.out


def test_a_brain_that_knows_one_side_takes_it(cli):
    cli("train", "noughts", "--games", 9, "--side", "first")
    words = ("play", "noughts", "--against", "noughts.json")
    assert "you, as O" in cli(*words).out
    assert "has not learned to play as O" in cli(*words, "--side", "first").err


def test_antichess_from_a_fen_is_written_as_pgn_and_resumed(cli):
    fen = "8/8/8/8/8/1r6/8/R7 w - - 0 1"
    done = cli("play", "antichess", "--position", fen, "--pgn", "won.pgn", typed="Qh5\nRb1\n")
    assert f"FEN: {fen}" in done.out
    assert "You win." in done.out
    assert "1. Rb1 Rxb1# 1-0" in Path("won.pgn").read_text()

    cli("play", "antichess", "--against", "engine-easy", "--pgn", "game.pgn", typed="e3\n")
    begun = load_pgn("game.pgn")[0].moves
    cli(
        "play",
        "antichess",
        "--resume",
        "game.pgn",
        "--pgn",
        "game.pgn",
        "--side",
        "second",
        "--clock",
        1,
    )
    assert load_pgn("game.pgn")[0].moves[:-1] == begun


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("noughts --against nobody", "no player or brain file"),
        ("noughts --against perfect --learn", "only a brain"),
        ("nougts", "no game 'nougts'"),
        ("absent.json", "cannot read the brain"),
        ("noughts --out other.json", "add --learn"),
        ("noughts --pgn game.pgn", "PGN is for antichess"),
        ("noughts --clock 5", "only the Antichess engine"),
        ("noughts --position XXX/.../...", "impossible"),
        ("noughts --against noughts.json --trace noughts.json", "another name"),
        ("nim --against noughts.json", "another game"),
        ("antichess --resume two.pgn --pgn two.pgn", "lose the other games"),
    ],
)
def test_bad_input_is_explained_before_the_game(cli, words, reason):
    cli("train", "noughts", "--games", 1)
    Path("two.pgn").write_text("1. e3 *\n\n1. g3 *\n")
    done = cli("play", *words.split())
    assert (done.code, done.out) == (2, "")
    assert reason in done.err


def test_a_game_of_suicide_is_not_resumed_under_other_rules(cli):
    Path("game.pgn").write_text('[Variant "Suicide"]\n\n1. e3 *\n')
    refused = cli("play", "antichess", "--resume", "game.pgn")
    assert (refused.code, "fewer pieces" in refused.err) == (2, True)
