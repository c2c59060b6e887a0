import json
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from learner.antichess import ClockedEngine, Engine, Thought, Weights
from learner.antichess.engine import deepen, never
from learner.antichess.evaluator import Evaluator
from learner.antichess.search import Search
from learner.antichess.weights_file import shipped_weights
from learner.errors import IllegalError
from matchbox64_common.errors import InputError
from tests.learner.antichess.games import GAME, after, random_game

WEIGHTS = Weights(3, 50, 700, 11, 130, 1700, advance=7, mobility=5, offers=13, initiative=29)


def evaluate(position, weights=WEIGHTS):
    return Evaluator(weights).score(position.board())


def budget_minimax(position, budget):
    """The search as it is described, with no pruning and no table."""
    moves = position.legal_moves()
    if not moves:
        return float("inf")
    if budget < (len(moves) if position.is_capture(moves[0]) else max(len(moves), 64)):
        return evaluate(position)
    return max(-budget_minimax(position.after(move), budget // len(moves)) for move in moves)


def wins_within(position, plies):
    moves = GAME.moves(position)
    if not moves or plies == 0:
        return not position.legal_moves()
    return any(loses_within(GAME.play(position, move), plies - 1) for move in moves)


def loses_within(position, plies):
    moves = GAME.moves(position) if plies else []
    return bool(moves) and all(wins_within(GAME.play(position, move), plies - 1) for move in moves)


@pytest.mark.parametrize(
    ("weights", "score"),
    [
        (Weights(pawn=1, knight=10, rook=100), 2 + 10 - 1 - 100),
        (Weights(advance=1), 0 + 3 - 1),
        (Weights(mobility=1), (2 + 1 + 3) - (1 + 11)),
        (Weights(initiative=1), 1),
    ],
)
def test_each_term_of_the_evaluation(weights, score):
    assert evaluate(GAME.parse("8/8/p7/4P3/8/8/2P4r/1N6 w"), weights) == score


def test_an_offer_is_a_square_where_a_piece_could_be_taken():
    assert evaluate(GAME.parse("8/8/8/1p6/8/8/8/R7 w"), Weights(offers=1)) == 1  # Ra4


def test_the_evaluation_is_the_same_for_both_colours():
    for position in random_game(1)[0]:
        ranks = [position.placement[first : first + 8] for first in range(56, -1, -8)]
        flipped = replace(position, placement="".join(ranks).swapcase(), turn=1 - position.turn)
        assert evaluate(flipped) == evaluate(position)


@pytest.mark.parametrize("seed", range(8))
def test_pruning_leaves_the_score_of_the_budget_search_unchanged(seed):
    position = random_game(seed)[0][10 + seed]
    board, search = position.board(), Search(WEIGHTS, proves=False)
    search.begin(board, board.legal_moves(), 10**6, never)
    search.run(1000)
    assert search.best_score == budget_minimax(position, 1000)


def test_forcing_lines_go_deeper_than_at_a_fixed_depth():
    def deepest(fixed_split):
        *_, last = deepen(Search(WEIGHTS, fixed_split, proves=False), after("e3 b5"), 20_000)
        return last.deepest

    assert deepest(0) > deepest(32) + 4


def test_a_single_legal_move_is_played_without_a_search():
    assert Engine().think(after("e3 b5")) == Thought("f1b5", None, 0, 0)


@pytest.mark.parametrize("nodes", [1, 100, 30_000])
def test_the_nodes_are_kept_to_and_the_move_repeats(nodes):
    engine = Engine(nodes=nodes)
    thought = engine.think(GAME.start)
    assert nodes <= thought.nodes < nodes + 100
    assert thought.move in GAME.moves(GAME.start)
    assert engine.think(GAME.start) == thought


@pytest.mark.parametrize("opening", ["e4", "d4", "d3"])
def test_the_three_well_known_losing_openings_are_refuted_against_every_defence(opening):
    def check(position, plies):
        thought = Engine().think(position)
        replies = GAME.moves(position := GAME.play(position, thought.move))
        assert replies
        assert plies > 0
        for reply in replies:
            if GAME.outcome(following := GAME.play(position, reply)) != -1:
                check(following, plies - 2)

    assert Engine().think(after(opening)).plies_to_end is not None
    check(after(opening), 40)


def test_short_forced_results_agree_with_brute_force():
    found = set()
    for seed in range(25):
        for position in random_game(seed)[0][-6:-1]:
            *_, thought = deepen(Search(WEIGHTS), position, 5000)
            forced = wins_within(position, 4) - loses_within(position, 3)
            if forced:
                assert thought.plies_to_end is not None
                assert thought.score * forced > 0
            elif thought.plies_to_end is not None:
                assert thought.plies_to_end > 4
            found.add(forced)
    assert found == {-1, 0, 1}


def test_a_draw_is_taken_when_behind_and_avoided_when_ahead():
    position = GAME.parse("7k/8/8/8/8/8/P7/K7 w - - 99 80")
    assert Engine(Weights(pawn=100), 2000).best_move(position).startswith("a2")
    assert Engine(Weights(pawn=-100, king=-100), 300).think(position).score == 0


def test_a_position_that_has_come_once_before_is_not_yet_a_draw():
    position = after("Kb2 Kh7 Ka1 Kh8", "7k/8/8/8/8/8/8/K2K4 w")
    search = Search(Weights(king=100))
    assert next(deepen(search, position, 500, among=["a1b2"])).score == 100


def test_move_values_cover_every_move():
    values = {thought.move: thought for thought in Engine().move_values(GAME.start)}
    assert list(values) == GAME.moves(GAME.start)
    assert values["e2e3"].plies_to_end is None
    assert values["d2d4"].plies_to_end is not None
    assert values["d2d4"].score < 0
    (last,) = Engine().move_values(GAME.parse("8/8/8/8/8/2p5/1P6/8 w"))
    assert (last.plies_to_end, last.score < 0) == (1, True)


def test_the_most_crowded_board_is_searched():
    position = GAME.parse("1QQQQQQ1/Q6Q/7Q/Q6Q/Q7/Q6Q/4Q3/k1K5 w".replace("k1K5", "1k6"))
    assert Engine(nodes=20_000).best_move(position) in GAME.moves(position)


def test_refusals():
    with pytest.raises(IllegalError, match="over"):
        Engine().best_move(GAME.parse("7k/8/8/8/8/8/8/8 w"))
    with pytest.raises(InputError, match="from 1 to"):
        Engine(nodes=0)


UNCOMPILED = """
import importlib.machinery as machinery, json, sys
from dataclasses import asdict

class SourceOnly:
    def find_spec(name, path, target=None):
        if name.startswith("learner.antichess."):
            loader = (machinery.SourceFileLoader, [".py"])
            return machinery.FileFinder(path[0], loader).find_spec(name)

sys.meta_path.insert(0, SourceOnly)
from learner.antichess import Antichess, Engine, board, evaluator, prover, search
assert all(module.__file__.endswith(".py") for module in (board, evaluator, prover, search))
game = Antichess()
positions = map(game.parse, sys.argv[1:])
print(json.dumps([[game.perft(p, 2), asdict(Engine(nodes=3000).think(p))] for p in positions]))
"""


@pytest.mark.slow
def test_uncompiled_source_gives_the_same_results():
    fens = [GAME.format(position) for position in random_game(3)[0][:-1:5]]
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", UNCOMPILED, *fens], cwd=root)
    engine = Engine(shipped_weights(), nodes=3000)
    expected = [[GAME.perft(p, 2), asdict(engine.think(p))] for p in map(GAME.parse, fens)]
    assert json.loads(printed) == expected


def test_numpy_integers_do_not_wrap():
    assert Engine(nodes=np.uint8(200)).think(GAME.start) == Engine(nodes=200).think(GAME.start)
    clocked = ClockedEngine(seconds=np.uint8(200), increment=np.uint8(100), now=lambda: 0)
    clocked.best_move(after("e2e4 d7d5"))
    assert clocked.remaining == 300


@pytest.mark.parametrize("engine", [Engine, ClockedEngine])
def test_a_path_in_place_of_weights_is_refused_at_once(engine):
    with pytest.raises(InputError, match="`weights` must be"):
        engine("weights.json")
