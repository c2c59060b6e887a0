from pathlib import Path

import pytest

from learner.api.loading import load
from learner.games import Noughts
from matchbox64.views.learning import percent


def test_a_settled_afterstate_brain_is_proved_unbeatable(cli):
    cli("train", "noughts", "--learner", "afterstate", "--out", "brain.json")
    done = cli("evaluate", "brain.json", "--check")
    assert done.code == 0
    for words in ("191/192", "866/945", "Unbeatable as X", "Unbeatable as O"):
        assert words in done.out
    report = cli("evaluate", "brain.json", "--json").json
    assert report["unbeatable"]
    assert report["sides"]["second"]["against_random"]["exact"]["win"] == "866/945"


def test_a_weak_brain_is_beaten_by_a_line_that_can_be_replayed(cli):
    cli("train", "noughts", "--games", 5, "--side", "second", "--opponent", "adversary")
    report = cli("evaluate", "noughts.json", "--json").json
    assert (list(report["sides"]), report["unbeatable"]) == (["second"], False)
    mine = report["sides"]["second"]["beaten_by"]["written"][::2]
    assert (
        "You win." in cli("play", "noughts", "--against", "noughts.json", typed="\n".join(mine)).out
    )
    shown = cli("evaluate", "noughts.json")
    assert (shown.code, cli("evaluate", "noughts.json", "--check").code) == (0, 1)
    assert "Beaten as O" in shown.out
    assert "Taught" in shown.out


def test_built_in_players_are_evaluated_too(cli):
    assert "wins 737/1260" in cli("evaluate", "random").out
    assert "from pile" in cli("evaluate", "random", "--piles", "3,4,5").out
    assert "Lost from the start as White" in cli("evaluate", "perfect", "--game", "hexapawn").out
    too_large = cli("evaluate", "engine")
    assert (too_large.code, "match" in too_large.err) == (2, True)


def test_a_chance_reads_as_certain_only_if_it_is():
    chances = [0, 1e-9, 0.5, 0.99999, 1]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_show_draws_a_bead_for_a_bead(cli):
    cli("train", "noughts", "--games", 0, "--preset", "classic")
    done = cli("show", "noughts.json", "--position", ".../.../...")
    assert done.out.count("●") == 12
    assert "1 3 7 9" in done.out


def test_show_lists_only_boxes_that_its_play_can_meet_or_all_of_them(cli):
    cli("train", "noughts", "--games", 500, "--side", "first")
    boxes = cli("show", "noughts.json", "--boxes", 3, "--json").json["boxes"]
    opening = load("noughts.json").best_move(Noughts().start)
    assert [Noughts().parse(box["position"])[opening] for box in boxes] == [".", "X", "X"]
    assert len(cli("show", "noughts.json", "--all", "--json").json["boxes"]) == 338 + 289


@pytest.mark.parametrize(
    ("words", "seen"),
    [
        ("noughts --games 50", "●"),
        ("hexapawn --learner joy --games 50", "plays←"),
        ("nim --piles 3,4,5 --learner afterstate", "100%←"),
    ],
)
def test_every_learner_and_game_is_drawn(cli, words, seen):
    cli("train", *words.split(), "--out", "brain.json")
    done = cli("show", "brain.json", "--boxes", 2, "--plot", "boxes.svg")
    assert seen in done.out
    assert max(map(len, done.out.splitlines())) <= 80
    assert f"{load('brain.json').name} at {words.split()[0]}" in Path("boxes.svg").read_text()


def test_show_says_why_a_position_has_no_box(cli):
    cli("train", "noughts", "--games", 1)
    assert "impossible" in cli("show", "noughts.json", "--position", "XXX/X../...").err
    assert "over" in cli("show", "noughts.json", "--position", "xxx/oo./...").err
