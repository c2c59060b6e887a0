"""The game commands take the same thing in the same spellings."""

import pytest


def test_a_side_goes_by_the_games_own_name_too(cli):
    assert list(cli("evaluate", "random", "--side", "o", "--json").json["sides"]) == ["second"]
    assert "you, as Black," in cli("play", "hexapawn", "--side", "BLACK").out
    swept = cli("sweep", "noughts", "--side", "X,both", "--games", 1, "--seeds", 1, "--json").json
    assert [cell["settings"]["side"] for cell in swept["cells"]] == ["first", "both"]
    assert "choose from first, second\n" in cli("play", "noughts", "--side", "both").err


def test_a_brain_names_the_game_to_play(cli):
    cli("train", "nim", "--piles", "2,3", "--games", 5)
    assert "nim (piles 2,3," in cli("play", "--against", "nim.json").out
    assert "for the brain, write nim.json" in cli("play", "--against", "nim").err


@pytest.mark.parametrize(
    ("text", "counts"),
    [("10,20", [10, 20]), ("100,1000", [100, 1000]), ("1k, 2k", [1000, 2000]), ("2,000", [2000])],
)
def test_a_sweep_takes_a_list_of_games(cli, text, counts):
    swept = cli("sweep", "hexapawn", "--games", text, "--seeds", 1, "--json").json
    assert [cell["runs"][0]["games"] for cell in swept["cells"]] == counts


def test_a_sweep_does_not_guess_at_a_comma(cli):
    done = cli("sweep", "hexapawn", "--games", "10,100")
    assert done.code == 2
    assert "write 10100, or --games 10 --games 100" in done.err


def test_a_match_counts_games_as_train_does(cli):
    (pairing,) = cli("match", "random", "random", "--games", "0.1k", "--json").json["pairings"]
    assert pairing["played"]["both"]["games"] == 100
