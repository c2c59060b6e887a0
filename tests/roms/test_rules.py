"""The 6502 rules against the Python ones, on every move of every position."""

import random

import pytest

from emulator import C64
from learner import Hexapawn, Nim, Noughts
from learner.games.graph import graph_of
from learner.learner import Learner
from learner.learners import Settings
from learner.learners.core import Generator
from learner.on6502 import program


def machine_for(game, learner="afterstate"):
    c64 = C64("fast", ram="16K")
    c64.load(program(game, Settings(learner)))
    c64.call("training_init")
    return c64


@pytest.mark.parametrize(
    "game",
    [
        Noughts(),
        Hexapawn(),
        Nim((1, 3, 5, 7), None, misere=True),
        pytest.param(Nim(), marks=pytest.mark.slow),
    ],
    ids=lambda game: game.name,
)
def test_every_choice_of_every_position(game):
    c64, graph = machine_for(game), graph_of(game)
    assert [
        c64.symbols[name] for name in ("POSITIONS", "CHOICES", "MOST_CHOICES", "LONGEST_GAME")
    ] == [len(graph.positions), len(graph.child), graph.move_count.max(), graph.longest_game]
    c64.call("rules_start")
    assert c64.peek_word("position_number") == graph.start
    for number in random.Random(0).sample(range(len(graph.positions)), len(graph.positions)):
        c64.poke_bytes("position_number", number.to_bytes(2, "little"))
        c64.call("rules_load")
        choices = graph.choices(number)
        assert (c64.call("rules_list", x=0).x, c64.peek("turn")) == (
            len(choices),
            graph.turn[number],
        )
        assert list(c64.peek_bytes("choice_ways", len(choices))) == list(graph.ways[choices])
        for index, choice in enumerate(choices):
            played = c64.call("rules_play", x=index)
            assert (played.x, played.zero) == (index, played.a == 0)
            assert (-played.a or c64.peek_word("position_number")) == graph.child[choice]
            assert c64.call("rules_undo", x=index).x == index


def test_a_persons_moves_are_played_on_the_real_board_and_learned_from():
    game, chance = Noughts(), random.Random(0)
    c64, host = machine_for(game, "menace"), Learner(game)
    c64.call("learner_forget")
    c64.poke("learning_sides", 0b10)
    for _ in range(40):
        c64.call("game_begin")
        position, moves = game.start, []
        while game.outcome(position) is None:
            if game.turn(position) == 0:
                moves.append(chance.choice(game.moves(position)))
                played = c64.call("game_play_move", y=moves[-1])
            else:
                choice = c64.call("learner_choose").x
                moves.append(c64.peek(c64.symbols["choice_to"] + choice))
                played = c64.call("game_play_choice", x=choice)
            position = game.play(position, moves[-1])
            assert "".join(".OX"[mark] for mark in c64.peek_bytes("board", 9)) == position
            assert played.carry == (game.outcome(position) is not None)
        c64.call("learner_learn")
        host.learn_game(moves, [1])
    assert c64.peek_bytes("brain", len(host.table)) == host.table


@pytest.mark.parametrize("limit", [1, 2, 9, 128, 255, 256, 257, 512, 5004, 32_769, 65_535])
def test_the_generators_draw_alike(limit):
    c64 = machine_for(Noughts())
    generator = Generator(int.from_bytes(c64.peek_bytes("generator", 4), "little"))
    for _ in range(200):
        drawn = c64.call("random_below", a=limit & 0xFF, x=limit >> 8)
        assert drawn.a | drawn.x << 8 == generator.below(limit)
