"""The board games as PettingZoo environments."""

import pickle
import random

import numpy as np
import pytest

from examples.own_game import Chomp
from learner.catalogue import GAMES, named_game
from learner.games.naming import game_name
from matchbox64 import Antichess, GameTooLargeError, InputError, Nim, Noughts, player

pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from matchbox64.gym import BoardGameEnv

each_game = pytest.mark.parametrize(
    "game", [*map(named_game, GAMES), Nim((1, 4), None, misere=True), Chomp()], ids=game_name
)


def started(game):
    env = BoardGameEnv(game)
    env.reset()
    return env


@each_game
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass(game):
    api_test(BoardGameEnv(game), 100)
    seed_test(lambda: BoardGameEnv(game), 20)


@each_game
def test_masks_turns_and_rewards_follow_the_rules(game):
    env, choose = BoardGameEnv(game), random.Random(0).choice
    for _ in range(3):
        env.reset()
        position, rewards = game.start, {}
        for agent in env.agent_iter():
            seen, rewards[agent], ended, _, _ = env.last()
            allowed = [env.moves[action] for action in np.flatnonzero(seen["action_mask"])]
            assert sorted(allowed) == sorted(game.moves(position))
            if not ended:
                assert agent == f"player_{game.turn(position)}"
                position = game.play(position, move := choose(allowed))
            env.step(None if ended else env.moves.index(move))
        assert rewards == {"player_0": game.outcome(position), "player_1": -game.outcome(position)}


def test_planes_show_the_pieces_and_who_is_looking():
    env = started("noughts")
    env.step(1)
    env.step(8)
    first, second = (env.observe(agent) for agent in env.agents)
    assert first["observation"].argmax(axis=2).tolist() == [[2, 0, 2], [2, 2, 2], [2, 2, 1]]
    assert (first["observation"][..., 3].all(), second["observation"][..., 3].any()) == (1, 0)
    assert not second["action_mask"].any()


def test_a_truncated_agent_steps_with_none():
    env = started("noughts")
    env.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []


def test_it_renders_as_text(capsys):
    render_test(lambda render_mode: BoardGameEnv("noughts", render_mode))
    assert " 1 | 2 | 3" in capsys.readouterr().out
    assert BoardGameEnv("noughts", "ansi").render().startswith(" 1 | 2 | 3")


def test_antichess_numbers_every_move_once():
    moves = Antichess().all_moves()
    # 1,456 of a queen and 336 of a knight; 22 ways to the last rank for each side, and five men.
    assert len(set(moves)) == len(moves) == 1456 + 336 + 2 * 22 * 5
    assert {"a7b8k", "h2h1n", "b1c3", "a1h8"} < set(moves)


def test_an_illegal_move_loses_and_a_number_out_of_range_is_refused():
    env = started(Noughts())
    env.step(4)
    with pytest.raises(InputError, match="from 0 to 8"):
        env.step(9)
    env.step(4)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.infos["player_1"] == {"illegal": 4}


def test_our_players_can_take_a_side_in_a_copy():
    env = pickle.loads(pickle.dumps(started("hexapawn")))
    perfect = player("perfect", env.game)
    while not any(env.terminations.values()):
        env.step(env.moves.index(perfect.best_move(env.position)))
    assert env.rewards["player_1"] == 1


def test_a_game_that_cannot_be_numbered_is_refused():
    class Variant(Antichess):
        pass

    with pytest.raises(GameTooLargeError, match="all_moves"):
        BoardGameEnv(Variant())


@pytest.mark.parametrize("listing", ["all_moves", "all_pieces"])
def test_an_incomplete_listing_is_named(listing):
    whole = getattr(BoardGameEnv(Noughts()), listing.removeprefix("all_"))
    game = type("Forgetful", (Noughts,), {listing: lambda _: whole[1:]})
    with pytest.raises(InputError, match=listing):
        env = started(game())
        env.step(0)
        env.last()
