import random
from fractions import Fraction

import pytest

from learner.api.evaluation import evaluate
from learner.errors import GameTooLargeError
from learner.exact.lines import beating_line
from learner.exact.odds import Contest
from learner.exact.report import accuracy
from learner.exact.solver import PerfectPlayer, RandomPlayer
from learner.games import graph
from learner.games.hexapawn import Hexapawn
from learner.games.nim import Nim
from learner.games.noughts import Noughts
from tests.learner.toy_games import Countdown

NOUGHTS = Noughts()
PERFECT = PerfectPlayer(NOUGHTS)


class Flawed:
    """Perfect, but for the moves it is told to make."""

    def __init__(self, flaws):
        self.flaws = flaws

    def best_move(self, position):
        return self.flaws[position] if position in self.flaws else PERFECT.best_move(position)


def can_lose(game, player, side, position):
    """Every line to its end, with no solver and no memory."""
    outcome = game.outcome(position)
    if outcome is not None:
        return outcome == (1 if side else -1)
    moves = [player.best_move(position)] if game.turn(position) == side else game.moves(position)
    return any(can_lose(game, player, side, game.play(position, move)) for move in moves)


def test_random_against_random_has_the_known_odds():
    odds = Contest(NOUGHTS, RandomPlayer(NOUGHTS), RandomPlayer(NOUGHTS)).odds(0)
    assert odds == (Fraction(737, 1260), Fraction(8, 63), Fraction(121, 420))


def test_the_perfect_player_has_the_known_odds():
    evaluation = evaluate(NOUGHTS, PERFECT)
    wins = [round(float(side.drawing.against_random.win), 4) for side in evaluation.sides]
    assert wins == [0.9678, 0.7775]
    assert all(side.best.against_perfect == (0, 1, 0) for side in evaluation.sides)
    assert evaluation.unbeatable


def test_the_proof_agrees_with_trying_every_line():
    chance, verdicts = random.Random(1), set()
    for _ in range(40):
        position = NOUGHTS.start
        for _ in range(chance.randrange(1, 5)):
            position = NOUGHTS.play(position, chance.choice(NOUGHTS.moves(position)))
        player = Flawed({position: chance.choice(NOUGHTS.moves(position))})
        side = NOUGHTS.turn(position)
        beaten = beating_line(NOUGHTS, player, side, PERFECT.solver) is not None
        assert beaten == can_lose(NOUGHTS, player, side, NOUGHTS.start)
        verdicts.add(beaten)
    assert verdicts == {True, False}


def test_a_beating_line_is_a_real_game_that_names_the_mistake():
    corner = NOUGHTS.parse(".../.../..X")
    player = Flawed({corner: 1})
    line = beating_line(NOUGHTS, player, 1)
    assert (line.positions[line.mistake], line.moves[line.mistake]) == (corner, 1)
    assert line.positions[0] == NOUGHTS.start
    assert NOUGHTS.outcome(line.positions[-1]) == 1
    for before, move, after in zip(line.positions, line.moves, line.positions[1:], strict=False):
        assert NOUGHTS.play(before, move) == after
        assert NOUGHTS.turn(before) == 0 or move == player.best_move(before)


def test_a_side_that_is_lost_from_the_start_is_left_out_of_the_verdict():
    game = Hexapawn()
    both = evaluate(game, PerfectPlayer(game))
    assert [(side.value, side.unbeatable) for side in both.sides] == [(-1, False), (1, True)]
    assert both.unbeatable
    assert not evaluate(game, PerfectPlayer(game), sides=[0]).unbeatable


@pytest.mark.parametrize("misere", [False, True])
def test_merging_alike_positions_changes_no_odds(misere):
    game = Nim(piles=(2, 4, 4), take=3, misere=misere)
    perfect = PerfectPlayer(game)
    merged = evaluate(game, perfect)
    perfect.symmetric = perfect.symmetric_odds = False
    assert evaluate(game, perfect) == merged


@pytest.mark.slow
def test_accuracy_counts_every_position():
    assert accuracy(NOUGHTS, PERFECT) == (4520, 4520)
    assert accuracy(NOUGHTS, Flawed({NOUGHTS.parse("X../.../..."): 1})) == (4519, 4520)


def test_a_nim_past_the_limits_is_refused_before_any_move_is_asked_for():
    game = Nim(piles=(1000,) * 100, take=None)
    with pytest.raises(GameTooLargeError, match="200,000 positions"):
        evaluate(game, Flawed({}))


def test_a_walk_stops_at_the_limit_on_moves(monkeypatch):
    monkeypatch.setattr(graph, "MAX_MOVES", 500)
    game = Countdown(300)
    with pytest.raises(GameTooLargeError, match="500 moves"):
        Contest(game, RandomPlayer(game), RandomPlayer(game)).odds(0)


@pytest.mark.parametrize("game", [Nim((20, 20)), Hexapawn()])
def test_progress_moves_steadily_to_the_end(game):
    reports = []
    evaluate(game, PerfectPlayer(game), progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports) and reports[-1] == 1
    assert len(set(reports)) > 50
