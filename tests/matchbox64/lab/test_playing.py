"""Games in the Learn view."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from learner import Antichess, Noughts, player
from learner.catalogue import named_game
from matchbox64.lab import limits
from matchbox64.lab.boards import board, move_cells


def step(tab, table):
    """Whoever's turn it is moves. The person takes the first move offered."""
    if table["waiting_for"] == "computer":
        return tab.learn("reply", turn=table["turn"])["table"]
    return tab.learn("move", turn=table["turn"], move=table["moves"][0]["name"])["table"]


def finish(tab):
    table = tab.learn()["table"]
    while table["waiting_for"]:
        table = step(tab, table)
    return table


@pytest.mark.parametrize("name", ["noughts", "nim", "hexapawn"])
@pytest.mark.slow
def test_every_opponent_offered_plays_a_legal_game_to_its_end(tab, name):
    game = named_game(name, piles="3,2,2") if name == "nim" else named_game(name)
    opponents = tab.learn("choose_game", name=name, piles="3,2,2")["opponents"]
    assert ("tiny" in opponents["Learners"]) == (name == "noughts")
    for opponent in opponents["Learners"] + opponents["Searchers"]:
        tab.learn("choose_opponent", name=opponent)
        table, position = finish(tab), game.start
        for move in table["history"]:
            position = game.play(position, game.parse_move(position, move))
        assert table["status"] == ["Drawn.", "You win.", "You lose."][game.outcome(position)]


def test_antichess_is_played_from_blacks_side_with_values(tab):
    state = tab.learn("choose_game", name="antichess")
    assert (state["opponent"], state["learner"]) == ("engine", None)
    tab.learn("choose_opponent", name="engine-easy")
    tab.learn("show_values", wanted=True)
    tab.learn("let_it_learn", wanted=False)
    table = step(tab, tab.learn("new_game", side=1)["table"])
    assert table["board"]["flipped"]
    assert table["moves"]
    assert all(move["value"] for move in table["moves"])
    assert finish(tab)["status"].startswith(("You", "Drawn"))
    assert "no learner" in tab.refusal("learn/train", games="1", on="host")


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (Noughts(), "X.O/X../..O"),
        (named_game("nim", piles="5,0,3"), "4,0,2"),
        (named_game("hexapawn"), "B.B/WB./.WW w"),
        (Antichess(), "8/P7/8/8/8/8/6k1/1N6 w - - 0 1"),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_moves_cells_are_those_that_it_changes(game, text):
    position = game.parse(text)
    before = board(game, position)["pieces"]
    for move in game.moves(position):
        after = board(game, game.play(position, move))["pieces"]
        changed = [at for at, piece in enumerate(before) if piece != after[at]]
        assert sorted(move_cells(game, position, move)["cells"]) == changed


def test_a_turn_is_taken_once_however_often_it_is_asked_for(tab):
    tab.learn("choose_game", name="nim")
    for action, values in [("move", {"move": "1 from pile 1"}), ("reply", {})] * 2:
        before = tab.learn()["table"]
        with ThreadPoolExecutor(8) as pool:
            for each in [
                pool.submit(tab.learn, action, turn=before["turn"], **values) for _ in range(8)
            ]:
                assert len(each.result()["table"]["history"]) == len(before["history"]) + 1


def test_nobody_can_move_in_the_others_turn_or_an_earlier_game(tab):
    table = tab.learn()["table"]
    assert "other side's turn" in tab.refusal("learn/reply", turn=table["turn"])
    thinking = step(tab, table)
    assert thinking["moves"] == []
    assert "other side's turn" in tab.refusal("learn/move", turn=thinking["turn"], move="5")
    fresh = tab.learn("new_game", side=0)["table"]
    assert tab.learn("reply", turn=thinking["turn"])["table"] == fresh
    assert tab.learn("move", turn=table["turn"], move="5")["table"] == fresh


def test_tabs_do_not_share_a_game(new_tab):
    first, second = new_tab(), new_tab()
    step(first, first.learn()["table"])
    assert second.learn()["table"]["history"] == []


def test_values_are_the_searchers_own(tab):
    tab.learn("choose_opponent", name="averaging-1.1")
    moves = tab.learn("show_values", wanted=True)["table"]["moves"]
    assert [move["value"] for move in moves[:5:4]] == ["383/384", "191/192"]
    assert [move["name"] for move in moves if move["best"]] == ["1", "3", "7", "9"]


@pytest.mark.parametrize("learns", [True, False])
def test_a_lost_game_costs_menace_each_bead_that_it_drew(tab, learns):
    game = Noughts()
    clever, position = player("averaging-1.0", game), game.start
    tab.learn("let_it_learn", wanted=learns)
    table = tab.learn("new_game", side=0)["table"]
    while table["waiting_for"]:
        if table["waiting_for"] == "person":
            move = game.format_move(position, clever.best_move(position))
            table = tab.learn("move", turn=table["turn"], move=move)["table"]
        else:
            table = step(tab, table)
        position = game.play(position, game.parse_move(position, table["history"][-1]))
    assert table["status"] == "You win."
    panel = tab.learn()["learner"]
    assert panel["games"] == learns
    for box, move in zip(panel["lesson"]["boxes"], table["history"][1::2], strict=True):
        [drawn] = [row for row in box["rows"] if row["chosen"]]
        assert move in drawn["label"].split()
        assert [row["change"] for row in box["rows"] if row["change"]] == ["-64"] * learns


def test_a_refused_choice_leaves_the_game_alone(tab):
    table = step(tab, tab.learn("choose_game", name="nim")["table"])
    assert "afterstate would fit" in tab.refusal("learn/choose_opponent", name="menace")
    assert "too large for minimax" in tab.refusal("learn/choose_opponent", name="minimax")
    for piles in "1," * (limits.MAX_PILES + 1), str(limits.MAX_MATCHES + 1):
        assert "12 piles of 15" in tab.refusal("learn/choose_game", name="nim", piles=piles)
    assert tab.learn()["table"] == table


def test_the_largest_nim_has_no_learner_but_a_perfect_opponent(tab):
    piles = f"{limits.MAX_MATCHES} " * limits.MAX_PILES
    state = tab.learn("choose_game", name="nim", piles=piles, take=0)
    assert (state["opponent"], state["learner"]) == ("perfect", None)
    moves = tab.learn("show_values", wanted=True)["table"]["moves"]
    assert [move["value"] for move in moves] == ["loss"] * 180  # even piles, all alike
