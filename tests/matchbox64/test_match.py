import pytest


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_exact_odds_and_standings(cli):
    shown = rows(cli("match", "noughts", "random", "perfect").out)
    assert "random perfect X 0% 22.25% 77.75%" in shown
    assert "O 0% 3.22% 96.78%" in shown
    assert shown[-2:] == ["1 perfect 93.63%", "2 random 6.37%"]


def test_a_player_can_meet_itself(cli):
    (pairing,) = cli("match", "hexapawn", "minimax", "minimax", "--json").json["pairings"]
    assert (pairing["opponent"], pairing["played"]) == ("minimax (2)", None)
    assert pairing["exact"]["second"] == {"win": 1, "draw": 0, "loss": 0}


def test_antichess_gets_intervals(cli):
    finished = cli("match", "engine-easy", "engine-easy", "--games", 4)
    assert rows(finished.out)[0] == "antichess"
    assert "50.0% 15.0-85.0%" in next(row for row in rows(finished.out) if row.startswith("both"))
    assert "Games open with 4 random moves." in finished.out


def test_one_game_is_played_on_one_side(cli):
    (pairing,) = cli("match", "random", "random", "--games", 1, "--json").json["pairings"]
    assert list(pairing["played"]) == ["first", "both"]


@pytest.mark.slow
def test_a_brain_names_the_game_and_workers_change_nothing(cli):
    cli("train", "nim", "--piles", "3,4", "--take", 2, "--games", 50, "--out", "[b].json")
    words = ("match", "[b].json", "random", "memoised", "--games", 60)
    alone = cli(*words)
    assert "nim (piles 3,4, take 1 to 2)" in alone.out
    assert "[b].json" in alone.out
    assert cli(*words, "--jobs", 2) == alone
    assert "another game" in cli(*words, "--take", 3).err


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["noughts", "random"], "2 to 32 players"),
        (["noughts", "random", "nobody"], "no player or brain file 'nobody'"),
        (["antichess", "random", "minimax"], "too large"),
        (["random", "random", "--jobs", 0], "number of jobs"),
    ],
)
def test_bad_input(cli, words, reason):
    finished = cli("match", *words)
    assert (finished.code, finished.out) == (2, "")
    assert reason in finished.err
